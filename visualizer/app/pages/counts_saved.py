"""Saving a question on Counts for the report, and taking it out again."""

from urllib.parse import parse_qsl, urlencode

from dash import html
from dash.development.base_component import Component

from visualizer.app.components import parts
from visualizer.app.core.panels import panel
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
from visualizer.app.pages.counts_address import read_address
from visualizer.app.pages.counts_use import read_use, use_name
from visualizer.queries import words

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
