"""Tables whose columns have types: Parquet files and DataFrames."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import TYPE_CHECKING

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq

from visualizer import limits
from visualizer.errors import InputError
from visualizer.model.arrays import Array
from visualizer.reading.cells.dates import USUAL_DAY_ZERO
from visualizer.reading.options import DataOptions
from visualizer.reading.tables.arrow_columns import from_numpy
from visualizer.reading.tables.header import clean_header
from visualizer.reading.tables.pandas_types import Spelling, holds_dates, saved_index, spellings
from visualizer.reading.tables.sources import Source
from visualizer.reading.tables.table import SAMPLE_ROWS, Batch, Cells
from visualizer.reading.tables.typed_cells import spelled, typed_cells, typed_numbers

if TYPE_CHECKING:
    import pandas as pd

_BATCH_CELLS = 2**20
_UNNAMED = "__index_level_"
_UNREAD_DATES = "the index holds dates but has no name, so it was not read. Name it with rename_axis('date')."

Reader = Callable[[list[str], int], Iterator[pa.RecordBatch]]


class TypedTable:
    """`read(columns, rows)` streams those columns in batches of that many rows."""

    usual_mark: str | None = "."
    day_zero = USUAL_DAY_ZERO

    def __init__(
        self, name: str, columns: list[str], read: Reader, options: DataOptions, spellings: Mapping[str, Spelling]
    ) -> None:
        self.name = name
        self.notices: list[str] = []
        self.descriptions: dict[str, str] = {}
        self.written: dict[str, str | int] = {}
        self.header = clean_header(name, columns)
        self._columns, self._read, self._spellings = columns, read, spellings
        self._keeps_clock = bool(options.time_zone)
        with _undamaged(name):
            first = next(read(columns, SAMPLE_ROWS), None)
            sampled = [self._cells(title, first[title]) for title in columns] if first else []
        texts = [[cells.texts[code] for code in cells.codes.tolist()] for cells in sampled]
        self.sample = [list(row) for row in zip(*texts, strict=True)]

    def batches(self, labels: Sequence[int], numbers: Sequence[int] = (), *, points: bool = False) -> Iterator[Batch]:
        titles = {index: self._columns[index] for index in [*labels, *numbers]}
        row = 1
        with _undamaged(self.name):
            for part in self._read(list(titles.values()), max(_BATCH_CELLS // len(titles), 1)):
                if part.num_rows:
                    yield Batch(
                        np.arange(row, row + part.num_rows),
                        {index: self._cells(titles[index], part[titles[index]]) for index in labels},
                        {index: self._numbers(titles[index], part[titles[index]]) for index in numbers},
                    )
                row += part.num_rows

    def _cells(self, title: str, column: pa.Array) -> Cells:
        if title in self._spellings:
            return spelled(getattr(column, "storage", column), self._spellings[title])
        return typed_cells(column, keep_clock=self._keeps_clock)

    def _numbers(self, title: str, column: pa.Array) -> Cells | Array:
        numbers = None if title in self._spellings else typed_numbers(column)
        return self._cells(title, column) if numbers is None else numbers


@contextmanager
def _undamaged(name: str) -> Iterator[None]:
    try:
        yield
    except (pa.ArrowException, OSError, ValueError, OverflowError, KeyError) as error:
        raise InputError(f"{name}: the table is damaged or cut short ({error}). Export it again.") from error


def parquet_table(source: Source, options: DataOptions) -> TypedTable:
    with _undamaged(source.name), _parquet_file(source) as file:
        schema, length = file.schema_arrow, file.metadata.num_rows
        index, ranges = saved_index(schema)
        # Other programs keep pandas's metadata when they filter or join rows, and a range is then out of date.
        ranges = {title: values for title, values in ranges.items() if len(values) == length}
        stored = [title for title in schema.names if title not in index and not title.startswith(_UNNAMED)]
        index = [title for title in index if not _numbers_rows(title, schema.field(title).type)]
        special = spellings(schema)

    def read(columns: list[str], rows: int) -> Iterator[pa.RecordBatch]:
        start = 0
        with _parquet_file(source) as file:
            for part in file.iter_batches(rows, columns=[title for title in columns if title not in ranges]):
                whole = part
                for title, values in ranges.items():
                    here = values[start : start + part.num_rows]
                    whole = whole.append_column(title, from_numpy(np.arange(here.start, here.stop, here.step)))
                start += part.num_rows
                yield whole

    # pandas saves the index last. It belongs first, where a CSV has it.
    table = TypedTable(source.name, [*ranges, *index, *stored], read, options, special)
    unnamed = [title for title in index if title.startswith(_UNNAMED)]
    if any(holds_dates(schema.field(title)) for title in unnamed):
        table.notices.append(f"{source.name}: {_UNREAD_DATES}")
    return table


def _numbers_rows(title: str, kind: pa.DataType) -> bool:
    return title.startswith(_UNNAMED) and pa.types.is_integer(kind)


def _parquet_file(source: Source) -> pq.ParquetFile:
    packed = source.member or source.path.suffix.lower() == ".gz"
    return pq.ParquetFile(pa.BufferReader(source.whole(limits.WHOLE_FILE_BYTES)) if packed else source.path)


def frame_table(name: str, frame: "pd.DataFrame", options: DataOptions) -> TypedTable:
    import pandas as pd

    unread_dates = frame.index.name is None and isinstance(frame.index, pd.DatetimeIndex | pd.PeriodIndex)
    levels = [level for level in frame.index.names if level is not None and level not in frame.columns]
    frame = frame.reset_index(levels) if levels else frame
    columns = []
    for _, series in frame.items():
        plain = not isinstance(series.dtype, pd.PeriodDtype | pd.IntervalDtype | pd.CategoricalDtype)
        try:
            column = pa.array(series, from_pandas=True) if plain else None
        except (pa.ArrowException, TypeError, OverflowError):
            column = None
        if column is None:
            values = zip(series, series.isna(), strict=True)
            column = pa.array([None if absent else str(value) for value, absent in values], pa.string())
        columns.append(column)
    table = pa.table(columns, names=[str(title) for title in frame.columns])

    def read(names: list[str], rows: int) -> Iterator[pa.RecordBatch]:
        yield from table.select(names).to_batches(rows)

    typed = TypedTable(name, table.column_names, read, options, {})
    if unread_dates:
        typed.notices.append(f"{name}: {_UNREAD_DATES}")
    return typed
