"""Why points are lost: slices that change size, vanish or are invented, or totals that are off."""

import math
from dataclasses import dataclass
from typing import Literal

import numpy as np

from visualizer.measures.pie_chart.kernel import slices
from visualizer.measures.pie_chart.scorecard import ScoredRun
from visualizer.model.arrays import Array, chunks

CauseKey = Literal["resized", "vanished", "invented", "total_off"]
CAUSES: tuple[CauseKey, ...] = ("resized", "vanished", "invented", "total_off")


@dataclass(frozen=True)
class MainCause:
    """The cause that costs most, its `share` of the lost points, and the slices that are invented and that vanish.

    `inflated` says that most vanished slices would have stayed, had the published total been the true one.
    """

    key: CauseKey
    share: float
    invented: int
    vanished: int
    inflated: bool


def main_cause_of(run: ScoredRun, segment: int | None = None) -> MainCause | None:
    """The cause that costs the whole run, or one segment, the most points. None when no points are lost."""
    scores, threshold = run.segments, run.parameters.frequency_threshold
    parts = list(chunks(run.truth.counts)) if segment is None else [slice(segment, segment + 1)]
    lost, invented, vanished, pushed_under = np.zeros(len(CAUSES)), 0, 0, 0
    for rows in parts:
        true, private = run.truth.counts[rows], run.counts[rows]
        in_truth, in_private = slices(true, threshold), slices(private, threshold)
        gone, new = in_truth & ~in_private, in_private & ~in_truth
        lost += _lost_by_cause(run, rows, _share_of_pie(true, gone, in_truth), _share_of_pie(private, new, in_private))
        invented, vanished = invented + int(new.sum()), vanished + int(gone.sum())
        pushed_under += int((gone & slices(private, threshold, scores.truth_total[rows])).sum())
    if lost.sum() < 1e-6 * (run.maximum if segment is None else 1):
        return None
    largest = int(np.argmax(lost))
    share = float(lost[largest] / lost.sum())
    return MainCause(CAUSES[largest], share, invented, vanished, inflated=2 * pushed_under > vanished)


def _share_of_pie(counts: Array, part: Array, pie: Array) -> Array:
    in_part, in_pie = (counts.sum(axis=1, where=cells, dtype=np.float64) for cells in (part, pie))
    return np.asarray(in_part / np.where(in_pie, in_pie, 1))


def _lost_by_cause(run: ScoredRun, rows: slice, vanished: Array, invented: Array) -> Array:
    """The points that these segments lose to each of CAUSES. They add up to the points really lost.

    The divergence is a sum over types, so JSD is shared out by their terms. In bits, a slice that only one pie has
    adds half of its share of that pie, and the rest comes from the slices that both have.
    """
    scores = run.segments
    jsd, mpp, bp = scores.jsd[rows], scores.mpp[rows], scores.bp[rows]
    twice_the_bits = 2 * jsd**2 / (1 if run.parameters.log_base == "2" else math.log(2))
    terms = np.array([np.maximum(twice_the_bits - vanished - invented, 0), vanished, invented])
    # Beside a blank pie no slice is in both, so none changes size.
    terms[0, (vanished == 1) | (invented == 1)] = 0
    whole = terms.sum(axis=0)
    resized, gone, new = terms * jsd / np.where(whole, whole, 1)
    return np.asarray((np.array([resized, gone, new + mpp, bp]) / np.maximum(jsd + mpp + bp, 1)).sum(axis=1))
