"""The shapes that a benchmark was asked to use: arrays, generated ones, .npy files and CSV files of numbers."""

import os
import re
from collections.abc import Mapping, Sequence
from pathlib import Path

import numpy as np

from visualizer import limits
from visualizer.bench.generator import SHAPES, generated_shape
from visualizer.errors import CellError, InputError
from visualizer.measures.pie_chart.arrays import checked_counts
from visualizer.model.arrays import Array
from visualizer.reading.cells.labels import column_key
from visualizer.reading.cells.numbers import MARKS, NumberReader, is_number, mark_shown_by
from visualizer.reading.tables.small_table import NumberedRows, separator_and_rows
from visualizer.reading.tables.sources import check_size, readable
from visualizer.reading.tables.table import is_empty
from visualizer.wording import quoted

Sources = Sequence[str | os.PathLike[str]] | Mapping[str, object]
_COUNT_TITLES = {"count", "counts", "n", "frequency", "records", "value"}
_NO_VALUE = re.compile(r"nan|-?inf(inity)?|n/?a|null|none|#\S+[!?A]|-", re.IGNORECASE)
_COMMENT = re.compile(r"#(\s|$)")
_TOTAL_LABELS = {"total", "totals", "sum", "grandtotal"}


def find_shapes(data: Sources, dimensions: int, decimal: str | None = None) -> dict[str, Array]:
    """Named arrays; or files, by their stems; or the names of generated shapes."""
    if isinstance(data, Mapping):
        return {str(name): checked_histogram(str(name), values) for name, values in data.items()}
    shapes = {}
    for path in map(Path, dict.fromkeys(data)):
        if path.stem in shapes:
            raise InputError(f"{path}: another data set is also called {path.stem}. Rename one of them.")
        if str(path) in SHAPES and not path.is_file():
            shapes[path.stem] = generated_shape(path.stem, dimensions)
        elif not path.suffix and not path.exists():
            raise InputError(f"{path}: there is no such file or shape. The generated shapes are {', '.join(SHAPES)}.")
        else:
            shapes[path.stem] = read_histogram(str(path), decimal)
    return shapes


def read_histogram(path: str, decimal: str | None = None) -> Array:
    with readable(path), Path(path).open("rb") as stream:
        is_array = stream.read(6) == b"\x93NUMPY"
    return checked_histogram(path, _from_array(path) if is_array else _from_text(path, decimal))


def checked_histogram(name: str, values: object) -> Array:
    counts = np.atleast_1d(checked_counts(name, values).squeeze()).astype(np.float64)  # type: ignore[arg-type]
    if counts.ndim > 2 or not counts.any():
        raise InputError(
            f"{name}: a histogram has one or two dimensions and some records. This has shape {counts.shape} and "
            f"{counts.sum():g} records."
        )
    return counts


def _from_array(path: str) -> Array:
    check_size(path, Path(path).stat().st_size, limits.WHOLE_FILE_BYTES)
    try:
        # Mapping the file checks its stated shape against its size before any memory is taken.
        return np.array(np.load(path, mmap_mode="r", allow_pickle=False))
    except Exception as error:
        # The header is parsed as Python, which fails in many ways.
        raise InputError(
            f"{path}: this is not a whole array of numbers ({error}). Save it again with numpy.save."
        ) from error


def _data_start(rows: NumberedRows) -> int | None:
    """The row after the header. Without one that names the counts, the first row that could be data."""
    for at, (_, row) in enumerate(rows):
        numbered_index = not row[0].strip() and all(
            later[0].strip() == str(place) for place, (_, later) in enumerate(rows[at + 1 :])
        )
        if _COUNT_TITLES & set(map(column_key, row)) or (numbered_index and at + 1 < len(rows)):
            return at + 1
        if any(is_number(cell) or _NO_VALUE.fullmatch(cell.strip()) for cell in row):
            return at
    return None


def _count_columns(path: str, header: list[str], rows: NumberedRows) -> list[int]:
    filled = sorted({at for _, row in rows for at, cell in enumerate(row) if cell.strip()})
    if named := [at for at, title in enumerate(header) if title in _COUNT_TITLES]:
        return named[:1]
    unnamed_index = len(header) > 1 and not header[0]
    labelled = len(filled) > 1 and filled[0] == 0 and (unnamed_index or not any(is_number(row[0]) for _, row in rows))
    if len(columns := filled[labelled:]) == 2 and len(rows) > 2:
        raise InputError(
            f"{path}: two columns of numbers could be bins and counts, or a grid. Head the counts 'count', or "
            "give a .npy file."
        )
    return columns


def _from_text(path: str, decimal: str | None) -> Array:
    """Rows of counts, perhaps under a header. Under one, a column called count is taken alone."""
    _, lines = separator_and_rows(path, None, None)
    rows = [(number, row) for number, row in lines if not is_empty(row) and not _COMMENT.match(row[0])]
    start = _data_start(rows)
    if start is None or start == len(rows):
        raise InputError(f"{path}: it has no counts. Give a .npy file, or a CSV with a column or a grid of counts.")
    above, titles = rows[start - 1] if start else (0, [])
    header = [column_key(title) for title in titles]
    rows = [(number, row) for number, row in rows[start:] if not _TOTAL_LABELS & set(map(column_key, row))]
    columns = _count_columns(path, header, rows)
    if rows and all(len(row) == 1 for _, row in rows):
        # In a lone column an empty row is a missing count, and to skip it would shift every later cell.
        rows = sorted([*rows, *((number, row) for number, row in lines[above : rows[-1][0]] if is_empty(row))])
    cells = [[row[at] if at < len(row) else "" for at in columns] for _, row in rows]
    reader = NumberReader(MARKS.get(decimal or ""), None, lambda: mark_shown_by(cell for row in cells for cell in row))

    def count(number: int, column: int, cell: str) -> float:
        try:
            if (value := reader.read(cell)) < 0:
                raise CellError("is negative. Correct it.")
        except CellError as error:
            raise InputError(f"{path}, row {number}, column {column + 1}: {quoted(cell)} {error}") from None
        return value

    return np.array(
        [
            [count(number, at, cell) for at, cell in zip(columns, row, strict=True)]
            for (number, _), row in zip(rows, cells, strict=True)
        ]
    )
