"""Which code made a row of results, so that rows of a changed algorithm are never ranked with today's."""

from collections.abc import Mapping

from visualizer.bench.grid import KEYS, Grid, Row
from visualizer.mechanisms.own_code import code_hash
from visualizer.mechanisms.plugins import Plugin
from visualizer.wording import counted, listed

# Every other built-in is at revision 1, as is a row that names none. Raise one whenever its seeded output changes.
REVISIONS = {"adaptive": 2, "auto": 2}


def revisions_of(chosen: Mapping[str, Plugin | None]) -> dict[str, int | str]:
    """A built-in's revision is a number, and a plug-in's is the hash of its code."""
    return {name: code_hash(plugin.function) if plugin else REVISIONS.get(name, 1) for name, plugin in chosen.items()}


def is_outdated(row: Row, grid: Grid) -> bool:
    """A plug-in that is not in the grid cannot be checked, so its rows stay until it is."""
    name, revision = row[KEYS[grid.kind][-1]], row.get("revision", 1)
    return bool(revision != grid.revisions.get(name, revision if ":" in name else REVISIONS.get(name, 1)))


def outdated_notice(rows: list[Row], kind: str) -> str:
    names = listed(sorted({row[KEYS[kind][-1]] for row in rows}))
    return (
        f"{counted(len(rows), 'saved result')} of {names} may come from other code than today's. Such results are no "
        "longer ranked, and stay in the file under 'superseded'. Those that this benchmark needs were run again."
    )
