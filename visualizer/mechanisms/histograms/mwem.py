"""Multiplicative weights with the exponential mechanism."""

import math

import numpy as np

from visualizer.mechanisms.budget import Budget
from visualizer.mechanisms.histograms.groups import Histogram, spread
from visualizer.mechanisms.histograms.learned import tuned
from visualizer.model.arrays import Array

_PASSES = 100


def mwem(data: Histogram, budget: Budget, rounds: int = 10) -> Array:
    """Hardt, Ligett and McSherry 2012, "A simple and practical algorithm for differentially private data release".

    Each round picks a query that the estimate gets wrong, and measures it. A record moves a range's answer, and so
    its error, by at most 1. The estimate is made from the total and the noisy answers alone.
    """
    workload, domain, total = data.workload, data.counts.shape, data.total(budget)
    answers, each = workload.answer(data.counts), budget.left / (2 * rounds)
    estimate = np.full(domain, total / data.counts.size)
    # The work grows with the cube of the rounds, so more than ten get fewer passes each.
    passes = min(_PASSES, 100 * _PASSES // rounds**2)
    asked: list[int] = []
    measured: list[float] = []
    for _ in range(min(rounds, len(workload))):
        costs = -np.abs(answers - workload.answer(estimate))
        costs[asked] = np.inf
        asked.append(int(budget.choose(costs, 1, each)))
        measured.append(float(np.clip(budget.laplace(answers[asked[-1:]], 1, each)[0] / total, -1, 2)))
        # Cells that lie in the same measured ranges move together, so the passes work on a few groups of them.
        covers = workload.covers(np.array(asked))
        _, member, groups = np.unique(2 ** np.arange(len(asked)) @ covers, return_index=True, return_inverse=True)
        shares = _reweigh(np.bincount(groups, estimate.ravel()), covers[:, member], measured, passes)
        estimate = spread(shares * total, groups, domain)
    return estimate


def mwem_star(data: Histogram, budget: Budget) -> Array:
    """Hay and others 2016, the DPBench paper: mwem, with its rounds looked up by the total, public or bought."""
    data = data.with_total(budget)
    return mwem(data, budget, **tuned("mwem-star", data, budget))


def _reweigh(weights: Array, covers: Array, measured: list[float], passes: int) -> Array:
    ranges = [(np.flatnonzero(inside).tolist(), share) for inside, share in zip(covers, measured, strict=True)]
    # The groups are too few for NumPy to be quicker than lists. The floor keeps one from being lost for good.
    shares = np.maximum(weights / weights.sum(), 1e-30).tolist()
    whole = 1.0
    for _ in range(passes):
        for inside, share in ranges:
            held = sum([shares[group] for group in inside])
            factor = math.exp((share - held / whole) / 2)
            for group in inside:
                shares[group] *= factor
            whole += held * (factor - 1)
        # Summed afresh, since the running sum loses its digits when weights shrink a lot.
        whole = sum(shares)
    return np.asarray(np.array(shares) / whole)
