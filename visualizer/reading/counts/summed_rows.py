"""Finding, by arithmetic, rows of counts that are sums of other rows."""

import math
import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from visualizer.model.arrays import Array

# A label never makes a sum. It only settles one that the counts suggest.
_SOUNDS_LIKE_A_SUM = re.compile(
    r"\b(all|totale?s?|overall|whole|both|any|national|\w*wide|persons|alle|\w*gesamt|totaa?lt?|tous|ensemble|todos)\b"
    r"|^_?t$",
    re.IGNORECASE,
)
# Evidence is the logarithm of the odds against a match by chance.
_POSSIBLE, _SUGGESTIVE, _SURE = np.log([5, 1_000, 100_000])
# How far a total may be off, since publishers count records in it that belong to no part.
_SLACK = 0.05
# Regression takes time by the cube of the number of rows, and trying every subset by a power of two.
_MOST_ROWS, _FEW_ROWS, _MOST_TO_TRY = 2_000, 60, 14


class Sum(NamedTuple):
    row: int
    parts: tuple[int, ...]
    sure: bool


def find_sums(counts: Array, labels: Sequence[str], *, are_columns: bool = False) -> list[Sum]:
    """`counts` has a row for each label, in the file's order. A sum's parts are never sums themselves.

    Where the labels `are_columns` of a file, a total beside its parts is so usual that it needs less evidence.
    """
    rows = np.flatnonzero(counts.any(axis=1))
    if len(rows) < 3:
        return []
    counts = _in_units(written := counts[rows].compress(counts.any(axis=0), axis=1))
    totals = counts.sum(axis=1, dtype=np.float64)
    top, possible = int(totals.argmax()), _subtotals(counts, totals)
    named = {row for row in (top, *possible) if _SOUNDS_LIKE_A_SUM.search(labels[rows[row]])}
    named |= {row for row in possible if are_columns and _is_plain_total(written, row, possible)}
    found = {row: match for row, match in possible.items() if match[1] >= _SUGGESTIVE or row in named}
    for subtotals in (found, possible):
        others = np.delete(np.arange(len(rows)), [top, *subtotals])
        if (evidence := _evidence(counts, top, others)) > 0:
            # The total adds up only if its subtotals are such, so they stand or fall together.
            evidence += sum(own for row, (_, own) in subtotals.items() if row != top)
            found = {row: (parts, evidence) for row, (parts, _) in (subtotals | {top: (others, 0.0)}).items()}
            break
    sums = {
        row: (parts, bool(evidence >= _SURE or row in named))
        for row, (parts, evidence) in found.items()
        if evidence >= _SUGGESTIVE or row in named
    }
    others = np.delete(np.arange(len(rows)), [top, *sums])
    near = top not in sums and len(others) > 1 and abs(totals[top] - totals[others].sum()) <= _SLACK * totals[top]
    if near and _is_nearly_total(counts[top].astype(np.float64), counts[others], named=top in named):
        sums[top] = (others, False)
    return [Sum(int(rows[row]), tuple(rows[parts].tolist()), sure) for row, (parts, sure) in sorted(sums.items())]


def _is_plain_total(counts: Array, row: int, possible: dict[int, tuple[Array, float]]) -> bool:
    """It is exact, not tiny, and has nothing but other sums between it and its parts."""
    own, parts = counts[row], possible[row][0]
    beside = {*range(min(row, parts[0]), max(row, parts[-1]))} <= {*parts.tolist(), *possible}
    exact = np.allclose(own, counts[parts].sum(axis=0), rtol=0, atol=1e-6)
    return beside and exact and own.sum() >= 30 and len({*own.tolist()} - {0}) > 1


def _in_units(counts: Array) -> Array:
    """Counts that are all multiples of 10 were rounded to that, or made up: 30 = 20 + 10 proves what 3 = 2 + 1 does."""
    if np.gcd.reduce(counts[0].astype(np.int64)) == 1 or (counts % 1).any():
        return counts
    return np.asarray(counts / np.gcd.reduce(counts.astype(np.int64), axis=None))


def _evidence(counts: Array, row: int, among: Array) -> float:
    """Zero unless these rows add up to `row` in every cell, but for what rounding each of them could do."""
    own = counts[row].astype(np.float64)
    # Its largest cell rules out nearly all that is tried.
    for cells in (own.argmax(), slice(None)):
        gap = np.abs(own[cells] - (parts := counts[among, cells]).sum(axis=0)).max().round(6)
        if len(parts) < 2 or gap > (len(parts) + 1) / 2:
            return 0.0
    # Cells that the parts share alike prove no more for being repeated, and small ones are always near each other.
    shared = np.flatnonzero((own >= (10 * gap or 1)) & (parts.max(axis=0) < own))
    shares = np.sqrt(np.arange(2, len(parts) + 2)) @ parts[:, shared] / own[shared]
    sizes = own[shared[np.unique(shares.round(9), return_index=True)[1]]]
    # Once one cell has shown that the two sides are of a size, they differ by chance by about their root.
    spreads = np.sqrt(4 * np.pi * sizes)
    spreads[:1] = sizes[:1]
    return float(np.log(np.maximum(spreads / (2 * np.ceil(gap) + 1), 1)).sum())


def _is_nearly_total(own: Array, parts: Array, *, named: bool) -> bool:
    """A row that merely has half of the records is above the rest in some cells, and below in others."""
    gaps = own - parts.sum(axis=0)
    if np.abs(gaps).sum() > _SLACK * own.sum():
        return False
    varied = len(set(own[own >= 10].tolist())) >= 10 and gaps.any()
    return named or bool(varied and (gaps.min() >= 0 or (gaps**2).sum() < 0.1 * own.sum()))


def _subtotals(counts: Array, totals: Array) -> dict[int, tuple[Array, float]]:
    """Each row that may be the sum of some smaller ones, with those and the evidence."""
    order = np.argsort(totals, kind="stable")
    plain, dependent = np.ones(len(counts), dtype=bool), _dependent(counts, order)
    running = [0.0, *totals.cumsum().tolist()]
    found = {}
    for row in order[totals[order] >= 10][-_MOST_ROWS:].tolist():
        tries = list(_neighbours(running, row, plain, counts.shape[1]))
        if row in dependent:
            inside = plain & (totals < totals[row]) & (counts <= counts[row] + 1.0).all(axis=1)
            tries += _subsets(counts, row, np.flatnonzero(inside))
        # There are many ways to pick the parts, and each is another chance for an accident.
        matches = [(parts, _evidence(counts, row, parts) - math.log(ways * len(counts))) for parts, ways in tries]
        if matches and (best := max(matches, key=lambda match: match[1]))[1] >= _POSSIBLE:
            found[row], plain[row] = best, False
            running[row + 1 :] = np.subtract(running[row + 1 :], totals[row]).tolist()
    return found


def _neighbours(running: list[float], row: int, plain: Array, cells: int) -> Iterator[tuple[Array, float]]:
    """The rows just before this one, and those just after, whose counts come nearest to its total."""
    total = running[row + 1] - running[row]
    for edge, wanted in ((row, running[row] - total), (row + 1, running[row + 1] + total)):
        end = min(max(bisect_left(running, wanted), 1), len(running) - 1)
        end -= wanted - running[end - 1] < running[end] - wanted
        start, stop = sorted((edge, end))
        if stop - start > 1 and abs(running[end] - wanted) <= min(cells * (stop - start), _SLACK * total):
            yield start + np.flatnonzero(plain[start:stop]), 2


def _dependent(counts: Array, order: Array) -> set[int]:
    """The rows that smaller rows may explain. Of a row of its own, regression leaves about as much as its total."""
    if len(counts) <= _FEW_ROWS or len(counts) > _MOST_ROWS:
        return set(order[:_FEW_ROWS].tolist())
    fullest = counts[:, np.argsort(-counts.sum(axis=0, dtype=float))[: len(counts) + 100]][order].astype(float)
    products = fullest @ fullest.T
    left = np.linalg.cholesky(products + np.diag(products.diagonal() * 1e-9 + 1e-6)).diagonal() ** 2
    freedom = 1 - np.arange(len(counts)) / fullest.shape[1]
    return set(order[left < 0.1 * freedom * fullest.sum(axis=1)].tolist())


def _subsets(counts: Array, row: int, inside: Array) -> Iterator[tuple[Array, float]]:
    """The rows of `inside` whose sum comes nearest to this row, wherever they stand."""
    if len(inside) < 2 or counts[inside].sum() < (1 - _SLACK) * counts[row].sum():
        return
    if len(inside) <= counts.shape[1]:
        chosen = np.linalg.lstsq(counts[inside].T, counts[row], rcond=None)[0] > 0.5
    elif len(inside) <= _MOST_TO_TRY:
        gaps = counts[[row]].astype(np.float64)
        for part in inside:
            gaps = np.vstack([gaps, gaps - counts[part]])
        chosen = np.abs(gaps).max(axis=1).argmin() >> np.arange(len(inside)) & 1 > 0
    else:
        return
    yield inside[chosen], 2.0 ** min(len(inside), chosen.sum() * np.log2(len(inside)), 1000)
