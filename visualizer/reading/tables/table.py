"""What every table format offers: a header, a sample, and batches of chosen columns."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from datetime import date
from typing import Protocol

import numpy as np

from visualizer.model.arrays import Array
from visualizer.reading.cells.dates import USUAL_DAY_ZERO

SAMPLE_ROWS = 200
Rows = Sequence[list[str]]


@dataclass(frozen=True)
class Cells:
    """A column as its distinct texts and an index into them, so that each text is interpreted once."""

    texts: list[str]
    codes: Array

    @classmethod
    def of(cls, values: Iterable[str]) -> "Cells":
        seen: dict[str, int] = {}
        codes = np.array([seen.setdefault(value, len(seen)) for value in values], dtype=np.int32)
        return cls(list(seen), codes)


@dataclass(frozen=True)
class Batch:
    """Some rows, with the row numbers that a spreadsheet would show. Empty rows are not among them.

    A number column is an array where the format has already made sure of it, and text otherwise.
    """

    rows: Array
    labels: dict[int, Cells]
    numbers: dict[int, Cells | Array] = field(default_factory=dict)

    @classmethod
    def of(cls, rows: Sequence[tuple[int, Sequence[str]]], labels: Sequence[int], numbers: Sequence[int]) -> "Batch":
        def column(index: int) -> Cells:
            return Cells.of(cells[index] for _, cells in rows)

        whole = _whole_numbers([cells for _, cells in rows], numbers)
        return cls(
            np.array([number for number, _ in rows], dtype=np.int64),
            {index: column(index) for index in labels},
            {index: column(index) for index in numbers} if whole is None else dict(zip(numbers, whole, strict=True)),
        )


def _whole_numbers(rows: Sequence[Sequence[str]], columns: Sequence[int]) -> Array | None:
    """An array for each of these columns, if all their cells are plain digits. Such cells need no second look."""
    cells = [row[index] for row in rows for index in columns]
    number_of = {text: int(text) for text in set(cells) if text.isascii() and text.isdigit() and len(text) < 10}
    try:
        return np.fromiter(map(number_of.__getitem__, cells), np.uint32).reshape(len(rows), len(columns)).T
    except KeyError:
        return None


class InputTable(Protocol):
    name: str
    header: list[str]
    # What a second header row calls the columns, by their titles. Empty for most tables.
    descriptions: dict[str, str]
    sample: list[list[str]]
    notices: list[str]
    # The decimal mark to assume where the numbers leave it open, if the format suggests one.
    usual_mark: str | None = "."
    # The day from which dates written as serial numbers count. A workbook may count from 1904.
    day_zero: date = USUAL_DAY_ZERO
    # The encoding, separator and header row that are in use, by their options' names. Complete after a pass.
    written: dict[str, str | int]

    def batches(self, labels: Sequence[int], numbers: Sequence[int] = (), *, points: bool = False) -> Iterator[Batch]:
        """Stream these columns. `points` promises that a point is the decimal mark."""
        ...


def is_empty(cells: Sequence[str]) -> bool:
    return not any(cell.strip(" \t\r\n\xa0\x00\x1a") for cell in cells)


def form(cell: str) -> str:
    """One for all dates, or all numbers, that are written alike."""
    return re.sub(r"\d+", "0", cell.strip())
