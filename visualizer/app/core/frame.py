"""What surrounds every page: the navigation, the switches of the view, the dataset's name and its notices."""

from dash import html
from dash.development.base_component import Component

from visualizer.app.components import parts
from visualizer.app.components.option_fields import in_page_words
from visualizer.app.components.view_switches import left_out_remarks, positions, switches
from visualizer.app.core.lost_data import lost_data
from visualizer.app.core.news import watch_news
from visualizer.app.core.panels import Page, explained, panel
from visualizer.app.core.view_state import SELECTION_KEYS, ViewState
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


def _body(state: ViewState, page: Page | None) -> list[Component]:
    if page is None:
        return [html.H1("There is no such page"), parts.link("Go to Explore", "/")]
    if not page.needs_submission or state.dataset.submissions:
        return page.layout(state)
    if state.opened.submissions:
        raise InputError("No submission has the detail that this view needs. Choose another view above.")
    why = (
        f"{page.title} needs a submission: a privatized version of your data. If you have none, Plan finds what "
        "you could publish, and simulates it for this page."
    )
    return [parts.way_on("No submission is open yet", why, {"Plan a release": "/plan", "Add a submission": "/data"})]


def _simulation_remarks(state: ViewState) -> list[Component]:
    if not (simulation := state.simulation):
        return []
    ways = [parts.link("Back to the plan", "/plan")]
    if state.opened.submissions:
        ways.append(parts.setter("Show the open submissions", dict.fromkeys(("simulated", *SELECTION_KEYS))))
    said = html.P([html.B("This is a simulated run, not a release. "), simulation.about])
    return [html.Div([said, html.Div(ways, className="ways")], className="caution spread simulation")]


def whole_page(state: ViewState, path: str) -> list[Component]:
    page = next((page for page in PAGES if page.path == path), None)
    lost = lost_data(state, path)
    try:
        body = lost if lost and path != "/data" else [*lost, *_body(state, page)]
    except Exception as error:
        body = [
            html.H1(page.title if page else ""),
            parts.problem(explained(error)),
            parts.link("Go to the Data page", "/data"),
        ]
    links = [
        html.A(
            item.title,
            href=item.path,
            className="minor" if item.minor else "",
            **parts.data(go="{}"),
            **parts.aria(current="page" if item is page else "false"),
        )
        for item in PAGES
    ]
    # The Data and Plan pages tell of the files as they were read, whatever the view.
    switched = page is not None and (page.needs_submission or page.follows_view) and not (state.simulation or lost)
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
                *(left_out_remarks(state) if switched and page and page.needs_submission else []),
                *(_simulation_remarks(state) if path not in ("/plan", "/data") else []),
                *body,
            ],
            tabIndex=-1,
            **parts.data(title=page.title if page else "Not found", path=path, switches=positions(state)),
        ),
    ]


def ignored_remark(state: ViewState) -> str:
    """What to say of the URL's values that gave way to the default, once the page's panels have been drawn."""
    if not state.ignored:
        return ""
    asked = listed([f"{key} {value}" for key, value in state.ignored.items()])
    return f"Part of this link does not fit the data: {asked}. The default is shown instead."
