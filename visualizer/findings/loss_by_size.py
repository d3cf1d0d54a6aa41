"""The points that a run loses, by how many true records a segment has."""

from dataclasses import dataclass

import numpy as np

from visualizer.measures.pie_chart.scorecard import ScoredRun
from visualizer.model.arrays import Array

_STARTS = np.array([0, *(step * 10**power for power in range(1, 16) for step in (1, 5))])


@dataclass(frozen=True, eq=False)
class LossBySize:
    """The points lost in each class of segment size, the smallest first. A class ends where the next one starts."""

    starts: Array
    segments: Array
    records: Array
    lost: Array


def loss_by_size(run: ScoredRun) -> LossBySize | None:
    """Split the lost points by segment size. None if no points are lost, or all segments are in one class."""
    totals, lost = run.truth.totals, 1 - run.segments.score
    classes = np.searchsorted(_STARTS, totals, "right") - 1
    first, last = classes.min(), classes.max()
    if first == last or lost.mean() < 1e-6:
        return None
    return LossBySize(_STARTS[first : last + 1], *(np.bincount(classes - first, each) for each in (None, totals, lost)))
