"""The small tables that go with the data: aliases, labels, groups, facts and histograms."""

from pathlib import Path

from visualizer import limits
from visualizer.reading.cells.labels import canonical
from visualizer.reading.tables.csv_parser import CsvParser, unclosed_quote
from visualizer.reading.tables.encoding import read_text
from visualizer.reading.tables.footer import is_remark
from visualizer.reading.tables.separators import find_separator
from visualizer.reading.tables.sources import Source
from visualizer.reading.tables.table import is_empty

NumberedRows = list[tuple[int, list[str]]]


def separator_and_rows(path: str, encoding: str | None, notices: list[str] | None) -> tuple[str, NumberedRows]:
    lines = read_text(Source(Path(path), path), limits.SETTINGS_BYTES, encoding, notices).encode()
    separator = find_separator(path, lines)
    rows, unfinished = CsvParser(path, separator).rows(lines)
    if unfinished:
        raise unclosed_quote(path, len(rows) + 1)
    return separator, list(enumerate(rows, 1))


def label_rows(path: str, encoding: str | None, notices: list[str] | None) -> NumberedRows:
    """Each cell as a label, without the rows that are empty or remarks."""
    _, rows = separator_and_rows(path, encoding, notices)
    return [(number, list(map(canonical, row))) for number, row in rows if not is_empty(row) and not is_remark(row)]
