"""Counts: what would a reader of the published counts get wrong?"""

from dataclasses import replace
from urllib.parse import parse_qsl, urlencode

from dash import html
from dash.development.base_component import Component

from visualizer.app.components import parts, widgets
from visualizer.app.components.widget_data import MapData
from visualizer.app.core.panels import Page, Panel, panel
from visualizer.app.core.question_keys import (
    BETWEEN_SAVED,
    QUESTION_KEYS,
    SAVED,
    USES,
    VIEW_KEYS,
    question_keys,
    saved_in_this_view,
    saved_strings,
    view_keys,
)
from visualizer.app.core.view_state import ViewState
from visualizer.app.pages.counts_details import detail_panels
from visualizer.app.pages.counts_question import (
    absent_picks,
    asked,
    asked_periods,
    chips,
    counts_pickers,
    note_on_picks,
    question_controls,
    read_address,
)
from visualizer.app.pages.counts_use import (
    error_against_size,
    kind_of_use,
    read_use,
    use_map,
    use_name,
    use_picker,
    use_sentence,
    use_table,
)
from visualizer.figures.count_mapping import count_map_specs
from visualizer.queries import use_words, words
from visualizer.queries.question import QueryAnswer
from visualizer.queries.use_answer import UseAnswer
from visualizer.queries.uses import NO_USES

_NO_QUESTION = dict.fromkeys((*VIEW_KEYS, *QUESTION_KEYS, "use", *(key for keys in USES.values() for key in keys)))


def _written(state: ViewState) -> str:
    query = read_address(state).query
    keys = question_keys(state.run.truth, query.types, query.periods, query.regions)
    return urlencode({key: value for key, value in keys.items() if value} | read_use(state).keys | view_keys(state))


def _saving(saved: list[str]) -> dict[str, str]:
    return {SAVED: BETWEEN_SAVED.join(saved)}


def _name(state: ViewState, saved: str) -> str:
    if not saved_in_this_view(state, saved):
        return "A question in another view, which this view's report leaves out"
    then = state.asking(_NO_QUESTION | dict(parse_qsl(saved)))
    address = read_address(then)
    if address.types.absent or address.regions.absent or address.absent_periods or not read_use(then).complete:
        return "A question that this data cannot answer"
    return ": ".join(filter(None, (words.scope(state.run.truth, address.query), use_name(then))))


@panel(late=True)
def save_question(state: ViewState) -> list[Component]:
    saved, this = saved_strings(state), _written(state)
    if this in saved:
        return [html.Span("Saved for the report", className="caption", role="status")]
    if not read_use(state).complete:
        return []
    return [parts.setter("Save for the report", _saving([*saved, this]), "button")]


@panel(late=True)
def questions_saved(state: ViewState) -> list[Component]:
    saved, items = saved_strings(state), []
    for question in saved:
        ask = parts.setter(_name(state, question), _NO_QUESTION | dict(parse_qsl(question)))
        remove = parts.setter("Remove", _saving([other for other in saved if other != question]), "link remove")
        items.append(html.Li([ask, " ", remove]))
    return [html.Span("In the report", className="caption"), html.Ol(items)] if items else []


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
