"""Below the maps on Counts: over time, by size, hot spots and by type."""

import numpy as np
from dash import html
from dash.development.base_component import Component

from visualizer.app.components import offers, parts
from visualizer.app.components.widget_data import Cell
from visualizer.app.core.panels import Panel, panel
from visualizer.app.core.question_keys import escaped
from visualizer.app.core.view_state import ViewState
from visualizer.app.pages.counts_address import asked
from visualizer.figures import counts
from visualizer.model.counts import GroundTruth
from visualizer.queries import words
from visualizer.queries.question import Query, factors
from visualizer.queries.result import hot_spot_table
from visualizer.wording import amount, capital, listed, times

_TYPE_ROWS = 500
_TYPE_BARS = 14


def _heading(title: str, finding: str, note: str) -> list[Component]:
    title_line, *rest = parts.heading(title, note)
    return [title_line, *([html.P(finding, className="finding")] if finding else []), *rest]


@panel(late=True)
def counts_over_time(state: ViewState) -> list[Component]:
    answer, periods = asked(state), state.run.truth.periods
    spec = counts.over_time_spec(answer)
    for trace in spec["data"]:
        trace.update(meta={"selects": ["from", "to"]}, customdata=[[label] * 2 for label in periods.labels])
    scope = words.scope(state.run.truth, Query(answer.query.types, None, answer.query.regions), brief=True)
    return [
        *_heading("Over time", words.over_time(answer), f"{scope}. Click a {periods.noun} to pick it."),
        parts.chart(spec, "True and published counts over time", 260),
    ]


@panel(late=True)
def count_errors(state: ViewState) -> list[Component]:
    answer, truth = asked(state), state.run.truth
    one_of = [f"one {axis.noun}" for axis in (truth.types, truth.regions, truth.periods) if len(axis) > 1]
    note = f"{words.scope(truth, answer.query, brief=True)}." + (f" A count is of {listed(one_of)}." if one_of else "")
    return [
        *_heading("Error by size of count", words.by_size(answer), note),
        parts.chart(counts.by_size_spec(answer), "Error by size of count", 340),
    ]


@panel(late=True)
def hot_spots(state: ViewState) -> list[Component]:
    answer, regions = asked(state), state.run.truth.regions
    if not answer.hot_spots:
        return [*parts.heading("Hot spots"), parts.remark(f"No {regions.noun} stands out in the true counts.")]
    header, worded = hot_spot_table(answer)
    rows: list[list[Cell]] = [
        [parts.cell_button(name, {"regions": escaped(regions.labels[region])}), *rest]
        for region, (name, *rest) in zip(answer.hot_spots.listed, worded, strict=True)
    ]
    scope = words.scope(state.run.truth, Query(answer.query.types, answer.query.periods), brief=True)
    return [*_heading("Hot spots", words.hot_spots(answer), f"{scope}."), parts.table("Hot spots", header, rows, 2)]


def _of_every_type(truth: GroundTruth, query: Query) -> str:
    return words.scope(truth, Query((), query.periods, query.regions), brief=True)


@panel(late=True)
def counts_by_type(state: ViewState) -> list[Component]:
    answer, noun = asked(state), state.run.truth.types.noun
    spec = counts.by_type_spec(answer, _TYPE_BARS)
    for bars in (trace for trace in spec["data"] if trace["type"] == "bar"):
        bars.update(meta={"selects": ["types"]}, customdata=[[escaped(label)] for (label,) in bars["customdata"]])
    note = f"{_of_every_type(state.run.truth, answer.query)}. Click a bar to pick its {noun}."
    return [
        *_heading(f"By {noun}", words.by_type(answer), note),
        parts.chart(spec, f"True and published counts by {noun}", spec["layout"]["height"]),
    ]


@panel(late=True)
def every_type(state: ViewState) -> list[Component]:
    answer, types = asked(state), state.run.truth.types
    true, published = answer.by_type
    order = np.argsort(-factors(answer.by_type), kind="stable").tolist()

    def row(kind: int) -> list[Cell]:
        return [
            parts.cell_button(types.names[kind], {"types": escaped(types.labels[kind])}),
            amount(true[kind]),
            amount(published[kind]),
            times(published[kind] / true[kind]) if true[kind] else "invented" if published[kind] else "",
        ]

    note = f"{_of_every_type(state.run.truth, answer.query)}. Furthest off first."
    if len(types) > _TYPE_ROWS:
        note += f" The first {_TYPE_ROWS} of {len(types):,} are shown, and the download has them all."
    title, header = f"Every {types.noun}", [capital(types.noun), "True", "Published", "Ratio"]
    listing = parts.table(
        title, header, map(row, order[:_TYPE_ROWS]), columns=lambda: offers.shown_columns(header, [*map(row, order)], 1)
    )
    return [*parts.heading(title, note), listing]


def detail_panels(truth: GroundTruth) -> list[Panel]:
    """An axis with one member has nothing to break down."""
    return [
        *([counts_over_time] if len(truth.periods) > 1 else []),
        *([hot_spots] if len(truth.regions) > 1 else []),
        count_errors,
        *([counts_by_type, every_type] if len(truth.types) > 1 else []),
    ]
