"""Finding the header among a sheet's first rows."""

import re
from collections.abc import Sequence
from functools import cache
from itertools import chain, repeat

from visualizer.errors import InputError
from visualizer.reading.cells.column_names import COUNT_NAMES, DATE_NAMES, EPSILON_NAMES, REGION_NAMES, TYPE_NAMES
from visualizer.reading.cells.dates import PARTS
from visualizer.reading.cells.labels import canonical, column_key
from visualizer.reading.options import DataOptions
from visualizer.reading.tables.table import SAMPLE_ROWS, is_empty
from visualizer.wording import counted, quoted

_KNOWN = frozenset(REGION_NAMES + DATE_NAMES + TYPE_NAMES + COUNT_NAMES + EPSILON_NAMES + sum(PARTS.values(), ()))
_SEARCHED_ROWS = 40


def _expected_names(options: DataOptions) -> frozenset[str]:
    named = (options.region, options.count, *options.time, *options.type, *options.point)
    return _KNOWN | {column_key(name) for name in named if name}


def is_remark(cells: Sequence[str]) -> bool:
    """A row that holds only a comment, a code fence or a footnote."""
    remarks = ("# ", "```", "source:", "note:", "notes:")
    return bool(cells) and cells[0].strip().casefold().startswith(remarks) and is_empty(cells[1:])


def rows_to_sample(options: DataOptions) -> int:
    return SAMPLE_ROWS + (options.header_row or 1) - 1


def find_header(
    name: str, rows: Sequence[Sequence[str]], options: DataOptions, *, planned: bool
) -> tuple[int, list[str]]:
    """The header's index among `rows`, and notices about what stands above it. If `planned`, nothing is guessed."""
    filled = {
        index: sum(map(bool, map(str.strip, row)))
        for index, row in enumerate(rows)
        if not is_empty(row) and not is_remark(row)
    }
    if not filled:
        raise InputError(f"{name}: the file is empty. It needs a header and at least one row.")
    if options.header_row and options.header_row - 1 not in filled:
        raise InputError(f"{name}: row {options.header_row} has no names of columns. Change `--header-row`.")
    if options.header_row or planned:
        return options.header_row - 1 if options.header_row else min(filled), []
    expected = _expected_names(options)
    widest = max(filled.values())
    candidates = list(filled)[:_SEARCHED_ROWS]

    @cache
    def familiar(index: int) -> int:
        return len({key for cell in set(rows[index]) if len(key := column_key(cell)) > 2 and key in expected})

    # One name may be missing, as over an index column. A title has far fewer cells than that.
    start = next((index for index in candidates if filled[index] >= max(widest - 1, min(widest, 2))), candidates[0])
    for index in candidates[: candidates.index(start) + 8]:
        # One familiar word in a full row is as likely a value, such as the region 'Ward', as a column's name.
        needed = 1 if index > start and (filled[start] < filled[index] or widest <= 2) else 2
        if familiar(index) >= needed and familiar(index) > familiar(start) and not _describes(rows, start, index):
            start = index
    above = [index for index in filled if index < start]
    if not above:
        return start, []
    title = quoted(next(cell for cell in rows[above[0]] if cell.strip()))
    return start, [f"{name}: the header is row {start + 1}. Skipped {counted(len(above), 'row')} above it ({title})."]


def second_header(name: str, rows: Sequence[Sequence[str]], start: int) -> tuple[dict[str, str], list[str]]:
    """What the row below the header calls each column, and a notice. Both are empty if that row is data."""
    if start + 1 == len(rows) or not _describes(rows, start, start + 1):
        return {}, []
    pairs = zip(clean_header(name, rows[start]), rows[start + 1], strict=False)
    names = {title: _plain_name(text) for title, text in pairs if title and text.strip() and not _is_tag(text)}
    example = quoted(next(cell.strip() for cell in rows[start + 1] if cell.strip()))
    return names, [f"{name}: row {start + 2} describes the columns ({example}), so it was not read as data."]


def _describes(rows: Sequence[Sequence[str]], header: int, index: int) -> bool:
    """Whether a row is a second header: the US Census Bureau's labels, or HXL tags such as #adm1+name.

    Words above numbers are not enough: a real row may read 'Suppressed', 'Unreliable', 'Not Applicable'.
    """
    filled = [cell.strip() for cell in rows[index] if cell.strip()]
    if index != header + 1 or len(filled) < 2 or not all(any(map(str.isalpha, cell)) for cell in filled):
        return False
    below = rows[index + 1] if index + 1 < len(rows) else []
    if all(map(_is_tag, filled)):
        return not any(map(_is_tag, below))
    return any(
        (column_key(title) == "geoid" and column_key(cell) in ("geography", "id"))
        or ("!!" in cell and value.strip().isdigit())
        for title, cell, value in zip(rows[header], rows[index], chain(below, repeat("")), strict=False)
    )


def _is_tag(cell: str) -> bool:
    return bool(re.fullmatch(r"#[a-z]\w*( *\+\w+)*", cell.strip()))


def _plain_name(label: str) -> str:
    """'Estimate!!Total:!!Male:!!Under 5 years' is 'Male, Under 5 years'."""
    steps = [step for part in label.split("!!") if (step := canonical(part).rstrip(":"))]
    while len(steps) > 1 and steps[0] in ("Estimate", "Total"):
        del steps[0]
    return ", ".join(steps)


def clean_header(name: str, cells: Sequence[str]) -> list[str]:
    header = [canonical(cell) for cell in cells]
    header = ["" if title.startswith(("Unnamed: ", "__index_level_")) else title for title in header]
    seen: dict[str, int] = {}
    for number, title in enumerate(header, 1):
        if title and seen.setdefault(title, number) != number:
            raise InputError(
                f"{name}: the header names {quoted(title)} twice, in columns {seen[title]} and {number}. "
                "Rename or remove one."
            )
    return header
