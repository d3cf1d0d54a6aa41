"""The controls that show and change the question on Counts."""

import json

import numpy as np
from dash import html
from dash.development.base_component import Component

from visualizer.app.components import parts, pickers
from visualizer.app.components.widget_data import SearchData
from visualizer.app.core.panels import panel
from visualizer.app.core.question_keys import EVERY, question_keys, written_list, written_run
from visualizer.app.core.view_state import ViewState
from visualizer.app.pages.counts_address import Address, Picks, read_address
from visualizer.model.axes import Axis
from visualizer.model.counts import GroundTruth
from visualizer.model.periods import short_names
from visualizer.queries.worst_question import worst_query
from visualizer.wording import capital, counted, listed, quoted

_MOST_CHIPS = 8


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
