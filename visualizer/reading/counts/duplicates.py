"""Noticing that two parts of one table have the same rows, however each was saved."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Sequence
from functools import cache

import numpy as np

from visualizer.checks import passed_over
from visualizer.reading.counts.tally import Tally
from visualizer.reading.tables.sources import Source
from visualizer.reading.tables.table import InputTable

_ODD = np.uint64(0x9E3779B97F4A7C15)


class Duplicates:
    """Parts are read a second time only if their counts look the same, which honest ones seldom do."""

    def __init__(self, open_part: Callable[[Source], InputTable], accept: Sequence[str]) -> None:
        self.notices: list[str] = []
        self._accept = accept
        self._fingerprint = cache(lambda source: _fingerprint(open_part(source)))
        self._alike: dict[Hashable, list[Source]] = defaultdict(list)

    def check(self, source: Source, tally: Tally, rows: int) -> None:
        squares = round(float(np.square(tally.counts[tally.counts > 0], dtype=np.float64).sum()))
        labels = hash(tuple(map(frozenset, (tally.regions, tally.periods, tally.types))))
        alike = self._alike[rows, labels, squares]
        if twin := next((other for other in alike if self._fingerprint(other) == self._fingerprint(source)), None):
            fault = f"{source.name}: it has the same rows as {twin.name}, which counts them all twice."
            if twin.name == source.name:
                fault = f"{source.name}: it is named twice, which counts all its rows twice."
            self.notices.append(passed_over("duplicate", fault, "Remove one of the two.", self._accept))
        else:
            alike.append(source)


def _fingerprint(table: InputTable) -> int:
    """A number for all the cells, whatever the order of the rows and columns. It holds within one process."""
    columns = sorted((at for at, title in enumerate(table.header) if title), key=table.header.__getitem__)
    total = 0
    for batch in table.batches(columns):
        rows = np.zeros(len(batch.rows), np.uint64)
        for cells in map(batch.labels.__getitem__, columns):
            hashes = np.array([hash(" ".join(text.split())) for text in cells.texts], np.int64).view(np.uint64)
            rows = (rows + hashes[cells.codes]) * _ODD
            rows ^= rows >> np.uint64(32)
        total += int(rows.sum())
    return total % 2**64
