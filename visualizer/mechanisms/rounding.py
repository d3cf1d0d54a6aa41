"""Whole counts from estimates. Nothing here sees the data, so none of it costs privacy."""

import numpy as np

from visualizer.model.arrays import Array, chunks

# This many stay in the processor's cache.
_CELLS_AT_ONCE = 2**15


def whole_counts(estimate: Array, rng: np.random.Generator) -> Array:
    """Each count and each segment's total, rounded up or down so that it is right on average. Types are the last axis.

    Rounding to the nearest would wipe out every rare type, and lower the totals with them. So a segment's running
    sums are rounded instead, all from one random offset.
    """
    segments = estimate.reshape(-1, estimate.shape[-1])
    parts = []
    for rows in chunks(segments, _CELLS_AT_ONCE):
        # Only the fractions are summed, so a count that is already whole stays as it is, however large.
        fractions = np.maximum(segments[rows], 0, dtype=float)
        whole, offsets = np.floor(fractions), rng.random((len(fractions), 1))
        fractions -= whole
        if fractions.any():
            running = np.floor(fractions.cumsum(axis=1) + offsets)
            whole += running
            whole[:, 1:] -= running[:, :-1]
        parts.append(whole.astype(np.min_scalar_type(int(whole.max()))))
    return np.concatenate(parts).reshape(estimate.shape)
