"""How each published pie differs from the true one. A report asks for thousands at once."""

from collections.abc import Callable
from typing import Literal, NamedTuple, TypeVar

import numpy as np

from visualizer.measures.pie_chart.close_calls import by_a_hair
from visualizer.measures.pie_chart.kernel import slices
from visualizer.measures.pie_chart.scorecard import ScoredRun
from visualizer.model.arrays import Array

# A slice that moves by less than this share of the pie has kept its size.
_NOTICEABLE_MOVE = 0.01
# A total that is off by more than this share is worth saying, even where the score does not charge for it.
_NOTICEABLE_GAP = 0.25

Drawn = Literal["no_records", "both_blank", "no_true_records", "nothing_published", "published_blank", "pies"]
Total = Literal["close", "charged", "uncharged"]
Fact = TypeVar("Fact")


class ResizedSlice(NamedTuple):
    """A type with its share of each pie."""

    kind: int
    true_share: float
    published_share: float


class LoneSlices(NamedTuple):
    """The slices that only one pie has, and whether all of them crossed the threshold by a hair.

    `kind` is the largest. It has `share_of_pie` of that pie, and the other two shares of each file's records.
    """

    number: int
    by_a_hair: bool
    kind: int
    share_of_pie: float
    true_share: float
    published_share: float


class PieChange(NamedTuple):
    """`resized` is the slice that changes size most, if it moves further than the lone slices explain."""

    drawn: Drawn
    resized: ResizedSlice | None
    invented: LoneSlices | None
    vanished: LoneSlices | None
    total: Total
    true_total: float
    published_total: float


def pie_changes(run: ScoredRun, segments: Array) -> list[PieChange]:
    scores = run.segments
    true_total, published_total = scores.truth_total[segments], scores.submission_total[segments]
    no_true_pie, no_published_pie = scores.truth_slices[segments] == 0, scores.submission_slices[segments] == 0
    lacking = {
        "no_records": (true_total == 0) & (published_total == 0),
        "both_blank": no_true_pie & no_published_pie,
        "no_true_records": true_total == 0,
        "nothing_published": published_total == 0,
        "published_blank": no_published_pie,
    }
    drawn = np.select(list(lacking.values()), list(lacking), "pies")
    is_far = np.abs(published_total - true_total) > _NOTICEABLE_GAP * true_total
    total = np.select([scores.bp[segments] > 0, is_far], ["charged", "uncharged"], "close")
    both = _SlicesOfEither(run, segments)
    lone = both.only_in(both.published, both.true), both.only_in(both.true, both.published)
    totals = total.tolist(), true_total.tolist(), published_total.tolist()
    return list(map(PieChange, drawn.tolist(), both.resized(), *lone, *totals))


class _Side(NamedTuple):
    is_slice: Array
    share_of_pie: Array
    share_of_records: Array


class _SlicesOfEither:
    """Each type that is a slice of either pie of a segment, with its `row` among the segments and its `kind`."""

    def __init__(self, run: ScoredRun, segments: Array) -> None:
        tables, self._rows = (run.truth.counts[segments], run.counts[segments]), len(segments)
        totals = run.segments.truth_total[segments], run.segments.submission_total[segments]
        marks = list(map(slices, tables, [run.parameters.frequency_threshold] * 2, totals))
        self.row, self.kind = np.divmod(np.flatnonzero(marks[0] | marks[1]), len(run.truth.types))
        self.true, self.published = map(self._side, tables, marks, totals)

    def _side(self, table: Array, marks: Array, totals: Array) -> _Side:
        counts, is_slice = table[self.row, self.kind], marks[self.row, self.kind]
        of_pie, of_records = np.zeros((2, len(counts)))
        np.divide(counts, self._by_row(counts * is_slice)[self.row], out=of_pie, where=is_slice)
        np.divide(counts, totals[self.row], out=of_records, where=counts > 0)
        return _Side(is_slice, of_pie, of_records)

    def _by_row(self, values: Array) -> Array:
        return np.bincount(self.row, values, self._rows)

    def _largest(self, chosen: Array, sizes: Array) -> Array:
        """One of the chosen for each row that has any. A tie goes to the first type."""
        found = np.flatnonzero(chosen)
        found = found[np.lexsort((-sizes[found], self.row[found]))]
        return np.asarray(found[np.diff(self.row[found], prepend=-1) > 0])

    def _for_each_row(self, at: Array, make: Callable[..., Fact], *columns: Array) -> list[Fact | None]:
        facts = map(make, *(column[at].tolist() for column in columns))
        return list(map(dict(zip(self.row[at].tolist(), facts, strict=True)).get, range(self._rows)))

    def resized(self) -> list[ResizedSlice | None]:
        true, published = self.true, self.published
        moves, in_both = np.abs(true.share_of_pie - published.share_of_pie), true.is_slice & published.is_slice
        # When slices come and go, the others grow or shrink to fill the pie, by at most this much.
        explained = self._by_row(moves * ~true.is_slice) + self._by_row(moves * ~published.is_slice)
        at = self._largest(in_both & (moves > explained[self.row] + _NOTICEABLE_MOVE), moves)
        return self._for_each_row(at, ResizedSlice, self.kind, true.share_of_pie, published.share_of_pie)

    def only_in(self, own: _Side, other: _Side) -> list[LoneSlices | None]:
        lone, shares = own.is_slice & ~other.is_slice, (self.true.share_of_records, self.published.share_of_records)
        number, far = (self._by_row(each).astype(int)[self.row] for each in (lone, lone & ~by_a_hair(*shares)))
        at = self._largest(lone, own.share_of_pie)
        return self._for_each_row(at, LoneSlices, number, far == 0, self.kind, own.share_of_pie, *shares)
