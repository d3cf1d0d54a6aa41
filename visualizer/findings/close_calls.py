"""What close calls cost, and the damage that is left without them."""

from dataclasses import dataclass, replace

import numpy as np

from visualizer.measures.pie_chart.close_calls import close_calls
from visualizer.measures.pie_chart.kernel import score_segments, slices
from visualizer.measures.pie_chart.scorecard import ScoredRun
from visualizer.model.arrays import Array, chunks

# A close call that loses this much for other reasons, such as a total that is off, is real damage all the same.
_REAL_LOSS = 0.1


@dataclass(frozen=True, eq=False)
class CloseCalls:
    """For each segment: whether it is a close call, the points that this `cost`, and its real `damage`.

    The cost is what the segment would gain if its published pie had the same slices as the true one.
    The damage is the rest of its lost points, and 0 for a close call with little else wrong.
    """

    close: Array
    cost: Array
    damage: Array

    @property
    def count(self) -> int:
        return int(self.close.sum())

    @property
    def points(self) -> float:
        return float(self.cost.sum())


def find_close_calls(run: ScoredRun) -> CloseCalls:
    truth, scores, threshold = run.truth.counts, run.segments, run.parameters.frequency_threshold
    close = close_calls(truth, run.counts, scores, threshold)
    lost = 1 - scores.score
    left, every_type = lost.copy(), replace(run.parameters, frequency_threshold=0)
    for part in chunks(truth):
        rows = part.start + np.flatnonzero(close[part])
        kept = slices(truth[rows], threshold)
        same_slices = score_segments(truth[rows] * kept, run.counts[rows] * kept, every_type)
        left[rows] = np.minimum(same_slices.jsd + scores.bp[rows], lost[rows])
    return CloseCalls(close, lost - left, np.where(close & (left < _REAL_LOSS), 0, left))
