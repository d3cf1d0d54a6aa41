"""Finding, by arithmetic, rows of counts that are other rows over again, with noise."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import combinations
from typing import NamedTuple

import numpy as np

from visualizer.model.arrays import Array

# It orders the sides, and speaks where the counts are too few or too noisy to.
_SOUNDS_PUBLISHED = r"(?i)(?<![a-z])(published|privati[sz]ed|noisy|synthetic|dp)(?![a-z])"
_MOST_ROWS = 60


class Side(NamedTuple):
    """Its rows, in the order of their twins, and the pattern that their labels share, if there is one."""

    rows: list[int]
    pattern: str = ""


def find_sides(counts: Array, labels: Sequence[str]) -> list[Side]:
    """The true and the published side of `counts`, or none. The likeliest to be published comes last."""

    def sounds_published(side: Side) -> bool:
        return all(re.search(_SOUNDS_PUBLISHED, labels[row]) for row in side.rows)

    counts, size = counts.astype(np.float64), len(labels)
    titled = list(_paired_by_labels(labels))
    alone = [[Side([row]) for row in range(size)]] if size <= 3 else []
    halves, turns = np.arange(size // 2 * 2).reshape(2, -1), np.arange(size // 2 * 2).reshape(-1, 2).T
    placed = [list(map(Side, rows.tolist())) for rows in (halves, turns) if size > 3]
    # Any two types may be of a size, so one pair among many needs more than a shared word, as 'owner' and 'owner_dp'.
    likely = [sides for sides in titled if len(sides[0].rows) > 1 or "*" in (sides[0].pattern, sides[1].pattern)]
    found = [
        *(sides for sides in likely + alone if all(_is_twin(counts, sides[0], side) for side in sides[1:])),
        *(sides for sides in placed if _is_twin(counts, *sides) and _track(*_peculiar(counts, *sides))),
        *(sides for sides in titled + alone if 0 < sum(map(sounds_published, sides)) < len(sides)),
        # Noise may hide that they track each other, but not that nearly every label has a twin.
        *(sides for sides in titled if len(sides[0].rows) > max(1, size / 3)),
        _closer_than_chance(counts),
    ]
    return sorted(found[0], key=lambda side: (sounds_published(side), (counts[side.rows] % 1).any()))


def _paired_by_labels(labels: Sequence[str]) -> Iterator[list[Side]]:
    """Labels that differ only in how they start or end. The most pairs come first."""
    marked: dict[str, dict[str, int]] = defaultdict(dict)
    for row, label in enumerate(labels):
        marked[label]["*"] = row
        for gap in re.finditer(r"[\W_]+", label):
            marked[label[: gap.start()]]["*" + label[gap.start() :]] = row
            marked[label[gap.end() :]][label[: gap.end()] + "*"] = row
    pairs = defaultdict(list)
    # Many alike, as age_1 to age_9, are record types.
    for rows in (rows for rows in marked.values() if len(rows) <= 4):
        for first, second in combinations(sorted(rows), 2):
            pairs[first, second].append((rows[first], rows[second]))
    for patterns in sorted(pairs, key=lambda patterns: -len(pairs[patterns]))[:_MOST_ROWS]:
        yield sorted(map(Side, np.transpose(pairs[patterns]).tolist(), patterns))


def _is_twin(counts: Array, first: Side, second: Side) -> bool:
    """Whether one is the other with noise, to judge by the pair that varies most."""
    pairs = np.array([first.rows, second.rows])
    ours, theirs = counts[pairs[:, counts[pairs].var(axis=2).min(axis=0).argmax()]]
    is_noise = _is_noise_on(ours, theirs) or _is_noise_on(theirs, ours)
    return is_noise and _track(ours - ours.mean(), theirs - theirs.mean())


def _is_noise_on(true: Array, other: Array) -> bool:
    """Two types differ most where they are largest, by at least what chance gives them both. Noise does not."""
    top, gaps = np.argsort(true)[-max(len(true) // 20, 8) :], other - true
    spread = np.mean(gaps[top] ** 2)
    return bool(gaps[top].mean() ** 2 <= spread / 3 and spread <= max(3 * np.mean(gaps**2), 1.5 * true[top].mean()))


def _peculiar(counts: Array, *sides: Side) -> Array:
    """What is left of each count beside the size of its place, with which all types rise and fall."""
    centred = (counts - counts.mean(axis=1, keepdims=True))[[side.rows for side in sides]]
    sizes = centred.sum(axis=(0, 1))
    return np.asarray(centred - (centred @ sizes)[..., None] * sizes / (sizes @ sizes or 1))


def _track(ours: Array, theirs: Array) -> bool:
    """Whether each rise and fall of one shows in full in the other, too steadily for chance."""
    shared, spreads = np.vdot(ours, theirs), np.array([np.vdot(ours, ours), np.vdot(theirs, theirs)]).clip(1)
    left = 1 - shared**2 / spreads.prod()
    # Heavy noise is cut off at 0, which flattens the slope.
    in_full = np.abs(shared / spreads - 1).min() <= 0.1 + left / 2
    return bool(in_full and ours.shape[-1] > 4 and (1 - left) * ours.size > 60 * left)


def _closer_than_chance(counts: Array) -> list[Side]:
    """Pairs of rows that agree better than counts of different records can."""
    rows = largest(counts)
    totals = counts[rows].sum(axis=1).clip(1)
    varied = np.array([len(set(row[row >= 10].tolist())) for row in counts[rows, :1000]])
    close = is_beyond_chance(
        squared_gaps(counts[rows]) / np.add.outer(totals, totals), np.minimum.outer(varied, varied)
    )
    return [Side(side.tolist()) for side in rows[np.argwhere(np.triu(close, 1)).T] if len(side)]


def largest(counts: Array) -> Array:
    """The rows that are compared with each other, which takes time by the square of their number."""
    return np.sort(np.argsort(counts.sum(axis=1))[-_MOST_ROWS:])


def squared_gaps(rows: Array) -> Array:
    products = rows @ rows.T
    return np.asarray(np.add.outer(products.diagonal(), products.diagonal()) - 2 * products)


def is_beyond_chance(gaps: Array, cells: Array) -> Array:
    """Counts of different records differ by about their root. `gaps` are squared, as shares of what that would give."""
    # This is Chernoff's bound on the odds, and each pair is another chance for an accident.
    return np.asarray((gaps < 0.1) & (cells / 2 * (-np.log(gaps.clip(1e-3)) - 1) > np.log(10_000 * gaps.size)))
