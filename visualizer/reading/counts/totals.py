"""Leaving out the rows that a spreadsheet or an export adds to sum the others."""

import numpy as np

from visualizer.errors import with_value
from visualizer.model.arrays import Array
from visualizer.reading.cells.labels import TOTALS
from visualizer.reading.cells.numbers import is_number
from visualizer.reading.counts.cell_reader import select
from visualizer.reading.counts.layout import Layout
from visualizer.reading.tables.table import Batch, Cells, InputTable
from visualizer.wording import counted, quoted


def _rows_with(cells: Cells, wanted: frozenset[str]) -> Array | None:
    marked = [text.strip().casefold() in wanted for text in cells.texts]
    return np.array(marked)[cells.codes] if any(marked) else None


class TotalRows:
    """A row is a total if a key says so, or if it leaves a key blank and another column, such as Notes, says so.

    `columns` are those other columns, which each batch must have among its labels.
    """

    def __init__(self, table: InputTable, layout: Layout, *, planned: bool) -> None:
        keys = (layout.epsilon, layout.region, *layout.time, *(layout.types if layout.values else ()))
        self._keys = [column for column in keys if column is not None]
        used = {*self._keys, *layout.values, *layout.point, *layout.time_as_type}
        self.columns = [
            column
            for column in range(len(table.header) if layout.values else 0)
            if column not in used and (planned or not any(is_number(row[column]) for row in table.sample[:20]))
        ]
        self._header = table.header
        self._left_out: list[int] = []
        # For each of `columns`, how it spells Total in rows that were kept, and whether it has anything else.
        self._kept_marks: dict[int, str] = {}
        self._with_parts: set[int] = set()

    def without(self, batch: Batch) -> Batch:
        totals = self._any_key(batch, TOTALS)
        for column in self.columns:
            cells = batch.labels[column]
            marked = _rows_with(cells, TOTALS)
            if marked is None or not marked.all():
                self._with_parts.add(column)
            if marked is not None:
                totals |= marked & self._any_key(batch, frozenset({""}))
                if (kept := marked & ~totals).any():
                    self._kept_marks[column] = cells.texts[cells.codes[np.argmax(kept)]].strip()
        if not totals.any():
            return batch
        self._left_out += batch.rows[totals].tolist()
        return select(batch, ~totals)

    def _any_key(self, batch: Batch, wanted: frozenset[str]) -> Array:
        found = np.zeros(len(batch.rows), dtype=bool)
        for column in self._keys:
            if (rows := _rows_with(batch.labels[column], wanted)) is not None:
                found |= rows
        return found

    @property
    def notices(self) -> list[str]:
        rows = self._left_out
        notices = [f"left out {counted(len(rows), 'row')} of totals, from row {rows[0]}."] if rows else []
        return notices + [
            f"rows with {quoted(mark)} in {quoted(self._header[column])} were counted with the others. If they are "
            f"sums of the others, give {with_value('--where', f'{self._header[column]}!={mark}')}."
            for column, mark in self._kept_marks.items()
            if column in self._with_parts and self._header[column]
        ]
