"""Trying parameters and algorithms on the simulated cases."""

from collections.abc import Callable
from copy import copy
from itertools import product
from typing import Any

import numpy as np

from benchmarks.learning.cases import QUERIES, log_error, log_uniform, random_case
from benchmarks.learning.trees import Tree, grow
from visualizer.mechanisms.budget import Budget, generator
from visualizer.mechanisms.histograms import ALGORITHMS, CHOICES
from visualizer.mechanisms.histograms.choosing import buy_features
from visualizer.mechanisms.histograms.mwem import mwem
from visualizer.mechanisms.histograms.partitions import ahp
from visualizer.model.arrays import Array

SIGNALS = [2**power for power in range(4, 25, 2)]
TUNABLE: dict[str, tuple[Callable[..., Array], list[dict[str, float]]]] = {
    "mwem-star": (mwem, [{"rounds": rounds} for rounds in (2, 4, 10, 20, 40)]),
    "ahp-star": (
        ahp,
        [{"share": share, "threshold": cut} for share, cut in product((0.3, 0.6, 0.85, 0.95), (0.1, 0.35, 0.7, 1.2))],
    ),
}
_VARIANTS = tuple(name for name in CHOICES if name not in ALGORITHMS)
# What auto may choose for a row of cells. The others are near copies, or are often far off on simulated shapes.
CANDIDATES = ("identity", "uniform", "hb", "greedy-h", "ahp", "ahp-star", "dawa", *_VARIANTS)


def parameter_table(name: str, dimensions: int, queries: str, cases: int) -> list[dict[str, Any]]:
    """For each records × epsilon, the parameters with the least mean log error."""
    (run, options), rng = TUNABLE[name], generator(0, "table", name, dimensions, queries)
    losses = np.zeros((len(SIGNALS), len(options)))
    for (row, signal), _ in product(enumerate(SIGNALS), range(cases)):
        data, epsilon = random_case(dimensions, signal, queries, rng)
        for column, parameters in enumerate(options):
            budget = Budget(epsilon, rng)
            losses[row, column] += log_error(data, run(data.with_total(budget), budget, **parameters))
    # The rows on either side count half, which steadies the table.
    padded = np.pad(losses, ((1, 1), (0, 0)))
    best = (losses + (padded[:-2] + padded[2:]) / 2).argmin(axis=1)
    return [{"signal": signal, "parameters": options[at]} for signal, at in zip(SIGNALS, best, strict=True)]


def parameter_tables(name: str, dimensions: int, cases: int) -> dict[str, list[dict[str, Any]]]:
    return {queries: parameter_table(name, dimensions, queries, cases) for queries in QUERIES}


def candidate_errors(cases: int) -> tuple[dict[str, Array], Array]:
    """Each case's noisy features, and each candidate's log error on the budget that buying them leaves."""
    rng, seen, losses = generator(0, "auto", 1), [], []
    for case in range(cases):
        data, epsilon = random_case(1, log_uniform(SIGNALS[0], SIGNALS[-1], rng), QUERIES[case % 2], rng)
        paid = Budget(epsilon, rng)
        data, features = buy_features(data, paid)
        seen.append(features)
        runs = (CHOICES[name](data, copy(paid)) for name in CANDIDATES)
        losses.append([log_error(data, noisy) for noisy in runs])
    return {name: np.array([features[name] for features in seen]) for name in seen[0]}, np.array(losses)


def choice_tree(cases: int) -> Tree:
    return grow(*candidate_errors(cases), CANDIDATES)[0]
