"""The table of --facts: a row for each region, and a column of numbers or words for each fact."""

import math
import re
from collections.abc import Sequence
from dataclasses import replace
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


def read_facts(loader: Loader) -> Facts:
    """The facts that the options name: about the ground truth's regions, or about the groups that they are put in."""
    path, options = loader.options.facts, loader.options
    if not path:
        return NO_FACTS
    levels, notices = [loader.truth.regions], list[str]()
    if groups := dict(loader.grouping.regions):
        levels.insert(0, group_labels(loader.truth.regions, groups, loader.grouping.region_noun).axis)
    separator, lines = separator_and_rows(path, options.encoding, notices)
    numbers, rows = zip(*_table(path, lines, levels[0].noun), strict=True)
    columns, places = list(zip_longest(*rows, fillvalue="")), [f"{path}, row {number}" for number in numbers]
    regions, key, match = _region_column(path, columns, levels)
    if match.positions[0] >= 0:
        raise InputError(f"{places[0]}: the table has no header. Add a first row that names each column.")
    labels, row_of = columns.pop(key), dict[int, int]()
    for row, region in enumerate(match.positions):
        if region >= 0 and row_of.setdefault(region, row) != row:
            twice = f"{quoted(labels[row])} is in row {numbers[row_of[region]]} too"
            raise InputError(f"{places[row]}: {twice}. Keep one row for each {regions.noun}.")
    if strangers := match.missing(labels)[1:]:
        notices.append(f"{path}: the ground truth has no {regions.noun} {examples(strangers)}.")
    if absent := [name for at, name in enumerate(regions.names) if at not in row_of]:
        notices.append(f"{path}: no row for {counted(len(absent), regions.noun)}: {examples(absent)}.")
    notices += match.notices(path)
    facts: dict[str, Fact] = {}
    for column in filter(lambda column: canonical(column[0]), columns):
        if column_key(name := canonical(column[0])) in map(column_key, facts):
            raise InputError(f"{places[0]}: two columns are named {quoted(name)}. Rename one.")
        cells = [(region, places[row], column[row].strip()) for region, row in row_of.items()]
        empty = Fact(name, np.full(len(regions), np.nan))
        facts[name] = _filled(empty, cells, path, options.decimal, "." if separator == "," else None, notices)
    if not facts:
        raise InputError(f"{places[0]}: no column of facts has a name. Name each in this row.")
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


def _region_column(path: str, columns: Sequence[Sequence[str]], levels: list[Axis]) -> tuple[Axis, int, Match]:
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


def _filled(
    fact: Fact, cells: list[tuple[int, str, str]], path: str, decimal: str | None, usual: str | None, notices: list[str]
) -> Fact:
    """Each cell has its region, its place and its text. A column's fault stops only the questions that use it."""
    if not (known := [cell for cell in cells if cell[2].casefold() not in _MISSING]):
        return replace(fact, fault=f"{path}: the column {quoted(fact.name)} is empty. Fill it in, or use another.")
    bare = [_UNIT.sub("", text) for *_, text in known]
    if sum(map(is_number, bare)) * 2 <= len(bare):
        words = Axis(fact.name, tuple(sorted({canonical(text) for *_, text in known}, key=natural_order)))
        for region, _, text in known:
            fact.values[region] = words.position[canonical(text)]
        for one, other in look_alikes(words.labels)[:3]:
            notices.append(f"{path}: {quoted(one)} and {quoted(other)} look alike and were kept apart.")
        return replace(fact, words=words.labels)
    reader = NumberReader(MARKS.get(decimal or "") or mark_shown_by(bare), usual, lambda: None, given=bool(decimal))
    for (region, place, text), number in zip(known, bare, strict=True):
        try:
            if not is_number(number) or not math.isfinite(value := reader.read(number)):
                raise CellError("is not a number, as the others are. Correct it, or leave the cell empty.")
        except CellError as error:
            return replace(fact, fault=f"{place}, column {quoted(fact.name)}: {quoted(text)} {error}")
        fact.values[region] = value
    notices += [f"{path}: {reader.assumption}"] if reader.assumption else []
    return fact
