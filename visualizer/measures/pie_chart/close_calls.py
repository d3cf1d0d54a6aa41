"""Close calls: slices that are invented or vanish only because they crossed the threshold by a hair."""

import numpy as np

from visualizer.measures.pie_chart.kernel import Components, slices
from visualizer.model.arrays import Array, chunks

# The most that a type's share of the records may move: one percentage point.
HAIR = 0.01


def by_a_hair(true_share: Array, published_share: Array) -> Array:
    # The slack keeps a move of exactly one point, as from 4% to 5%, on the near side.
    return np.asarray(np.abs(true_share - published_share) <= HAIR + 1e-12)


def hair_crossings(truth: Array, private: Array, scores: Components, threshold: float) -> Array:
    """How many slices of each segment are invented or vanish by a hair."""
    found = []
    for rows in chunks(truth):
        true, published = truth[rows], private[rows]
        true_total, published_total = scores.truth_total[rows], scores.submission_total[rows]
        crossed = slices(true, threshold, true_total) != slices(published, threshold, published_total)
        # Where one file has no records it has no shares, so nothing was close.
        crossed[(true_total == 0) | (published_total == 0)] = False
        cells = np.flatnonzero(crossed)
        row = cells // truth.shape[1]
        near = by_a_hair(true.ravel()[cells] / true_total[row], published.ravel()[cells] / published_total[row])
        found.append(np.bincount(row[near], minlength=len(true)))
    return np.concatenate(found)


def close_calls(truth: Array, private: Array, scores: Components, threshold: float) -> Array:
    """Which segments have slices that are invented or vanish, every one of them by a hair."""
    crossings = scores.invented + scores.vanished
    return np.asarray((crossings > 0) & (hair_crossings(truth, private, scores, threshold) == crossings))
