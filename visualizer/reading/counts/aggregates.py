"""Finding a region, period or record type that is the sum of the others, such as 'All ages'."""

import re
from collections.abc import Iterator, Sequence

import numpy as np

from visualizer.model.arrays import Array
from visualizer.model.axes import split_type_labels
from visualizer.reading.counts.tally import Tally
from visualizer.reading.counts.where import Condition
from visualizer.wording import counted, listed, quoted

SOUNDS_LIKE_A_SUM = re.compile(
    r"\b(all|totale?s?|overall|whole|both|any|national|\w*wide|persons|alle|\w*gesamt|totaa?lt?|tous|ensemble|todos)\b"
    r"|^_?t$",
    re.IGNORECASE,
)
# A count of n equals the others' sum by chance about once in n times. An unnamed sum must be this unlikely.
_ODDS = 20_000
# How far a sum that is named as one may be off, since publishers round and withhold counts.
_SLACK = 0.05
# With subtotals, such as states between a nation and its counties, the others add up to a multiple.
_LEVELS = (1, 2, 3)


def aggregate_notices(tally: Tally) -> list[str]:
    if not tally.layout.values:
        return []
    counts, found, conditions = tally.counts[0], [], []
    kept = [np.ones(size, dtype=bool) for size in counts.shape]
    nested = False
    totals = _totals(counts)
    for axis, title, values in _columns(tally):
        if aggregate := _aggregate(np.moveaxis(counts, axis, 0), totals[axis], values):
            label, levels, exact = aggregate
            times = "" if levels == 1 else f" divided by {levels}"
            found.append(f"{quoted(label)} in {quoted(title)} is {'' if exact else 'about '}the others' sum{times}")
            conditions.append(Condition(title, (label,), keep=False).flag)
            kept[axis] &= np.array(values) != label
            nested |= levels > 1
    if not found:
        return []
    rest = counted(counts[np.ix_(*kept)].sum(dtype=np.float64), "record")
    subtotals = " Other rows seem to be subtotals: leave those out too." if nested else ""
    return [
        f"{tally.name}: {listed(found)}, so records may be counted more than once. To leave such rows out and "
        f"read {rest}, give {' '.join(conditions)}.{subtotals}"
    ]


def _totals(counts: Array) -> list[Array]:
    by_period_and_type = counts.sum(axis=0, dtype=np.float64)
    return [counts.sum(axis=(1, 2), dtype=np.float64), by_period_and_type.sum(axis=1), by_period_and_type.sum(axis=0)]


def _columns(tally: Tally) -> Iterator[tuple[int, str, Sequence[str]]]:
    """The columns that --where can name: the axis, the title, and the column's value in each of the axis's labels."""
    layout = tally.layout
    if layout.region is not None:
        yield 0, layout.header[layout.region], tally.regions
    if len(layout.time) == 1 and not all(label[:4].isdecimal() for label in tally.periods):
        yield 1, layout.header[layout.time[0]], tally.periods
    if not layout.time_as_type and not layout.bins:
        for title, values in split_type_labels(layout.titles(*layout.types), tally.types).items():
            yield 2, title, values


def _aggregate(counts: Array, totals: Array, values: Sequence[str]) -> tuple[str, int, bool] | None:
    """The value that sums the others along the first axis, how many times they add up to it, and whether exactly."""
    labels, group_of = np.unique(np.array(values, dtype=object), return_inverse=True)
    sums = np.bincount(group_of, totals)
    top = int(np.argmax(sums))
    if np.count_nonzero(sums) < 3 or np.count_nonzero(sums == sums[top]) > 1:
        return None
    named = bool(SOUNDS_LIKE_A_SUM.search(labels[top]))
    ratio = sums.sum() / sums[top] - 1
    levels = round(ratio)
    if levels not in _LEVELS or abs(ratio / levels - 1) > (_SLACK if named else 1e-9):
        return None
    own = counts[group_of == top].sum(axis=0, dtype=np.float64)
    others = (counts.sum(axis=0, dtype=np.float64) - own) / levels
    if np.allclose(own, others, rtol=1e-9):
        unlikely = np.count_nonzero(own) > levels and np.log1p(own).sum() >= np.log(_ODDS)
        return (labels[top], levels, True) if unlikely or (named and levels == 1) else None
    close = named and levels == 1 and np.abs(own - others).sum() <= _SLACK * own.sum()
    return (labels[top], levels, False) if close else None
