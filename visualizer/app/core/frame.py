"""What surrounds every page: the navigation, the switches of the view, the dataset's name and its notices."""

from dash import html
from dash.development.base_component import Component

from visualizer.app.components import parts
from visualizer.app.components.option_fields import in_page_words
from visualizer.app.components.view_switches import left_out_remarks, switches
from visualizer.app.core.news import watch_news
from visualizer.app.core.panels import explained, panel
from visualizer.app.core.view_state import ViewState
from visualizer.app.pages import PAGES
from visualizer.errors import InputError
from visualizer.measures.pie_chart.parameters import Parameters
from visualizer.wording import counted, listed


@panel()
def status(state: ViewState) -> list[Component]:
    dataset = state.dataset
    items: list[Component] = [html.Span(dataset.title, className="dataset", title=dataset.title)]
    if dataset.simulated:
        items.append(html.Span("simulated counts", className="tag"))
    if state.parameters != Parameters():
        items.append(parts.link("other parameters", "/tune", class_name="tag"))
    if dataset.watched:
        items.append(html.Span("watching", className="tag"))
    if dataset.notices:
        notices = html.Ul(
            [html.Li(in_page_words(notice)) for notice in dataset.notices], className="notices", tabIndex=0
        )
        items.append(
            html.Details([html.Summary(counted(len(dataset.notices), "notice")), notices], className="popover")
        )
    return items


@panel()
def view_switches(state: ViewState) -> list[Component]:
    return switches(state)


@panel(live=True)
def news(state: ViewState) -> list[Component]:
    """What --watch last saw. Its answers also tell the browser that the dataset has changed."""
    return watch_news(state)


def whole_page(state: ViewState, path: str) -> list[Component]:
    page = next((page for page in PAGES if page.path == path), None)
    try:
        if page and page.needs_submission and not state.dataset.submissions:
            if state.opened.submissions:
                raise InputError("No submission has the detail that this view needs. Choose another view above.")
            raise InputError("This page needs a submission: a privatized version of your data. None is open yet.")
        body = page.layout(state) if page else [html.H1("There is no such page"), parts.link("Go to Explore", "/")]
    except Exception as error:
        body = [
            html.H1(page.title if page else ""),
            parts.problem(explained(error)),
            parts.link("Go to the Data page", "/data"),
        ]
    links = [
        html.A(
            item.title, href=item.path, **parts.data(go="{}"), **parts.aria(current="page" if item is page else "false")
        )
        for item in PAGES
    ]
    # The Data page tells of the files as they were read, whatever the view.
    switched = page is not None and page.needs_submission
    header = [
        html.Span("Slicewise", className="brand"),
        html.Nav(links, **parts.aria(label="Pages")),
        *([view_switches.place()] if switched else []),
        status.place(),
    ]
    return [
        html.Header(header),
        html.Main(
            [
                html.P(className="remark once", hidden=True),
                *([news.place()] if state.dataset.watched else []),
                *(left_out_remarks(state) if switched else []),
                *body,
            ],
            tabIndex=-1,
            **parts.data(title=page.title if page else "Not found", path=path),
        ),
    ]


def ignored_remark(state: ViewState) -> str:
    """What to say of the URL's values that gave way to the default, once the page's panels have been drawn."""
    if not state.ignored:
        return ""
    asked = listed([f"{key} {value}" for key, value in state.ignored.items()])
    return f"Part of this link does not fit the data: {asked}. The default is shown instead."
