"""How auto chooses an algorithm: for a row of cells, it buys two facts about the data and follows a learned tree."""

from typing import NamedTuple

import numpy as np

from visualizer.mechanisms.budget import Budget
from visualizer.mechanisms.histograms.groups import Histogram
from visualizer.mechanisms.histograms.learned import learned

# Shares of epsilon. The more cells there are, the less it costs to learn how full they are.
_TOTAL_SHARE, _LEAST_FULLNESS_SHARE, _MOST_FULLNESS_SHARE = 0.005, 0.0025, 0.015
MOST_SHARE = _TOTAL_SHARE + _MOST_FULLNESS_SHARE
# The records × epsilon that fill a cell. On held-out simulated shapes, 8 to 32 chose equally well, and 1 worse.
_FULL_CELL = 16
# The best fixed algorithm on grids. A learned choice did no better there: see docs/algorithms.md.
ON_GRIDS = "dawa"
FEATURES = ("signal", "fullness", "query_cells", "cells", "epsilon")


class Reason(NamedTuple):
    """A feature's value, and the limits within which the tree would have chosen the same. None is no limit."""

    feature: str
    value: float
    above: float | None
    at_most: float | None


class Decision(NamedTuple):
    algorithm: str
    reasons: list[Reason]


def buy_features(data: Histogram, budget: Budget) -> tuple[Histogram, dict[str, float]]:
    """The data with its total paid for, and what the tree may ask. Only `signal` and `fullness` depend on the data.

    A cell is full once it stands well clear of the noise, and partly full below that. So a record moves the cells'
    summed fullness by at most its own part of a full cell, and never by more than 1.
    """
    data, epsilon, cells = data.with_total(budget, _TOTAL_SHARE), budget.epsilon, data.counts.size
    one_record = min(epsilon / _FULL_CELL, 1)
    filled = np.minimum(data.counts * one_record, 1).sum(keepdims=True)
    share = min(max(5 / cells, _LEAST_FULLNESS_SHARE), _MOST_FULLNESS_SHARE)
    full_cells = budget.laplace(filled, one_record, share * epsilon).item()
    return data, {
        "signal": data.total(budget) * epsilon,
        "fullness": min(max(full_cells / cells, 0), 1),
        "query_cells": data.workload.mean_cells,
        "cells": cells,
        "epsilon": epsilon,
    }


def choose(data: Histogram, budget: Budget) -> tuple[Histogram, Decision]:
    """The data with what was bought about it, and the choice. On a grid, nothing is bought."""
    if data.counts.ndim == 2:
        return data, Decision(ON_GRIDS, [])
    data, features = buy_features(data, budget)
    return data, _follow_tree(features)


def _follow_tree(features: dict[str, float]) -> Decision:
    """A leaf of the tree is an algorithm's name. Any other node compares a feature with a limit."""
    node = learned()["auto"]
    reasons: dict[str, Reason] = {}
    while not isinstance(node, str):
        feature, limit = node["feature"], node["limit"]
        reason = reasons.get(feature, Reason(feature, features[feature], None, None))
        if reason.value <= limit:
            node, reasons[feature] = node["at_most"], reason._replace(at_most=limit)
        else:
            node, reasons[feature] = node["above"], reason._replace(above=limit)
    return Decision(node, list(reasons.values()))
