"""One segment's pie."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from visualizer.measures.pie_chart.kernel import slices
from visualizer.model.arrays import Array, row_totals


class Pie(NamedTuple):
    """A segment's counts in one file. `slices` are the types that reach the threshold, and hold `shown` records."""

    counts: Sequence[float]
    slices: frozenset[int]
    total: float
    shown: float

    def share_of_pie(self, kind: int) -> float:
        return self.counts[kind] / self.shown if kind in self.slices else 0.0

    def share_of_records(self, kind: int) -> float:
        return self.counts[kind] / self.total if self.total else 0.0


def pies_in(counts: Array, threshold: float) -> Iterator[Pie]:
    """The pie of each row."""
    totals = row_totals(counts)
    rows, columns = slices(counts, threshold, totals).nonzero()
    shown = np.bincount(rows, counts[rows, columns], len(counts)).tolist()
    starts, kinds = np.searchsorted(rows, np.arange(len(counts) + 1)).tolist(), columns.tolist()
    for row, total in enumerate(totals.tolist()):
        # A view of the memory gives plain numbers, as a list would, without converting those that are never read.
        yield Pie(counts[row].data, frozenset(kinds[starts[row] : starts[row + 1]]), total, shown[row])
