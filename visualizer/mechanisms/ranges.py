"""Ranges that hold the true count 9 times in 10, whatever the truth is. docs/guarantee.md has the argument.

They follow from the law of the noise and the noisy measurements alone, so they cost no privacy.
"""

import math
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from visualizer.mechanisms.budget import GRID
from visualizer.mechanisms.measurements import Measurements, sum_runs
from visualizer.model.arrays import Array

LEVEL = 0.9


class Estimates(NamedTuple):
    """Whole counts, and the two ends of each one's range."""

    counts: Array
    low: Array
    high: Array

    @property
    def margins(self) -> Array:
        """The larger side of each range."""
        return np.asarray(np.maximum(self.counts - self.low, self.high - self.counts))

    @property
    def columns(self) -> dict[str, Array]:
        named = {"count": self.counts, "margin": self.margins, "low": self.low, "high": self.high}
        return {title: values.ravel() for title, values in named.items()}


@lru_cache(2**14)
def half_width(terms: int) -> float:
    """The sum of this many Laplace noises of scale 1 is above this 1 time in 20, and below its negative as often.

    The sum is a difference of two sums of exponential waits. When the second ends, k of the first's waits have
    passed, where k is negative binomial, and the time that is left has a gamma law.
    """
    if terms < 2:
        # All that single counts need, and SciPy is slow to load.
        return -terms * math.log(1 - LEVEL)
    from scipy.optimize import brentq
    from scipy.special import gammaincc, gammaln

    # A smaller k than these has a chance below 1e-30.
    passed = np.arange(max(terms - int(17 * terms**0.5) - 100, 0), terms)
    chances = np.exp(gammaln(terms + passed) - gammaln(terms) - gammaln(passed + 1) - (terms + passed) * np.log(2))

    def excess(width: float) -> float:
        return float(chances @ gammaincc(terms - passed, width)) - (1 - LEVEL) / 2

    return float(brentq(excess, 0, 5 * terms**0.5, xtol=1e-12))


def with_ranges(
    counts: Array,
    measured: Measurements,
    *,
    period_starts: Sequence[int] | Array | None = None,
    sum_regions: bool = False,
    sum_types: bool = False,
) -> Estimates:
    """The published counts, or sums of them, with their ranges. All have the axes (regions, periods, types).

    Args:
        counts: The whole numbers to add up. A sum below 0 is raised to 0.
        measured: Measurements that each lie in one region.
        period_starts: To sum runs of periods, the first period of each.
        sum_regions: Whether to sum over the regions.
        sum_types: Whether to sum over the types.
    """
    axes = tuple(axis for axis, summed in ((0, sum_regions), (2, sum_types)) if summed)
    firsts = np.arange(counts.shape[1]) if period_starts is None else np.asarray(period_starts)
    published = sum_runs(counts.sum(axis=axes, keepdims=True, dtype=np.int64), firsts).clip(0)

    def summed(values: Array) -> Array:
        return np.asarray(values.sum(axis=axes, keepdims=True)) if axes else values

    inside, inside_terms, touching, touching_terms = map(summed, _inside_and_touching(measured, firsts))
    low = inside - _reach(inside_terms, measured.scale)
    if measured.values.shape[2] < published.shape[2]:
        # No measurement of all the types together lies inside a single one.
        low = np.zeros_like(low)
    high = (touching + _reach(touching_terms, measured.scale)) / measured.least_weight
    # The true count is whole, so rounding inward leaves out no possible value.
    low, high = np.clip(np.ceil(low), 0, published), np.maximum(np.floor(high), published)
    return Estimates(published, low.astype(np.int64), high.astype(np.int64))


def _inside_and_touching(measured: Measurements, firsts: Array) -> tuple[Array, Array, Array, Array]:
    """For each run of periods: the sum and the number of the measurements within it, then of those that touch it."""
    values, starts, ends = measured.values, measured.starts, measured.ends
    begun, begun_terms, from_before = sum_runs(values, firsts), sum_runs(starts, firsts), ~starts[:, firsts]
    if not from_before.any():
        return begun, begun_terms, begun, begun_terms
    lasts = np.append(firsts[1:], starts.shape[1]) - 1
    of_run = np.take_along_axis(values, measured.firsts, axis=1)
    # Of the measurements that begin in a run, only the last can reach beyond it.
    beyond = ~ends[:, lasts] & (begun_terms > 0)
    return (
        begun - beyond * of_run[:, lasts],
        begun_terms - beyond,
        begun + from_before * of_run[:, firsts],
        begun_terms + from_before,
    )


def _reach(terms: Array, scale: float) -> Array:
    """A release's noise lies on a grid, where each draw is within one step of a true Laplace draw."""
    distinct = np.flatnonzero(np.bincount(terms.ravel()))
    reaches = np.zeros(distinct[-1] + 1)
    reaches[distinct] = [scale * half_width(number) + number / GRID for number in distinct.tolist()]
    return np.asarray(reaches[terms])
