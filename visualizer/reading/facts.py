"""The table of --facts: a row for each region, and a column of numbers or words for each fact."""

import math
import re
from collections.abc import Sequence
from itertools import zip_longest

import numpy as np

from visualizer.errors import CellError, InputError
from visualizer.model.axes import Axis, natural_order
from visualizer.model.facts import NO_FACTS, Fact, Facts
from visualizer.model.grouping import group_labels
from visualizer.reading.cells.labels import Match, canonical, column_key, look_alikes, match_axis
from visualizer.reading.cells.numbers import MARKS, NumberReader, is_number, mark_shown_by
from visualizer.reading.loader import Loader
from visualizer.reading.tables.footer import is_remark
from visualizer.reading.tables.small_table import NumberedRows, separator_and_rows
from visualizer.reading.tables.table import is_empty
from visualizer.wording import counted, examples, quoted

_MISSING = frozenset({"", "na", "n/a", "#n/a", "nan", "null", "-", "–", "—", ".", "..", "(x)"})
_UNIT = re.compile(r"^[$€£]\s*|\s*[%$€£]$")
Column = Sequence[str]


def read_facts(loader: Loader) -> Facts:
    """The facts that the options name: about the ground truth's regions, or about the groups that they are put in."""
    path, options = loader.options.facts, loader.options
    if not path:
        return NO_FACTS
    notices: list[str] = []
    levels = [loader.truth.regions]
    if groups := dict(loader.grouping.regions):
        levels.insert(0, group_labels(loader.truth.regions, groups, loader.grouping.region_noun).axis)
    separator, lines = separator_and_rows(path, options.encoding, notices)
    (top, header), *rows = _table(path, lines, levels[0].noun)
    numbers = [number for number, _ in rows]
    columns = list(zip_longest(header, *(cells for _, cells in rows), fillvalue=""))
    regions, key, match = _region_column(path, columns, levels)
    if match.positions[0] >= 0:
        raise InputError(f"{path}, row {top}: the table has no header. Add a first row that names each column.")
    row_of = _rows_of_regions(path, regions, numbers, columns[key][1:], match.positions[1:], notices)
    notices += match.notices(path)
    facts: dict[str, Fact] = {}
    for at, (title, *cells) in enumerate(columns):
        name = canonical(title)
        if at == key or not name:
            continue
        if column_key(name) in map(column_key, facts):
            raise InputError(f"{path}, row {top}: two columns are named {quoted(name)}. Rename one.")
        known = {
            region: (numbers[row], cell)
            for region, row in row_of.items()
            if (cell := cells[row].strip()).casefold() not in _MISSING
        }
        facts[name] = _fact(path, name, len(regions), known, options.decimal, separator, notices)
    if not facts:
        raise InputError(f"{path}, row {top}: no column of facts has a name. Name each in this row.")
    return Facts(path, regions.labels, facts, tuple(dict.fromkeys(notices)), "")


def _table(path: str, lines: NumberedRows, noun: str) -> NumberedRows:
    """The header and the rows under it. Titles above the table and notes under it fill one cell."""
    lines = [(number, cells) for number, cells in lines if not is_empty(cells) and not is_remark(cells)]
    full = [at for at, (_, cells) in enumerate(lines) if not is_empty(cells[1:]) and cells[0].casefold() != "sep="]
    if len(full) < 2:
        raise InputError(f"{path}: a table of facts needs a header, then a {noun} and its facts on each row.")
    table = lines[full[0] : full[-1] + 1]
    width = len(table[0][1])
    for number, cells in table:
        if not is_empty(cells[width:]):
            raise InputError(
                f"{path}, row {number}: it has more values than the header's {width}. "
                "Name every column, and put a value that holds the separator in double quotes."
            )
        if 1 < len(cells) < width and not is_empty(table[0][1][len(cells) :]):
            raise InputError(
                f"{path}, row {number}: it has fewer values than the header's {width}. "
                "Leave an empty cell for a fact that is not known."
            )
    return table


def _region_column(path: str, columns: Sequence[Column], levels: list[Axis]) -> tuple[Axis, int, Match]:
    """The column that names the most regions. A fact of small numbers may look like a few codes."""
    found = []
    for at, column in enumerate(columns):
        labels = list(map(canonical, column))
        for regions in levels:
            match = match_axis(labels, regions)
            named = len(set(match.positions) - {-1})
            if named >= len(labels) - 1:
                return regions, at, match
            found.append((named, regions, at, match))
    named, regions, at, match = max(found, key=lambda item: item[0])
    if named * 2 < min(len(regions), len(columns[0]) - 1):
        raise InputError(
            f"{path}: no column names the ground truth's {regions.nouns} ({examples(regions.labels, 3)}). "
            f"Write a {regions.noun} and its facts on each row."
        )
    return regions, at, match


def _rows_of_regions(
    path: str, regions: Axis, numbers: list[int], cells: Column, positions: list[int], notices: list[str]
) -> dict[int, int]:
    row_of: dict[int, int] = {}
    for row, region in enumerate(positions):
        if region >= 0 and row_of.setdefault(region, row) != row:
            raise InputError(
                f"{path}, row {numbers[row]}: {quoted(cells[row])} is in row {numbers[row_of[region]]} too. "
                f"Keep one row for each {regions.noun}."
            )
    if strangers := [cell for cell, region in zip(cells, positions, strict=True) if region < 0]:
        notices.append(f"{path}: the ground truth has no {regions.noun} {examples(strangers)}.")
    if absent := [name for at, name in enumerate(regions.names) if at not in row_of]:
        notices.append(f"{path}: no row for {counted(len(absent), regions.noun)}: {examples(absent)}.")
    return row_of


def _fact(
    path: str,
    name: str,
    size: int,
    known: dict[int, tuple[int, str]],
    decimal: str | None,
    separator: str,
    notices: list[str],
) -> Fact:
    """`known` has a region's row number and cell. A column's fault stops only the questions that use it."""
    values = np.full(size, np.nan)
    if not known:
        return Fact(name, values, fault=f"{path}: the column {quoted(name)} is empty. Fill it in, or use another.")
    bare = [_UNIT.sub("", cell) for _, cell in known.values()]
    if sum(map(is_number, bare)) * 2 <= len(bare):
        labels = [canonical(cell) for _, cell in known.values()]
        words = sorted(set(labels), key=natural_order)
        position = {word: at for at, word in enumerate(words)}
        values[list(known)] = [position[label] for label in labels]
        for one, other in look_alikes(words)[:3]:
            notices.append(f"{path}: {quoted(one)} and {quoted(other)} look alike and were kept apart.")
        return Fact(name, values, tuple(words))
    mark = MARKS.get(decimal or "") or mark_shown_by(bare)
    reader = NumberReader(mark, "." if separator == "," else None, lambda: None, given=bool(decimal))
    for (region, (number, cell)), text in zip(known.items(), bare, strict=True):
        try:
            if not is_number(text) or not math.isfinite(value := reader.read(text)):
                raise CellError("is not a number, as the others are. Correct it, or leave the cell empty.")
        except CellError as error:
            return Fact(name, values, fault=f"{path}, row {number}, column {quoted(name)}: {quoted(cell)} {error}")
        values[region] = value
    if reader.assumption:
        notices.append(f"{path}: {reader.assumption}")
    return Fact(name, values)
