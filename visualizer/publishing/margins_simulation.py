"""Rehearsals of a release: make up a truth that could lie behind it, and privatize that the same way.

They start from the mechanism's output and public facts. No function here is given the data.
"""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np

from visualizer import limits
from visualizer.mechanisms.budget import Budget
from visualizer.mechanisms.maps import MECHANISMS, Cube, measure_capped
from visualizer.mechanisms.rounding import whole_counts
from visualizer.mechanisms.smoothing import USUAL_SPREAD, smooth
from visualizer.model.arrays import Array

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
class _Variation:
    """How far true counts stray from an estimate, beyond chance. Variances are shares of the count squared."""

    cell: float
    # For an empty segment. It falls with the square root of the total.
    segment: float
    region_and_type: float
    # A type with this share of all records has half the variance: broad types are steadier than narrow ones.
    broad_type: float
    counts_are_measured: bool


# Chosen on Baltimore's and Vancouver's public counts: see docs/margins.md. Two mechanisms never measure a single
# count, so their margins rest on these numbers almost alone.
_USUAL_VARIATION = _Variation(0.25, 0.7, 1, broad_type=0.05, counts_are_measured=True)
_VARIATIONS = {
    "pooled": _Variation(0.6, 0.5, 0.1, broad_type=0.1, counts_are_measured=False),
    "public-prior": _Variation(0.8, 0.5, 0.5, broad_type=0.2, counts_are_measured=False),
}


def _factors(variance: Array | float, share: Array, shape: tuple[int, ...], rng: np.random.Generator) -> Array:
    """Positive numbers that are 1 on average, with a share of the variance."""
    return np.asarray(1 + np.sqrt(share) * (rng.gamma(1 / variance, variance, shape) - 1))


def _plausible_truth(expected: Array, method: Method, rng: np.random.Generator) -> Array:
    """The estimate, with the variation put back that the noise hid. What stands above the noise is in it already."""
    variation = _VARIATIONS.get(method.mechanism, _USUAL_VARIATION)
    regions, periods, types = expected.shape
    noise = 2 * method.noise_scale**2
    hidden = 1 / (1 + expected.sum(axis=(0, 1)) / expected.sum() / variation.broad_type)
    if variation.counts_are_measured:
        hidden = hidden * noise / (noise + USUAL_SPREAD * expected**2)
    rates = expected * _factors(variation.cell, hidden, expected.shape, rng)
    by_segment = variation.segment / np.sqrt(1 + expected.sum(axis=2, keepdims=True))
    rates *= _factors(by_segment, hidden, (regions, periods, 1), rng)
    signal = periods * variation.region_and_type * expected.mean(axis=1, keepdims=True) ** 2
    rates *= _factors(variation.region_and_type, noise / (noise + signal), (regions, 1, types), rng)
    return np.asarray(rng.poisson(np.minimum(rates, limits.COUNT)))


def _with_hidden_records(expected: Array, method: Method) -> Array:
    """Noise can hide a small table whole. An estimate near 0 then does not show that the truth is."""
    hidden = method.noise_scale * math.sqrt(2 * expected.size)
    return np.asarray(expected + max(hidden - expected.sum(), 0) / expected.size)


def _without_noise(estimate: Array, method: Method) -> Array:
    """`laplace` publishes its noise as it is. A truth made from that would have records where there are none."""
    if method.mechanism != "laplace":
        return estimate
    # Laplace noise that was cut off at 0 had gone one scale further, on average.
    return smooth(np.where(estimate > 0, estimate, -method.noise_scale), 2 * method.noise_scale**2)


def _privatized(truth: Array, method: Method, measurements: Sequence[Array], rng: np.random.Generator) -> Array:
    if method.mechanism == "capped":
        total, kept = (float(measured.sum()) for measured in measurements)
        # Who has which record is confidential, so here each stays by chance, as often as it did on average.
        thinned = rng.binomial(truth, np.clip(kept / max(total, 1), 0.2, 1))
        return measure_capped(thinned, truth.sum(keepdims=True), method.max_records, Budget(method.epsilon, rng))
    cube = Cube(truth, method.max_records, method.years, public=method.public)
    return MECHANISMS[method.mechanism](cube, Budget(method.epsilon, rng))


def _part_that_fits(estimate: Array, method: Method) -> tuple[Array, Method]:
    """Of a large table: regions of every size, from the largest down, and if need be only the first periods."""
    regions, periods, types = estimate.shape
    periods = min(periods, max(_CELLS_AT_ONCE // (types * min(regions, 20)), 1))
    fitting = min(regions, max(_CELLS_AT_ONCE // (periods * types), 1))
    by_size = np.argsort(-estimate.sum(axis=(1, 2), dtype=float), kind="stable")
    chosen = by_size[np.linspace(0, regions - 1, fitting).astype(int)]
    # The public data may have no records in these regions, and a mix of types cannot be made from none.
    public = None if method.public is None else method.public[chosen] + 1e-9
    part = np.maximum(estimate[chosen, :periods], 0, dtype=float)
    return part, replace(method, years=method.years[method.years < periods], public=public)


def rehearsals(
    estimate: Array, method: Method, measurements: Sequence[Array], rng: np.random.Generator
) -> Iterator[tuple[Array, Array]]:
    """Pairs of a made-up truth and the whole counts that would be published for it."""
    estimate, method = _part_that_fits(estimate, method)
    expected = _with_hidden_records(_without_noise(estimate, method), method)
    for _ in range(min(max(_CELLS_IN_ALL // expected.size, _FEWEST), _MOST)):
        truth = _plausible_truth(expected, method, rng)
        yield truth, whole_counts(_privatized(truth, method, measurements, rng), rng)
