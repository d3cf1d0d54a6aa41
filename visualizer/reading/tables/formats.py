"""Opening a table of any format. The content decides the format, not the name."""

import os
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any, Protocol, TypeAlias

import numpy as np

from visualizer.checks import CheckError
from visualizer.errors import InputError, with_value
from visualizer.reading.cells.labels import column_key
from visualizer.reading.options import NONE, DataOptions
from visualizer.reading.tables.encoding import contradicts
from visualizer.reading.tables.header import has_names_over_figures
from visualizer.reading.tables.separators import usual_separator
from visualizer.reading.tables.sources import Source
from visualizer.reading.tables.table import Batch, Cells, InputTable
from visualizer.reading.tables.text_table import TextTable
from visualizer.settings import flag


class Frame(Protocol):
    """A table in memory: a DataFrame of pandas, polars or Dask, or an Arrow table."""

    @property
    def columns(self) -> object: ...


Location: TypeAlias = str | os.PathLike[str]
Data: TypeAlias = Location | Sequence[Location] | Frame

_UNREADABLE = {
    b"\xd0\xcf\x11\xe0": "an old .xls or a locked workbook",
    b"%PDF": "a PDF",
    b"(\xb5/\xfd": "packed with zstd",
}


def open_table(source: Source, options: DataOptions, *, planned: bool = False, submission: bool = False) -> InputTable:
    """A `planned` table follows its options or fixed defaults, so that no row changes how the others are read."""
    magic = source.head(4)
    table: InputTable
    if magic in _UNREADABLE:
        raise InputError(f"{source.name}: this is {_UNREADABLE[magic]}. Save the table as CSV, Parquet or xlsx.")
    if magic == b"PAR1":
        from visualizer.reading.tables.typed_table import parquet_table

        table = parquet_table(source, options)
    elif magic == b"PK\x03\x04":
        from visualizer.reading.tables.workbook import WorkbookTable

        table = WorkbookTable(source, options, planned=planned, submission=submission)
    else:
        table = TextTable(source, options, planned=planned)
    constants = {name: value for name, value in source.constants if name not in table.header}
    return _Partition(table, constants) if constants else table


def open_submission(source: Source, options: DataOptions, truth_header: Sequence[str]) -> InputTable:
    """The encoding, separator and header row describe the ground truth. A submission may show that it has others.

    With no `truth_header` to go by, the separator and header row are taken as given.
    """
    if options.encoding and contradicts(source.head(2**16), options.encoding):
        options = replace(options, encoding=None)
    if not truth_header:
        return open_table(source, options, submission=True)
    if options.separator or options.header_row:
        with suppress(InputError):
            table = open_table(source, options, submission=True)
            titles = set(filter(None, map(column_key, table.header)))
            first, *others = table.sample or [[]]
            has_header = options.header_row == NONE and ("#1" in first or has_names_over_figures(first, others))
            if titles & set(map(column_key, truth_header)) and not has_header:
                return table
    return open_table(source, replace(options, separator=None, header_row=None), submission=True)


def open_by_plan(source: Source, options: DataOptions) -> InputTable:
    """If the table does not fit the plan, a guess serves only to word the error."""
    try:
        table = open_table(source, options, planned=True)
    except InputError as error:
        if not isinstance(error, CheckError):
            _refuse_other_layout(source, options, options.header_row or 1)
        raise
    if not _has_columns(table, options):
        _refuse_other_layout(source, options, table.written.get("header_row"))
    return table


def _has_columns(table: InputTable, options: DataOptions) -> bool:
    named = filter(None, (options.region, *options.time, *options.type, *options.point))
    return set(map(column_key, named)) <= {NONE, *map(column_key, table.header)}


def _refuse_other_layout(source: Source, options: DataOptions, header_row: object) -> None:
    """Name the separator and header row with which the file has the plan's columns, if there are such."""
    try:
        table = open_table(source, replace(options, separator=None, header_row=None))
        found = DataOptions(**dict[str, Any](table.written)).given()
    except InputError:
        return
    used = {"separator": options.separator or usual_separator(source.name), "header_row": header_row}
    fixes = [with_value(flag(name), str(found[name])) for name in used if found.get(name, used[name]) != used[name]]
    if fixes and _has_columns(table, options):
        raise InputError(
            f"{source.name}: it is not laid out as the plan says, and a plan guesses nothing, since one record "
            f"could change the guess. Give {' and '.join(fixes)}, if that is right."
        )


class _Partition:
    """A table with the columns that its folders' names give."""

    def __init__(self, table: InputTable, constants: dict[str, str]) -> None:
        self.name, self.notices, self.usual_mark = table.name, table.notices, table.usual_mark
        self.descriptions, self.day_zero, self.written = table.descriptions, table.day_zero, table.written
        self.header = table.header + list(constants)
        self.sample = [row + list(constants.values()) for row in table.sample]
        self._table = table
        self._constants = dict(enumerate(constants.values(), len(table.header)))

    def batches(self, labels: Sequence[int], numbers: Sequence[int] = (), *, points: bool = False) -> Iterator[Batch]:
        own = [index for index in labels if index not in self._constants] or [0]
        own_numbers = [index for index in numbers if index not in self._constants]
        for batch in self._table.batches(own, own_numbers, points=points):
            codes = np.zeros(len(batch.rows), np.int32)
            added = {index: Cells([value], codes) for index, value in self._constants.items()}
            yield replace(batch, labels=batch.labels | added, numbers=batch.numbers | added)
