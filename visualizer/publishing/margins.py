"""Margins of error that are safe to publish: they come from the release alone, so they cost no privacy."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from visualizer.mechanisms.rounding import whole_counts
from visualizer.model.arrays import Array, chunks
from visualizer.model.counts import compact
from visualizer.publishing.margins_simulation import Method, rehearsals

__all__ = ["LEVEL", "Method", "Published", "with_margins"]

# The share of true values that the margins aim to cover.
LEVEL = 0.9
# Sizes within this ratio share a percentile. A group with fewer errors than this joins the next smaller sizes.
_SIZE_RATIO, _FEWEST_ERRORS = 1.4, 100
# Across a gap of this ratio fewer will do, or one giant count would set the margins of ordinary ones.
_GAP_RATIO, _FEWEST_APART = 4, 3


@dataclass(frozen=True, eq=False)
class Published:
    """Whole counts of shape (regions, periods, types), their sums over the types, and a whole margin for each."""

    counts: Array
    margins: Array
    totals: Array
    total_margins: Array


def _percentiles_by_size(sizes: Array, errors: Array) -> tuple[Array, Array]:
    """For each group of similar sizes, from the smallest: its middle size, and the error that LEVEL of it is within."""
    order = np.argsort(sizes, kind="stable")
    sizes, errors = sizes[order], errors[order]
    groups = np.floor(np.log1p(sizes, dtype=float) / np.log(_SIZE_RATIO))
    cuts = [len(sizes)]
    for start in np.flatnonzero(np.diff(groups))[::-1] + 1:
        is_apart = sizes[start - 1] < sizes[start] / _GAP_RATIO - 1
        if min(cuts[-1] - start, start) >= (_FEWEST_APART if is_apart else _FEWEST_ERRORS):
            cuts.append(start)
    starts = cuts[:0:-1]
    middles = [np.median(group) for group in np.split(sizes, starts)]
    return np.array(middles), np.array([np.quantile(group, LEVEL) for group in np.split(errors, starts)])


def _growth(middles: Array, percentiles: Array) -> float:
    """The power of the size by which the largest values' errors grow: 0 for plain noise, 1 for a share of the size."""
    smaller = max(int(np.searchsorted(middles, middles[-1] / 3)) - 1, 0)
    if smaller == len(middles) - 1:
        return 0
    sizes, errors = np.log1p(middles[[smaller, -1]]), np.log1p(percentiles[[smaller, -1]])
    return float(np.clip((errors[1] - errors[0]) / (sizes[1] - sizes[0]), 0, 1))


def _margins(published: Array, rehearsed: Sequence[tuple[Array, Array]]) -> Array:
    """For each published value, the error that LEVEL of the rehearsed values of its size stayed within."""
    sizes = np.concatenate([again.ravel() for _, again in rehearsed])
    errors = np.concatenate([np.abs(truth - again.astype(float)).ravel() for truth, again in rehearsed])
    middles, percentiles = _percentiles_by_size(sizes, errors)
    growth, rows = _growth(middles, percentiles), published.reshape(-1, published.shape[-1])
    parts = []
    for part in chunks(rows):
        beyond_the_largest = np.maximum(rows[part] / max(middles[-1], 1), 1)
        margins = np.interp(rows[part], middles, percentiles) * beyond_the_largest**growth
        # A margin of 0 would read as a promise that the count is exact.
        parts.append(compact(np.maximum(np.rint(margins), 1)))
    return np.concatenate(parts).reshape(published.shape)


def _totals(counts: Array) -> Array:
    return compact(counts.sum(axis=2, dtype=float))


def with_margins(
    estimate: Array, method: Method, rng: np.random.Generator, measurements: Sequence[Array] = ()
) -> Published:
    """A mechanism's output as it is published. `measurements` are its noisy ones, in order; `capped` needs them."""
    counts = whole_counts(estimate, rng)
    totals = _totals(counts)
    rehearsed = list(rehearsals(estimate, method, measurements, rng))
    rehearsed_totals = [(_totals(truth), _totals(again)) for truth, again in rehearsed]
    return Published(counts, _margins(counts, rehearsed), totals, _margins(totals, rehearsed_totals))
