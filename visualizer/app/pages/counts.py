"""Counts: what would a reader of the published counts get wrong?"""

from dataclasses import replace

from dash import html
from dash.development.base_component import Component

from visualizer.app.components import widgets
from visualizer.app.components.widget_data import MapData
from visualizer.app.core.panels import Page, Panel, panel
from visualizer.app.core.view_state import ViewState
from visualizer.app.pages.counts_address import asked, asked_periods, note_on_picks
from visualizer.app.pages.counts_details import detail_panels
from visualizer.app.pages.counts_outcome import error_against_size, use_map, use_sentence, use_table
from visualizer.app.pages.counts_question import absent_picks, chips, counts_pickers, question_controls
from visualizer.app.pages.counts_saved import questions_saved, save_question
from visualizer.app.pages.counts_use import kind_of_use, use_picker
from visualizer.figures.count_mapping import count_map_specs
from visualizer.queries import use_words, words
from visualizer.queries.question import QueryAnswer
from visualizer.queries.use_answer import UseAnswer
from visualizer.queries.uses import NO_USES


@panel()
def counts_headline(state: ViewState) -> list[Component]:
    answer = asked(state)
    numbers, colon, verdict = words.headline(answer).rpartition(": ")
    # With no true record, the sentence may end without a verdict.
    title: list[Component | str] = [numbers, colon, html.B(verdict)] if answer.true else [numbers + colon + verdict]
    # Another use has a sentence of its own, and three would be too many.
    spread = words.by_region(answer) if kind_of_use(state) == "count" else ""
    if spread and answer.query.regions:
        spread = f"On the whole map, {spread[0].lower()}{spread[1:]}"
    accuracy = html.P(use_words.accuracy(state.cached(UseAnswer, answer, NO_USES)), className="accuracy")
    said = [html.H1(title), html.P(spread), accuracy, *absent_picks(state)]
    return [html.Div(said, className="answer", role="status"), chips(state)]


def _count_map(state: ViewState, side: str, title: str) -> MapData:
    answer = asked(state)
    # The maps show every region, so picking some changes only the outlines.
    everywhere = state.cached(QueryAnswer, answer.run, replace(answer.query, regions=()))
    figures = state.cached(count_map_specs, everywhere, state.dataset.atlas, widgets.shapes_url(state))
    note = note_on_picks(state, answer.query.types)
    note += "" if state.dataset.atlas.drawn else " Ranked by the true count."
    data = widgets.map_widget(state, title, note, figures[side])
    data["link"], data["picked"] = "counts", list(answer.query.regions)
    return data


@panel(widget="map", covers=asked_periods)
def true_count_map(state: ViewState) -> MapData:
    return _count_map(state, "true", "True")


@panel(widget="map", covers=asked_periods)
def published_count_map(state: ViewState) -> MapData:
    return _count_map(state, "published", "Published")


@panel(widget="map", covers=asked_periods)
def difference_count_map(state: ViewState) -> MapData:
    return _count_map(state, "difference", "Published minus true")


def _region_cards(state: ViewState) -> tuple[list[Component], list[Panel]]:
    """The rows that show the use, and the panels that they leave to the details."""
    if len(state.truth.regions) == 1:
        return [], []
    if kind_of_use(state) != "count":
        row = html.Div([use_map.place("card map"), use_table.place("card")], className="count-use")
        return [row], [error_against_size]
    maps = [item.place("card map") for item in (true_count_map, published_count_map, difference_count_map)]
    errors = [item.place("card") for item in (error_against_size, use_table)]
    return [html.Div(maps, className="count-maps"), html.Div(errors, className="count-use")], []


def layout(state: ViewState) -> list[Component]:
    rows, details = _region_cards(state)
    using = html.Div([*([use_picker.place("toolbar")] if rows else []), save_question.place()], className="using")
    asking = [question_controls(state.truth), using, use_sentence.place(), questions_saved.place()]
    return [
        counts_pickers.place("toolbar"),
        # counts.js says here which picks a switch of the view has cleared.
        html.P(id="cleared-picks", className="remark", role="status"),
        html.Div([counts_headline.place(), *asking], className="card counting"),
        *rows,
        html.Div([item.place("card") for item in (*details, *detail_panels(state.truth))], className="count-details"),
    ]


PAGE = Page("/counts", "Counts", layout)
