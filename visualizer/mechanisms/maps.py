"""Mechanisms for counts by region, period and type.

A person has at most `max_records` records, so the totals of any partition of the cells have that sensitivity.
Whatever follows a measurement uses noisy values alone. None of them looks at the metric's threshold.
"""

import math
from collections.abc import Callable

import numpy as np

from visualizer.mechanisms.budget import GRID, Budget
from visualizer.mechanisms.contributions import records_held, weighted_counts
from visualizer.mechanisms.cube import Cube
from visualizer.mechanisms.smoothing import (
    USUAL_SPREAD,
    expectations,
    fit_totals,
    independent,
    posterior_means,
    pull,
    smooth,
)
from visualizer.model.arrays import Array


def laplace(data: Cube, budget: Budget) -> Array:
    """The challenge's baseline: noise on every count, negatives raised to 0, rounded."""
    noisy, _ = data.measure(data.counts, budget, budget.left)
    return np.asarray(np.rint(np.maximum(noisy, 0, out=noisy), out=noisy))


def pooled(data: Cube, budget: Budget) -> Array:
    """Noise on each region's yearly counts, which are then spread evenly over the year."""
    yearly, _ = data.measure(data.by_year(data.counts), budget, budget.left)
    lengths = data.year_lengths
    return np.repeat(fit_totals(yearly, yearly.sum(axis=2)) / lengths[:, None], lengths, axis=1)


def shrinkage(data: Cube, budget: Budget) -> Array:
    """The baseline's noise, unclipped. Each count is then pulled toward its region's usual count of that type."""
    return smooth(*data.measure(data.counts, budget, budget.left))


def capped(data: Cube, budget: Budget) -> Array:
    """Each person counts as at most k records, a fifth of the most, which needs a fifth of the noise.

    A person's records are weighted down evenly, not dropped. A twentieth buys the total, to scale back up to.
    """
    assert data.people is not None
    cap, held = math.ceil(data.max_records / 5), records_held(data.people).astype(np.int64)
    weights = (cap * GRID // np.maximum(held, cap)) / GRID
    kept = weighted_counts(data.people, weights, data.counts.size).reshape(data.counts.shape)
    total = np.minimum(held, data.max_records).sum().reshape(1, 1, 1)
    noisy_total = data.measure(total, budget, budget.epsilon / 20)[0].item()
    least_weight = (cap * GRID // data.max_records) / GRID
    estimate = smooth(*data.measure(kept, budget, budget.left, sensitivity=cap, least_weight=least_weight))
    return np.asarray(estimate * max(noisy_total, 0) / (estimate.sum() or 1))


def public_prior(data: Cube, budget: Budget) -> Array:
    """Each region's mix of types comes from the public data, and the whole budget measures segments' totals."""
    assert data.public is not None
    totals, _ = data.measure(data.counts.sum(axis=2, dtype=float, keepdims=True), budget, budget.left)
    # Ten records of the citywide mix give a region that the public data lacks a shape too.
    mixes = data.public + 10 * data.public.sum(axis=0) / data.public.sum()
    return np.asarray(np.maximum(totals, 0) * (mixes / mixes.sum(axis=1, keepdims=True))[:, None])


def adaptive(data: Cube, budget: Budget) -> Array:
    """Measures each region's counts of a type as finely in time as they can bear. Slicewise's own.

    A small share buys totals by region and by type, which say what each count is expected to be. Counts that
    would drown in the noise are measured a year at a time, and the others period by period. That is still one
    partition, so both kinds get all of the remaining budget. Each count is then its posterior mean.
    """
    counts, years, lengths = data.counts, data.years, data.year_lengths
    yearly = data.by_year(counts)
    # The survey needs only so much precision, so at a large epsilon its share falls.
    survey = min(0.03 * budget.epsilon, 0.002 * data.max_records + 0.004 * budget.epsilon)
    by_region, region_noise = data.measure(yearly.sum(axis=(1, 2), keepdims=True), budget, 0.7 * survey)
    by_type, _ = data.measure(yearly.sum(axis=(0, 1), keepdims=True), budget, 0.3 * survey)
    expected = independent(by_region.ravel(), by_type.ravel(), region_noise) / counts.shape[1]
    # A count's own variance against the noise. The constants were chosen on Baltimore's public 2019 counts.
    scale = data.max_records / budget.left
    fine = (expected + USUAL_SPREAD * expected**2 >= 0.1 * scale**2.5) | (scale < 0.25)
    cube, variance = data.measure_by_period_or_year(fine, budget, budget.left)
    expected = expectations(cube, variance, np.where(fine, counts.shape[1], len(years)))
    if len(years) > 1:
        measured, usual = data.by_year(cube), data.by_year(expected)
        by_year = pull(measured, usual, variance * np.where(fine[:, None], lengths[:, None], 1))
        expected *= np.repeat(by_year / np.maximum(usual, 1e-12), lengths, axis=1)
    return posterior_means(cube, expected, variance, fine[:, None])


MECHANISMS: dict[str, Callable[[Cube, Budget], Array]] = {
    "laplace": laplace,
    "pooled": pooled,
    "shrinkage": shrinkage,
    "capped": capped,
    "public-prior": public_prior,
    "adaptive": adaptive,
}
# Those that measure the larger counts one by one, at full weight. The others' ranges for a single count are very wide.
WITH_USEFUL_RANGES = ("laplace", "shrinkage", "adaptive")
