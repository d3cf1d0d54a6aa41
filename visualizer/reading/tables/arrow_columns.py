"""Arrow columns as NumPy arrays. Arrow's own to_numpy() would import pandas, a third of a second."""

import numpy as np
import pyarrow as pa

from visualizer.model.arrays import Array
from visualizer.reading.tables.table import Cells


def one_piece(column: pa.ChunkedArray | pa.Array) -> pa.Array:
    if not isinstance(column, pa.ChunkedArray):
        return column
    return column.chunk(0) if column.num_chunks == 1 else column.combine_chunks()


def as_numpy(column: pa.Array) -> Array:
    """A view of a numeric column that has no nulls."""
    kind = "f" if pa.types.is_floating(column.type) else "i" if pa.types.is_signed_integer(column.type) else "u"
    size = column.type.bit_width // 8
    return np.frombuffer(column.buffers()[1], f"{kind}{size}", len(column), column.offset * size)


def as_numpy_columns(table: pa.Table) -> Array:
    """A row for each column of a table of one numeric type, with no nulls. A call for each column is far slower."""
    return np.hstack([batch.to_tensor(row_major=False).to_numpy().T for batch in table.to_batches()])


def from_numpy(values: Array) -> pa.Array:
    """A column of whole numbers."""
    return pa.Array.from_buffers(pa.int64(), len(values), [None, pa.py_buffer(values.astype(np.int64))])


def as_cells(column: pa.Array) -> Cells:
    """A dictionary column of text that has no nulls."""
    return Cells(column.dictionary.to_pylist(), as_numpy(column.indices))
