"""StructureFirst: buckets of like cells, with a tree of noisy counts in each."""

import math

import numpy as np

from visualizer.mechanisms.budget import Budget
from visualizer.mechanisms.histograms.groups import Histogram, measure_tree
from visualizer.model.arrays import Array

# Their mean is about 10, which gives the paper's bucket for every ten cells.
_LENGTHS = np.array([1, 2, 3, 4, 6, 8, 12, 16, 24, 32])
_BOUND_SHARE, _BORDER_SHARE = 0.05, 0.2


def sf(data: Histogram, budget: Budget) -> Array:
    """Xu, Zhang, Xiao, Yang and Yu 2012, "Differentially private histogram publication".

    The paper is given a bound on the counts. Here the largest count, which a record moves by at most 1, is bought,
    and the borders are chosen on counts cut down to it. A record then moves a bucket's squared error by at most
    twice the bound plus 1. All borders are drawn at once, so the number of buckets is not fixed: it is about a
    tenth of the cells unless the data speaks against that.
    """
    largest = budget.laplace(data.counts.max(keepdims=True), 1, _BOUND_SHARE * budget.left).item()
    bound, epsilon = max(math.ceil(largest), 1), _BORDER_SHARE * budget.left
    sensitivity = 2 * bound + 1
    starts, stops, errors = _squared_errors(np.minimum(data.counts, bound))
    # At this price, every length is as likely as any other where the errors are equal.
    bucket_cost = math.log(len(_LENGTHS)) * 2 * sensitivity / epsilon
    edges = budget.choose_partition(starts, stops, errors + bucket_cost, sensitivity, epsilon)
    parents = _trees_within(np.diff(edges, append=len(data.counts)))
    return measure_tree(data.counts, parents, [1] * (len(parents) + 1), budget)


def _squared_errors(counts: Array) -> tuple[Array, Array, Array]:
    """The starts, stops and summed squared deviations of every possible bucket, sorted by stop."""
    stops, lengths = np.broadcast_arrays(np.arange(1, len(counts) + 1)[:, None], _LENGTHS)
    fits = lengths <= stops
    starts, stops = (stops - lengths)[fits], stops[fits]
    sums, squares = (np.append(0, values.cumsum()) for values in (counts, counts**2))
    return starts, stops, squares[stops] - squares[starts] - (sums[stops] - sums[starts]) ** 2 / (stops - starts)


def _trees_within(sizes: Array) -> list[Array]:
    """Each node's parent, level by level, in a binary tree over each bucket."""
    parents = []
    while sizes.max() > 1:
        places = np.arange(sizes.sum()) - np.repeat(sizes.cumsum() - sizes, sizes)
        parents.append(np.cumsum(places % 2 == 0) - 1)
        sizes = (sizes + 1) // 2
    return parents
