"""A benchmark before it runs: its settings, and the work for each."""

import hashlib
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np

from visualizer import limits
from visualizer.errors import InputError
from visualizer.model.arrays import Array
from visualizer.settings import checked_whole

Row = dict[str, Any]
# The keys that name a setting. The last one is the contender.
KEYS = {"ranges": ("dataset", "domain", "scale", "epsilon", "algorithm"), "maps": ("epsilon", "mechanism")}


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
