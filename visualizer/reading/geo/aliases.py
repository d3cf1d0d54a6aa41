"""The alias file: the map's name for a region that the data calls something else."""

from visualizer.errors import InputError
from visualizer.reading.tables.small_table import label_rows
from visualizer.reading.tables.table import is_empty
from visualizer.wording import quoted


def read_aliases(path: str, encoding: str | None = None, notices: list[str] | None = None) -> dict[str, str]:
    """Rows of (name in the data, name on the map). A header is one more pair, which matches nothing."""
    aliases: dict[str, str] = {}
    for number, cells in label_rows(path, encoding, notices):
        if (not aliases and is_empty(cells[1:])) or cells[0].casefold() == "sep=":
            continue
        if len(cells) < 2 or not all(cells[:2]):
            raise InputError(f"{path}, row {number}: write two names, the data's and then the map's.")
        if aliases.setdefault(cells[0], cells[1]) != cells[1]:
            raise InputError(f"{path}, row {number}: {quoted(cells[0])} already has another alias. Keep one.")
    if not aliases:
        raise InputError(f"{path}: it has no aliases. Write two names on each row, the data's and then the map's.")
    return aliases
