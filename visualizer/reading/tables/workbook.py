"""Excel workbooks."""

import io
import warnings
from collections.abc import Generator, Iterator, Sequence
from contextlib import closing, contextmanager
from datetime import datetime
from itertools import islice
from typing import Any

import openpyxl

from visualizer import limits
from visualizer.errors import InputError
from visualizer.reading.options import DataOptions
from visualizer.reading.tables.header import clean_header, expected_names, find_header, is_remark
from visualizer.reading.tables.sources import Source, zip_members
from visualizer.reading.tables.table import SAMPLE_ROWS, Batch, is_empty
from visualizer.wording import examples, quoted

_BATCH_CELLS = 2**18

# openpyxl warns of styles and extensions that it drops; only the values matter here.
warnings.filterwarnings("ignore", category=UserWarning, module="openpyxl")


class WorkbookTable:
    usual_mark: str | None = "."

    def __init__(self, source: Source, options: DataOptions) -> None:
        self.name = source.name
        self.notices: list[str] = []
        self.descriptions: dict[str, str] = {}
        self._data = source.whole(limits.WHOLE_FILE_BYTES)
        zip_members(self.name, io.BytesIO(self._data), limits.WHOLE_FILE_BYTES)
        with self._open() as book:
            heads = {
                sheet.title: list(islice(_rows(sheet), SAMPLE_ROWS))
                for sheet in book.worksheets
                if sheet.sheet_state == "visible" or sheet.title == options.sheet
            }
        expected = expected_names(options)
        self._sheet = self._choose_sheet(heads, options.sheet)
        rows = heads.get(self._sheet, [])
        self._start, notices = find_header(self.name, rows, expected)
        self.notices += notices
        self.header = clean_header(self.name, rows[self._start])
        self.sample = [self._fit(row) for row in rows[self._start + 1 :] if not is_empty(row) and not is_remark(row)]

    def _choose_sheet(self, heads: dict[str, list[list[str]]], wanted: str | None) -> str:
        filled = [title for title, rows in heads.items() if not all(map(is_empty, rows))]
        if wanted and len(filled) > 1:
            for title in filled:
                if title.casefold() == wanted.casefold():
                    return title
            raise InputError(f"{self.name}: no sheet is called {quoted(wanted)}. Give --sheet {examples(filled)}.")
        # A cover sheet of notes has one column, or next to no rows.
        tables = [t for t in filled if sum(sum(map(bool, row)) > 1 for row in heads[t]) > 1] or filled or [""]
        if len(tables) > 1:
            raise InputError(f"{self.name}: several sheets hold tables ({examples(tables)}). Choose with --sheet.")
        if len(filled) > 1:
            self.notices.append(f"{self.name}: read the sheet {quoted(tables[0])}. Choose another with --sheet.")
        return tables[0]

    def _fit(self, row: list[str]) -> list[str]:
        return (row + [""] * len(self.header))[: len(self.header)]

    def batches(self, labels: Sequence[int], numbers: Sequence[int] = (), *, points: bool = False) -> Iterator[Batch]:
        with self._open() as book, closing(_rows(book[self._sheet])) as every_row:
            rows = (
                (number, self._fit(row))
                for number, row in enumerate(every_row, 1)
                if number > self._start + 1 and not is_empty(row) and not is_remark(row)
            )
            while part := list(islice(rows, max(_BATCH_CELLS // len(self.header), 1))):
                yield Batch.of(part, labels, numbers)

    @contextmanager
    def _open(self) -> Iterator[Any]:
        try:
            with closing(openpyxl.load_workbook(io.BytesIO(self._data), read_only=True, data_only=True)) as book:
                yield book
        except Exception as error:
            # openpyxl lets through whatever its zip and XML parsers raise.
            raise InputError(f"{self.name}: the workbook is damaged ({error}). Save it again.") from error


def _rows(sheet: Any) -> Generator[list[str], None, None]:
    # Some writers state the sheet's size wrongly, which would cut rows off.
    sheet.reset_dimensions()
    for row in sheet.iter_rows(values_only=True):
        yield [_text(value) for value in row]


def _text(value: object) -> str:
    if isinstance(value, datetime):
        return value.date().isoformat()
    if isinstance(value, float):
        # The extra zero keeps a true 1.234 from looking like thousands.
        text = repr(value)
        return text + "0" if text[-4:-3] == "." and text[-3:].isdigit() else text
    return "" if value is None else str(value)
