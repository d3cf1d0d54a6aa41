"""Tables whose columns have types: Parquet files and DataFrames."""

import base64
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from typing import Any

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
from visualizer.reading.tables.pandas_types import Spelling, saved_index, spellings, value_text
from visualizer.reading.tables.sources import Source
from visualizer.reading.tables.table import SAMPLE_ROWS, Batch, Cells
from visualizer.reading.tables.typed_cells import spelled, typed_cells, typed_numbers

_BATCH_CELLS = 2**20
_UNNAMED = ("__index_level_", "__null_dask_index__")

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
        by_position = [f"#{at}" if title.startswith(_UNNAMED) else title for at, title in enumerate(columns, 1)]
        self.header = clean_header(name, by_position)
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
        special, zones = spellings(schema), _int96_zones(file)

    def read(columns: list[str], rows: int) -> Iterator[pa.RecordBatch]:
        start = 0
        with _parquet_file(source) as file:
            for part in file.iter_batches(rows, columns=[title for title in columns if title not in ranges]):
                whole = part
                for title, values in ranges.items():
                    here = values[start : start + part.num_rows]
                    whole = whole.append_column(title, from_numpy(np.arange(here.start, here.stop, here.step)))
                for title in zones.keys() & columns:
                    zoned = whole[title].cast(pa.timestamp("us", zones[title]))
                    whole = whole.set_column(whole.schema.get_field_index(title), title, zoned)
                start += part.num_rows
                yield whole

    # pandas saves the index last. It belongs first, where a CSV has it.
    return TypedTable(source.name, [*ranges, *index, *stored], read, options, special)


def _int96_zones(file: pq.ParquetFile) -> dict[str, str | None]:
    """Arrow reads these times without their zone. They are in UTC, unless Arrow wrote them and noted another."""
    titles = [column.path for column in file.schema if column.physical_type == "INT96" and column.path == column.name]
    if titles and (noted := (file.metadata.metadata or {}).get(b"ARROW:schema")):
        schema = pa.ipc.read_schema(pa.py_buffer(base64.b64decode(noted)))
        return {title: schema.field(title).type.tz for title in titles}
    return dict.fromkeys(titles, "UTC")


def _numbers_rows(title: str, kind: pa.DataType) -> bool:
    return title.startswith(_UNNAMED) and pa.types.is_integer(kind)


def _parquet_file(source: Source) -> pq.ParquetFile:
    packed = source.member or source.path.suffix.lower() in (".gz", ".bz2")
    data = pa.BufferReader(source.whole(limits.WHOLE_FILE_BYTES)) if packed else source.path
    return pq.ParquetFile(data, coerce_int96_timestamp_unit="us")


def frame_table(name: str, frame: Any, options: DataOptions) -> TypedTable:
    frame = frame.compute() if hasattr(frame, "__dask_graph__") else frame
    table = _from_pandas(frame) if hasattr(frame, "reset_index") else pa.table(frame)
    return TypedTable(
        name, table.column_names, lambda names, rows: iter(table.select(names).to_batches(rows)), options, {}
    )


def _from_pandas(frame: Any) -> pa.Table:
    """The index comes first, unless it only numbers the rows or repeats a column."""
    levels = [frame.index.get_level_values(at) for at in range(frame.index.nlevels)]
    columns = [
        (f"{_UNNAMED[0]}{at}" if level.name is None else level.name, level.to_series())
        for at, level in enumerate(levels)
        if (level.dtype.kind not in "iu" if level.name is None else level.name not in frame.columns)
    ] + list(frame.items())
    return pa.table([_from_series(series) for _, series in columns], names=[str(title) for title, _ in columns])


def _from_series(series: Any) -> pa.Array:
    import pandas as pd

    # Arrow would put all of an object column's times into the first one's zone.
    if pd.api.types.infer_dtype(series) not in ("period", "interval", "categorical", "datetime"):
        with suppress(pa.ArrowException, TypeError, OverflowError):
            return pa.array(series, from_pandas=True)
    values = zip(series, series.isna(), strict=True)
    return pa.array([None if absent else value_text(value) for value, absent in values], pa.string())
