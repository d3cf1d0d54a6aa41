"""What the algorithms share: their input, groups of cells, and trees of groups."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from visualizer.mechanisms.budget import Budget
from visualizer.mechanisms.workloads import Domain, Workload
from visualizer.model.arrays import Array

_TOTAL_SHARE = 0.05


@dataclass(frozen=True, eq=False)
class Histogram:
    counts: Array
    workload: Workload
    known_total: float | None = None

    def total(self, budget: Budget, share: float = _TOTAL_SHARE) -> float:
        """The number of records: free if it is public or already paid for, else bought with a share of epsilon."""
        if self.known_total is not None:
            return self.known_total
        return max(float(budget.laplace(self.counts.sum(keepdims=True), 1, share * budget.epsilon).item()), 1)

    def with_total(self, budget: Budget, share: float = _TOTAL_SHARE) -> "Histogram":
        """The same data, whose total later steps need not buy again."""
        return replace(self, known_total=self.total(budget, share))


def blocks(domain: Domain, sides: Sequence[int]) -> tuple[Array, Domain]:
    """The block of each flattened cell, and the shape of the blocks. Those at the far edges may be smaller."""
    shape = tuple(-(-size // side) for size, side in zip(domain, sides, strict=True))
    places = np.indices(domain).reshape(len(domain), -1) // np.array(sides)[:, None]
    return np.asarray(np.ravel_multi_index(tuple(places), shape)), shape


def noisy_totals(counts: Array, groups: Array, budget: Budget, epsilon: float) -> Array:
    """A record lies in one group, so the totals of a partition have sensitivity 1."""
    return budget.laplace(np.bincount(groups, counts.ravel()), 1, epsilon)


def spread(totals: Array, groups: Array, domain: Domain) -> Array:
    """Each group's total, shared evenly among its cells."""
    return np.asarray((totals / np.bincount(groups))[groups].reshape(domain))


def tree_over(domain: Domain, branching: int) -> list[Array]:
    """For each level from the cells up, each node's parent. The last level has one parent, the root."""
    parents = []
    while max(domain) > 1:
        parent, domain = blocks(domain, [branching] * len(domain))
        parents.append(parent)
    return parents


def measure_tree(leaves: Array, parents: Sequence[Array], weights: Sequence[Array | float], budget: Budget) -> Array:
    """Spend the rest on every node's weighted count, and give the leaves that fit those best.

    A record changes one node a level, so the sensitivity is the largest sum of weights from a leaf to the root.
    """
    totals = [leaves]
    for parent in parents:
        totals.append(np.bincount(parent, totals[-1]))
    levels = [np.broadcast_to(weight, len(total)) for weight, total in zip(weights, totals, strict=True)]
    path = levels[-1]
    for parent, level in zip(parents[::-1], levels[-2::-1], strict=True):
        path = path[parent] + level
    noisy = budget.laplace(np.concatenate(totals) * np.concatenate(levels), float(path.max()), budget.left)
    return least_squares(np.split(noisy, np.cumsum([len(level) for level in levels])[:-1]), parents, levels)


def least_squares(noisy: Sequence[Array], parents: Sequence[Array], weights: Sequence[Array | float]) -> Array:
    """The leaves, from each node's count times its weight plus equal noise, in one pass up and one down."""
    estimate = noisy[0] / weights[0]
    variance = np.broadcast_to(1 / np.square(weights[0]), len(estimate))
    passed = []
    for parent, own, weight in zip(parents, noisy[1:], weights[1:], strict=True):
        below, below_variance = np.bincount(parent, estimate), np.bincount(parent, variance)
        passed.append((parent, estimate, variance / below_variance[parent], below))
        variance = 1 / (1 / below_variance + np.square(weight))
        estimate = variance * (below / below_variance + own * weight)
    for parent, children, share, below in reversed(passed):
        estimate = children + share * (estimate - below)[parent]
    return np.asarray(estimate)
