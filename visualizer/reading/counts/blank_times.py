"""Rows of counts that are blank, as those of months not yet due are."""

from collections.abc import Sequence

import numpy as np

from visualizer.errors import InputError
from visualizer.model.arrays import Array
from visualizer.model.periods import grain_of, period_name
from visualizer.questions import Choice, Question
from visualizer.reading.counts.cell_reader import BLANK_COUNT, CellReader
from visualizer.reading.tables.table import Batch, Cells


class BlankTimes:
    def __init__(self, cells: CellReader) -> None:
        self._cells = cells
        # For each time with such a row, the error that it is unless the time is not yet due.
        self._faults: dict[str, InputError] = {}

    def rows(self, batch: Batch, columns: Sequence[int], times: Cells) -> Array:
        blank = np.ones(len(batch.rows), dtype=bool)
        for cells in map(batch.numbers.__getitem__, columns):
            if isinstance(cells, Cells):
                blank &= np.array([not text.strip() for text in cells.texts])[cells.codes]
            else:
                blank &= np.isnan(cells)
            if not blank.any():
                return blank
        codes, firsts = np.unique(times.codes[blank], return_index=True)
        for row, code in sorted(zip(batch.rows[blank][firsts], codes, strict=True)):
            self._faults.setdefault(times.texts[code], self._cells.fault(row, columns[:1], [""], BLANK_COUNT))
        return blank

    def check(self, last: str) -> None:
        """`last` is the latest time that has counts."""
        for time, error in self._faults.items():
            if time <= last or not grain_of(time) or not grain_of(last):
                raise error
        if self._faults:
            raise Question(
                f"{self._cells.table.name}: all its counts after {period_name(last)} are blank. If there was nothing "
                "to count, write 0. Or are they not yet due?",
                [Choice({"until": last}, f"end with {period_name(last)}")],
            )
