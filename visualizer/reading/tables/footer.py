"""Finding the notes that stand below a table."""

import re
from collections.abc import Sequence

from visualizer.reading.cells.labels import column_key
from visualizer.reading.options import NONE, DataOptions
from visualizer.reading.tables.table import is_empty
from visualizer.wording import counted, quoted

_RULE_OR_HEADING = re.compile(r"[-=_*—–]{3,}|[^\W\d]{4,}[\w ]*:")
_SENTENCE_WORDS = 4


def is_remark(cells: Sequence[str]) -> bool:
    """A row that holds only a comment, a code fence or a footnote."""
    remarks = ("# ", "```", "source:", "note:", "notes:")
    return bool(cells) and cells[0].strip().casefold().startswith(remarks) and is_empty(cells[1:])


def may_have_notes(header: Sequence[str], options: DataOptions, *, planned: bool) -> bool:
    """Not where a row with only its first cell is a whole record: in a release, one must not make notes of others."""
    needed = filter(None, (options.region, options.person, *options.time, *options.point))
    one_cell_counts = options.count == NONE and set(map(column_key, needed)) <= {NONE, "#1", column_key(header[0])}
    return len(header) > 1 and not (planned and one_cell_counts)


def may_be_note(cells: Sequence[str]) -> bool:
    return is_empty(cells[1:])


def footer_start(rows: Sequence[Sequence[str]]) -> int:
    """The index at which the closing notes begin among a table's last rows, or len(rows).

    Notes fill only the first column, up to the very end. So does a row that was cut short, so the first
    note must also look like one.
    """
    start = len(rows)
    while start and may_be_note(rows[start - 1]):
        start -= 1
    for index in range(start, len(rows)):
        text = "".join(rows[index]).strip()
        set_apart = text.endswith(".") or (index > 0 and is_empty(rows[index - 1]))
        is_prose = set_apart and len(text.split()) >= _SENTENCE_WORDS
        if is_prose or _RULE_OR_HEADING.fullmatch(text) or is_remark(rows[index]):
            return index
    return len(rows)


def footer_notices(name: str, first_row: int, footer: Sequence[Sequence[str]]) -> list[str]:
    """Say what was skipped. Remarks are skipped wherever they stand, and need no notice."""
    notes = [row[0].strip() for row in footer if not is_empty(row)]
    if all(is_remark([note]) for note in notes):
        return []
    rows, example = counted(len(notes), "row"), next((note for note in notes if any(map(str.isalpha, note))), notes[0])
    return [f"{name}: skipped {rows} of notes below the table, from row {first_row} on ({quoted(example)})."]
