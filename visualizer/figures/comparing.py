"""The ranking of runs, and two runs' difference by region and by component."""

import numpy as np
import plotly.graph_objects as go

from visualizer.figures import theme
from visualizer.figures.arguments import Compared, atlas_for, compared_pair, expect, period_position
from visualizer.figures.choropleth import Scale, offline_figure, region_map
from visualizer.figures.scores import COLOURINGS
from visualizer.figures.theme import Spec
from visualizer.model.atlas import Atlas
from visualizer.results.comparison import Comparison, Pair
from visualizer.wording import signed


def difference_map_spec(pair: Pair, atlas: Atlas, period: int | None = None, shapes_url: str | None = None) -> Spec:
    truth = pair.first.truth
    first, second = (truth.by_region(run.segments.score, period) for run in (pair.first, pair.second))
    # A few extreme regions must not leave all the others pale.
    largest = np.nanpercentile(np.abs(first - second), 97, method="higher")
    reach = next(step for step in (0.05, 0.1, 0.2, 0.3, 0.5, 0.75, 1) if largest <= step)
    captions = [f"A {a:.3f}, B {b:.3f}" for a, b in zip(first.tolist(), second.tolist(), strict=True)]
    ticks = {-reach: f"B by {reach:g}", 0: "same", reach: f"A by {reach:g}"}
    return region_map(
        truth.regions, atlas, first - second, captions, Scale(theme.DIVERGING_SCALE, -reach, reach, ticks), shapes_url
    )


def difference_map(pair: Compared, atlas: Atlas | None = None, period: str | None = None) -> go.Figure:
    """Where the pair's first run (A) or its second (B) scores more.

    Args:
        pair: A comparison or one pair of it. A whole comparison gives its best two runs.
        atlas: The map, from `load_map`. With none, the regions are ranked tiles.
        period: A period's label, such as "2019-06". By default, all periods.

    Returns:
        A Plotly map that draws offline.

    Raises:
        InputError: `pair` or `atlas` is of another kind, or there is no such period.
    """
    pair = compared_pair(pair)
    truth = pair.first.truth
    chart = offline_figure(difference_map_spec(pair, atlas_for(pair, atlas, truth), period_position(truth, period)))
    names = theme.text(f"A: {pair.first.title}. B: {pair.second.title}.")
    return chart.update_layout(title={"text": names, "x": 0.5, "font": {"size": 13}}, margin={"t": 30})


def ranking(comparison: Comparison) -> go.Figure:
    """Each run's mean score with its interval, the best on top.

    Args:
        comparison: The result of `compare`.

    Returns:
        A Plotly chart with a dot and a whisker for each run.

    Raises:
        InputError: `comparison` is of another kind.
    """
    runs = expect(comparison, Comparison, "the result of compare()").runs
    means = [run.mean for run in runs]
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
    return theme.figure(
        [trace],
        xaxis={"range": [-0.02, 1.02], "title": {"text": "Mean score"}},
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
