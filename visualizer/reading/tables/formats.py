"""Opening a table of any format. The content decides the format, not the name."""

import os
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Protocol, TypeAlias

import numpy as np

from visualizer.errors import InputError
from visualizer.reading.cells.labels import column_key
from visualizer.reading.options import NONE, DataOptions
from visualizer.reading.tables.encoding import shows_other_encoding
from visualizer.reading.tables.header import has_names_over_figures
from visualizer.reading.tables.locations import find_sources, refuse_delta_lake
from visualizer.reading.tables.release_files import without_other_tables
from visualizer.reading.tables.sources import Source
from visualizer.reading.tables.table import Batch, Cells, InputTable
from visualizer.reading.tables.text_table import TextTable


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


def sources_of(data: Location | Sequence[Location]) -> list[Source]:
    locations = [data] if isinstance(data, str | os.PathLike) else data
    if not isinstance(locations, list | tuple) or not all(isinstance(x, str | os.PathLike) for x in locations):
        raise InputError(f"Give a path, a list of paths or a DataFrame, not {type(data).__name__}.")
    if not locations or "" in locations:
        raise InputError("A file name is empty. Give a path, a list of paths or a DataFrame.")
    if len(locations) > 1:
        kept = set(without_other_tables([Path(location) for location in locations]))
        locations = [location for location in locations if Path(location) in kept]
    root = _shared_folder(locations) if len(locations) > 1 else None
    sources = [source for location in locations for source in find_sources(location, root)]
    if len(sources) > 1:
        refuse_delta_lake([source.path for source in sources])
    return sources


def _shared_folder(locations: Sequence[Location]) -> Path | None:
    """A list is often a pattern that a shell has expanded, so the folders in which its paths differ give columns."""
    try:
        return Path(os.path.commonpath([Path(location).expanduser().absolute().parent for location in locations]))
    except ValueError:  # They are on different drives.
        return None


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
    if options.encoding and shows_other_encoding(source, options.encoding):
        options = replace(options, encoding=None)
    if not truth_header:
        return open_table(source, options, submission=True)
    if options.separator or options.header_row:
        with suppress(InputError):
            table = open_table(source, options, submission=True)
            titles = set(filter(None, map(column_key, table.header)))
            has_header = options.header_row == NONE and _starts_with_names(table.sample)
            if titles & set(map(column_key, truth_header)) and not has_header:
                return table
    return open_table(source, replace(options, separator=None, header_row=None), submission=True)


def _starts_with_names(rows: list[list[str]]) -> bool:
    return bool(rows) and ("#1" in rows[0] or has_names_over_figures(rows[0], rows[1:]))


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
