"""The small tables that go with the data: aliases, labels, groups and histograms."""

from pathlib import Path

from visualizer import limits
from visualizer.reading.cells.labels import canonical
from visualizer.reading.tables.dialect import find_separator, parse_rows, read_text
from visualizer.reading.tables.header import is_remark
from visualizer.reading.tables.sources import Source
from visualizer.reading.tables.table import is_empty

NumberedRows = list[tuple[int, list[str]]]


def numbered_rows(path: str) -> NumberedRows:
    text = read_text(Source(Path(path), path), limits.SETTINGS_BYTES)
    return list(enumerate(parse_rows(text, find_separator(text)), 1))


def label_rows(path: str) -> NumberedRows:
    """Each cell as a label, without the rows that are empty or remarks."""
    rows = ((number, row) for number, row in numbered_rows(path) if not is_empty(row) and not is_remark(row))
    return [(number, list(map(canonical, row))) for number, row in rows]
