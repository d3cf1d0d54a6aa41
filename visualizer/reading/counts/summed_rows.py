"""Finding, by arithmetic, rows of counts that are sums of other rows."""

from typing import NamedTuple

import numpy as np

from visualizer.model.arrays import Array

# A count of n equals a given sum by chance about once in n times. A sum is believed if it is this unlikely.
_ODDS = 1_000
# How far a total may be off, since publishers round, and count records in it that belong to no part.
_SLACK = 0.05
# The search for sums of only some rows takes time by the cube of the number of rows.
_MOST_ROWS = 2_000


class Sum(NamedTuple):
    row: int
    parts: tuple[int, ...]


def find_sums(counts: Array, sounds_like_a_sum: Array) -> list[Sum]:
    """`counts` has a row for each label. A label that sounds like a sum needs less evidence, but never none."""
    rows = np.flatnonzero(counts.any(axis=1))
    counts = counts[np.ix_(rows, np.flatnonzero(counts.any(axis=0)))].astype(np.float64)
    if len(rows) < 3:
        return []
    found = {each.row: each for each in _subtotals(counts)}
    top = int(counts.sum(axis=1).argmax())
    others = tuple(row for row in range(len(rows)) if row != top and row not in found)
    if _is_total(counts[top], counts[list(others)], named=bool(sounds_like_a_sum[rows[top]])):
        found[top] = Sum(top, others)
    return [Sum(int(rows[row]), tuple(rows[list(parts)].tolist())) for row, parts in sorted(found.values())]


def _is_total(own: Array, parts: Array, *, named: bool) -> bool:
    summed = parts.sum(axis=0)
    gaps = own - summed
    if len(parts) < 2 or np.abs(gaps).sum() > _SLACK * own.sum():
        return False
    if named:
        return True
    if not gaps.any():
        return bool(_evidence(own, parts) >= np.log(_ODDS))
    # A row that merely has half of the records differs from the rest as counts do by chance: by about their root.
    chance_gaps = gaps**2 / (own + summed)
    return bool(np.count_nonzero(own >= 10) >= 10 and chance_gaps.mean() < 0.05 and _patterns(own, parts).size >= 10)


def _subtotals(counts: Array) -> list[Sum]:
    """Exact sums of any rows. Only a row that depends linearly on others can be one, or be part of one."""
    from scipy.optimize import nnls

    if len(counts) > min(_MOST_ROWS, counts.shape[1]):
        return []
    scaled = counts / np.linalg.norm(counts, axis=1, keepdims=True)
    values, vectors = np.linalg.eigh(scaled @ scaled.T)
    dependent = np.flatnonzero(np.abs(vectors[:, values < 1e-10]).max(axis=1, initial=0) > 1e-6)
    plain: list[int] = []
    found = []
    for row in sorted(dependent.tolist(), key=lambda row: counts[row].sum()):
        own = counts[row]
        inside = np.array([part for part in plain if (counts[part] <= own).all()], dtype=int)
        parts = inside[nnls(counts[inside].T, own)[0] > 0.5] if len(inside) > 1 else inside
        # There are many ways to pick the parts, and each is another chance for an accident.
        chances = min(len(parts) * np.log(len(counts)), len(counts) * np.log(2))
        exact = len(parts) > 1 and np.array_equal(counts[parts].sum(axis=0), own)
        if exact and _evidence(own, counts[parts]) >= np.log(_ODDS) + chances:
            found.append(Sum(row, tuple(sorted(parts.tolist()))))
        else:
            plain.append(row)
    return found


def _patterns(own: Array, parts: Array) -> Array:
    """One column for each way that the parts share a count. 30 = 20 + 10 proves no more for being repeated."""
    columns = np.flatnonzero(own)
    fingerprints = np.sqrt(np.arange(2, len(parts) + 2)) @ parts[:, columns] / own[columns]
    return columns[np.unique(fingerprints.round(9), return_index=True)[1]]


def _evidence(own: Array, parts: Array) -> float:
    """The logarithm of the odds against an exact match by chance."""
    return float(np.log1p(own[_patterns(own, parts)]).sum())
