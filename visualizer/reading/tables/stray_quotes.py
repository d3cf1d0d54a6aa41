"""Telling a stray quote, which a later one closes over whole rows, from a quoted note of several lines."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property, reduce

import pyarrow as pa

from visualizer.checks import passed_over
from visualizer.reading.tables.csv_parser import table_rows
from visualizer.reading.tables.table import form
from visualizer.wording import counted

_LINE_END = re.compile(r"\r\n?|\n")
# Prose does not have this many lines with just the header's number of values, whatever those are.
_MANY_LINES = 10


class StrayQuotes:
    """A line within a value looks like a row if it has as many values as the header, and they are like the sample's."""

    def __init__(self, name: str, separator: str, width: int, sample: Sequence[Sequence[str]]) -> None:
        self._name, self._separator, self._width, self._sample = name, separator, width, sample

    @cached_property
    def _forms(self) -> list[set[str]]:
        return [{form(row[column]) for row in self._sample} for column in range(self._width)]

    def are_in(self, table: pa.Table) -> bool:
        """For a table with all the columns. Only its rows of several lines are looked at."""
        import pyarrow.compute as pc

        has_lines = reduce(pc.or_, (pc.match_substring_regex(column, r"[\r\n]") for column in table.columns))
        return any(map(self._swallowed, set(map(tuple, table_rows(table.filter(has_lines))))))

    def notices(self, rows: Iterable[Sequence[str]], first_row: int, accept: Sequence[str]) -> Iterator[str]:
        for number, row in enumerate(rows, first_row):
            if swallowed := self._swallowed(row):
                more = counted(swallowed, "more row")
                fault = f'a quotation mark (") opens a value that takes in what looks like {more}.'
                yield passed_over("quote", f"{self._name}, row {number}: {fault}", "Close or remove it.", accept)

    def _swallowed(self, row: Sequence[str]) -> int:
        return sum(self._rows_in(row, column) for column, cell in enumerate(row) if "\n" in cell or "\r" in cell)

    def _rows_in(self, row: Sequence[str], column: int) -> int:
        if row[column].count(self._separator) < self._width - 1:
            return 0
        first, *lines, last = (line.split(self._separator) for line in _LINE_END.split(row[column]))
        # The value starts with the end of one row, and ends with the start of another.
        if len(last) == column + 1:
            lines.append(last + first[1:])
        whole = [line for line in lines if len(line) == self._width]
        if len(whole) >= max(_MANY_LINES, len(lines) / 2) and self._width > 1:
            return len(whole)
        return len(whole) if any(self._is_like_rows(line, row, column) for line in whole) else 0

    def _is_like_rows(self, line: list[str], row: Sequence[str], column: int) -> bool:
        forms = {at: form(cell) for at, cell in enumerate(line) if cell.strip() and (at != column or len(line) == 1)}
        known = sum(shape in self._forms[at] or shape in map(form, row[at : at + 1]) for at, shape in forms.items())
        return known > 0 and known * 2 >= len(forms)
