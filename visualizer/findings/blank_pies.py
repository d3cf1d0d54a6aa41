"""When a score says little: the pies behind it are blank, and a blank pie is scored as an even one."""

import math
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from visualizer.measures.pie_chart.kernel import slices
from visualizer.measures.pie_chart.scorecard import ScoredRun
from visualizer.model.arrays import Array, chunks
from visualizer.model.counts import GroundTruth
from visualizer.model.regrouping import sum_rows

HIGH_SCORE = 0.5
# A way out works when nine in ten of the segments with records get a pie that shows half of their records.
_SEGMENTS_SHOWN, _RECORDS_SHOWN = 0.9, 0.5
_THRESHOLDS = (0.2, 0.1, 0.05, 0.03, 0.02, 0.01, 0.005, 0.002, 0.001, 0.0005, 0.0002, 0.0001)
_WIDTHS = tuple(step * 10**power for power in range(7) for step in (2, 5, 10))


@dataclass(frozen=True)
class BlankTruth:
    """Most true pies are blank: `blank` of the `segments` that have true records have no slice at `threshold`.

    `better_threshold` and `better_bins` (a column and a width) each give real pies. None means that none was found.
    """

    blank: int
    segments: int
    threshold: float
    better_threshold: float | None
    better_bins: tuple[str, int] | None

    def to_dict(self) -> dict[str, Any]:
        bins = self.better_bins
        return vars(self) | {"better_bins": bins and {"column": bins[0], "width": bins[1]}}


class BlankSubmission(NamedTuple):
    """The run publishes no pie in `blank` of the `segments` that have a true one, and these still score `mean`.

    For a run with no records, `mean` is that of all segments, of which `empty` have no true records either.
    """

    blank: int
    segments: int
    mean: float
    has_records: bool
    empty: int = 0


def blank_truth(run: ScoredRun) -> BlankTruth | None:
    """The blank true pies, or None unless most are blank. Segments without true records do not count."""
    truth, threshold = run.truth, run.parameters.frequency_threshold
    has_records = truth.totals > 0
    blank, segments = int((has_records & (run.segments.truth_slices == 0)).sum()), int(has_records.sum())
    if 2 * blank <= segments:
        return None
    lower = (lower for lower in _THRESHOLDS if lower < threshold and _gives_pies(truth.counts, truth.totals, lower))
    return BlankTruth(blank, segments, threshold, next(lower, None), _better_bins(truth, threshold))


def blank_submission(run: ScoredRun) -> BlankSubmission | None:
    """The run's blank pies, if it has no records, or leaves most true pies blank and still scores high."""
    scores = run.segments
    drawn = scores.truth_slices > 0
    blank = drawn & (scores.submission_slices == 0)
    if not scores.submission_total.any() and scores.truth_total.any():
        empty = int((scores.truth_total == 0).sum())
        return BlankSubmission(int(blank.sum()), int(drawn.sum()), run.mean, has_records=False, empty=empty)
    if 2 * blank.sum() <= drawn.sum() or (mean := float(scores.score[blank].mean())) < HIGH_SCORE:
        return None
    return BlankSubmission(int(blank.sum()), int(drawn.sum()), mean, has_records=True)


def _gives_pies(counts: Array, totals: Array, threshold: float) -> bool:
    shown = np.concatenate(
        [
            (counts[rows] * slices(counts[rows], threshold, totals[rows])).sum(axis=1, dtype=np.float64)
            for rows in chunks(counts)
        ]
    )
    return bool((shown >= _RECORDS_SHOWN * totals)[totals > 0].mean() >= _SEGMENTS_SHOWN)


def _better_bins(truth: GroundTruth, threshold: float) -> tuple[str, int] | None:
    """The narrowest bins that give pies, on the numeric type column that has the most values."""
    columns = truth.types.column_values
    column = max(columns, key=lambda name: len(set(columns[name])), default=None)
    if column is None or (numbers := _numbers(columns[column])) is None:
        return None
    others = [values for name, values in columns.items() if name != column]
    for width in _WIDTHS:
        bins = [math.floor(number / width) for number in numbers]
        if len(set(bins)) < 2:
            break  # One slice is no pie to compare.
        groups: dict[tuple[object, ...], int] = {}
        group_of = np.array([groups.setdefault(key, len(groups)) for key in zip(bins, *others, strict=True)])
        if _gives_pies(sum_rows(truth.counts.T, group_of).T, truth.totals, threshold):
            return column, width
    return None


def _numbers(values: tuple[str, ...]) -> list[float] | None:
    try:
        numbers = [float(value) for value in values]
    except ValueError:
        return None
    return numbers if all(map(math.isfinite, numbers)) else None
