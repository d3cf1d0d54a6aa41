"""Excel workbooks."""

import io
import warnings
import zipfile
from collections import defaultdict
from collections.abc import Container, Generator, Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager
from datetime import datetime
from functools import cached_property
from itertools import islice
from typing import Any
from xml.etree import ElementTree

import openpyxl
from openpyxl.utils import get_column_letter, range_boundaries
from openpyxl.xml.constants import MAX_ROW

from visualizer import limits
from visualizer.errors import InputError
from visualizer.reading.options import DataOptions
from visualizer.reading.tables.footer import footer_notices, footer_start, may_be_note
from visualizer.reading.tables.header import Sheet, rows_to_sample
from visualizer.reading.tables.sources import Source, zip_members
from visualizer.reading.tables.table import Batch, is_empty
from visualizer.wording import examples, quoted

_BATCH_CELLS = 2**18
_RECALCULATE = "Open the workbook in a spreadsheet program, recalculate it and save it."

# openpyxl warns of styles and extensions that it drops; only the values matter here.
warnings.filterwarnings("ignore", category=UserWarning, module="openpyxl")


class _Uncalculated(str):
    """The text of a formula that was saved without its value, as programs other than spreadsheets do."""

    __slots__ = ()


class WorkbookTable(Sheet):
    def __init__(self, source: Source, options: DataOptions, *, planned: bool, submission: bool) -> None:
        self.name, self.notices, self.written = source.name, [], {}
        self._data = source.whole(limits.WHOLE_FILE_BYTES)
        zip_members(self.name, io.BytesIO(self._data), limits.WHOLE_FILE_BYTES)
        with self._open() as book:
            self.day_zero = book.epoch.date()
            shown = [each for each in book.worksheets if each.sheet_state == "visible" or each.title == options.sheet]
            self._merged = {sheet.title: _merged_down(sheet) for sheet in shown}
            heads = {sheet.title: list(islice(self._rows(sheet), rows_to_sample(options))) for sheet in shown}
        self._sheet = self._choose_sheet(heads, options.sheet, submission)
        self.read_head(heads.get(self._sheet, []), options, planned=planned)
        self._refuse_uncalculated(self.start + 1, heads[self._sheet][self.start], range(len(self.header)))

    @cached_property
    def _asks_to_be_calculated(self) -> bool:
        # openpyxl cannot tell: it takes this setting to be on where the file leaves it out.
        with zipfile.ZipFile(io.BytesIO(self._data)) as archive:
            settings = ElementTree.fromstring(archive.read("xl/workbook.xml")).find("{*}calcPr")
        return settings is not None and settings.get("fullCalcOnLoad") == "1"

    def _note(self, notice: str) -> None:
        if notice not in self.notices:
            self.notices.append(notice)

    def _refuse_uncalculated(self, number: int, row: list[str], used: Container[int]) -> None:
        """An error for a formula without a value in a used column, and a notice for one elsewhere."""
        for index, cell in enumerate(row):
            if isinstance(cell, _Uncalculated):
                column = get_column_letter(index + 1)
                if index in used:
                    raise InputError(
                        f"{self.name}, cell {column}{number}: the formula {quoted(cell)} has no saved value. "
                        f"{_RECALCULATE}"
                    )
                self._note(f"{self.name}: column {column} has formulas with no saved value.")

    def _choose_sheet(self, heads: dict[str, list[list[str]]], wanted: str | None, submission: bool) -> str:
        """`--sheet` may be meant for the ground truth, so a submission's only sheet may have another name."""
        filled = [title for title, rows in heads.items() if not all(map(is_empty, rows))]
        if wanted:
            if named := [title for title in heads if title.casefold() == wanted.casefold()]:
                return named[0]
            if not submission or len(filled) != 1:
                raise InputError(
                    f"{self.name}: no sheet is called {quoted(wanted)}. Give `--sheet` and one of {examples(filled)}."
                )
        # A cover sheet of notes has one column, or next to no rows.
        tables = [t for t in filled if sum(sum(map(bool, row)) > 1 for row in heads[t]) > 1] or filled or [""]
        if len(tables) > 1:
            raise InputError(f"{self.name}: several sheets hold tables ({examples(tables)}). Choose with `--sheet`.")
        if len(filled) > 1 or wanted:
            self.notices.append(f"{self.name}: read the sheet {quoted(tables[0])}. Choose another with `--sheet`.")
        return tables[0]

    def batches(self, labels: Sequence[int], numbers: Sequence[int] = (), *, points: bool = False) -> Iterator[Batch]:
        used = {*labels, *numbers}
        with self._open() as book, closing(self._rows(book[self._sheet], {*numbers})) as every_row:
            body = enumerate(self._above_footer(every_row), self.end + 1)
            rows = ((number, self.fitted(row)) for number, row in body if not self.skips(row))
            while part := list(islice(rows, max(_BATCH_CELLS // len(self.header), 1))):
                for number, row in part:
                    self._refuse_uncalculated(number, row, used)
                yield Batch.of(part, labels, numbers)

    def _above_footer(self, rows: Iterator[list[str]]) -> Iterator[list[str]]:
        held: list[list[str]] = []
        passed = self.end
        for row in islice(rows, passed, None):
            held.append(row)
            if not self.has_notes or not may_be_note(row):
                yield from held
                passed, held = passed + len(held), []
        end = footer_start(held)
        self.notices += footer_notices(self.name, passed + end + 1, held[end:])
        yield from held[:end]

    @contextmanager
    def _open(self, *, saved_values: bool = False) -> Iterator[Any]:
        try:
            with closing(
                openpyxl.load_workbook(io.BytesIO(self._data), read_only=True, data_only=saved_values)
            ) as book:
                yield book
        except InputError:
            raise
        except Exception as error:
            # openpyxl lets through whatever its zip and XML parsers raise.
            raise InputError(f"{self.name}: the workbook is damaged ({error}). Save it again.") from error

    def _rows(self, sheet: Any, counts: Container[int] = ()) -> Generator[list[str], None, None]:
        """A workbook opens with either its formulas or their values. The first formula opens it a second time."""
        with ExitStack() as stack:
            saved_rows, merged, above = None, self._merged[sheet.title], list[str]()
            for number, row in enumerate(_cells(sheet)):
                if saved_rows is None and any(cell.data_type == "f" for cell in row):
                    book = stack.enter_context(self._open(saved_values=True))
                    saved_rows = islice(_cells(book[sheet.title]), number, None)
                texts = list(map(self._saved_text, next(saved_rows) if saved_rows else row, row))
                # A label that is merged down holds for each row, but a count does not.
                for index in (at for at in merged.get(number + 1, ()) if at < len(above) and at not in counts):
                    texts += [""] * (index + 1 - len(texts))
                    texts[index] = above[index]
                yield (above := texts)

    def _saved_text(self, saved: Any, written: Any) -> str:
        if written.data_type == "f":
            # A formula whose result is empty text has the type 'str'.
            if saved.value is None and saved.data_type != "str":
                return _Uncalculated(getattr(written.value, "text", written.value))
            # XlsxWriter saves 0 for every formula, and asks the spreadsheet to calculate them on opening.
            if saved.value == 0 and self._asks_to_be_calculated:
                self._note(f"{self.name}: formulas were saved as 0 and may never have been calculated. {_RECALCULATE}")
        return _text(saved.value)


def _merged_down(sheet: Any) -> dict[int, list[int]]:
    """By row, the columns whose cell is merged with the one above. openpyxl does not say so while it streams."""
    merged = defaultdict(list)
    with sheet._get_source() as stream:
        xml = stream.read()
    for _, element in ElementTree.iterparse(io.BytesIO(xml)) if b"mergeCell" in xml else ():
        if element.tag.endswith("}mergeCell"):
            left, top, right, bottom = range_boundaries(element.attrib["ref"])
            for row in range(top + 1, min(bottom, MAX_ROW) + 1) if left == right else ():
                merged[row].append(left - 1)
        element.clear()
    return merged


def _cells(sheet: Any) -> Iterator[tuple[Any, ...]]:
    # Some writers state the sheet's size wrongly, which would cut rows off.
    sheet.reset_dimensions()
    yield from sheet.iter_rows()


def _text(value: object) -> str:
    if isinstance(value, datetime):
        return value.date().isoformat()
    if isinstance(value, float):
        # The extra zero keeps a true 1.234 from looking like thousands.
        text = repr(value)
        return text + "0" if text[-4:-3] == "." and text[-3:].isdigit() else text
    return "" if value is None else str(value)
