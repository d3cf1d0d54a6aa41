"""Columns that are the sum of others, whatever they are called."""

from collections.abc import Sequence

import numpy as np

from visualizer.model.arrays import Array

# Smaller sums agree by chance too often.
_CONVINCING = 30
_MODULUS, _ODD = 2**64, 0x9E3779B97F4A7C15


def sums_of_others(sample: Sequence[Sequence[str]], columns: list[int]) -> dict[int, list[int]]:
    """Totals and subtotals that stand just before or just after their parts in every sampled row, with those parts."""
    rows = [numbers for row in sample[:60] if (numbers := _numbers(row, columns))]
    if len(columns) < 3 or len(rows) < 2:
        return {}
    table = np.array(rows).T
    return _after_their_parts(table, columns) | _after_their_parts(table[::-1], columns[::-1])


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


def _after_their_parts(table: Array, columns: list[int]) -> dict[int, list[int]]:
    totals: dict[int, list[int]] = {}
    parts: list[int] = []
    # Each running sum so far, with the number of parts that led to it.
    earlier, running = {0: 0}, 0
    for at, column in enumerate(_fingerprints(table)):
        start = earlier.get((running - column) % _MODULUS, len(parts))
        if len(parts) - start >= 2 and table[at].sum() >= _CONVINCING and len(set(table[at].tolist()) - {0}) > 1:
            totals[columns[at]] = sorted(parts[start:])
        elif column:
            running = (running + column) % _MODULUS
            parts.append(columns[at])
            earlier[running] = len(parts)
    return totals
