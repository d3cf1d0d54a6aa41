"""Data: how do I open my files?"""

from dash import html
from dash.development.base_component import Component

from visualizer.app.core.panels import Page
from visualizer.app.core.view_state import ViewState
from visualizer.app.pages import data_new as new
from visualizer.app.pages import data_open as current


def layout(state: ViewState) -> list[Component]:
    drafting = html.Div([new.new_files.place(), new.new_columns.place()], className="card")
    cards = (current.open_submissions, current.open_map, current.open_notices, current.open_again)
    details = html.Div([card.place("card") for card in cards], className="columns")
    # Someone who has only the sample has come to open files. Anyone else sees first how theirs were read.
    ordered = [drafting, details] if state.dataset.simulated else [details, drafting]
    return [current.open_summary.place("card"), *ordered]


PAGE = Page("/data", "Data", layout, needs_submission=False)
