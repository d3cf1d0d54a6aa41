"""Data: how do I open my files?"""

from dash import html
from dash.development.base_component import Component

from visualizer.app.components import parts
from visualizer.app.core.panels import Page
from visualizer.app.core.view_state import ViewState
from visualizer.app.pages import data_actions  # noqa: F401 - importing registers them
from visualizer.app.pages import data_asking as asking
from visualizer.app.pages import data_columns as columns
from visualizer.app.pages import data_form as form
from visualizer.app.pages import data_open as current
from visualizer.app.pages import data_work as work


def layout(state: ViewState) -> list[Component]:
    # The fold is part of the layout, so that it stays open while its panel is drawn again.
    fold = html.Details([html.Summary(form.rare_summary.place()), form.rare_options.place()], className="fold")
    # So is the button: leaving a field redraws the panels, and that must not swallow the click that left it.
    confirm = parts.action("Open these files", "open-draft", None, "button primary")
    bar = html.Div([asking.open_state.place(), confirm], className="spread open-bar")
    panels = [form.new_files.place(), columns.new_columns.place(), fold, form.previews.place(), bar]
    files = html.Div(panels, className="card")
    summary, match, notices = (
        card.place("card") for card in (current.open_summary, current.open_map, current.open_notices)
    )
    # Someone who has only the sample has come to open files. Anyone else sees first how theirs were read.
    if state.opened.origin is None:
        cards = [current.open_submissions.place("card"), match, notices, current.open_again.place("card")]
        return [summary, files, work.keep_work.place("card"), html.Div(cards, className="columns")]
    found = html.Div([match, notices], className="columns")
    return [summary, work.keep_work.place("card"), found, files, current.open_again.place("card")]


PAGE = Page("/data", "Data", layout, needs_submission=False)
