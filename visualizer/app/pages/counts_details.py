"""Below the maps on Counts: over time, by size, hot spots and by type."""

import numpy as np
from dash import html
from dash.development.base_component import Component

from visualizer.app.components import offers, parts
from visualizer.app.components.widget_data import Cell
from visualizer.app.core.covers import all_periods
from visualizer.app.core.panels import Panel, panel
from visualizer.app.core.question_keys import escaped
from visualizer.app.core.view_state import ViewState
from visualizer.app.pages.counts_question import asked, asked_periods, note_on_picks
from visualizer.figures import counts
from visualizer.model.counts import GroundTruth
from visualizer.queries import words
from visualizer.queries.question import factors
from visualizer.queries.result import hot_spot_table
from visualizer.wording import amount, capital, listed, times

_TYPE_ROWS = 500
_TYPE_BARS = 14


def _heading(title: str, finding: str, note: str) -> list[Component]:
    return [*parts.heading(title, note), *([html.P(finding, className="finding")] if finding else [])]


@panel(late=True, covers=all_periods)
def counts_over_time(state: ViewState) -> list[Component]:
    answer, periods = asked(state), state.run.truth.periods
    spec = counts.over_time_spec(answer)
    for trace in spec["data"]:
        trace.update(meta={"selects": ["from", "to"]}, customdata=[[label] * 2 for label in periods.labels])
    note = note_on_picks(state, answer.query.types, answer.query.regions)
    return [
        *_heading("Over time", words.over_time(answer), f"{note} Click a {periods.noun} to pick it."),
        parts.chart(spec, "True and published counts over time", 260),
    ]


@panel(late=True, covers=asked_periods)
def count_errors(state: ViewState) -> list[Component]:
    answer, truth = asked(state), state.run.truth
    one_of = [f"one {axis.noun}" for axis in (truth.types, truth.regions, truth.periods) if len(axis) > 1]
    note = note_on_picks(state, answer.query.types, answer.query.regions)
    note += f" A count is of {listed(one_of)}." if one_of else ""
    return [
        *_heading("Error by size of count", words.by_size(answer), note),
        parts.chart(counts.by_size_spec(answer), "Error by size of count", 340),
    ]


@panel(late=True, covers=asked_periods)
def hot_spots(state: ViewState) -> list[Component]:
    answer, regions = asked(state), state.run.truth.regions
    note = note_on_picks(state, answer.query.types)
    if not answer.hot_spots:
        return [*parts.heading("Hot spots", note), parts.remark(f"No {regions.noun} stands out in the true counts.")]
    header, worded = hot_spot_table(answer)
    rows: list[list[Cell]] = [
        [parts.cell_button(name, {"regions": escaped(regions.labels[region])}), *rest]
        for region, (name, *rest) in zip(answer.hot_spots.listed, worded, strict=True)
    ]
    return [*_heading("Hot spots", words.hot_spots(answer), note), parts.table("Hot spots", header, rows, 2)]


@panel(late=True, covers=asked_periods)
def counts_by_type(state: ViewState) -> list[Component]:
    answer, noun = asked(state), state.run.truth.types.noun
    spec = counts.by_type_spec(answer, _TYPE_BARS)
    for bars in (trace for trace in spec["data"] if trace["type"] == "bar"):
        bars.update(meta={"selects": ["types"]}, customdata=[[escaped(label)] for (label,) in bars["customdata"]])
    note = f"{note_on_picks(state, regions=answer.query.regions)} Click a bar to pick its {noun}."
    return [
        *_heading(f"By {noun}", words.by_type(answer), note),
        parts.chart(spec, f"True and published counts by {noun}", spec["layout"]["height"]),
    ]


@panel(late=True, covers=asked_periods)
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

    note = f"{note_on_picks(state, regions=answer.query.regions)} Furthest off first."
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
