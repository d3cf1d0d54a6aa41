"""The map of scores, and the charts of where points are lost."""

import numpy as np
import plotly.graph_objects as go

from visualizer.figures import theme
from visualizer.figures.choropleth import Scale, region_map
from visualizer.figures.theme import Spec
from visualizer.measures.pie_chart.scorecard import COMPONENTS, Scorecard, ScoredRun
from visualizer.model.atlas import Atlas
from visualizer.model.counts import group_means
from visualizer.model.periods import short_names
from visualizer.wording import capital, times

COLOURINGS = {
    "score": "Score",
    **{name: f"{capital(meaning)} ({name.upper()})" for name, meaning in COMPONENTS.items()},
    "totals": "Published ÷ true records",
}
# More points than this slow every click on the page, since the browser paints each on its own.
SCATTER_POINTS = 1000


def score_map_spec(
    run: ScoredRun, atlas: Atlas, period: int | None = None, colour: str = "score", shapes_url: str | None = None
) -> Spec:
    truth = run.truth
    if colour == "totals":
        true, private = (truth.by_region(truth.totals, period), truth.by_region(run.segments.submission_total, period))
        ratios = private / np.where(true > 0, true, np.nan)
        values = np.log2(np.clip(ratios, 1 / 8, 8))
        captions = [f"{times(ratio)} the true records" for ratio in ratios.tolist()]
        scale = Scale(theme.DIVERGING_SCALE[::-1], -3, 3, {-3: "÷8", -1: "÷2", 0: "true", 1: "×2", 3: "×8"})
    elif colour == "score":
        values = truth.by_region(run.segments.score, period)
        captions = [f"Score {value:.3f}" for value in values.tolist()]
        scale = Scale(theme.SCORE_SCALE, 0, 1, {0: "0 worst", 0.25: "0.25", 0.5: "0.5", 0.75: "0.75", 1: "1 best"})
    else:
        values = truth.by_region(run.segments.lost()[colour], period)
        captions = [f"{value:.3f} lost to {colour.upper()}" for value in values.tolist()]
        ticks = {0: "0 lost", 0.25: "0.25", 0.5: "0.5", 0.75: "0.75", 1: "1 lost"}
        scale = Scale(["#f4f2ee", theme.COMPONENT_COLOURS[colour], "#3a2430"], 0, 1, ticks)
    return region_map(truth.regions, atlas, values, captions, scale, shapes_url)


def score_map(
    run: ScoredRun, atlas: Atlas | None = None, period: str | None = None, colour: str = "score"
) -> go.Figure:
    """Each region's mean, or its value in one period. `colour` is score, jsd, mpp, bp or totals."""
    position = None if period is None else run.truth.periods.index(period)
    return go.Figure(score_map_spec(run, atlas or Atlas(), position, colour))


def score_against_records(run: ScoredRun) -> go.Figure:
    """One point for each segment that has records; an even sample of them when there are very many."""
    truth = run.truth
    shown = np.flatnonzero(truth.totals > 0)
    if len(shown) > SCATTER_POINTS:
        shown = np.sort(np.random.default_rng(0).choice(shown, SCATTER_POINTS, replace=False))
    trace = {
        "type": "scatter",
        "mode": "markers",
        "x": truth.totals[shown].tolist(),
        "y": run.segments.score[shown].round(3).tolist(),
        # A colour that is see-through costs the browser far less than an opacity for each point does.
        "marker": {
            "color": theme.faint(theme.ACCENT, 0.45 if len(shown) > 300 else 0.7),
            "size": 5 if len(shown) > 300 else 8,
        },
        "customdata": [list(truth.segment_labels(segment)) for segment in shown.tolist()],
        "meta": {"selects": ["region", "period"]},
        "hovertext": theme.texts(truth.segment_name(segment) for segment in shown.tolist()),
        "hovertemplate": "<b>%{hovertext}</b><br>Score %{y:.3f}, %{x:,} records<extra></extra>",
    }
    return theme.figure(
        [trace],
        xaxis={"title": {"text": "True records in the segment"}, **theme.log_axis(truth.totals[shown])},
        yaxis={"title": {"text": "Score"}, "range": [-0.03, 1.03]},
    )


def _stacked_losses(labels: list[str], losses: dict[str, list[float]], title: str) -> go.Figure:
    traces = [
        {
            "type": "bar",
            "name": COLOURINGS[name],
            "x": labels,
            "y": values,
            "marker": {"color": theme.COMPONENT_COLOURS[name]},
            "hovertemplate": f"%{{x}}: %{{y:.3f}} lost to {name.upper()}<extra></extra>",
        }
        for name, values in losses.items()
    ]
    return theme.figure(
        traces,
        barmode="stack",
        bargap=0.3 if len(labels) > 2 else 0.6,
        showlegend=False,
        xaxis={
            "type": "category",
            "title": {"text": title},
            "nticks": 13 if len(labels) <= 12 else 6,
            "tickangle": 0,
            "tickfont": {"size": 11},
        },
        yaxis={"title": {"text": "Mean points lost"}, "range": [0, 1]},
    )


def losses_by_epsilon(card: Scorecard) -> go.Figure:
    losses = {name: [run.lost()[name] / run.maximum for run in card.runs] for name in COMPONENTS}
    return _stacked_losses([run.epsilon_label for run in card.runs], losses, "Epsilon (larger is less private)")


def losses_by_period(run: ScoredRun) -> go.Figure:
    periods = run.truth.periods
    lost = run.segments.lost()
    losses = {name: group_means(run.truth.period_of, lost[name], len(periods)).tolist() for name in lost}
    chart = _stacked_losses(theme.texts(short_names(periods.labels)), losses, capital(periods.noun))
    return chart.update_traces(customdata=[[label] for label in periods.labels], meta={"selects": ["period"]})
