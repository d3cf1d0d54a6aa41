"""Algorithms that count in rectangular blocks. Every measurement is of a partition, with sensitivity 1."""

import math

import numpy as np

from visualizer.mechanisms.budget import Budget
from visualizer.mechanisms.histograms.groups import Histogram, blocks, least_squares, noisy_totals, spread
from visualizer.mechanisms.workloads import Domain
from visualizer.model.arrays import Array

_CUBE_BLOCK = 11


def identity(data: Histogram, budget: Budget) -> Array:
    """Dwork, McSherry, Nissim and Smith 2006, "Calibrating noise to sensitivity in private data analysis"."""
    return budget.laplace(data.counts, 1, budget.left)


def uniform(data: Histogram, budget: Budget) -> Array:
    """A noisy total, spread evenly: the second baseline of Hay and others 2016, the DPBench paper."""
    return _one_grid(data, budget, 1)


def _grid(domain: Domain, across: float) -> Array:
    return blocks(domain, [max(round(size / max(across, 1)), 1) for size in domain])[0]


def _one_grid(data: Histogram, budget: Budget, across: float) -> Array:
    groups = _grid(data.counts.shape, across)
    return spread(noisy_totals(data.counts, groups, budget, budget.left), groups, data.counts.shape)


def ugrid(data: Histogram, budget: Budget) -> Array:
    """Qardaji, Yang and Li 2013, "Differentially private grids for geospatial data". The grid's size depends on the
    data only through the total, which is public or bought.
    """
    total = data.total(budget)
    return _one_grid(data, budget, round(math.sqrt(total * budget.left / 10)))


def agrid(data: Histogram, budget: Budget) -> Array:
    """The adaptive grid of the same paper. Each half of the budget measures one partition, and the second is shaped
    by the first's noisy counts alone.
    """
    domain, total = data.counts.shape, data.total(budget)
    half = budget.left / 2
    coarse = _grid(domain, max(10, math.sqrt(total * 2 * half / 10) / 4))
    coarse_totals = noisy_totals(data.counts, coarse, budget, half)
    across = np.maximum(np.ceil(np.sqrt(np.maximum(coarse_totals, 0) * half / 5)), 1)[coarse]
    keys = coarse
    for size, places in zip(domain, np.indices(domain).reshape(len(domain), -1), strict=True):
        low, high = np.full(len(coarse_totals), size), np.zeros(len(coarse_totals), dtype=int)
        np.minimum.at(low, coarse, places)
        np.maximum.at(high, coarse, places)
        keys = keys * size + (places - low[coarse]) // np.ceil((high - low + 1)[coarse] / across).astype(int)
    _, member, fine = np.unique(keys, return_index=True, return_inverse=True)
    fine_totals = noisy_totals(data.counts, fine, budget, half)
    return spread(least_squares([fine_totals, coarse_totals], [coarse[member]], [1, 1]), fine, domain)


def dpcube(data: Histogram, budget: Budget) -> Array:
    """Xiao, Xiong, Fan, Goryczka and Li 2014, "DPCube: differentially private histogram release through
    multidimensional partitioning". Half measures the blocks, and half a kd-partition of their noisy counts.
    """
    domain, half = data.counts.shape, budget.left / 2
    cells, shape = blocks(domain, [_CUBE_BLOCK] * len(domain))
    block_totals = noisy_totals(data.counts, cells, budget, half)
    parts = _kd_partition(block_totals.reshape(shape), 2 / half**2)
    part_totals = noisy_totals(data.counts, parts[cells], budget, half)
    return spread(least_squares([block_totals, part_totals], [parts], [1, 1]), cells, domain)


def _kd_partition(values: Array, noise_variance: float) -> Array:
    """Cut a box in two where that removes most squared error, while it removes more than noise would explain."""
    parts, count = np.zeros(values.shape, dtype=int), 0
    boxes, worthwhile = [(values, parts)], 2 * noise_variance * math.log(values.size + 1)
    while boxes:
        box, labels = boxes.pop()
        gain, axis, at = 0.0, 0, 0
        for along in (along for along, size in enumerate(box.shape) if size > 1):
            lines = np.moveaxis(box - box.mean(), along, 0).reshape(box.shape[along], -1)
            sizes = np.arange(1, len(lines)) * lines.shape[1]
            gains = lines.sum(axis=1).cumsum()[:-1] ** 2 * box.size / (sizes * (box.size - sizes))
            gain, axis, at = max((gain, axis, at), (float(gains.max()), along, int(gains.argmax()) + 1))
        if gain > worthwhile:
            boxes += zip(np.split(box, [at], axis), np.split(labels, [at], axis), strict=True)
        else:
            labels[...] = count
            count += 1
    return parts.ravel()
