"""The Pie Chart metric on arrays of shape (segments, types)."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, fields
from functools import cached_property
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from visualizer.measures.pie_chart.parameters import Parameters
from visualizer.model.arrays import Array, FilledCells, chunks, row_totals
from visualizer.notebook import SHOWN_ROWS, frame, result_html
from visualizer.wording import counted

if TYPE_CHECKING:
    import pandas as pd

# The challenge's scorer adds this to every thresholded count, which makes a blank pie a uniform one.
SMOOTHING = 1e-9
# Keeps "exactly at the threshold" on the free side when fractions were rounded on the way.
_SLACK = 1e-13
# Up to this many types are scored column by column, in chunks that stay in the nearest caches.
FEW_TYPES, _NARROW_CHUNK_CELLS = 16, 2**16
_LOG_OF_HALF = np.log(0.5)


@dataclass(frozen=True, eq=False)
class Components:
    """The three penalties of each segment, as charged, and the facts behind them.

    Attributes:
        score: 1 less the three penalties, and at least 0.
        jsd: The penalty for a pie that differs: the Jensen-Shannon distance.
        mpp: The penalty for invented slices.
        bp: The penalty for a total that is off.
        truth_total: The true records.
        submission_total: The published records.
        truth_slices: How many slices the true pie has.
        submission_slices: How many slices the published pie has.
        invented: How many slices only the published pie has.
        vanished: How many slices only the true pie has.
    """

    jsd: Array
    mpp: Array
    bp: Array
    truth_total: Array
    submission_total: Array
    truth_slices: Array
    submission_slices: Array
    invented: Array

    def __repr__(self) -> str:
        return f"<Components of {self._summary()}>"

    def _repr_html_(self) -> str:
        columns, segments = self._columns(), np.size(self.score)
        rows = [{name: values[at].item() for name, values in columns.items()} for at in range(segments)[:SHOWN_ROWS]]
        return result_html(self._summary(), rows, total_rows=segments)

    def _summary(self) -> str:
        segments = np.size(self.score)
        return counted(segments, "segment") + (f": mean score {np.mean(self.score):.3f}" if segments else "")

    def _columns(self) -> dict[str, Array]:
        names = ("score", *(item.name for item in fields(self)), "vanished")
        return {name: np.ravel(getattr(self, name)) for name in names}

    def to_frame(self) -> "pd.DataFrame":
        """One row for each segment, in the order of the counts."""
        return frame(self._columns())

    @cached_property
    def score(self) -> Array:
        return np.asarray(1 - np.minimum(self.jsd + self.mpp + self.bp, 1))[()]

    @property
    def vanished(self) -> Array:
        return np.asarray(self.truth_slices - self.submission_slices + self.invented)

    def lost(self) -> dict[str, Array]:
        """Points really lost to each component: past the cap, the one point is shared in proportion."""
        scale = 1 / np.maximum(self.jsd + self.mpp + self.bp, 1)
        return {"jsd": self.jsd * scale, "mpp": self.mpp * scale, "bp": self.bp * scale}


def end_to_end(parts: Sequence[Components]) -> Components:
    return Components(*(np.concatenate([getattr(part, item.name) for part in parts]) for item in fields(Components)))


def slices(counts: Array, threshold: float, totals: Array | None = None) -> Array:
    """Which cells are slices of their row's pie."""
    least = _least_slice(row_totals(counts) if totals is None else totals, threshold, counts.dtype)
    return np.asarray(counts >= least[:, None])


def _least_slice(totals: Array, threshold: float, kind: np.dtype[Any]) -> Array:
    least = totals * (threshold * (1 - _SLACK))
    if kind.kind == "f":
        return np.asarray(np.maximum(least, np.finfo(np.float64).smallest_subnormal))
    least = np.maximum(np.ceil(least, out=least), 1, out=least)
    # Comparing in the counts' own type avoids converting every cell.
    return least.astype(kind) if least.max(initial=0) < np.iinfo(kind).max else least


def score_segments(truth: Array, private: Array, parameters: Parameters) -> Components:
    """Score valid counts: finite, not negative, and of one shape."""
    cells = _NARROW_CHUNK_CELLS if truth.shape[1] <= FEW_TYPES else None
    return end_to_end([_score_chunk(truth[rows], private[rows], parameters) for rows in chunks(truth, cells)])


def score_filled(filled: FilledCells, truth: Array, private: Array, parameters: Parameters) -> Components:
    """Score two tables that are 0 outside the `filled` cells, from their counts in those cells alone."""
    totals = filled.row_totals(truth), filled.row_totals(private)
    in_truth, in_private = (
        counts >= _least_slice(total, parameters.frequency_threshold, counts.dtype).repeat(filled.per_row)
        for counts, total in zip((truth, private), totals, strict=True)
    )
    cells = np.flatnonzero(in_truth | in_private)
    sums = _sums_over_slices(filled.shape, cells, filled.row[cells], truth, private, in_truth, in_private)
    return _penalties(*totals, sums, parameters)


class _Sums(NamedTuple):
    """For each row: the divergence, and the number of slices in either pie and in each."""

    divergence: Array
    either: Array
    truth_slices: Array
    private_slices: Array


def _score_chunk(truth: Array, private: Array, parameters: Parameters) -> Components:
    types = truth.shape[1]
    if by_column := 0 < types <= FEW_TYPES:
        truth, private = np.asfortranarray(truth), np.asfortranarray(private)
    truth_total, private_total = row_totals(truth), row_totals(private)
    in_truth = slices(truth, parameters.frequency_threshold, truth_total)
    in_private = slices(private, parameters.frequency_threshold, private_total)
    if by_column:
        sums = _sums_over_columns(truth, private, in_truth, in_private)
    else:
        cells = np.flatnonzero(in_truth | in_private)
        sums = _sums_over_slices(truth.shape, cells, cells // types, truth, private, in_truth, in_private)
    return _penalties(truth_total, private_total, sums, parameters)


def _sums_over_slices(
    shape: tuple[int, ...], cells: Array, row: Array, truth: Array, private: Array, in_truth: Array, in_private: Array
) -> _Sums:
    """`cells` are the flat positions of the slices of either pie, and `row` has the row of each."""
    segments, types = shape
    in_truth, in_private = in_truth.take(cells), in_private.take(cells)

    def by_row(values: Array | None = None) -> Array:
        return np.bincount(row, values, segments)

    p = (truth.take(cells) * in_truth).astype(np.float64)
    q = (private.take(cells) * in_private).astype(np.float64)
    p_total, q_total, either = by_row(p) + types * SMOOTHING, by_row(q) + types * SMOOTHING, by_row()
    in_pies = by_row(_divergence((p + SMOOTHING) / p_total[row], (q + SMOOTHING) / q_total[row]))
    # Every type in neither pie adds the same term.
    in_neither = (types - either) * _divergence(SMOOTHING / p_total, SMOOTHING / q_total)
    return _Sums(in_pies + in_neither, either, by_row(in_truth), by_row(in_private))


def _sums_over_columns(truth: Array, private: Array, in_truth: Array, in_private: Array) -> _Sums:
    """The same sums. With few types most cells are slices, and picking them out is waste."""
    p, q = (np.add(kept, SMOOTHING, dtype=np.float64) for kept in (truth * in_truth, private * in_private))
    for shares in (p, q):
        shares /= shares.sum(axis=1, keepdims=True)
    numbers = (kept.sum(axis=1, dtype=np.uint8) for kept in (in_truth | in_private, in_truth, in_private))
    return _Sums(_divergence(p, q).sum(axis=1), *numbers)


def _penalties(truth_total: Array, private_total: Array, sums: _Sums, parameters: Parameters) -> Components:
    unit = math.log(2) if parameters.log_base == "2" else 1.0
    jsd = np.sqrt(np.clip(sums.divergence / (2 * unit), 0, 1))
    truth_slices = sums.truth_slices.astype(np.int32)
    invented = sums.either.astype(np.int32) - truth_slices
    gap = np.abs(truth_total - private_total) - _SLACK * np.minimum(truth_total, 1e9)
    return Components(
        jsd,
        invented * parameters.presence_penalty,
        (gap > parameters.bias_threshold) * parameters.bias_penalty,
        truth_total,
        private_total,
        truth_slices,
        sums.private_slices.astype(np.int32),
        invented,
    )


def _divergence(p: Array, q: Array) -> Array:
    """p log(p / middle) + q log(q / middle), in two arrays, since fresh memory costs more than the arithmetic.

    The logarithms are of half of each ratio. Near 1, the C library switches between two methods, and is half as fast.
    """
    both = p + q
    first, second = p / both, np.divide(q, both, out=both)
    for terms, shares in ((first, p), (second, q)):
        np.log(terms, out=terms)
        terms -= _LOG_OF_HALF
        terms *= shares
    return np.asarray(np.add(first, second, out=first))
