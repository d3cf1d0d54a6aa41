"""Finding the header among a sheet's first rows."""

from collections.abc import Collection, Sequence

from visualizer.errors import InputError
from visualizer.reading.cells.column_names import COUNT_NAMES, DATE_NAMES, EPSILON_NAMES, REGION_NAMES, TYPE_NAMES
from visualizer.reading.cells.dates import PARTS
from visualizer.reading.cells.labels import canonical, column_key
from visualizer.reading.options import DataOptions
from visualizer.reading.tables.table import is_empty
from visualizer.wording import counted, quoted

_KNOWN = frozenset(REGION_NAMES + DATE_NAMES + TYPE_NAMES + COUNT_NAMES + EPSILON_NAMES + sum(PARTS.values(), ()))
_SEARCHED_ROWS = 40


def expected_names(options: DataOptions) -> frozenset[str]:
    named = (options.region, options.count, *options.time, *options.type, *options.point)
    return _KNOWN | {column_key(name) for name in named if name}


def is_remark(cells: Sequence[str]) -> bool:
    """A row that holds only a comment, a code fence or a footnote."""
    remarks = ("# ", "```", "source:", "note:", "notes:")
    return bool(cells) and cells[0].strip().casefold().startswith(remarks) and is_empty(cells[1:])


def find_header(name: str, rows: Sequence[Sequence[str]], expected: Collection[str]) -> tuple[int, list[str]]:
    """The header's index among `rows`, and notices about what stands above it."""
    filled = {
        index: sum(map(bool, map(str.strip, row)))
        for index, row in enumerate(rows)
        if not is_empty(row) and not is_remark(row)
    }
    if not filled:
        raise InputError(f"{name}: the file is empty. It needs a header and at least one row.")
    widest = max(filled.values())
    candidates = list(filled)[:_SEARCHED_ROWS]

    def familiar(index: int) -> int:
        return len({key for cell in rows[index] if len(key := column_key(cell)) > 2 and key in expected})

    # One name may be missing, as over an index column. A title has far fewer cells than that.
    start = next((index for index in candidates if filled[index] >= max(widest - 1, min(widest, 2))), candidates[0])
    for index in candidates[: candidates.index(start) + 8]:
        # One familiar word in a full row is as likely a value, such as the region 'Ward', as a column's name.
        needed = 1 if index > start and (filled[start] < filled[index] or widest <= 2) else 2
        if familiar(index) >= needed and familiar(index) > familiar(start):
            start = index
    above = [index for index in filled if index < start]
    if not above:
        return start, []
    title = quoted(next(cell for cell in rows[above[0]] if cell.strip()))
    return start, [f"{name}: the header is row {start + 1}. Skipped {counted(len(above), 'row')} above it ({title})."]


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
