"""Whole counts from estimates. Nothing here sees the data, so none of it costs privacy."""

import numpy as np

from visualizer.model.arrays import Array, chunks
from visualizer.model.counts import compact


def whole_counts(estimate: Array, rng: np.random.Generator) -> Array:
    """Each count and each segment's total, rounded up or down so that it is right on average. Types are the last axis.

    Rounding to the nearest would wipe out every rare type, and lower the totals with them. So a segment's running
    sums are rounded instead, all from one random offset.
    """
    segments = estimate.reshape(-1, estimate.shape[-1])
    parts = []
    for rows in chunks(segments):
        # Only the fractions are summed, so a count that is already whole stays as it is, however large.
        fractions, whole = np.modf(np.maximum(segments[rows], 0, dtype=float))
        running = np.floor(fractions.cumsum(axis=1) + rng.random((len(whole), 1)))
        parts.append(compact(whole + np.diff(running, axis=1, prepend=0)))
    return np.concatenate(parts).reshape(estimate.shape)
