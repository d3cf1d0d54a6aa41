"""Tables whose columns have types: Parquet files and DataFrames."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import TYPE_CHECKING

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from visualizer import limits
from visualizer.errors import InputError
from visualizer.model.arrays import Array
from visualizer.reading.tables.arrow_columns import as_cells, as_numpy, one_piece
from visualizer.reading.tables.header import clean_header
from visualizer.reading.tables.sources import Source
from visualizer.reading.tables.table import SAMPLE_ROWS, Batch, Cells

if TYPE_CHECKING:
    import pandas as pd

_BATCH_CELLS = 2**20

Reader = Callable[[list[str], int], Iterator[pa.RecordBatch]]


class TypedTable:
    """`read(columns, rows)` streams those columns in batches of that many rows."""

    usual_mark: str | None = "."

    def __init__(self, name: str, columns: list[str], read: Reader) -> None:
        self.name = name
        self.notices: list[str] = []
        self.descriptions: dict[str, str] = {}
        self.header = clean_header(name, columns)
        self._columns, self._read = columns, read
        with _undamaged(name):
            first = next(read(columns, SAMPLE_ROWS), None)
            texts = [_text(column).to_pylist() for column in first.columns] if first else []
        self.sample = [list(row) for row in zip(*texts, strict=True)]

    def batches(self, labels: Sequence[int], numbers: Sequence[int] = (), *, points: bool = False) -> Iterator[Batch]:
        wanted = [self._columns[index] for index in dict.fromkeys([*labels, *numbers])]
        row = 1
        with _undamaged(self.name):
            for part in self._read(wanted, max(_BATCH_CELLS // len(wanted), 1)):
                if part.num_rows:
                    yield Batch(
                        np.arange(row, row + part.num_rows),
                        {index: _cells(part[self._columns[index]]) for index in labels},
                        {index: _numbers(part[self._columns[index]]) for index in numbers},
                    )
                row += part.num_rows


@contextmanager
def _undamaged(name: str) -> Iterator[None]:
    try:
        yield
    except (pa.ArrowException, OSError, UnicodeError, KeyError) as error:
        raise InputError(f"{name}: the table is damaged or cut short ({error}). Export it again.") from error


def _text(column: pa.Array) -> pa.Array:
    if pa.types.is_dictionary(column.type):
        column = column.dictionary_decode()
    if pa.types.is_timestamp(column.type):
        column = (pc.local_timestamp(column) if column.type.tz else column).cast(pa.date32(), safe=False)
    if pa.types.is_floating(column.type):
        column = pc.if_else(pc.is_nan(column), None, column)
        # Arrow writes a long code held as a float with an exponent.
        if pc.all(pc.and_(pc.equal(pc.floor(column), column), pc.less(pc.abs(column), 1e18))).as_py():
            column = column.cast(pa.int64(), safe=False)
    try:
        return column.cast(pa.string()).fill_null("")
    except (pa.ArrowInvalid, pa.ArrowNotImplementedError):
        return pa.array(["" if value is None else str(value) for value in column.to_pylist()], pa.string())


def _cells(column: pa.Array) -> Cells:
    # Finding the distinct values first leaves few to turn into text.
    if pa.types.is_integer(column.type) and not column.null_count:
        coded = column.dictionary_encode()
        return Cells([str(value) for value in coded.dictionary.to_pylist()], as_numpy(coded.indices))
    return as_cells(one_piece(_text(column).dictionary_encode()))


def _numbers(column: pa.Array) -> Cells | Array:
    if pa.types.is_integer(column.type) or pa.types.is_floating(column.type) or pa.types.is_decimal(column.type):
        return as_numpy(column.cast(pa.float64(), safe=False).fill_null(float("nan")))
    return _cells(column)


def parquet_table(source: Source) -> TypedTable:
    def read(columns: list[str], rows: int) -> Iterator[pa.RecordBatch]:
        with _parquet_file(source) as file:
            yield from file.iter_batches(rows, columns=columns)

    with _undamaged(source.name), _parquet_file(source) as file:
        return TypedTable(source.name, file.schema_arrow.names, read)


def _parquet_file(source: Source) -> pq.ParquetFile:
    packed = source.member or source.path.suffix.lower() == ".gz"
    return pq.ParquetFile(pa.BufferReader(source.whole(limits.WHOLE_FILE_BYTES)) if packed else source.path)


def frame_table(name: str, frame: "pd.DataFrame") -> TypedTable:
    import pandas as pd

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
    return TypedTable(name, table.column_names, lambda names, rows: iter(table.select(names).to_batches(rows)))
