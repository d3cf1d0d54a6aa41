"""The broad patterns of a ground truth, which a private algorithm can learn almost without noise."""

from collections.abc import Iterator

import numpy as np

from visualizer.model.arrays import Array, sum_consecutive_rows
from visualizer.model.counts import GroundTruth
from visualizer.model.periods import year_of


def pattern_guesses(truth: GroundTruth, rows: Array | slice) -> Iterator[Array]:
    """Several guesses at the counts of these segments, each made from sums over many counts.

    A pattern that has a number for nearly every count would only repeat the truth, and is left out.
    """
    true = truth.counts[rows].astype(float)
    regions, periods = truth.region_of[rows], truth.period_of[rows]
    years = np.unique([year_of(label) for label in truth.periods.labels], return_inverse=True)[1][periods]
    totals = true.sum(axis=1, keepdims=True)
    for groups in (np.zeros_like(regions), regions, regions.astype(np.int64) * len(truth.periods) + years):
        if not _pools(groups):
            continue
        usual = _group_means(true, groups)
        yield usual
        if true.shape[1] > 1:
            yield totals * usual / np.maximum(usual.sum(axis=1, keepdims=True), 1e-9)
        if _pools(periods):
            yield usual * _group_means(true, periods) / np.maximum(_group_means(usual, periods), 1e-9)


def _pools(groups: Array) -> bool:
    return 2 * len(np.unique(groups)) <= len(groups)


def _group_means(values: Array, groups: Array) -> Array:
    """For each row, the mean of the rows in its group."""
    _, group, sizes = np.unique(groups, return_inverse=True, return_counts=True)
    sums = sum_consecutive_rows(values[np.argsort(group, kind="stable")], np.cumsum(sizes) - sizes)
    return np.asarray((sums / sizes[:, None])[group])
