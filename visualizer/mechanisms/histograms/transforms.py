"""Noise on the coefficients of a transform."""

import math

import numpy as np
from scipy import fft

from visualizer.mechanisms.budget import Budget
from visualizer.mechanisms.histograms.groups import Histogram
from visualizer.model.arrays import Array


def _haar(values: Array) -> Array:
    """Along the first axis: the total, then each tree node's left half minus its right, coarsest first."""
    differences = []
    while len(values) > 1:
        differences.append(values[::2] - values[1::2])
        values = values[::2] + values[1::2]
    return np.concatenate([values, *differences[::-1]])


def _undo_haar(coefficients: Array) -> Array:
    values = coefficients[:1]
    while len(values) < len(coefficients):
        differences = coefficients[len(values) : 2 * len(values)]
        values = np.stack([values + differences, values - differences], axis=1).reshape(-1, *values.shape[1:]) / 2
    return values


def privelet(data: Histogram, budget: Budget) -> Array:
    """Xiao, Wang and Gehrke 2010, "Differential privacy via wavelet transforms".

    Along an axis a record changes the total and one difference a level, each by 1. The axes' counts multiply.
    """
    levels = [(size - 1).bit_length() for size in data.counts.shape]
    values = np.pad(data.counts, [(0, 2**level - size) for level, size in zip(levels, data.counts.shape, strict=True)])
    for _ in levels:
        values = _haar(values).T
    values = budget.laplace(values, math.prod(level + 1 for level in levels), budget.left)
    for _ in levels:
        values = _undo_haar(values).T
    return values[tuple(slice(size) for size in data.counts.shape)]


def efpa(data: Histogram, budget: Budget) -> Array:
    """Acs, Castelluccia and Chen 2012, "Differentially private histogram publishing through lossy compression".

    The orthonormal cosine transform is real, so no phase escapes the noise. A record moves the coefficients by a
    vector of length 1 with no entry above sqrt(2/n). So the length of those that are dropped moves by at most 1,
    and the k that are kept move by at most the smaller of sqrt(k) and k sqrt(2/n) in sum.
    """
    size, half = len(data.counts), budget.left / 2
    coefficients = fft.dct(data.counts, norm="ortho")
    kept = np.arange(1, size + 1)
    sensitivities = np.minimum(np.sqrt(kept), kept * math.sqrt(2 / size))
    dropped = np.sqrt(np.append(np.cumsum(coefficients[:0:-1] ** 2)[::-1], 0))
    last = int(budget.choose(dropped + np.sqrt(2 * kept) * sensitivities / half, 1, half))
    return np.asarray(
        fft.idct(budget.laplace(coefficients[: last + 1], sensitivities[last], half), n=size, norm="ortho")
    )
