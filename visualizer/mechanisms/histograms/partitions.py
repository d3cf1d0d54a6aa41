"""Algorithms that first find groups of like cells, and then measure each group once."""

import math
from functools import lru_cache

import numpy as np

from visualizer.mechanisms.budget import Budget
from visualizer.mechanisms.histograms.groups import Histogram, measure_tree, noisy_totals, spread
from visualizer.mechanisms.histograms.hierarchies import greedy_tree, typical_queries
from visualizer.mechanisms.histograms.learned import tuned
from visualizer.mechanisms.workloads import Domain
from visualizer.model.arrays import Array

# A long bucket is cut at only so many places, which keeps the work in step with the domain.
_CUTS = 32
# Fine partitions far outnumber coarse ones, so the exponential mechanism charges each bucket this much log-odds.
_BUCKET_ODDS = 1.0


def ahp(data: Histogram, budget: Budget, share: float = 0.85, threshold: float = 0.35) -> Array:
    """Zhang, Chen, Xu, Meng and Xie 2014, "Towards accurate histogram publication under differential privacy".

    A `share` measures the cells. The clusters come from those noisy counts alone, and the rest measures their totals.
    """
    first = share * budget.left
    noisy = budget.laplace(data.counts.ravel(), 1, first)
    noisy[noisy < threshold * math.log(len(noisy)) / first] = 0
    order, groups = np.argsort(noisy, kind="stable"), np.empty(len(noisy), dtype=int)
    groups[order] = _clusters(noisy[order], 2 / budget.left**2)
    return spread(noisy_totals(data.counts, groups, budget, budget.left), groups, data.counts.shape)


def ahp_star(data: Histogram, budget: Budget) -> Array:
    """Hay and others 2016, the DPBench paper: ahp, with its two parameters looked up by the total, public or bought."""
    return ahp(data, budget, **tuned("ahp-star", data, budget))


def _clusters(ascending: Array, noise: float) -> list[int]:
    """A value joins the current cluster unless the best cluster that it could start would cost less."""
    places, sums = np.arange(len(ascending)), np.append(0, ascending.cumsum())
    lengths = np.minimum(np.unique(np.geomspace(1, len(ascending), 24).astype(int))[:, None], len(ascending) - places)
    apart = ((ascending - (sums[places + lengths] - sums[places]) / lengths) ** 2 + noise / lengths**2).min(axis=0)
    labels, label, size, mean = [], 0, 0, 0.0
    for value, cost in zip(ascending.tolist(), apart.tolist(), strict=True):
        if size and (value - mean) ** 2 * size / (size + 1) - noise / (size * (size + 1)) >= cost:
            label, size = label + 1, 0
        size += 1
        mean += (value - mean) / size
        labels.append(label)
    return labels


def dawa(data: Histogram, budget: Budget, share: float = 0.25) -> Array:
    """Li, Hay, Miklau and Wang 2014, the paper of greedy-h.

    A `share` chooses buckets by their summed deviation from their median, which a record moves by at most 1. In
    the place of the paper's noisy minimum, that is the exponential mechanism over all partitions. The rest is
    greedy-h on the buckets' totals.
    """
    order = curve_order(data.counts.shape)
    counts, first = data.counts.ravel()[order], share * budget.left
    starts, stops, deviations = _intervals(counts)
    bucket_cost = 1 / (budget.left - first) + _BUCKET_ODDS * 2 / first
    edges = budget.choose_partition(starts, stops, deviations + bucket_cost, 1, first)
    sizes = np.diff(edges, append=len(counts))
    queries = np.add.reduceat(typical_queries(data.workload)[:, order], edges, axis=1, dtype=np.int32) / sizes
    estimate = np.empty(len(counts))
    estimate[order] = np.repeat(
        measure_tree(np.add.reduceat(counts, edges), *greedy_tree(queries), budget) / sizes, sizes
    )
    return estimate.reshape(data.counts.shape)


def _intervals(counts: Array) -> tuple[Array, Array, Array]:
    """The starts, stops and summed deviations of the aligned intervals of 1, 2, 4... cells, sorted by stop."""
    found = []
    for length in (2**power for power in range(len(counts).bit_length())):
        windows = np.sort(counts[: len(counts) // length * length].reshape(-1, length))
        starts = np.arange(len(windows)) * length
        found.append((starts, starts + length, np.abs(windows - windows[:, length // 2, None]).sum(axis=1)))
    starts, stops, deviations = (np.concatenate(column) for column in zip(*found, strict=True))
    order = np.argsort(stops, kind="stable")
    return starts[order], stops[order], deviations[order]


@lru_cache(maxsize=4)
def curve_order(domain: Domain) -> Array:
    """The flattened cells in an order that keeps near ones together: for a grid, along a Hilbert curve."""
    if len(domain) == 1:
        return np.arange(domain[0])
    x, y = np.indices(domain).reshape(2, -1)
    distance = np.zeros(len(x), dtype=np.int64)
    for half in (2**power for power in reversed(range((max(domain) - 1).bit_length()))):
        right, upper = x >= half, y >= half
        distance = distance * 4 + ((3 * right) ^ upper)
        x, y = x % half, y % half
        # The two lower quadrants hold the curve mirrored in a diagonal.
        x, y = np.where(upper, [x, y], np.where(right, [half - 1 - y, half - 1 - x], [y, x]))
    return np.argsort(distance)


def php(data: Histogram, budget: Budget) -> Array:
    """Acs, Castelluccia and Chen 2012, the paper of efpa.

    Half is shared among rounds in which each bucket is cut in two, or closed, by its summed deviation from the
    mean. A record moves that by less than 2, and lies in one bucket, so a round is paid for once. The other half
    measures the buckets.
    """
    counts, half = data.counts, budget.left / 2
    places, sums = np.arange(len(counts)), np.append(0, counts.cumsum())
    rounds = max((len(counts) - 1).bit_length(), 1)
    edges, closed = np.array([0]), np.zeros(len(counts), dtype=bool)
    for _ in range(rounds):
        sizes = np.diff(edges, append=len(counts))
        bucket, stops = np.repeat(np.arange(len(edges)), sizes), edges + sizes
        # Row 0 cuts at the bucket's start, which leaves it whole.
        cuts = edges + np.arange(_CUTS)[:, None] * sizes // _CUTS
        before = (sums[cuts] - sums[edges]) / np.maximum(cuts - edges, 1)
        after = (sums[stops] - sums[cuts]) / (stops - cuts)
        means = np.where(places < cuts[:, bucket], before[:, bucket], after[:, bucket])
        costs = np.add.reduceat(np.abs(counts - means), edges, axis=1)
        costs[1:] = np.where((np.diff(cuts, axis=0) == 0) | closed[edges], np.inf, costs[1:] + 1 / half)
        chosen = budget.choose(costs.T, 2, half / rounds)
        closed[edges[chosen == 0]] = True
        edges = np.union1d(edges, cuts[chosen, np.arange(len(edges))])
    groups = np.searchsorted(edges, places, side="right") - 1
    return spread(noisy_totals(counts, groups, budget, half), groups, counts.shape)
