"""Explore: where are points lost, and why?"""

import numpy as np
from dash import html
from dash.development.base_component import Component

from visualizer.analysis.overview import main_cause, segment_cause, summarize_types, worst_segments
from visualizer.app.components import parts, pickers, widgets
from visualizer.app.components.widget_data import Cell, MapData
from visualizer.app.core.panels import Page, panel
from visualizer.app.core.view_state import ViewState
from visualizer.figures import maps, scores
from visualizer.figures.segment_data import SegmentData
from visualizer.figures.segment_view import SegmentViews
from visualizer.measures.pie_chart.scorecard import COMPONENTS
from visualizer.wording import amount, percent, times

_TYPE_ROWS = 300


@panel()
def explore_pickers(state: ViewState) -> list[Component]:
    return [
        *pickers.run_pickers(state),
        *pickers.period_picker(state),
        parts.picker("colour", "Colour by", scores.COLOURINGS, "score"),
        *pickers.region_search(state),
        html.A("Download CSV", href="/download/segments.csv", className="button", **parts.data(download="")),
    ]


@panel()
def headline(state: ViewState) -> list[Component]:
    run = state.run
    points = {"score": run.total, **run.lost()}
    labels = {"score": "Kept"} | {name: scores.COLOURINGS[name] for name in COMPONENTS}
    legend = [
        html.Span([labels[name], " ", html.B(_points(value, run.maximum))], className=f"key {name}")
        for name, value in points.items()
    ]
    stats = [parts.stat(f"{run.mean:.3f}", "mean score")]
    if run.weighted_mean is not None:
        stats += [
            parts.stat(f"{run.weighted_mean:.3f}", "weighted by records"),
            parts.stat(times(run.total_ratio), "published ÷ true records"),
        ]
    return [
        html.Div(
            [
                html.H1([f"{run.title} scores ", html.B(f"{_points(run.total, run.maximum)} of {run.maximum:,}")]),
                html.P(main_cause(run)),
            ],
            className="answer",
        ),
        html.Div(stats, className="stats"),
        html.Div(
            [
                parts.stack({name: value / run.maximum for name, value in points.items()}),
                html.Div(legend, className="keys"),
            ],
            className="city-breakdown",
        ),
    ]


@panel(late=True)
def standing(state: ViewState) -> list[Component | str]:
    return [f"{state.assessed.standing} ", parts.link("Is that good enough?", "/assess")]


def _points(value: float, maximum: int) -> str:
    return f"{value:,.0f}" if maximum >= 200 else f"{value:.2f}" if maximum >= 10 else f"{value:.3f}"


@panel(widget="map")
def score_map(state: ViewState) -> MapData:
    truth = state.truth
    colour = state.choice("colour", scores.COLOURINGS) or "score"
    if state.period is not None:
        when = f"{truth.periods.names[state.period]}. "
    else:
        when = (
            f"{'Over' if colour == 'totals' else 'Mean of'} all {truth.periods.nouns}. "
            if len(truth.periods) > 1
            else ""
        )
    figure = maps.score_map_spec(state.run, state.dataset.atlas, state.period, colour, widgets.shapes_url(state))
    title = f"{scores.COLOURINGS[colour]} by {truth.regions.noun}"
    return widgets.map_widget(state, title, f"{when}Click a {truth.regions.noun} to see why.", figure)


@panel(widget="segment")
def segment(state: ViewState) -> SegmentData:
    return widgets.segment_widget(state, state.cached(SegmentViews, state.run))


@panel(late=True)
def worst(state: ViewState) -> list[Component]:
    run, truth = state.run, state.truth
    rows: list[list[Cell]] = [
        [
            parts.segment_button(truth, at),
            segment_cause(run, at),
            f"{run.segments.score[at]:.3f}",
            amount(truth.totals[at]),
        ]
        for at in state.cached(worst_segments, run)
    ]
    note = f"A segment is one {truth.regions.noun} in one {truth.periods.noun}. Ranked by points lost × true records."
    listing = parts.table("Worst segments", ["Segment", "Main cause", "Score", "Records"], rows, 2)
    return [*parts.heading("Worst segments", note), listing if rows else parts.remark("No segment loses points.")]


@panel(late=True)
def by_size(state: ViewState) -> list[Component]:
    sampled = f" A sample of {scores.SCATTER_POINTS:,} is shown." if state.run.maximum > scores.SCATTER_POINTS else ""
    note = f"The same noise hurts a small segment more than a large one. Click a point to open it.{sampled}"
    figure = scores.score_against_records(state.run)
    return [*parts.heading("Score against records", note), parts.chart(figure, "Score against true records", 330)]


@panel(late=True)
def by_component(state: ViewState) -> list[Component]:
    charts = []
    if state.run.epsilon is not None:
        charts.append(parts.chart(scores.losses_by_epsilon(state.card), "Points lost by epsilon", 190))
    charts.append(parts.chart(scores.losses_by_period(state.run), "Points lost by period", 190 if charts else 380))
    both = "epsilon and " if len(charts) > 1 else ""
    return [*parts.heading(f"Points lost by {both}{state.truth.periods.noun}"), parts.component_keys(), *charts]


@panel(late=True)
def by_type(state: ViewState) -> list[Component]:
    summary, types = state.cached(summarize_types, state.run), state.run.truth.types
    true, private = summary.true_records, summary.private_records
    order = np.lexsort((-true, -(summary.invented + summary.vanished)))[:_TYPE_ROWS]
    rows = [
        [
            types.names[kind],
            amount(true[kind]),
            amount(private[kind]),
            times(private[kind] / true[kind] if true[kind] else None),
            amount(summary.invented[kind]),
            amount(summary.vanished[kind]),
        ]
        for kind in order
    ]
    note = "How often each is invented or vanishes as a slice."
    if private.sum():
        note += (
            f" {percent(summary.on_true_zeros.sum() / private.sum())} of published records are where the true "
            "count is 0."
        )
    note += f" The first {_TYPE_ROWS} of {len(types):,} are shown." if len(types) > _TYPE_ROWS else ""
    header = ["Type", "True", "Privatized", "Ratio", "Invented", "Vanished"]
    return [*parts.heading("Record types", note), parts.table("Record types", header, rows)]


def layout(state: ViewState) -> list[Component]:
    return [
        explore_pickers.place("toolbar"),
        html.Div([headline.place("headline"), standing.place()], className="card summary"),
        html.Div([score_map.place("card map"), segment.place("segment")], className="deep-dive"),
        html.Div([item.place("card tall") for item in (worst, by_size, by_component, by_type)], className="columns"),
    ]


PAGE = Page("/", "Explore", layout)
