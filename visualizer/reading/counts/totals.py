"""Leaving out the rows and columns that sum the others."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from visualizer.model.arrays import Array
from visualizer.reading.cells.labels import TOTALS
from visualizer.reading.cells.numbers import is_number
from visualizer.reading.counts.cell_reader import select
from visualizer.reading.counts.entries import label_of
from visualizer.reading.counts.layout import Layout
from visualizer.reading.counts.where import Condition
from visualizer.reading.tables.table import Batch, InputTable
from visualizer.wording import counted, examples, quoted


class LeftOut(NamedTuple):
    """Labels that are sums in the ground truth, in a column with this role and title. Wide counts' types have none."""

    role: str
    title: str
    labels: tuple[str, ...]

    @property
    def condition(self) -> Condition:
        return Condition.naming(self.title, self.labels, keep=False)

    def notice(self, name: str) -> str:
        what = f"{examples(self.labels)} {f'in {quoted(self.title)}' if self.title else 'among the columns'}"
        which = "which is the sum" if len(self.labels) == 1 else "which are sums"
        return f"{name}: left out {what}, {which} of others. To keep sums, give `--keep-sums`."

    def column_in(self, layout: Layout) -> int | None:
        """A submission may have the regions or the types under another title."""
        if self.role == "region":
            return layout.region
        if self.role == "type" and len(layout.types) == 1:
            return layout.types[0]
        return self.condition.column_in(layout.header) if self.title else None


def without_summed_columns(layout: Layout, sums: Sequence[LeftOut]) -> Layout:
    gone = {label.casefold() for each in sums if each.role == "type" for label in each.labels}
    if not gone or not layout.wide:
        return layout
    labels = dict(zip(layout.values, layout.value_labels, strict=True))
    kept = {column: label for column, label in labels.items() if label.casefold() not in gone}
    dropped = labels.keys() - kept.keys()
    roles = tuple(role._replace(role="unused") if at in dropped else role for at, role in enumerate(layout.roles))
    return replace(layout, values=tuple(kept), value_labels=tuple(kept.values()), roles=roles)


class TotalRows:
    """Leaves out the rows of `sums`, and a spreadsheet's own totals, whose keys could not be read.

    Those say Total in a key, or leave a key blank and say it elsewhere. Each batch must have `columns` as labels.
    """

    def __init__(
        self, table: InputTable, layout: Layout, sums: Sequence[LeftOut], *, planned: bool, keep_sums: bool
    ) -> None:
        keys = (layout.epsilon, layout.region, *layout.time, *(layout.types if layout.values else ()))
        self._keys = [column for column in keys if column is not None]
        self._named = [key for key in self._keys if not keep_sums or key not in (layout.region, *layout.types)]
        used = {*self._keys, *layout.values, *layout.point, *layout.time_as_type}
        self._remarks = [
            column
            for column in range(len(table.header) if layout.values else 0)
            if column not in used and (planned or not any(is_number(row[column]) for row in table.sample[:20]))
        ]
        self._sums = [(column, each.labels) for each in sums if (column := each.column_in(layout)) is not None]
        self.columns = [*self._remarks, *(column for column, _ in self._sums)]
        self._left_out: list[int] = []

    def without(self, batch: Batch) -> Batch:
        totals = _rows_with(batch, self._named, TOTALS)
        if (marked := _rows_with(batch, self._remarks, TOTALS)).any():
            totals |= marked & _rows_with(batch, self._keys, frozenset({""}))
        self._left_out += batch.rows[totals].tolist()
        for column, labels in self._sums:
            cells, gone = batch.labels[column], {label.casefold() for label in labels}
            totals |= np.array([label_of(text).casefold() in gone for text in cells.texts])[cells.codes]
        return select(batch, ~totals) if totals.any() else batch

    @property
    def notices(self) -> list[str]:
        rows = self._left_out
        return [f"left out {counted(len(rows), 'row')} of totals, from row {rows[0]}."] if rows else []


def _rows_with(batch: Batch, columns: Sequence[int], wanted: frozenset[str]) -> Array:
    found = np.zeros(len(batch.rows), dtype=bool)
    for cells in map(batch.labels.__getitem__, columns):
        if any(marked := [text.strip().casefold() in wanted for text in cells.texts]):
            found |= np.array(marked)[cells.codes]
    return found
