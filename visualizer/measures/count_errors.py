"""The errors in counts and in shares, on arrays of shape (segments, types)."""

import numpy as np

from visualizer.model.arrays import Array, chunks

# Three copies of a chunk, as floats, stay in the processor's nearest caches.
_CHUNK_CELLS = 2**15


def count_errors(truth: Array, published: Array) -> dict[str, Array]:
    """Each segment's `tvd`, `mae`, `rmse` and `mean_error`, in one pass over valid counts of one shape."""
    segments, types = truth.shape
    tvd, absolute, squared, net = np.empty((4, segments))
    parts = list(chunks(truth, _CHUNK_CELLS))
    # Fresh memory for every chunk would cost as much as the arithmetic.
    room = np.empty((3, *truth[parts[0]].shape))
    for rows in parts:
        true, noisy, gap = room[:, : len(truth[rows])]
        true[:], noisy[:] = truth[rows], published[rows]
        true_total, noisy_total = _row_sums(true), _row_sums(noisy)
        net[rows] = noisy_total - true_total
        np.subtract(noisy, true, out=gap)
        squared[rows] = np.einsum("ij,ij->i", gap, gap)
        absolute[rows] = _row_sums(np.abs(gap, out=gap))

        true /= np.where(true_total, true_total, 1)[:, None]
        noisy /= np.where(noisy_total, noisy_total, 1)[:, None]
        noisy -= true
        one_is_empty = (true_total > 0) != (noisy_total > 0)
        tvd[rows] = np.where(one_is_empty, 1, np.minimum(_row_sums(np.abs(noisy, out=noisy)) / 2, 1))
    return {"tvd": tvd, "mae": absolute / types, "rmse": np.sqrt(squared / types), "mean_error": net / types}


def _row_sums(values: Array) -> Array:
    # Several times quicker than sum() on short rows.
    return np.asarray(np.einsum("ij->i", values))
