"""Close calls: slices that are invented or vanish only because they crossed the threshold by a hair."""

import numpy as np

from visualizer.measures.pie_chart.kernel import Components, slices
from visualizer.model.arrays import Array, chunks

# The most that a type's share of the records may move: one percentage point.
HAIR = 0.01


def by_a_hair(true_share: Array | float, published_share: Array | float) -> Array:
    # The slack keeps a move of exactly one point, as from 4% to 5%, on the near side.
    return np.asarray(np.abs(true_share - published_share) <= HAIR + 1e-12)


def close_calls(truth: Array, private: Array, scores: Components, threshold: float) -> Array:
    """Which segments have slices that are invented or vanish, every one of them by a hair."""
    # Where one file has no records it has no shares, so nothing was close.
    close = (scores.invented + scores.vanished > 0) & (scores.truth_total > 0) & (scores.submission_total > 0)
    for rows in chunks(truth):
        true, published = truth[rows], private[rows]
        true_total, published_total = scores.truth_total[rows], scores.submission_total[rows]
        crossed = slices(true, threshold, true_total) != slices(published, threshold, published_total)
        crossed[~close[rows]] = False
        cells = np.flatnonzero(crossed)
        row = cells // truth.shape[1]
        near = by_a_hair(true.ravel()[cells] / true_total[row], published.ravel()[cells] / published_total[row])
        close[rows][row[~near]] = False
    return np.asarray(close)
