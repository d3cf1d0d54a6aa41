"""The true counts, the published ones and their difference, as three maps."""

import math

import numpy as np
import plotly.graph_objects as go

from visualizer.figures import theme
from visualizer.figures.arguments import Queried, queried_run
from visualizer.figures.choropleth import plotly_map
from visualizer.figures.map_data import MapFigure, gradient, map_figure, map_shapes
from visualizer.model.arrays import Array
from visualizer.model.atlas import Atlas
from visualizer.queries.question import QueryAnswer
from visualizer.wording import amount

# Beyond this, a caption for each pair of counts would be most of what is sent. Single counts repeat.
_FULLY_CAPTIONED = 5000


def count_map_specs(answer: QueryAnswer, atlas: Atlas, shapes_url: str | None = None) -> dict[str, MapFigure]:
    """The maps "true" and "published", on one scale, and "difference"."""
    shapes = shapes_url or map_shapes(answer.truth.regions, atlas)
    counts, gaps = answer.by_region, answer.by_region.gaps
    top, exceeded = round_reach(np.maximum(*counts))
    ticks = {0.0: "0"} | {math.sqrt(tick / top): short_count(tick) for tick in _inner_ticks(top)}
    shared = gradient(theme.SCORE_SCALE, ticks | {1.0: short_count(top) + "+" * exceeded})
    reach, beyond = round_reach(np.abs(gaps))
    far = short_count(reach) + "+" * beyond
    ends = {-reach: f"{far} too few", 0: "right", reach: f"{far} too many"}

    def shade(values: Array) -> Array:
        """By square root, or a few busy regions would leave all the others pale."""
        return np.asarray(np.sqrt(np.minimum(values / top, 1)).round(2))

    maps = {
        "true": (shade(counts.true), shared, counts.true, lambda count: f"{amount(count)} true"),
        "published": (shade(counts.published), shared, counts.published, lambda count: f"{amount(count)} published"),
        "difference": (gaps, gradient(theme.DIVERGING_SCALE[::-1], ends), gaps, _gap_caption),
    }
    figures = {
        name: map_figure(shapes, values, scale, _full_caption, [*counts, gaps])
        if len(gaps) <= _FULLY_CAPTIONED
        else map_figure(shapes, values, scale, caption, [numbers.round(2)])
        for name, (values, scale, numbers, caption) in maps.items()
    }
    if not (atlas.drawn if isinstance(shapes, str) else shapes["features"]):
        # A region's tile is in the same place on all three, or they could not be compared.
        for figure in figures.values():
            figure["ranked_by"] = counts.true.tolist()
    return figures


def _gap_caption(gap: float) -> str:
    return f"{amount(abs(gap))} too {'many' if gap > 0 else 'few'}" if gap else "Exactly right"


def _full_caption(true: float, published: float, gap: float) -> str:
    return f"{amount(true)} true, {amount(published)} published\n{_gap_caption(gap)}"


def round_reach(values: Array) -> tuple[float, bool]:
    """A round number that nearly all the values above zero stay within, and whether any does not."""
    positive = values[values > 0]
    if not len(positive):
        return 1.0, False
    high = float(np.percentile(positive, 99, method="higher"))
    power = 10.0 ** math.floor(math.log10(high))
    steps = (1, 2, 3, 4, 5, 6, 8, 10) if power < 10 else (1, 1.5, 2, 3, 4, 5, 6, 8, 10)
    reach = next((step * power for step in steps if step * power >= high), high)
    return reach, bool(positive.max() > reach)


def _inner_ticks(top: float) -> list[float]:
    """Round counts about a quarter and a half or more of the way along a square-root scale."""
    ticks = (float(f"{top * share:.1g}") for share in (0.08, 0.35))
    return [tick for tick in ticks if tick >= 1]


def short_count(count: float) -> str:
    return f"{count / 1e6:,g}M" if count >= 1e6 else f"{count / 1e3:g}k" if count >= 1e4 else amount(count)


def count_maps(result: Queried) -> go.Figure:
    """Each region's true count, published count and their difference, side by side.

    Args:
        result: The result of `query`, or one run of it. A whole result gives its run with the largest epsilon.

    Returns:
        Three Plotly maps in one figure, which draws offline. Where the data has no map, the regions are tiles.

    Raises:
        InputError: `result` is of another kind.
    """
    run = queried_run(result)
    traces: list[theme.Spec] = []
    layout: theme.Spec = {"annotations": [], "showlegend": False, "margin": {"l": 0, "r": 0, "t": 30, "b": 40}}
    for column, (name, spec) in enumerate(count_map_specs(run.answer, run.atlas).items()):
        single, geo, middle = plotly_map(spec).to_dict(), f"geo{column + 1 if column else ''}", (column + 0.5) / 3
        for trace in single["data"]:
            if "colorbar" in trace:
                trace["colorbar"] |= {"x": middle, "len": 0.27}
            traces.append(trace | {"geo": geo})
        layout[geo] = single["layout"]["geo"] | {"domain": {"x": [middle - 0.16, middle + 0.16], "y": [0, 1]}}
        title = {"text": f"<b>{name.capitalize()}</b>", "x": middle, "y": 1, "xanchor": "center", "yanchor": "bottom"}
        layout["annotations"].append(title | {"xref": "paper", "yref": "paper", "showarrow": False})
    # All three leave out as many regions, so one notice of that serves.
    layout["annotations"] += single["layout"].get("annotations", [])
    return theme.figure(traces, **layout)
