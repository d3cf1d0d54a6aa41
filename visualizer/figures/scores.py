"""The map of scores, and the charts of where points are lost."""

import numpy as np
import plotly.graph_objects as go

from visualizer.figures import theme
from visualizer.figures.arguments import Scored, atlas_for, check_choice, period_position, scored_run, scored_runs
from visualizer.figures.choropleth import Scale, offline_figure, region_map
from visualizer.figures.theme import Spec
from visualizer.measures.pie_chart.scorecard import COMPONENTS, ScoredRun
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


def score_map(run: Scored, atlas: Atlas | None = None, period: str | None = None, colour: str = "score") -> go.Figure:
    """Each region's mean score, or its score in one period.

    Args:
        run: A scorecard, an assessment or one run of either. A whole result gives its run with the largest epsilon.
        atlas: The map, from `load_map`. By default an assessment's own; with none, the regions are ranked tiles.
        period: A period's label, such as "2019-06". By default, all periods.
        colour: "score"; "jsd", "mpp" or "bp" for the points lost to one component; or "totals" for published over true
            records.

    Returns:
        A Plotly map that draws offline.

    Raises:
        InputError: `run` or `atlas` is of another kind, or there is no such period or colour.
    """
    scored = scored_run(run)
    check_choice("colour", colour, COLOURINGS)
    atlas, position = atlas_for(run, atlas, scored.truth), period_position(scored.truth, period)
    return offline_figure(score_map_spec(scored, atlas, position, colour))


def score_against_records(run: Scored) -> go.Figure:
    """One point for each segment that has records; an even sample of them when there are very many.

    Args:
        run: A scorecard, an assessment or one run of either. A whole result gives its run with the largest epsilon.

    Returns:
        A Plotly scatter plot of score against true records.

    Raises:
        InputError: `run` is of another kind.
    """
    run = scored_run(run)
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


def losses_by_epsilon(card: Scored) -> go.Figure:
    """The mean points lost to each component, at each epsilon.

    Args:
        card: A scorecard or an assessment; or one run of either, which gives one bar.

    Returns:
        A Plotly chart with a stacked bar for each run.

    Raises:
        InputError: `card` is of another kind.
    """
    runs = scored_runs(card)
    losses = {name: [run.lost()[name] / run.maximum for run in runs] for name in COMPONENTS}
    return _stacked_losses([run.epsilon_label for run in runs], losses, "Epsilon (larger is less private)")


def losses_by_period(run: Scored) -> go.Figure:
    """The mean points lost to each component, in each period.

    Args:
        run: A scorecard, an assessment or one run of either. A whole result gives its run with the largest epsilon.

    Returns:
        A Plotly chart with a stacked bar for each period.

    Raises:
        InputError: `run` is of another kind.
    """
    run = scored_run(run)
    periods = run.truth.periods
    lost = run.segments.lost()
    losses = {name: group_means(run.truth.period_of, lost[name], len(periods)).tolist() for name in lost}
    chart = _stacked_losses(theme.texts(short_names(periods.labels)), losses, capital(periods.noun))
    return chart.update_traces(customdata=[[label] for label in periods.labels], meta={"selects": ["period"]})
