"""Columns that are the sum of others, whatever they are called."""

from collections.abc import Sequence

import numpy as np

from visualizer.model.arrays import Array

# Smaller sums agree by chance too often.
_CONVINCING = 30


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


def _after_their_parts(table: Array) -> list[int]:
    totals: list[int] = []
    running = np.zeros(table.shape[1])
    # Each running sum so far, with the number of parts that led to it.
    earlier, parts = {running.tobytes(): 0}, 0
    filled = np.asarray(table.any(axis=1)).tolist()
    for at, column in enumerate(table):
        start = earlier.get((running - column).tobytes(), parts)
        if parts - start >= 2 and column.sum() >= _CONVINCING and len(set(column.tolist()) - {0}) > 1:
            totals.append(at)
        elif filled[at]:
            running, parts = running + column, parts + 1
            earlier[running.tobytes()] = parts
    return totals
