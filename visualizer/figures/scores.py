"""The charts of where points are lost."""

from __future__ import annotations

import numpy as np
import plotly.graph_objects as go

from visualizer.figures import theme
from visualizer.figures.arguments import Scored, scored_run, scored_runs
from visualizer.findings.loss_by_size import LossBySize
from visualizer.findings.overview_words import size_classes
from visualizer.measures.measure import ERRORS
from visualizer.measures.pie_chart.scorecard import COMPONENTS
from visualizer.model.counts import group_means
from visualizer.model.periods import short_names
from visualizer.wording import amount, capital, counted, percent

COLOURINGS = {
    "score": "Score",
    **{name: f"{capital(meaning)} ({name.upper()})" for name, meaning in COMPONENTS.items()},
    "totals": "Published ÷ true records",
    **{key: measure.title for key, measure in ERRORS.items()},
}
# More points than this slow every click on the page, since the browser paints each on its own.
SCATTER_POINTS = 1000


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
    # Over a narrow range a logarithmic axis would have one tick, or none.
    sizes = truth.totals[shown]
    scale = theme.log_axis(sizes) if len(sizes) and sizes.max() > 10 * sizes.min() else {"tickformat": ",~r"}
    return theme.figure(
        [trace],
        xaxis={"title": {"text": "True records in the segment"}, **scale},
        yaxis={"title": {"text": "Score"}, "range": [-0.03, 1.03]},
    )


def size_bars(sizes: LossBySize) -> go.Figure:
    """The points lost in each class of size, labelled with their share of all that are lost."""
    names = size_classes(sizes)
    # On two lines, so that they fit a phone.
    ticks = {"tickvals": names, "ticktext": [name.replace(" ", "<br>", 1) for name in names], "tickfont": {"size": 11}}
    trace = {
        "type": "bar",
        "x": names,
        "y": sizes.lost.round(3).tolist(),
        "text": theme.texts(percent(share) for share in sizes.lost / sizes.lost.sum()),
        "textposition": "outside",
        "cliponaxis": False,
        "marker": {"color": theme.ACCENT},
        "hovertext": [
            f"{amount(round(lost, 2))} of {counted(segments, 'point')} lost"
            for lost, segments in zip(sizes.lost.tolist(), sizes.segments.tolist(), strict=True)
        ],
        "hovertemplate": "<b>%{x} records</b><br>%{hovertext}<extra></extra>",
    }
    return theme.figure(
        [trace],
        bargap=0.3 if len(sizes.starts) > 2 else 0.6,
        xaxis={"type": "category", "title": {"text": "True records in the segment"}, **ticks},
        yaxis={"title": {"text": "Points lost"}, "range": [0, 1.2 * sizes.lost.max()], "tickformat": ",~r"},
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
