"""Where a gap in score lies: in small, middling or large segments."""

import math
from typing import NamedTuple

from visualizer.measures.pie_chart.scorecard import COMPONENTS, ScoredRun

# Each class by its true records: from the first number, up to but without the second.
SIZES = {"under 100": (0, 100), "100 to 499": (100, 500), "500 or more": (500, math.inf)}


class SizeGap(NamedTuple):
    """The mean gap in Pie Chart score in one class of segments, and its parts. Both are None if the class is empty."""

    size: str
    segments: int
    gap: float | None
    by_component: dict[str, float] | None


def gaps_by_size(first: ScoredRun, second: ScoredRun) -> list[SizeGap]:
    totals, gaps = first.truth.totals, first.segments.score - second.segments.score
    own, other = first.segments.lost(), second.segments.lost()
    found = []
    for size, (least, beyond) in SIZES.items():
        inside = (totals >= least) & (totals < beyond)
        if inside.any():
            parts = {name: float((other[name] - own[name])[inside].mean()) for name in COMPONENTS}
            found.append(SizeGap(size, int(inside.sum()), float(gaps[inside].mean()), parts))
        else:
            found.append(SizeGap(size, 0, None, None))
    return found


def weighted_gap(first: ScoredRun, second: ScoredRun) -> float | None:
    own, other = first.weighted_mean, second.weighted_mean
    return None if own is None or other is None else own - other
