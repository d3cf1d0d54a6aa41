"""Trees of noisy counts. Each is one Laplace measurement, whose sensitivity `measure_tree` works out."""

import math
from functools import lru_cache

import numpy as np

from visualizer.mechanisms.budget import Budget
from visualizer.mechanisms.histograms.groups import Histogram, measure_tree, tree_over
from visualizer.mechanisms.workloads import Domain, Workload
from visualizer.model.arrays import Array

_SHARES = np.linspace(0, 0.95, 39)[:, None]


def _regular(data: Histogram, budget: Budget, branching: int, growth: float = 1) -> Array:
    parents = tree_over(data.counts.shape, branching)
    weights = [growth**-height for height in range(len(parents) + 1)]
    return measure_tree(data.counts.ravel(), parents, weights, budget).reshape(data.counts.shape)


def h(data: Histogram, budget: Budget) -> Array:
    """Hay, Rastogi, Miklau and Suciu 2010, "Boosting the accuracy of differentially private histograms through
    consistency". A binary tree, with equal budget for each level.
    """
    return _regular(data, budget, 2)


def best_branching(domain: Domain) -> int:
    """The branching for each side with the least variance of a range. A grid gets at least two levels."""
    side = max(domain)

    def variance(height: int) -> tuple[float, int]:
        branching = max(math.ceil(side ** (1 / height) - 1e-9), 2)
        return (branching - 1) * height**3 - 2 * (branching + 1) * height**2 / 3, branching

    return min(map(variance, range(len(domain), max(side.bit_length(), 2) + 1)))[1]


def hb(data: Histogram, budget: Budget) -> Array:
    """Qardaji, Yang and Li 2013, "Understanding hierarchical methods for differentially private histograms". The
    branching depends on the domain alone. The root is not measured, since few ranges use it.
    """
    parents = tree_over(data.counts.shape, best_branching(data.counts.shape))[:-1]
    return measure_tree(data.counts.ravel(), parents, [1] * (len(parents) + 1), budget).reshape(data.counts.shape)


def quadtree(data: Histogram, budget: Budget) -> Array:
    """Cormode, Procopiuc, Srivastava, Shen and Yu 2012, "Differentially private spatial decompositions". Each level
    down gets 2^(1/3) times the budget.
    """
    return _regular(data, budget, 2, 2 ** (1 / 3))


def greedy_h(data: Histogram, budget: Budget) -> Array:
    """Li, Hay, Miklau and Wang 2014, "A data- and workload-aware algorithm for range queries under differential
    privacy". The weights come from the workload alone.
    """
    return measure_tree(data.counts, *_greedy_tree_for(data.workload), budget)


@lru_cache(maxsize=4)
def _greedy_tree_for(workload: Workload) -> tuple[list[Array], list[Array]]:
    return greedy_tree(typical_queries(workload).astype(float))


@lru_cache(maxsize=4)
def typical_queries(workload: Workload) -> Array:
    """The cells of an even pick of queries: enough to set weights by, and never the whole matrix."""
    most = min(max(2**20 // math.prod(workload.domain), 16), 256, len(workload))
    return workload.covers(np.linspace(0, len(workload) - 1, most).astype(int))


def greedy_tree(queries: Array) -> tuple[list[Array], list[Array]]:
    """A binary tree and its weights. `queries[i, leaf]` is the share of the leaf that query i holds.

    From the leaves up, each node takes the share of its subtree's budget that gives the least error. Adding a
    node changes the covariance by rank one, so a subtree is summed up by its error, the variance of its total,
    and that total's covariance with each query.
    """
    parents = tree_over((queries.shape[1],), 2)
    # Each leaf has some error of its own, so that one which the picked queries never single out is not starved.
    covariance, variance, error = queries.T, np.ones(queries.shape[1]), np.square(queries).sum(axis=0) + 0.5
    shares = [np.ones(queries.shape[1])]

    def paired(values: Array) -> Array:
        sums = values[::2].copy()
        sums[: len(values) // 2] += values[1::2]
        return sums

    for depth in reversed(range(len(parents))):
        apart = paired(np.einsum("ij,ij->i", covariance, covariance))
        covariance, variance, error = paired(covariance), paired(variance), paired(error)
        together = np.einsum("ij,ij->i", covariance, covariance)
        # Low nodes discount what they would gain, since their ancestors will answer some of the same queries.
        decay = 2 ** (-depth / 2)
        gains = _SHARES**2 / ((1 - _SHARES) ** 2 + _SHARES**2 * variance)
        best = ((error - gains * (decay * together + (1 - decay) * apart)) / (1 - _SHARES) ** 2).argmin(axis=0)
        share, gain = _SHARES[best, 0], gains[best, np.arange(len(best))]
        error = (error - gain * together) / (1 - share) ** 2
        factor = (1 - gain * variance) / (1 - share) ** 2
        covariance, variance = covariance * factor[:, None], variance * factor
        shares.append(share)

    weights, left = [shares[-1]], 1 - shares[-1]
    for parent, share in zip(parents[::-1], shares[-2::-1], strict=True):
        weights.append(left[parent] * share)
        left = left[parent] * (1 - share)
    return parents, weights[::-1]
