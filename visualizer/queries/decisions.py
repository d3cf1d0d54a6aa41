"""Decisions that are made from the regions' values: who passes a cutoff, and who gets how much."""

from dataclasses import dataclass

import numpy as np

from visualizer.model.arrays import Array
from visualizer.queries.question import Paired

BELOW, KEPT, LOST, GAINED = range(4)
FATES = ("Below in both", "Kept", "Lost", "Gained")


@dataclass(frozen=True, eq=False)
class Cutoff:
    """Who is at or above `at`. `fates` has a position in FATES for each region, and NaN for one that is left out."""

    at: float
    fates: Array

    @property
    def true(self) -> int:
        return int(np.count_nonzero((self.fates == KEPT) | (self.fates == LOST)))

    @property
    def lost(self) -> Array:
        return np.flatnonzero(self.fates == LOST)

    @property
    def gained(self) -> Array:
        return np.flatnonzero(self.fates == GAINED)


def apply_cutoff(values: Paired, at: float) -> Cutoff:
    # A sum of fractions may fall short of the cutoff by a rounding error.
    true, published = (side >= at * (1 - 1e-12) for side in values)
    fates = np.select([np.isnan(values.true), true & published, true, published], [np.nan, KEPT, LOST, GAINED], BELOW)
    return Cutoff(at, fates)


@dataclass(frozen=True, eq=False)
class Allocation:
    """An `amount` shared in proportion. Each region has its `shares`, and their `changes`: published minus true."""

    amount: float
    shares: Paired
    changes: Array

    @property
    def moved(self) -> float:
        return float(np.nansum(np.abs(self.changes)) / 2)

    @property
    def losers(self) -> int:
        return int(np.count_nonzero(self.changes < 0))

    def largest_losses(self, most: int) -> Array:
        losers = np.flatnonzero(self.changes < 0)
        return losers[largest(-self.changes[losers], most)]


def allocate(values: Paired, amount: float) -> Allocation | None:
    """None when one side has nothing to share by."""
    if not all(np.nansum(side) > 0 for side in values):
        return None
    shares = Paired(*(side / np.nansum(side) * amount for side in values))
    return Allocation(amount, shares, shares.gaps)


def largest(values: Array, most: int) -> Array:
    """The positions of the largest values, in order, without NaN. Of those that tie, the earlier comes first."""
    known = np.flatnonzero(~np.isnan(values))
    if len(known) > most:
        known = known[values[known] >= np.partition(values[known], -most)[-most]]
    return known[np.argsort(-values[known], kind="stable")[:most]]
