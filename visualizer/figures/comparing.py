"""The ranking of runs, and two runs' difference by component."""

import plotly.graph_objects as go

from visualizer.comparison.result import Comparison
from visualizer.figures import theme
from visualizer.figures.arguments import Compared, compared_pair, expect
from visualizer.figures.scores import COLOURINGS
from visualizer.measures.measure import PIE
from visualizer.wording import signed


def ranking(comparison: Comparison) -> go.Figure:
    """Each run's value of the ranking's measure, with its interval, the best on top.

    Args:
        comparison: The result of `compare`.

    Returns:
        A Plotly chart with a dot and a whisker for each run.

    Raises:
        InputError: `comparison` is of another kind.
    """
    runs = expect(comparison, Comparison, "the result of compare()").runs
    measure, means = comparison.ranked_by.measure, comparison.values
    intervals = [comparison.interval(rank) or (mean, mean) for rank, mean in enumerate(means)]
    trace = {
        "type": "scatter",
        "mode": "markers",
        "x": means,
        "marker": {"color": theme.ACCENT, "size": 8},
        "error_x": {
            "array": [high - mean for mean, (_, high) in zip(means, intervals, strict=True)],
            "arrayminus": [mean - low for mean, (low, _) in zip(means, intervals, strict=True)],
            "thickness": 1.5,
        },
        "hovertext": theme.texts(run.title for run in runs),
        "hovertemplate": "%{hovertext}: %{x:.3f}<extra></extra>",
    }
    extent = {"range": [-0.02, 1.02]} if measure.span == (0, 1) else {"rangemode": "tozero"}
    return theme.figure(
        [trace],
        xaxis={"title": {"text": "Mean score" if measure is PIE else measure.title}, **extent},
        yaxis={
            "range": [len(runs) - 0.5, -0.5],
            "tickvals": list(range(len(runs))),
            "ticktext": theme.texts((run.title for run in runs), 26),
        },
    )


def gap_by_component(pair: Compared) -> go.Figure:
    """How much of the gap in mean score each component makes.

    Args:
        pair: A comparison or one pair of it. A whole comparison gives its best two runs.

    Returns:
        A Plotly chart with a bar for each component.

    Raises:
        InputError: `pair` is of another kind.
    """
    parts = compared_pair(pair).by_component
    reach = max(*map(abs, parts.values()), 0.001) * 1.7
    trace = {
        "type": "bar",
        "orientation": "h",
        "y": [COLOURINGS[name].replace(" (", "<br>(") for name in parts],
        "x": list(parts.values()),
        "text": [signed(value) for value in parts.values()],
        "textposition": "outside",
        "cliponaxis": False,
        "hoverinfo": "skip",
        "marker": {"color": [theme.COMPONENT_COLOURS[name] for name in parts]},
    }
    sides = {"tickvals": [-reach / 2, reach / 2], "ticktext": ["B loses less", "A loses less"], "tickangle": 0}
    return theme.figure(
        [trace],
        xaxis={"range": [-reach, reach], "zeroline": True, "zerolinecolor": theme.GREY, **sides},
        yaxis={"autorange": "reversed"},
        bargap=0.4,
    )
