"""What the noise does to a use of the counts: a map for each use, and each region's error against its size."""

from collections.abc import Callable

import numpy as np

from visualizer.figures import theme
from visualizer.figures.count_mapping import round_reach, short_count
from visualizer.figures.map_data import MapFigure, MapScale, gradient, map_figure, steps
from visualizer.model.arrays import Array
from visualizer.queries.decisions import FATES, Allocation
from visualizer.queries.use_answer import UseAnswer
from visualizer.queries.use_words import in_percent, number
from visualizer.wording import amount

_LEFT_OUT = "Left out"
_FATE_COLOURS = ("#dfe4ea", "#9aa7b4", theme.DIVERGING_SCALE[-1], "#d9822b")
# A percent error beyond this is shown in the darkest colour, or a few tiny regions would leave all the others pale.
_FULL_PERCENT = 100
# More dots than this are slow to draw, and hide each other.
_MOST_DOTS = 1000


def _percent_off(error: float) -> str:
    return f"{in_percent(abs(error))} too {'high' if error > 0 else 'low'}" if error else "Exactly right"


def use_map(use: UseAnswer, shapes: str) -> MapFigure:
    """Who gains and loses by an allocation, or who is where at a cutoff, or else each region's percent error."""
    if use.allocation:
        return _allocation_map(use.allocation, shapes)
    if use.cutoff:
        fates = use.cutoff.fates
        scale = steps(_FATE_COLOURS, {at: name for at, name in enumerate(FATES) if (fates == at).any()})
        return _with_values(use, shapes, fates, scale, lambda fate: FATES[int(fate)])
    reach, beyond = round_reach(np.abs(use.percent_errors))
    far = f"{amount(min(reach, _FULL_PERCENT))}%{'+' * (beyond or reach > _FULL_PERCENT)}"
    reach = min(reach, _FULL_PERCENT)
    scale = gradient(theme.DIVERGING_SCALE[::-1], {-reach: f"{far} too low", 0: "right", reach: f"{far} too high"})
    return _with_values(use, shapes, use.percent_errors, scale, _percent_off)


def _with_values(use: UseAnswer, shapes: str, shown: Array, scale: MapScale, say: Callable[[float], str]) -> MapFigure:
    def caption(value: float, true: float, published: float) -> str:
        return f"{number(true)} true, {number(published)} published\n{say(value)}"

    return map_figure(shapes, shown, scale, caption, [shown, *use.values], _LEFT_OUT)


def _allocation_map(allocation: Allocation, shapes: str) -> MapFigure:
    reach, beyond = round_reach(np.abs(allocation.changes))
    far = short_count(reach) + "+" * beyond
    scale = gradient(theme.DIVERGING_SCALE[::-1], {-reach: f"loses {far}", 0: "same", reach: f"gains {far}"})

    def caption(due: float, given: float) -> str:
        return f"Gets {given:,.2f}\nIts true share is {due:,.2f}"

    return map_figure(shapes, allocation.changes, scale, caption, allocation.shares, _LEFT_OUT)


def _height(errors: Array | float) -> Array:
    """Even near zero and by powers of ten beyond, so that 3% and 3,000% both show."""
    return np.asarray(np.arcsinh(np.divide(errors, 5)))


def error_against_size_spec(use: UseAnswer) -> theme.Spec:
    """A dot for each region with a percent error. Of too many, an even sample by size."""
    names, sizes, errors = use.regions.names, use.sizes, use.percent_errors
    size_title = "Size: the true records of all types"
    shown = np.flatnonzero(~np.isnan(errors) & (sizes > 0))
    shown = shown[np.argsort(sizes[shown], kind="stable")]
    if len(shown) > _MOST_DOTS:
        size_title += f"<br>{_MOST_DOTS:,} of {len(shown):,} are shown, evenly by size"
        shown = shown[np.linspace(0, len(shown) - 1, _MOST_DOTS).astype(int)]
    sizes, errors = sizes[shown], errors[shown]
    hover = [
        f"{name}<br>Size {amount(size)}<br>{_percent_off(error)}"
        for name, size, error in zip(
            theme.texts([names[at] for at in shown]), sizes.tolist(), errors.tolist(), strict=True
        )
    ]
    colours = np.where(np.abs(errors) > 10, "#d9822b", theme.ACCENT).tolist()
    dots: theme.Spec = {
        "type": "scatter",
        "mode": "markers",
        "x": sizes.tolist(),
        "y": _height(errors).round(3).tolist(),
    }
    dots |= {"marker": {"color": colours, "size": 6, "opacity": 0.7}, "hovertext": hover, "hoverinfo": "text"}
    ticks = [-100, -10, 0, *(10**power for power in range(1, 8))]
    edge = float(_height(10))
    band = {"type": "rect", "xref": "paper", "x0": 0, "x1": 1, "y0": -edge, "y1": edge, "layer": "below"}
    wide = len(sizes) and sizes[-1] >= 100 * sizes[0]
    return theme.spec(
        [dots],
        showlegend=False,
        shapes=[band | {"fillcolor": theme.faint(theme.ACCENT, 0.1), "line": {"width": 0}}],
        xaxis={"title": {"text": size_title}, "tickformat": "~s"} | ({"type": "log", "dtick": 1} if wide else {}),
        yaxis={
            "title": {"text": "Percent error"},
            "tickvals": _height(np.array(ticks)).tolist(),
            "ticktext": [f"{tick:+,}%".replace("-", "−") if tick else "0" for tick in ticks],
        },
    )
