"""Rehearsals of a release: make up a truth that could lie behind it, and privatize that the same way.

They start from the mechanism's output and public facts. No function here is given the data.
"""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np

from visualizer.mechanisms.budget import Budget
from visualizer.mechanisms.maps import MECHANISMS, Cube
from visualizer.mechanisms.smoothing import smooth
from visualizer.model.arrays import Array
from visualizer.publishing.rounding import whole_counts

# One rehearsal holds at most this many cells. There are as many as fill the second number, within the limits.
_CELLS_AT_ONCE, _CELLS_IN_ALL = 1_000_000, 1_500_000
_FEWEST, _MOST = 3, 40


@dataclass(frozen=True, eq=False)
class Method:
    """How a release was made: facts that were public before any data was read. `years` and `public` are a Cube's."""

    mechanism: str
    epsilon: float
    max_records: int
    years: Array
    public: Array | None = None

    @property
    def noise_scale(self) -> float:
        return self.max_records / self.epsilon


@dataclass(frozen=True)
class Variation:
    """How far true counts stray from an estimate, beyond chance. Each is a variance, relative to the count squared."""

    cell: float = 0.2
    large_cell: float = 0.02
    segment: float = 0.01
    region_and_type: float = 0.0


VARIATIONS = {name: Variation() for name in MECHANISMS}


def _factors(variance: Array | float, shape: tuple[int, ...], rng: np.random.Generator) -> Array:
    """Positive numbers that are 1 on average."""
    variance = np.maximum(variance, 1e-9)
    return rng.gamma(1 / variance, variance, shape)


def _plausible_truth(expected: Array, variation: Variation, rng: np.random.Generator) -> Array:
    regions, periods, types = expected.shape
    # Large counts are steadier than small ones.
    by_cell = variation.large_cell + variation.cell / np.sqrt(1 + expected)
    rates = expected * _factors(by_cell, expected.shape, rng)
    rates *= _factors(variation.segment, (regions, periods, 1), rng)
    rates *= _factors(
        variation.region_and_type / np.sqrt(1 + expected.mean(axis=1, keepdims=True)), (regions, 1, types), rng
    )
    return rng.poisson(rates)


def _without_noise(estimate: Array, method: Method) -> Array:
    """Two mechanisms publish their noise as it is. A truth made from that would have records where there are none."""
    variance = 2 * method.noise_scale**2
    if method.mechanism == "laplace":
        # Laplace noise that was cut off at 0 had gone one scale further, on average.
        return smooth(np.where(estimate > 0, estimate, -method.noise_scale), variance)
    return estimate


def _capped_again(truth: Array, method: Method, kept_share: float, rng: np.random.Generator) -> Array:
    """`capped` without people, who are confidential: each record stays by chance, as often as it did on average."""
    budget, cap = Budget(method.epsilon, rng), math.ceil(method.max_records / 5)
    total = budget.laplace(truth.sum(keepdims=True), method.max_records, budget.epsilon / 20).item()
    estimate = MECHANISMS["shrinkage"](Cube(rng.binomial(truth, kept_share), cap, method.years), budget)
    return np.asarray(estimate * max(total, 0) / (estimate.sum() or 1))


def _privatized(truth: Array, method: Method, measurements: Sequence[Array], rng: np.random.Generator) -> Array:
    if method.mechanism == "capped":
        total, kept = (float(measured.sum()) for measured in measurements)
        return _capped_again(truth, method, np.clip(kept / max(total, 1), 0.2, 1), rng)
    cube = Cube(truth, method.max_records, method.years, public=method.public)
    return MECHANISMS[method.mechanism](cube, Budget(method.epsilon, rng))


def _part_that_fits(estimate: Array, method: Method) -> tuple[Array, Method]:
    """Of a large table: regions of every size, from the largest down, and if need be only the first periods."""
    regions, periods, types = estimate.shape
    periods = min(periods, max(_CELLS_AT_ONCE // (types * min(regions, 20)), 1))
    fitting = min(regions, max(_CELLS_AT_ONCE // (periods * types), 1))
    by_size = np.argsort(-estimate.sum(axis=(1, 2), dtype=float), kind="stable")
    chosen = by_size[np.linspace(0, regions - 1, fitting).astype(int)]
    public = None if method.public is None else method.public[chosen] + 1e-9
    part = np.maximum(estimate[chosen, :periods], 0, dtype=float)
    return part, replace(method, years=method.years[method.years < periods], public=public)


def rehearsals(
    estimate: Array, method: Method, measurements: Sequence[Array], rng: np.random.Generator
) -> Iterator[tuple[Array, Array]]:
    """Pairs of a made-up truth and the whole counts that would be published for it."""
    estimate, method = _part_that_fits(estimate, method)
    expected = _without_noise(estimate, method)
    for _ in range(min(max(_CELLS_IN_ALL // expected.size, _FEWEST), _MOST)):
        truth = _plausible_truth(expected, VARIATIONS[method.mechanism], rng)
        yield truth, whole_counts(_privatized(truth, method, measurements, rng), rng)
