"""Working through counts of shape (segments, types) without large temporaries."""

from collections.abc import Iterator
from typing import Any

import numpy as np

Array = np.ndarray[tuple[Any, ...], np.dtype[Any]]
Columns = dict[str, Array]

_CHUNK_CELLS = 2**20


def chunks(counts: Array, cells: int | None = None) -> Iterator[slice]:
    """Row ranges small enough that temporaries stay in the processor's cache."""
    step = max((cells or _CHUNK_CELLS) // max(counts.shape[1], 1), 1)
    for start in range(0, max(len(counts), 1), step):
        yield slice(start, start + step)


def _sum_type(counts: Array, types: int) -> type[np.uint32 | np.float64]:
    """A 32-bit sum, where it cannot overflow, is several times quicker than a floating one."""
    return np.uint32 if counts.dtype.kind == "u" and counts.dtype.itemsize <= 2 and types <= 2**16 else np.float64


def row_totals(counts: Array) -> Array:
    if _sum_type(counts, counts.shape[1]) is np.uint32:
        return np.asarray(np.einsum("ij->i", counts, dtype=np.uint32), dtype=np.float64)
    return np.asarray(counts.sum(axis=1, dtype=np.float64))


def sum_consecutive_rows(rows: Array, starts: Array) -> Array:
    """The sum of the rows from each of `starts` up to the next, as floats."""
    sizes = np.diff(starts, append=len(rows))
    # reduceat makes a call for each run and column. With many short runs, a call for each step along them is quicker.
    if not 0 < sizes.max(initial=0) * 1000 <= len(starts) * rows.shape[1]:
        return np.add.reduceat(rows, starts, dtype=np.float64)
    sums = rows[starts].astype(np.float64)
    for step in range(1, sizes.max()):
        longer = slice(None) if sizes.min() > step else np.flatnonzero(sizes > step)
        sums[longer] += rows[starts[longer] + step]
    return sums


class FilledCells:
    """The cells of a table that are not 0, row by row: the `row` of each, and how many there are `per_row`."""

    def __init__(self, table: Array) -> None:
        self.shape, self.per_row = table.shape, np.count_nonzero(table, axis=1)
        self.row = np.arange(len(table)).repeat(self.per_row)
        self._used = np.flatnonzero(self.per_row)
        self._starts = np.searchsorted(self.row, self._used)

    def row_totals(self, counts: Array) -> Array:
        """Add up counts for these cells."""
        totals = np.zeros(self.shape[0])
        totals[self._used] = np.add.reduceat(counts, self._starts, dtype=_sum_type(counts, self.shape[1]))
        return totals
