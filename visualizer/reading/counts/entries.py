"""The rows of a table of counts before they are added up, in which sums, rates and running totals show."""

import mmap
from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np

from visualizer.model.arrays import Array
from visualizer.model.counts import compact
from visualizer.reading.cells.labels import BLANK, canonical
from visualizer.reading.counts.cube import Cube
from visualizer.reading.tables.table import Cells

MOST_CELLS = 2**21
_MIXER = np.uint64(0x9E3779B97F4A7C15)


class Key(NamedTuple):
    """Something that tells rows apart: a column, by its role and title, or else an axis of the tally."""

    role: str
    title: str = ""


RUN, REGION, MOMENT, PERIOD, TYPE = map(Key, ("run", "region", "moment", "period", "type"))


def label_of(text: str) -> str:
    return canonical(text) or BLANK


class Entries(NamedTuple):
    """`counts` has a column for each type of wide counts, and else just one."""

    keys: dict[Key, Cells]
    counts: Array

    @classmethod
    def of(cls, keys: dict[Key, Cells], counts: Array) -> "Entries":
        small = {key: Cells(c.texts, c.codes.astype(np.min_scalar_type(len(c.texts)))) for key, c in keys.items()}
        return cls(small, _off_the_heap(compact(counts.reshape(len(counts), -1))))

    @classmethod
    def joined(cls, parts: Sequence["Entries"]) -> "Entries":
        keys = dict.fromkeys(key for part in parts for key in part.keys)
        blanks = [Cells([BLANK], np.zeros(len(part.counts), np.uint8)) for part in parts]
        columns = {key: _joined([p.keys.get(key, b) for p, b in zip(parts, blanks, strict=True)]) for key in keys}
        return cls(columns, np.concatenate([part.counts for part in parts]))

    def groups(self, but: Iterable[Key]) -> Array:
        """A number for each row, the same for rows that differ only in these keys."""
        numbers = np.zeros(len(self.counts), np.uint64)
        for key in sorted(self.keys.keys() - set(but)):
            numbers += self.keys[key].codes
            numbers *= _MIXER
            numbers ^= numbers >> np.uint64(29)
        return numbers

    def table(self, key: Key, but: Iterable[Key]) -> tuple[Array, Array]:
        """A row for each label of `key` and a column for each cell, and an entry for each cell.

        Of a large table, it has a share of the cells.
        """
        cells, groups, width = self.keys[key], self.groups([key, *but]), self.counts.shape[1]
        share = np.uint64(-(-self.counts.size // MOST_CELLS))
        rows = np.flatnonzero(groups % share == groups[0] % share)
        _, firsts, columns = np.unique(groups[rows], return_index=True, return_inverse=True)
        firsts = rows[firsts[: max(MOST_CELLS // (len(cells.texts) * width), 1)]]
        rows, columns = rows[columns < len(firsts)], columns[columns < len(firsts)]
        table = Cube("")
        table.grow((1, len(cells.texts), len(firsts), width))
        table.add([np.zeros(len(rows), np.int32), cells.codes[rows], columns], self.counts[rows])
        return table.counts.reshape(len(cells.texts), -1), firsts.repeat(width)


def _off_the_heap(counts: Array) -> Array:
    """Entries are dropped once they are checked. On the heap, their memory would stay with the process."""
    if counts.nbytes < 2**19:
        return counts
    moved = np.frombuffer(mmap.mmap(-1, counts.nbytes, access=mmap.ACCESS_COPY), counts.dtype).reshape(counts.shape)
    moved[:] = counts
    return moved


def _joined(parts: Sequence[Cells]) -> Cells:
    """Labels are numbered in the order of their first rows, since a subtotal stands beside its parts."""
    ids: dict[str, int] = {}
    codes = []
    for cells in parts:
        first = np.full(len(cells.texts), len(cells.codes))
        first[cells.codes[::-1]] = np.arange(len(cells.codes))[::-1]
        for at in np.argsort(first).tolist():
            ids.setdefault(cells.texts[at], len(ids))
        codes.append(np.array([ids[text] for text in cells.texts], np.min_scalar_type(len(ids)))[cells.codes])
    return Cells(list(ids), np.concatenate(codes))
