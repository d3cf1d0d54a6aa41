"""Estimates of counts from noisy counts. Nothing here sees the data, so none of it costs privacy."""

import math
from collections.abc import Callable
from functools import partial

import numpy as np

from visualizer.mechanisms.posteriors import Posteriors
from visualizer.model.arrays import Array

# The spread that is assumed until about _PRIOR_WEIGHT clear counts say otherwise.
USUAL_SPREAD, _PRIOR_WEIGHT = 0.2, 20
# Laplace noise passes this many variances about once in 8,000 draws.
_FAR = 40


def fit_totals(noisy: Array, totals: Array) -> Array:
    """The nearest counts that are not negative and have these totals on the last axis.

    Raising negatives to 0 would inflate every total. This lowers the other counts to make up for it.
    """
    descending = -np.sort(-noisy, axis=-1)
    cuts = (descending.cumsum(axis=-1) - np.maximum(totals, 0)[..., None]) / np.arange(1, noisy.shape[-1] + 1)
    return np.asarray(np.maximum(noisy - cuts.max(axis=-1, keepdims=True), 0))


def independent(by_region: Array, by_type: Array, region_noise: Array | float) -> Array:
    """Counts by region and type, if every region had the same mix."""
    # A total near 0 is mostly noise, and the likely truth behind it is a little above 0.
    sizes = (by_region + np.sqrt(by_region**2 + region_noise)) / 2
    mix = np.maximum(by_type, 0) + 1e-9
    return np.outer(sizes, mix / mix.sum())


def _spread(squared_gaps: Array, expected: Array, noise: Array | float, sum_by_type: Callable[[Array], Array]) -> Array:
    """How much each type's counts really vary. A count's variance is taken to be `expected + spread * expected**2`.

    A gap is what a noisy count has above its expectation.
    """
    usual, squares = expected + noise, expected**2
    trust = squares / (USUAL_SPREAD * squares + usual + 1e-12) ** 2
    found, weight = sum_by_type((squared_gaps - usual) * trust), sum_by_type(np.multiply(squares, trust, out=squares))
    return np.asarray(np.maximum((found + _PRIOR_WEIGHT * USUAL_SPREAD) / (weight + _PRIOR_WEIGHT), 0.01))


def pull(noisy: Array, expected: Array, noise: Array | float) -> Array:
    """Each count, moved toward its expectation as far as its noise outweighs how much such counts really vary."""
    gap = noisy - expected
    shown = gap**2
    spread = _spread(shown, expected, noise, partial(np.sum, axis=tuple(range(noisy.ndim - 1))))
    # Real counts have long tails, so one that stands far beyond the noise is believed to vary that much.
    shown -= _FAR * noise
    return _pulled(gap, expected, np.maximum((spread * expected + 1) * expected, shown, out=shown), noise)


def _pulled(gap: Array, expected: Array, variance: Array, noise: Array | float) -> Array:
    pulled = gap * variance / (variance + noise) + expected
    return np.asarray(np.maximum(pulled, 0, out=pulled))


def posterior_means(noisy: Array, expected: Array, noise: float, seen: Array) -> Array:
    """Like `pull`, but for Laplace noise on negative binomial counts. Those not `seen` stay as expected.

    Each mean is a sum over a grid of counts, and so is close but not exact.
    """
    estimate, types, cells = expected.copy(), noisy.shape[-1], np.flatnonzero(np.broadcast_to(seen, noisy.shape))
    noisy, expected, kind = noisy.take(cells), expected.take(cells), cells % types
    gap = noisy - expected
    shapes = 1 / _spread(gap**2, expected, noise, lambda values: np.bincount(kind, values, types))
    means = Posteriors(noisy, np.maximum(expected, 1e-6), kind, shapes, math.sqrt(noise / 2)).means()
    # The prior's tail can be thinner than the noise's, and would then explain any spike away as noise.
    far = np.flatnonzero(gap**2 > _FAR * noise)
    believed = _pulled(gap[far], expected[far], gap[far] ** 2 - _FAR * noise, noise)
    means[far] = np.where(np.abs(believed - noisy[far]) < np.abs(means[far] - noisy[far]), believed, means[far])
    estimate.put(cells, means)
    return estimate


def expectations(noisy: Array, variance: float, measurements: Array | None = None) -> Array:
    """For counts by region, period and type: the region's usual count of the type, times the type's season.

    `measurements` is how many noisy totals make up each region's counts of a type: by default, one a period.
    """
    periods = noisy.shape[1]
    sums = noisy.sum(axis=1)
    measurements = np.full(sums.shape, periods) if measurements is None else measurements
    noise = variance * measurements
    by_type = sums.sum(axis=0)
    mix = fit_totals(by_type, by_type.sum()) + 1e-9
    mix /= mix.sum()
    # A region's size is read from the types in which it stands out from the noise.
    sizes = np.full(len(sums), max(by_type.sum(), 1) / len(sums))
    for _ in range(2):
        expected = np.outer(sizes, mix)
        weights = mix / (noise + expected + expected**2)
        information = (weights * mix).sum(axis=1)
        estimate = (weights * sums).sum(axis=1) / information
        sizes = (estimate + np.sqrt(estimate**2 + (weights**2 * noise).sum(axis=1) / information**2)) / 2
    usual = pull(sums, np.outer(sizes, mix), noise)

    seen = measurements == periods
    citywide = np.einsum("rpt,rt->pt", noisy, seen.astype(float))
    level = np.maximum(citywide.mean(axis=0), 1e-9)
    season = pull(citywide, np.broadcast_to(level, citywide.shape), variance * np.maximum(seen.sum(axis=0), 1)) + 1e-9
    return np.asarray(usual[:, None] * (season / season.sum(axis=0)))


def smooth(noisy: Array, variance: float) -> Array:
    return pull(noisy, expectations(noisy, variance), variance)
