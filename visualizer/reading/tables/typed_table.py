"""Tables whose columns have types: Parquet files and DataFrames."""

import base64
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from importlib import import_module
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq

from visualizer import limits
from visualizer.errors import InputError
from visualizer.reading.options import DataOptions
from visualizer.reading.tables.header import UNNAMED_INDEX, clean_header
from visualizer.reading.tables.sources import Source
from visualizer.reading.tables.table import SAMPLE_ROWS, Batch, InputTable
from visualizer.reading.tables.typed_cells import from_series, typed_cells, typed_numbers

_BATCH_CELLS = 2**20

# Streams the columns of these names, in batches of this many rows.
Reader = Callable[[list[str], int], Iterator[pa.RecordBatch]]


class TypedTable(InputTable):
    def __init__(self, name: str, columns: list[str], read: Reader, options: DataOptions) -> None:
        self.name, self.notices, self.descriptions, self.written = name, [], {}, {}
        titles = [f"#{at}" if title.startswith(UNNAMED_INDEX) else title for at, title in enumerate(columns, 1)]
        self.header = clean_header(name, titles)
        self._columns, self._read, self._keeps_clock = columns, read, bool(options.time_zone)
        with _undamaged(name):
            first = next(read(columns, SAMPLE_ROWS), None)
            sampled = [typed_cells(first[title], keep_clock=self._keeps_clock) for title in columns] if first else []
        texts = [[cells.texts[code] for code in cells.codes.tolist()] for cells in sampled]
        self.sample = [list(row) for row in zip(*texts, strict=True)]

    def batches(self, labels: Sequence[int], numbers: Sequence[int] = (), *, points: bool = False) -> Iterator[Batch]:
        titles = {at: self._columns[at] for at in [*labels, *numbers]}
        row = 1
        with _undamaged(self.name):
            for part in filter(len, self._read(list(titles.values()), max(_BATCH_CELLS // len(titles), 1))):
                typed = {at: values for at in numbers if (values := typed_numbers(part[titles[at]])) is not None}
                as_text = {*labels} | (titles.keys() - typed)
                cells = {at: typed_cells(part[titles[at]], keep_clock=self._keeps_clock) for at in as_text}
                counts = {at: typed[at] if at in typed else cells[at] for at in numbers}
                yield Batch(np.arange(row, row + len(part)), {at: cells[at] for at in labels}, counts)
                row += len(part)


@contextmanager
def _undamaged(name: str) -> Iterator[None]:
    try:
        yield
    except (pa.ArrowException, OSError, ValueError, OverflowError, KeyError) as error:
        raise InputError(f"{name}: the table is damaged or cut short ({error}). Export it again.") from error


def parquet_table(source: Source, options: DataOptions) -> TypedTable:
    with _undamaged(source.name), _parquet_file(source) as file:
        schema, zones = file.schema_arrow, _int96_zones(file)
        levels = (schema.pandas_metadata or {}).get("index_columns", [])
        # pandas saves a named index that counts evenly as only its start, stop and step. Other programs keep those
        # when they filter or join rows, and they are then out of date.
        ranges = {
            str(level["name"]): values
            for level in levels
            if isinstance(level, dict) and level["name"] is not None and str(level["name"]) not in schema.names
            if len(values := range(level["start"], level["stop"], level["step"])) == file.metadata.num_rows
        }
        row_numbers = {f.name for f in schema if f.name.startswith(UNNAMED_INDEX) and pa.types.is_integer(f.type)}
        # pandas saves the index last. It belongs first, where a CSV has it.
        stored = sorted((title for title in schema.names if title not in row_numbers), key=lambda t: t not in levels)
    if any((field.metadata or {}).get(b"ARROW:extension:name", b"").startswith(b"pandas.") for field in schema):
        # This tells Arrow of periods and intervals. pandas is slow to load, so only they load it.
        import_module("pandas.core.arrays.arrow.extension_types")

    def read(columns: list[str], rows: int) -> Iterator[pa.RecordBatch]:
        start = 0
        with _parquet_file(source) as file:
            for part in file.iter_batches(rows, columns=[title for title in columns if title not in ranges]):
                for title, values in ranges.items():
                    here = values[start : start + len(part)]
                    part = part.append_column(title, pa.arange(here.start, here.stop, here.step))
                for title in zones.keys() & columns:
                    zoned = part[title].cast(pa.timestamp("us", zones[title]))
                    part = part.drop_columns(title).append_column(title, zoned)
                start += len(part)
                yield part

    return TypedTable(source.name, [*ranges, *stored], read, options)


def _int96_zones(file: pq.ParquetFile) -> dict[str, str | None]:
    """Arrow reads these times without their zone. They are in UTC, unless Arrow wrote them and noted another."""
    titles = [column.path for column in file.schema if column.physical_type == "INT96" and column.path == column.name]
    if titles and (noted := (file.metadata.metadata or {}).get(b"ARROW:schema")):
        schema = pa.ipc.read_schema(pa.py_buffer(base64.b64decode(noted)))
        return {title: schema.field(title).type.tz for title in titles}
    return dict.fromkeys(titles, "UTC")


def _parquet_file(source: Source) -> pq.ParquetFile:
    packed = source.member or source.path.suffix.lower() in (".gz", ".bz2")
    data = pa.BufferReader(source.whole(limits.WHOLE_FILE_BYTES)) if packed else source.path
    return pq.ParquetFile(data, coerce_int96_timestamp_unit="us")


def frame_table(name: str, frame: Any, options: DataOptions) -> TypedTable:
    frame = frame.compute() if hasattr(frame, "__dask_graph__") else frame
    table = _from_pandas(frame) if hasattr(frame, "reset_index") else pa.table(frame)
    return TypedTable(name, table.column_names, lambda names, rows: iter(table.select(names).to_batches(rows)), options)


def _from_pandas(frame: Any) -> pa.Table:
    """The index comes first, unless it only numbers the rows or repeats a column."""
    levels = [frame.index.get_level_values(at) for at in range(frame.index.nlevels)]
    columns = [
        (f"{UNNAMED_INDEX[0]}{at}" if level.name is None else level.name, level.to_series())
        for at, level in enumerate(levels)
        if (level.dtype.kind not in "iu" if level.name is None else level.name not in frame.columns)
    ] + list(frame.items())
    return pa.table([from_series(series) for _, series in columns], names=[str(title) for title, _ in columns])
