"""Mending published counts. A repair gets those counts and nothing else, so it costs no privacy.

An import contract keeps this module away from the ground truth's types and from the metric.
"""

import math
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from visualizer import defaults
from visualizer.mechanisms.smoothing import smooth
from visualizer.model.arrays import Array
from visualizer.repairs.diagnosis import Diagnosis, diagnose, positive_mean, zero_share

AUTO, NONE = "auto", "none"
PRUNED_SCALES = 3
# Larger files are mended a part of the regions at a time, which bounds the memory.
_PART_CELLS = 600_000


def denoise(counts: Array, found: Diagnosis) -> Array:
    """Undo the clipping on average, then pull each count toward its region's usual count of that type."""
    assert found.scale
    # Laplace noise has no memory, so whatever was raised to 0 lay about one scale below it.
    zeros = zero_share(found.scale, whole=found.whole)
    below = positive_mean(found.scale, whole=found.whole) * (1 - zeros) / zeros
    unclipped = counts - below * (counts == 0)
    mended = smooth(unclipped, 2 * found.scale**2)
    if found.kind != "clipped":
        return mended
    # No estimate is below 0, so under heavy noise they add up to too much. The unclipped total has no such bias,
    # but one that is smaller than its own noise says little, and could empty the file.
    total = max(unclipped.sum(), found.scale * math.sqrt(counts.size))
    return np.asarray(mended * total / max(mended.sum(), total))


def average(counts: Array, found: Diagnosis) -> Array:
    return np.broadcast_to(counts.mean(axis=1, keepdims=True), counts.shape)


def prune(counts: Array, found: Diagnosis) -> Array:
    assert found.scale
    return np.asarray(counts * (counts >= PRUNED_SCALES * found.scale))


REPAIRS: dict[str, Callable[[Array, Diagnosis], Array]] = {"denoise": denoise, "average": average, "prune": prune}


@dataclass(frozen=True, eq=False)
class PublishedCounts:
    """One run's counts by region, period and type. `present` marks the segments that it has.

    `stated_scale` is the most records a person over epsilon, where the epsilon is known. If that bound is only
    `assumed`, the scale is believed only where the counts bear it out.
    """

    counts: Array
    present: Array
    stated_scale: float | None
    assumed: bool = False

    @classmethod
    def at(cls, counts: Array, present: Array, epsilon: float | None, max_records: int | None) -> "PublishedCounts":
        """`max_records` is None where neither the user nor a plan states it."""
        scale = (max_records or defaults.MAX_RECORDS) / epsilon if epsilon else None
        return cls(counts, present, scale, assumed=max_records is None)

    @cached_property
    def _used(self) -> tuple[Array, Array, Array]:
        """The regions, periods and types that have a count. The others got no noise, and stay empty."""
        by_region, by_period = (np.asarray(self.counts.any(axis=axis)) for axis in (1, 0))
        used = by_region.any(axis=1), by_period.any(axis=1), by_region.any(axis=0)
        return np.flatnonzero(used[0]), np.flatnonzero(used[1]), np.flatnonzero(used[2])

    @cached_property
    def parts(self) -> list[Array]:
        """The regions that are mended together. Each part is spread evenly over the file."""
        regions, periods, types = self._used
        number = min(math.ceil(len(regions) * len(periods) * len(types) / _PART_CELLS), len(regions))
        return [regions[first::number] for first in range(number)]

    def _part(self, regions: Array) -> tuple[Array, Array]:
        _, periods, types = self._used
        return self.counts[regions].take(periods, axis=1).take(types, axis=2), self.present[regions][:, periods]

    @cached_property
    def diagnosis(self) -> Diagnosis:
        found = Diagnosis("too_small", self.stated_scale, False, True)
        if self.parts:
            found = diagnose(*self._part(self.parts[0]), self.stated_scale)
        return replace(found, scale=None) if self.assumed and found.kind != "clipped" else found

    @property
    def default(self) -> str:
        """The repair to use, judged from the file alone. Any other harms more such files than it helps."""
        return "denoise" if self.diagnosis.kind == "clipped" else NONE

    def can_take(self, repair: str) -> bool:
        if repair == "average":
            return bool(self.counts.shape[1] > 1)
        return repair == NONE or bool(self.diagnosis.scale)

    def repaired_part(self, repair: str, regions: Array) -> Array:
        counts, present = self._part(regions)
        if not present.all():
            usual = counts.sum(axis=1, keepdims=True) / present.sum(axis=1)[:, None, None]
            counts = np.where(present[..., None], counts, usual)
        # Estimates stay fractions: rounding to whole records would wipe out every rare type.
        mended = REPAIRS[repair](counts, self.diagnosis).round(2)
        if mended.shape[1:] == self.counts.shape[1:] and present.all():
            return mended
        whole = np.zeros((len(regions), *self.counts.shape[1:]))
        whole[np.ix_(np.arange(len(regions)), *self._used[1:])] = mended * present[..., None]
        return whole

    def repaired(self, repair: str) -> Array:
        if repair == NONE:
            return self.counts
        counts = np.zeros(self.counts.shape)
        for regions in self.parts:
            counts[regions] = self.repaired_part(repair, regions)
        return counts
