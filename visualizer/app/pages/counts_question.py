"""The question on Counts: as read from the URL, and the controls that show and change it."""

import json
from dataclasses import dataclass

import numpy as np
from dash import html
from dash.development.base_component import Component

from visualizer.app.components import offers, parts, pickers
from visualizer.app.components.widget_data import SearchData
from visualizer.app.core.covers import all_periods
from visualizer.app.core.panels import panel
from visualizer.app.core.question_keys import (
    EVERY,
    QUESTION_KEYS,
    escaped,
    listed_runs,
    question_keys,
    written_list,
    written_run,
)
from visualizer.app.core.spellings import label_named
from visualizer.app.core.view_state import ViewState
from visualizer.model.axes import Axis
from visualizer.model.counts import GroundTruth
from visualizer.model.periods import short_names
from visualizer.queries import words
from visualizer.queries.question import Query, QueryAnswer
from visualizer.queries.worst_question import worst_query
from visualizer.wording import capital, counted, listed, quoted

_MOST_CHIPS = 8


@dataclass(frozen=True)
class Picks:
    """One of the URL's lists, `written` in labels. What the data lacks is `absent`, and stays in the list."""

    positions: set[int]
    absent: list[tuple[str, str]]
    written: str


@dataclass(frozen=True)
class Address:
    """`written` is the URL's question, and `meant` the same as the controls need it: in labels, and in order."""

    query: Query
    types: Picks
    regions: Picks
    absent_periods: dict[str, str]
    written: dict[str, str]
    meant: dict[str, str]


def asked(state: ViewState) -> QueryAnswer:
    return state.cached(QueryAnswer, state.run, read_address(state).query)


def asked_periods(state: ViewState) -> range:
    periods = read_address(state).query.periods
    return range(periods[0], periods[1] + 1) if periods else all_periods(state)


def note_on_picks(state: ViewState, types: tuple[int, ...] = (), regions: tuple[int, ...] = ()) -> str:
    """Which types and regions a card adds up. Its pictures and files say the same."""
    said = words.picked(state.run.truth, types, regions)
    if types or regions:
        offers.current().picks = said
    return f"{said}."


def read_address(state: ViewState) -> Address:
    """With no question in the URL, it is all records: in the region that was chosen on Explore, if one was."""
    # A run's truth also has the types that only its submission has.
    truth, periods = state.run.truth, state.truth.periods
    written = {key: state.query.get(key) for key in QUESTION_KEYS}
    explored = "" if written["types"] else escaped(state.query.get("region"))
    types = _picks(state, truth.types, written["types"])
    regions = _picks(state, truth.regions, written["regions"] or explored)

    ends = {key: _label(state, periods, written[key]) for key in ("from", "to") if written[key]}
    absent = {key: written[key] for key, label in ends.items() if not label}
    first = periods.position.get(ends.get("from", ""), 0)
    last = periods.position.get(ends.get("to", ""), len(periods) - 1)
    if first > last:
        ends = {"from": ends["to"], "to": ends["from"]}

    query = Query.of(truth, types.positions, (first, last), regions.positions)
    meant = written | ends | absent | {"types": types.written or EVERY, "regions": regions.written}
    return Address(query, types, regions, absent, written, meant)


def _label(state: ViewState, axis: Axis, written: str) -> str:
    """Empty if the axis has no such member."""
    return written if written in axis.position else state.cached(label_named, axis, written) or ""


def _picks(state: ViewState, axis: Axis, written: str) -> Picks:
    positions: set[int] = set()
    absent, items = [], []
    for run in listed_runs(written):
        first, last = (_label(state, axis, end) for end in run)
        if first and last:
            low, high = sorted((axis.position[first], axis.position[last]))
            positions.update(range(low, high + 1))
            items.append(written_run(first, last))
        else:
            absent.append(run)
            items.append(written_run(*run))
    return Picks(positions, absent, ",".join(items))


def _chip(text: str, changes: dict[str, str | None]) -> Component:
    label = [html.Span("Remove ", className="unseen"), text, html.Span(" ×", **parts.aria(hidden="true"))]
    return parts.setter(label, changes, "chip")


def _list_key(key: str, items: list[str]) -> dict[str, str | None]:
    return {key: ",".join(filter(None, items)) or (EVERY if key == "types" else None)}


def _list_chips(key: str, axis: Axis, picks: Picks) -> list[Component]:
    absent = [written_run(*run) for run in picks.absent]
    if len(picks.positions) > _MOST_CHIPS:
        return [_chip(counted(len(picks.positions), axis.noun), _list_key(key, absent))]
    return [
        _chip(axis.names[at], _list_key(key, [written_list(axis, picks.positions - {at}), *absent]))
        for at in sorted(picks.positions)
    ]


def chips(state: ViewState) -> Component:
    """Each pick, as a button that takes it away."""
    truth, address = state.run.truth, read_address(state)
    items = _list_chips("types", truth.types, address.types)
    if periods := address.query.periods:
        span = " to ".join(dict.fromkeys(truth.periods.names[at] for at in periods))
        items.append(_chip(span, {"from": None, "to": None}))
    items += _list_chips("regions", truth.regions, address.regions)
    if address.meant != address.written:
        # counts.js writes this into the URL, so that the controls show the question and build on it.
        correction = json.dumps({"written": address.written, "meant": address.meant})
        items.append(html.Span(hidden=True, **parts.data(correction=correction)))
    return html.Div(items, className="chips")


def absent_picks(state: ViewState) -> list[Component]:
    """Says which picks this run's data lacks. They stay in the URL, since another submission may have them."""
    truth, address = state.run.truth, read_address(state)
    remarks = _absent_periods(truth.periods, address)
    for key, axis, picks in (("types", truth.types, address.types), ("regions", truth.regions, address.regions)):
        if picks.absent:
            names = listed([" to ".join(map(quoted, dict.fromkeys(run))) for run in picks.absent], _MOST_CHIPS)
            counted_now = "your other picks" if picks.positions else f"all {axis.nouns}"
            said = f"This data has no {axis.noun} {names}, so the answer is for {counted_now}. "
            remarks.append(_remark(said, _list_key(key, [written_list(axis, picks.positions)])))
    return remarks


def _absent_periods(periods: Axis, address: Address) -> list[Component]:
    instead = {"from": "starts with the first", "to": "ends with the last"}
    return [
        _remark(f"This data has no {periods.noun} {quoted(name)}, so the answer {instead[key]}. ", {key: None})
        for key, name in address.absent_periods.items()
    ]


def _remark(said: str, without: dict[str, str | None]) -> Component:
    return parts.remark([said, parts.setter("Remove the pick", without)])


@panel()
def counts_pickers(state: ViewState) -> list[Component]:
    worst = state.cached(worst_query, state.run)
    keys = question_keys(state.run.truth, worst.types, worst.periods, worst.regions)
    return [*pickers.run_pickers(state), parts.setter("Show what is most wrong", keys, "button")]


@panel(widget="search")
def type_finder(state: ViewState) -> SearchData:
    types = state.run.truth.types
    commonest_first = np.argsort(-state.run.truth.counts.sum(axis=0, dtype=float), kind="stable")
    options = [(types.labels[kind], types.names[kind]) for kind in commonest_first.tolist()]
    return SearchData(key="types", label=capital(types.nouns), noun=types.noun, options=options)


@panel()
def period_and_region_pickers(state: ViewState) -> list[Component]:
    periods, regions = state.truth.periods, state.truth.regions
    controls = []
    if len(periods) > 1:
        options = list(zip(periods.labels, short_names(periods.labels), strict=True))
        controls += [
            parts.select("from", "From", options, periods.labels[0]),
            parts.select("to", "To", options, periods.labels[-1]),
        ]
    if len(regions) > 1:
        controls += pickers.region_search(state, "regions", capital(regions.nouns))
        controls.append(html.Span("or pick on a map", className="caption"))
    return controls


def question_controls(truth: GroundTruth) -> Component:
    controls = [
        *([type_finder.place("search")] if len(truth.types) > 1 else []),
        period_and_region_pickers.place("toolbar"),
    ]
    return html.Div(controls, className="question", **parts.data(several=""))
