"""Turning numbers into ranges, for --bin."""

import math
from bisect import bisect_right
from collections.abc import Iterable
from typing import NamedTuple

from visualizer.errors import InputError


class Bins(NamedTuple):
    """One number is a width, counted from 0. Several are edges, with open bins at both ends."""

    numbers: tuple[float, ...]

    def label(self, value: float) -> str:
        edges = self.numbers
        if len(edges) == 1:
            from fractions import Fraction  # Slow to load.

            # Decimal arithmetic, so that 0.3 falls in [0.3, 0.4).
            width = Fraction(repr(edges[0]))
            low = Fraction(repr(value)) // width * width
            return f"[{float(low):.15g}, {float(low + width):.15g})"
        after = bisect_right(edges, value)
        if after == 0:
            return f"under {edges[0]:.15g}"
        if after == len(edges):
            return f"{edges[-1]:.15g} and over"
        return f"[{edges[after - 1]:.15g}, {edges[after]:.15g})"


def parse_bins(rules: Iterable[str]) -> dict[str, Bins]:
    bins = {}
    for rule in rules:
        column, _, text = rule.rpartition("=")
        try:
            numbers = tuple(float(part) for part in text.split(","))
        except ValueError:
            numbers = ()
        rising = list(numbers) == sorted(set(numbers)) and (len(numbers) != 1 or numbers[0] > 0)
        if not (column.strip() and numbers and rising and all(map(math.isfinite, numbers))):
            raise InputError(
                f"`--bin {rule!r}`: give a column and a width above 0 (AGE=5) or rising edges (AGE=0,18,65)."
            )
        bins[column.strip()] = Bins(numbers)
    return bins
