"""How far single counts are off, by the size of the true count."""

import math
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

import numpy as np

from visualizer.model.arrays import Array


@dataclass(frozen=True)
class SizeClass:
    """The errors of the true counts from `low` to `high`, such as 1 to 9. `counts` is how many there are.

    A fraction is in the class of its whole part, but only zero is in the first. `mean_error` is published minus true,
    and `mae` the same without its sign. At least 9 in 10 of the counts are off by no more than `within`.
    """

    low: int
    high: int
    counts: int
    mean_error: float
    mae: float
    within: float


def error_by_size(blocks: Iterable[tuple[Array, Array]]) -> tuple[SizeClass, ...]:
    """The classes that occur in some blocks of true and published counts, the smallest first."""
    errors: dict[int, list[Array]] = defaultdict(list)
    excess: dict[int, float] = defaultdict(float)
    for block in blocks:
        true, published = (counts.ravel() for counts in block)
        # Counts have no sign, and errors that stay in their small type are quick to gather and to rank.
        larger = np.maximum(true, published)
        error, over = larger - np.minimum(true, published), larger - true
        for digits, members in _classes(true):
            errors[digits].append(error.take(members))
            excess[digits] += float(over.take(members).sum(dtype=np.float64))
    return tuple(_summary(digits, np.concatenate(errors.pop(digits)), excess[digits]) for digits in sorted(errors))


def _classes(true: Array) -> Iterator[tuple[int, Array]]:
    """Each number of digits that occurs, and where. Zero has none."""
    digits, left = 0, np.ones(len(true), dtype=bool)
    while left.any():
        longer = true >= 10**digits if digits else true > 0
        if len(members := np.flatnonzero(left & ~longer)):
            yield digits, members
        digits, left = digits + 1, longer


def _summary(digits: int, errors: Array, excess: float) -> SizeClass:
    size, total = len(errors), float(errors.sum(dtype=np.float64))
    within = _nth_smallest(errors, math.ceil(size * 9 / 10))
    return SizeClass(10**digits // 10, 10**digits - 1, size, (2 * excess - total) / size, total / size, within)


def _nth_smallest(errors: Array, n: int) -> float:
    if errors.dtype.kind == "f" or errors.itemsize > 4:
        return float(np.partition(errors, n - 1)[n - 1])
    # Whole errors have so many ties that counting them is several times quicker than a partition.
    return float(bisect_left(range(int(errors.max())), n, key=lambda limit: int(np.count_nonzero(errors <= limit))))
