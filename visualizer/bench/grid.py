"""A benchmark before it runs: its settings, the work for each, and the revision of the code that does it.

Rows of a changed algorithm are never ranked with today's.
"""

import hashlib
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np

from visualizer import limits
from visualizer.errors import InputError
from visualizer.mechanisms.own_code import code_hash
from visualizer.mechanisms.plugins import Plugin
from visualizer.model.arrays import Array
from visualizer.settings import checked_whole
from visualizer.wording import counted, listed

Row = dict[str, Any]
# The keys that name a setting. The last one is the contender.
KEYS = {"ranges": ("dataset", "domain", "scale", "epsilon", "algorithm"), "maps": ("epsilon", "mechanism")}
# Every other built-in is at revision 1, as is a row that names none. Raise one whenever its seeded output changes.
REVISIONS = {"adaptive": 2, "auto": 2}


@dataclass(frozen=True)
class Task:
    """`work` runs every trial of one setting, and gives its measurements."""

    setting: Row
    work: Callable[[], Row]


@dataclass(frozen=True)
class Grid:
    """Saved results are reused only under the same `conditions`, and the same `fingerprints` of the data.

    `revisions` has each contender's. A saved row of another revision is run again.
    The `measure` that ranks them is no condition, since every trial is measured in every way.
    """

    kind: str
    conditions: Row
    fingerprints: dict[str, str]
    revisions: dict[str, int | str]
    tasks: list[Task]
    notices: list[str]
    truth_name: str | None = None
    measure: str = "pie"


def fingerprint(values: Array) -> str:
    digest = hashlib.sha256(repr(values.shape).encode())
    digest.update(np.ascontiguousarray(values).data)
    return digest.hexdigest()


def check_grid(settings: int, trials: int, cells: int, seed: int) -> None:
    checked_whole("trials", trials, 2, limits.TRIALS)
    checked_whole("seed", seed, 0)
    if not settings:
        raise InputError("The grid is empty. Give at least one value for each of its options.")
    if (
        settings * trials > limits.GRID_RUNS
        or settings > limits.GRID_SETTINGS
        or settings * trials * cells > limits.GRID_CELLS
    ):
        most = min(limits.GRID_RUNS, limits.GRID_CELLS // cells)
        raise InputError(
            f"The grid is too large: {settings:,} settings × {trials:,} trials. At this size {most:,} runs in up "
            f"to {limits.GRID_SETTINGS:,} settings would fit. Give fewer `--trials` or fewer values."
        )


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
