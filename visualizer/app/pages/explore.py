"""Explore: where are points lost, and why?"""

import numpy as np
from dash import html
from dash.development.base_component import Component

from visualizer.analysis.blank_pies import blank_submission, blank_truth
from visualizer.analysis.overview import rank_regions, summarize_types, worst_segments
from visualizer.app.components import parts, pickers, widgets
from visualizer.app.components.widget_data import Cell, MapData
from visualizer.app.core.panels import Page, panel
from visualizer.app.core.view_state import ViewState
from visualizer.figures import maps, scores
from visualizer.figures.segment_data import SegmentData
from visualizer.figures.segment_view import SegmentViews
from visualizer.measures.pie_chart.scorecard import COMPONENTS, ScoredRun
from visualizer.narrative import blank_pies, overview
from visualizer.narrative.verdicts import VERDICTS
from visualizer.wording import amount, capital, times

_TYPE_ROWS = 300
_REGION_ROWS = 500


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
    blank = blank_submission(run)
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
    if (runs := len(state.card.runs)) > 1:
        stats.append(parts.stat(overview.challenge_total(state.card), f"challenge total, all {runs} epsilons"))
    return [
        html.Div(_answer(state, run), className="answer"),
        html.Div(stats, className="stats"),
        html.Div(
            [
                parts.stack({name: value / run.maximum for name, value in points.items()}),
                html.Div(legend, className="keys"),
            ],
            className="city-breakdown",
        ),
        *([html.P(blank_pies.blank_submission_warning(blank), className="caution")] if blank else []),
    ]


def _answer(state: ViewState, run: ScoredRun) -> list[Component]:
    points = f"{_points(run.total, run.maximum)} of {run.maximum:,}"
    if not (blank := state.cached(blank_truth, run)):
        return [html.H1([f"{run.title} scores ", html.B(points)]), html.P(state.cached(overview.main_cause, run))]
    advice: list[Component | str] = [f"{run.title} scores {points}. {blank_pies.blank_truth_advice(blank)} "]
    if lower := blank.better_threshold:
        advice.append(parts.setter(f"Try {blank_pies.threshold_text(lower)} now", {"ft": f"{lower:g}"}))
    return [html.H1(blank_pies.blank_truth_headline(blank)), html.P(advice)]


@panel(late=True)
def standing(state: ViewState) -> list[Component | str]:
    if state.cached(blank_truth, state.run):
        return []  # A score that means little is not worth setting beside yardsticks.
    return [f"{state.assessed.standing} ", parts.link("Is that good enough?", "/assess")]


def _points(value: float, maximum: int) -> str:
    return f"{value:,.0f}" if maximum >= 200 else f"{value:.2f}" if maximum >= 10 else f"{value:.3f}"


def _when(state: ViewState, over: str) -> str:
    """Which periods a panel covers, to start its note with."""
    periods = state.truth.periods
    if len(periods) == 1:
        return ""
    return f"{over} all {periods.nouns}. " if state.period is None else f"{periods.names[state.period]}. "


@panel(widget="map")
def score_map(state: ViewState) -> MapData:
    truth = state.truth
    colour = state.choice("colour", scores.COLOURINGS) or "score"
    when = _when(state, "Over" if colour == "totals" else "Mean of")
    figure = maps.score_map_spec(state.run, state.dataset.atlas, state.period, colour, widgets.shapes_url(state))
    title = f"{scores.COLOURINGS[colour]} by {truth.regions.noun}"
    return widgets.map_widget(state, title, f"{when}Click the map to see the pies.", figure)


@panel(widget="segment")
def segment(state: ViewState) -> SegmentData:
    return widgets.segment_widget(state, state.cached(SegmentViews, state.run))


@panel(late=True)
def segment_verdict(state: ViewState) -> list[Component | str]:
    truth = state.truth
    at = state.cached(SegmentViews, state.run).segment_for(state.region, state.period)
    verdict = VERDICTS[state.assessed.verdicts[at]]
    when = f" for {truth.periods.names[truth.period_of[at]]}" if len(truth.periods) > 1 else ""
    return [f"Verdict{when}: ", html.B(f"{verdict.title}.", className=f"key {verdict.key}"), f" {verdict.meaning}"]


@panel(late=True)
def ranked_regions(state: ViewState) -> list[Component]:
    truth, regions = state.truth, state.truth.regions
    ranking = state.cached(rank_regions, state.run, state.period)
    chosen = slice(None) if state.period is None else truth.period_of == state.period
    records = np.bincount(truth.region_of[chosen], truth.totals[chosen], len(regions))
    order, half = ranking.order.tolist(), _REGION_ROWS // 2
    note = f"{_when(state, 'Mean of')}The best come first."
    if len(order) > _REGION_ROWS:
        note += f" These are the best {half} and the worst {half} of {len(order):,}."
        order = order[:half] + order[-half:]
    rows: list[list[Cell]] = [
        [
            parts.cell_button(regions.names[region], {"region": regions.labels[region]}),
            overview.rank_text(ranking, region),
            f"{ranking.means[region]:.3f}",
            amount(records[region]),
        ]
        for region in order
    ]
    title = f"{capital(regions.nouns)} ranked by score"
    return [*parts.heading(title, note), parts.table(title, [capital(regions.noun), "Rank", "Score", "Records"], rows)]


@panel(late=True)
def worst(state: ViewState) -> list[Component]:
    run, truth = state.run, state.truth
    rows: list[list[Cell]] = [
        [
            parts.segment_button(truth, at),
            overview.segment_cause(run, at),
            f"{run.segments.score[at]:.3f}",
            amount(truth.totals[at]),
        ]
        for at in state.cached(worst_segments, run)
    ]
    when = f" in one {truth.periods.noun}" if len(truth.periods) > 1 else ""
    note = f"A segment is one {truth.regions.noun}{when}. Those that lose most on the most records come first."
    listing = parts.table("Worst segments", ["Segment", "Main cause", "Score", "Records"], rows, 2)
    return [*parts.heading("Worst segments", note), listing if rows else parts.remark("No segment loses points.")]


@panel(late=True)
def by_size(state: ViewState) -> list[Component]:
    note = "Each dot is a segment. Click one to open it."
    if (segments := np.count_nonzero(state.truth.totals)) > scores.SCATTER_POINTS:
        note += f" A random {scores.SCATTER_POINTS:,} of {segments:,} are shown."
    figure = scores.score_against_records(state.run)
    return [*parts.heading("Score against records", note), parts.chart(figure, "Score against true records", 330)]


@panel(late=True)
def by_component(state: ViewState) -> list[Component]:
    # A chart of one period says nothing new, unless it is the only chart.
    figures = {}
    if state.run.epsilon is not None:
        figures["epsilon"] = scores.losses_by_epsilon(state.card)
    if len(state.truth.periods) > 1 or not figures:
        figures[state.truth.periods.noun] = scores.losses_by_period(state.run)
    charts = [parts.chart(figure, f"Points lost by {by}", 380 // len(figures)) for by, figure in figures.items()]
    return [*parts.heading(f"Points lost by {' and '.join(figures)}"), parts.component_keys(), *charts]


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
    note = "Records of each type, and in how many segments its slice is invented or vanishes."
    note = f"{note} {overview.published_on_zeros(summary)}".rstrip()
    note += f" The first {_TYPE_ROWS} of {len(types):,} are shown." if len(types) > _TYPE_ROWS else ""
    header = ["Type", "True", "Privatized", "Ratio", "Invented", "Vanished"]
    return [*parts.heading("Record types", note), parts.table("Record types", header, rows)]


def layout(state: ViewState) -> list[Component]:
    judged_segment = html.Div([segment_verdict.place("card"), segment.place("segment")], className="judged-segment")
    details = ranked_regions, worst, by_size, by_component
    return [
        explore_pickers.place("toolbar"),
        html.Div([headline.place("headline"), standing.place()], className="card summary"),
        html.Div([score_map.place("card map"), judged_segment], className="deep-dive"),
        html.Div([item.place("card tall") for item in details], className="columns"),
        by_type.place("card tall"),
    ]


PAGE = Page("/", "Explore", layout)
