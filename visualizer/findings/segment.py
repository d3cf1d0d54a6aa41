"""One segment's two pies, and how they differ."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

import numpy as np

from visualizer.measures.pie_chart.close_calls import by_a_hair
from visualizer.measures.pie_chart.kernel import slices
from visualizer.model.arrays import Array, row_totals

# A slice that moves by less than this share of the pie has kept its size.
_NOTICEABLE_MOVE = 0.01
# A total that is off by more than this share is worth saying, even where the score does not charge for it.
_NOTICEABLE_GAP = 0.25

Drawn = Literal["no_records", "both_blank", "no_true_records", "nothing_published", "published_blank", "pies"]
Total = Literal["close", "charged", "uncharged"]


class Pie(NamedTuple):
    """A segment's counts in one file. `slices` are the types that reach the threshold, and hold `shown` records."""

    counts: list[float]
    slices: frozenset[int]
    total: float
    shown: float

    def share_of_pie(self, kind: int) -> float:
        return self.counts[kind] / self.shown if kind in self.slices else 0.0

    def share_of_records(self, kind: int) -> float:
        return self.counts[kind] / self.total if self.total else 0.0


class PieChange(NamedTuple):
    """How a published pie differs from the true one. `invented` and `vanished` hold types, the largest first.

    `resized` is the slice that changes size most, if it moves further than the other two kinds of change explain.
    """

    drawn: Drawn
    invented: list[int]
    vanished: list[int]
    resized: int | None
    total: Total


def pies_in(counts: Array, threshold: float) -> Iterator[Pie]:
    """The pie of each row."""
    totals = row_totals(counts)
    rows, columns = slices(counts, threshold, totals).nonzero()
    shown = np.bincount(rows, counts[rows, columns], len(counts)).tolist()
    starts, kinds = np.searchsorted(rows, np.arange(len(counts) + 1)).tolist(), columns.tolist()
    for row, total in enumerate(totals.tolist()):
        yield Pie(counts[row].tolist(), frozenset(kinds[starts[row] : starts[row + 1]]), total, shown[row])


def pie_change(true: Pie, private: Pie, *, total_charged: bool) -> PieChange:
    invented, vanished = _only_in(private, true), _only_in(true, private)
    moves = {
        kind: abs(true.share_of_pie(kind) - private.share_of_pie(kind)) for kind in sorted(true.slices & private.slices)
    }
    # When slices come and go, the others grow or shrink to fill the pie, by at most this much.
    explained = sum(map(private.share_of_pie, invented)) + sum(map(true.share_of_pie, vanished))
    noticeable = [kind for kind, move in moves.items() if move > explained + _NOTICEABLE_MOVE]
    resized = max(noticeable, key=moves.__getitem__, default=None)
    far = abs(private.total - true.total) > _NOTICEABLE_GAP * true.total
    total: Total = "charged" if total_charged else "uncharged" if far else "close"
    return PieChange(_drawn(true, private), invented, vanished, resized, total)


def crossed_by_a_hair(kind: int, true: Pie, private: Pie) -> bool:
    """Whether a type is a slice of only one pie, though its share of the records hardly moved."""
    if (kind in true.slices) == (kind in private.slices) or not (true.total and private.total):
        return False
    return bool(by_a_hair(true.share_of_records(kind), private.share_of_records(kind)))


def _only_in(pie: Pie, other: Pie) -> list[int]:
    return sorted(pie.slices - other.slices, key=lambda kind: (-pie.counts[kind], kind))


def _drawn(true: Pie, private: Pie) -> Drawn:
    if not true.total and not private.total:
        return "no_records"
    if not true.slices and not private.slices:
        return "both_blank"
    if not true.total:
        return "no_true_records"
    if not private.total:
        return "nothing_published"
    return "pies" if private.slices else "published_blank"
