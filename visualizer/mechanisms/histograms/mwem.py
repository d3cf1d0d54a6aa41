"""Multiplicative weights with the exponential mechanism."""

import math

import numpy as np

from visualizer.mechanisms.budget import Budget
from visualizer.mechanisms.histograms.groups import Histogram, spread
from visualizer.model.arrays import Array

_ROUNDS, _PASSES = 10, 100


def mwem(data: Histogram, budget: Budget) -> Array:
    """Hardt, Ligett and McSherry 2012, "A simple and practical algorithm for differentially private data release".

    Each round picks a query that the estimate gets wrong, and measures it. A record moves a range's answer, and so
    its error, by at most 1. The estimate is made from the total and the noisy answers alone.
    """
    workload, domain, total = data.workload, data.counts.shape, data.total(budget)
    answers, each = workload.answer(data.counts), budget.left / (2 * _ROUNDS)
    estimate = np.full(domain, total / data.counts.size)
    asked: list[int] = []
    measured: list[float] = []
    for _ in range(min(_ROUNDS, len(workload))):
        costs = -np.abs(answers - workload.answer(estimate))
        costs[asked] = np.inf
        asked.append(int(budget.choose(costs, 1, each)))
        measured.append(float(np.clip(budget.laplace(answers[asked[-1:]], 1, each)[0] / total, -1, 2)))
        # Cells that lie in the same measured ranges move together, so the passes work on a few groups of them.
        covers = workload.covers(np.array(asked))
        _, member, groups = np.unique(2 ** np.arange(len(asked)) @ covers, return_index=True, return_inverse=True)
        shares = _reweigh(np.bincount(groups, estimate.ravel()), covers[:, member], measured)
        estimate = spread(shares * total, groups, domain)
    return estimate


def _reweigh(weights: Array, covers: Array, measured: list[float]) -> Array:
    ranges = [(np.flatnonzero(inside).tolist(), share) for inside, share in zip(covers, measured, strict=True)]
    # The groups are too few for NumPy to be quicker than lists. The floor keeps one from being lost for good.
    shares = np.maximum(weights / weights.sum(), 1e-30).tolist()
    whole = 1.0
    for _ in range(_PASSES):
        for inside, share in ranges:
            held = sum([shares[group] for group in inside])
            factor = math.exp((share - held / whole) / 2)
            for group in inside:
                shares[group] *= factor
            whole += held * (factor - 1)
        # Summed afresh, since the running sum loses its digits when weights shrink a lot.
        whole = sum(shares)
    return np.asarray(np.array(shares) / whole)
