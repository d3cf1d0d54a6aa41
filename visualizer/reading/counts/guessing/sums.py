"""Columns that are the sum of others, whatever they are called."""

from collections.abc import Sequence

import numpy as np

from visualizer.model.arrays import Array

# Smaller sums agree by chance too often.
_CONVINCING = 30
_MODULUS, _ODD = 2**64, 0x9E3779B97F4A7C15


def sums_of_others(sample: Sequence[Sequence[str]], columns: list[int]) -> set[int]:
    """Totals and subtotals that stand just before their parts, or just after them, in every sampled row."""
    rows = [numbers for row in sample[:60] if (numbers := _numbers(row, columns))]
    if len(columns) < 3 or len(rows) < 2:
        return set()
    table = np.array(rows).T
    after = {columns[at] for at in _after_their_parts(table)}
    before = {columns[-1 - at] for at in _after_their_parts(table[::-1])}
    return after | before


def _numbers(row: Sequence[str], columns: list[int]) -> list[float]:
    cells = [row[index] for index in columns]
    try:
        # Counts repeat, so a wide row has few different texts.
        number_of = {text: float(text.replace(",", "")) for text in set(cells)}
        return list(map(number_of.__getitem__, cells))
    except ValueError:
        return []


def _fingerprints(table: Array) -> list[int]:
    """One whole number for each column. They add up as the columns do, but for multiples of `_MODULUS`."""
    millionths = np.fmod(np.rint(np.where(np.abs(table) < 1e100, table, 0) * 1e6), 2.0**62).astype(np.int64)
    weights = np.array([pow(_ODD, row, _MODULUS) for row in range(table.shape[1])], dtype=np.uint64)
    return list((millionths.view(np.uint64) @ weights).tolist())


def _after_their_parts(table: Array) -> list[int]:
    totals: list[int] = []
    # Each running sum so far, with the number of parts that led to it.
    earlier, running, parts = {0: 0}, 0, 0
    for at, column in enumerate(_fingerprints(table)):
        start = earlier.get((running - column) % _MODULUS, parts)
        if parts - start >= 2 and table[at].sum() >= _CONVINCING and len(set(table[at].tolist()) - {0}) > 1:
            totals.append(at)
        elif column:
            running, parts = (running + column) % _MODULUS, parts + 1
            earlier[running] = parts
    return totals
