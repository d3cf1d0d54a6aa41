"""Noisy answers, with what each one sums. Ranges are made from these, and a release publishes them."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np

from visualizer.model.arrays import Array


@dataclass(frozen=True, eq=False)
class Measurements:
    """Sums over a partition of the counts, each with Laplace noise of its own.

    Both arrays have the shape (regions, periods, types), with a length of 1 for regions or types that were summed
    over. A measurement sums a run of periods: from one that `starts` marks, up to the next.

    Attributes:
        values: Each noisy sum, at the first period of its run. The other places hold 0.
        starts: Where a run begins.
        scale: The scale of the noise.
        least_weight: Each record was counted at a weight between this and 1.
    """

    values: Array = field(repr=False)
    starts: Array = field(repr=False)
    scale: float
    least_weight: float = 1.0

    @cached_property
    def ends(self) -> Array:
        """The last period of each run."""
        return np.roll(self.starts, -1, axis=1)

    @cached_property
    def firsts(self) -> Array:
        """For each place, the first period of its run."""
        periods = np.arange(self.starts.shape[1], dtype=np.int32)[:, None]
        return np.maximum.accumulate(np.where(self.starts, periods, 0), axis=1)

    def alone(self, shape: tuple[int, ...]) -> Array:
        """Which of the counts, of this shape, were each measured by themselves."""
        return self.starts & self.ends if self.starts.shape == shape else np.zeros(shape, bool)


def sum_runs(values: Array, firsts: Array) -> Array:
    """Sums on the middle axis, from each of `firsts` up to the next. NumPy's `reduceat` is several times slower."""
    if len(firsts) == values.shape[1]:
        # Each run is one period. Summing it all the same gives the type that longer runs get.
        return np.asarray(values[:, :, None].sum(axis=2))
    return np.stack([run.sum(axis=1) for run in np.split(values, firsts, axis=1)[1:]], axis=1)


def in_sequence(draws: Sequence[Sequence[Measurements]]) -> tuple[Measurements, ...]:
    """The steps of a mechanism that was run on one run of periods after another, each joined over time."""
    return tuple(
        replace(
            steps[0],
            values=np.concatenate([step.values for step in steps], axis=1),
            starts=np.concatenate([step.starts for step in steps], axis=1),
        )
        for steps in zip(*draws, strict=True)
    )
