"""The question that Counts answers: reading it from the URL, and the controls that change it."""

import json
from dataclasses import replace

import numpy as np
from dash import html
from dash.development.base_component import Component

from visualizer.app.components import parts, pickers
from visualizer.app.components.widget_data import SearchData
from visualizer.app.core.panels import panel
from visualizer.app.core.question_keys import QUESTION_KEYS, listed_runs, question_keys
from visualizer.app.core.spellings import label_named
from visualizer.app.core.view_state import ViewState
from visualizer.model.axes import Axis
from visualizer.model.counts import GroundTruth
from visualizer.model.periods import short_names
from visualizer.queries.question import Query, QueryAnswer
from visualizer.queries.worst_question import worst_query
from visualizer.wording import capital, counted, quoted

_MOST_CHIPS = 8


def keys_of(truth: GroundTruth, query: Query) -> dict[str, str | None]:
    return question_keys(truth, query.types, query.periods, query.regions)


def asked(state: ViewState) -> QueryAnswer:
    """The answer to the URL's question or, if it has none, to the one that the run gets most wrong."""
    # A run's truth also has the types that only its submission has.
    truth, periods = state.run.truth, state.truth.periods
    if not any(_written(state).values()):
        return state.cached(QueryAnswer, state.run, state.cached(worst_query, state.run))
    first, last = sorted(
        periods.position.get(state.choice(key, periods.position, lambda name: label_named(periods, name)) or "", end)
        for key, end in (("from", 0), ("to", len(periods) - 1))
    )
    types, regions = _picked(state, "types", truth.types), _picked(state, "regions", truth.regions)
    return state.cached(QueryAnswer, state.run, Query.of(truth, types, (first, last), regions))


def _written(state: ViewState) -> dict[str, str]:
    return {key: state.query.get(key) for key in QUESTION_KEYS}


def _picked(state: ViewState, key: str, axis: Axis) -> list[int]:
    positions: set[int] = set()
    for run in listed_runs(state.query.get(key)):
        ends = []
        for written in run:
            if not (label := written if written in axis.position else state.cached(label_named, axis, written)):
                state.ignored[key] = quoted(written)
                return []
            ends.append(axis.position[label])
        positions.update(range(min(ends), max(ends) + 1))
    return sorted(positions)


def _correction(state: ViewState, query: Query) -> str | None:
    """Has counts.js write the question into a URL that lacks it, or holds words that are no labels.

    The controls then show it and build on it, and it stays while the user tries other runs.
    """
    truth, written = state.run.truth, _written(state)
    lists = (("types", truth.types), ("regions", truth.regions))
    all_labels = all(
        label in axis.position for key, axis in lists for run in listed_runs(written[key]) for label in run
    )
    if written["types"] and all_labels and {written["from"], written["to"]} <= {"", *truth.periods.labels}:
        return None
    return json.dumps({"written": written, "meant": keys_of(truth, query)})


def chips(state: ViewState, query: Query) -> Component:
    """Each part of the question, as a button that takes it away."""
    truth = state.run.truth

    def chip(text: str, rest: Query, *keys: str) -> Component:
        changes = {key: value for key, value in keys_of(truth, rest).items() if key in keys}
        label = [html.Span("Remove ", className="unseen"), text, html.Span(" ×", **parts.aria(hidden="true"))]
        return parts.setter(label, changes, "chip")

    def of_list(key: str, axis: Axis, picked: tuple[int, ...]) -> list[Component]:
        def keeping(kept: tuple[int, ...]) -> Query:
            return replace(query, types=kept) if key == "types" else replace(query, regions=kept)

        if not picked:
            return [html.Span(f"All {counted(len(axis), axis.noun)}", className="chip whole")] if len(axis) > 1 else []
        if len(picked) > _MOST_CHIPS:
            return [chip(counted(len(picked), axis.noun), keeping(()), key)]
        return [chip(axis.names[at], keeping(tuple(other for other in picked if other != at)), key) for at in picked]

    when = of_list("periods", truth.periods, ())
    if query.periods:
        span = " to ".join(dict.fromkeys(truth.periods.names[at] for at in query.periods))
        when = [chip(span, replace(query, periods=None), "from", "to")]
    items = [*of_list("types", truth.types, query.types), *when, *of_list("regions", truth.regions, query.regions)]
    if correction := _correction(state, query):
        items.append(html.Span(hidden=True, **parts.data(correction=correction)))
    return html.Div(items, className="chips")


@panel()
def counts_pickers(state: ViewState) -> list[Component]:
    worst = keys_of(state.run.truth, state.cached(worst_query, state.run))
    return [*pickers.run_pickers(state), parts.setter("Show what is most wrong", worst, "button")]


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
        controls.append(html.Span("or click or drag on a map", className="caption"))
    return controls


def question_controls(truth: GroundTruth) -> Component:
    controls = [
        *([type_finder.place("search")] if len(truth.types) > 1 else []),
        period_and_region_pickers.place("toolbar"),
    ]
    return html.Div(controls, className="question", **parts.data(several=""))
