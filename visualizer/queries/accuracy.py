"""How far the regions' values are off: over all of them, by group, and between groups at equal size."""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import pairwise
from typing import Literal

import numpy as np

from visualizer.model.arrays import Array
from visualizer.queries.question import Paired

# A rate that is exactly 5% off must not pass 5 by a rounding error.
_ROUNDING = 1e-9
# Errors differ notably when one is this many times the other.
NOTABLE = 1.25
_FEWEST_COMPARED, _STANDARD_ERRORS, _LEFT_UNEXPLAINED = 3, 2.5, 0.25
Verdict = Literal["alike", "explained", "smaller_counts", "remains", "unsure", "too_few"]


@dataclass(frozen=True)
class Accuracy:
    """The errors of some `regions`, each published minus true. A mean of nothing is None.

    `mape` and `malpe` are the mean percent error without and with its sign. They leave out the `true_zeros`, as do
    `over_5` and `over_10`, which count the regions that are more than 5% and 10% off.
    """

    regions: int
    mae: float | None
    rmse: float | None
    mape: float | None
    malpe: float | None
    over_5: int
    over_10: int
    true_zeros: int


def percent_errors(values: Paired) -> Array:
    """NaN where the true value is not above 0."""
    return np.asarray(100 * values.gaps / np.where(values.true > 0, values.true, np.nan))


def accuracy_of(values: Paired) -> Accuracy:
    """A region whose value is NaN takes no part."""
    errors, percents = (each[~np.isnan(each)] for each in (values.gaps, percent_errors(values)))
    off = np.abs(percents)
    return Accuracy(
        regions=len(errors),
        mae=_mean(np.abs(errors)),
        rmse=math.sqrt(np.square(errors).mean()) if len(errors) else None,
        mape=_mean(off),
        malpe=_mean(percents),
        over_5=int(np.count_nonzero(off > 5 + _ROUNDING)),
        over_10=int(np.count_nonzero(off > 10 + _ROUNDING)),
        true_zeros=len(errors) - len(percents),
    )


def _mean(values: Array) -> float | None:
    return float(values.mean()) if len(values) else None


@dataclass(frozen=True, eq=False)
class Group:
    """A class of regions, or one type in every region. `members` are the regions' positions."""

    name: str
    accuracy: Accuracy
    members: Array


def groups_of(values: Paired, names: list[str], group_of: Array) -> tuple[Group, ...]:
    """The groups that have a region with a value. `group_of` has positions in `names`, and NaN for no group."""
    known = np.flatnonzero(~np.isnan(group_of) & ~np.isnan(values.true))
    ordered = known[np.argsort(group_of[known], kind="stable")]
    parts = np.split(ordered, np.flatnonzero(np.diff(group_of[ordered])) + 1) if len(known) else []
    return tuple(
        Group(names[int(group_of[part[0]])], accuracy_of(Paired(values.true[part], values.published[part])), part)
        for part in parts
    )


def classes(numbers: Array, edges: tuple[float, ...]) -> tuple[list[str], Array]:
    """The classes' names, and each number's class. A class includes its lower edge."""
    texts = [f"{edge:,.12g}" for edge in edges]
    names = [f"under {texts[0]}", *(f"{low} to under {high}" for low, high in pairwise(texts)), f"{texts[-1]} and over"]
    return names, np.where(np.isnan(numbers), np.nan, np.searchsorted(edges, numbers, side="right"))


def powers_of_ten(sizes: Array) -> tuple[float, ...]:
    return tuple(10.0**power for power in range(1, max(2, len(f"{np.nanmax(sizes, initial=0):.0f}"))))


def quartiles(numbers: Array) -> tuple[float, ...]:
    """Edges that are values of the fact. A fact of up to four values, such as 0 and 1, gets a class for each."""
    known = numbers[~np.isnan(numbers)]
    if len(distinct := np.unique(known)) <= 4:
        return tuple(distinct[1:].tolist() or distinct.tolist() or [0.0])
    edges = np.quantile(known, [0.25, 0.5, 0.75], method="higher")
    return tuple(np.unique(np.maximum(edges, distinct[1])).tolist())


def extremes(groups: tuple[Group, ...]) -> tuple[Group, Group] | None:
    """The groups with the lowest and the highest mean percent error."""
    ranked = sorted((group for group in groups if group.accuracy.mape is not None), key=lambda g: g.accuracy.mape or 0)
    return (ranked[0], ranked[-1]) if len(ranked) > 1 else None


@dataclass(frozen=True)
class AtEqualSize:
    """Two `groups`, the one with the lower error first, and their `mape` among the `regions` that are of like size."""

    groups: tuple[str, str]
    regions: int
    mape: tuple[float, float] | None
    verdict: Verdict


def at_equal_size(best: Group, worst: Group, percents: Array, sizes: Array, true_counts: Array) -> AtEqualSize:
    """Regions are of like size within one doubling. Both groups get the same weights for the classes of size."""
    names = best.name, worst.name
    members = [group.members[~np.isnan(percents[group.members])] for group in (best, worst)]
    errors = [np.abs(percents[each]) for each in members]
    doublings = [np.log2(np.maximum(sizes[each], 1)).astype(np.intp) for each in members]
    width = 1 + max(int(each.max()) for each in doublings)
    counts = np.array([np.bincount(each, minlength=width) for each in doublings])
    shared = counts.all(axis=0)
    counts = counts[:, shared]
    if counts.sum(axis=1).min() < _FEWEST_COMPARED:
        return AtEqualSize(names, int(counts.sum()), None, "too_few")

    def totals(values: Iterable[Array]) -> Array:
        return np.array([np.bincount(at, each, width)[shared] for at, each in zip(doublings, values, strict=True)])

    weights = counts.prod(axis=0) / counts.sum(axis=0)
    weights /= weights.sum()
    sums, squares = totals(errors), totals(map(np.square, errors))
    low, high = (sums / counts @ weights).tolist()
    # The spread that a class would have if the groups did not differ, which even a class of two regions shows.
    spread = (squares.sum(axis=0) - sums.sum(axis=0) ** 2 / counts.sum(axis=0)) / (counts.sum(axis=0) - 1)
    chance = _STANDARD_ERRORS * math.sqrt(max(0.0, (weights**2 * spread * (1 / counts).sum(axis=0)).sum()))

    def is_more_than_due_to(amounts: Array) -> bool:
        """One group may be the smaller within a class too, and the same noise is a larger percent of less."""
        smallness = totals(1 / amounts[each] for each in members) / counts @ weights
        expected = low * max(1.0, smallness[1] / smallness[0])
        return bool(high > NOTABLE * expected and high - expected > chance)

    overall_low, overall_high = (float(each.mean()) for each in errors)
    verdict: Verdict = "unsure"
    if is_more_than_due_to(sizes):
        verdict = "remains" if is_more_than_due_to(true_counts) else "smaller_counts"
    elif high <= NOTABLE * low and overall_high <= NOTABLE * overall_low:
        verdict = "alike"
    elif high <= NOTABLE * low and high - low <= _LEFT_UNEXPLAINED * (overall_high - overall_low):
        verdict = "explained"
    return AtEqualSize(names, int(counts.sum()), (low, high), verdict)
