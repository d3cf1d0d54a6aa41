"""A question about some types, periods and regions, answered from the true counts and from the published ones."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

import numpy as np

from visualizer.measures.pie_chart.scorecard import ScoredRun
from visualizer.model.arrays import Array, chunks, row_totals, sum_consecutive_rows
from visualizer.model.counts import GroundTruth
from visualizer.queries.error_by_size import SizeClass, error_by_size
from visualizer.queries.hot_spots import HotSpots, find_hot_spots


@dataclass(frozen=True)
class Query:
    """A question, as positions on the truth's axes. `periods` has the first and the last. An empty part means all."""

    types: tuple[int, ...] = ()
    periods: tuple[int, int] | None = None
    regions: tuple[int, ...] = ()

    @classmethod
    def of(
        cls,
        truth: GroundTruth,
        types: Iterable[int] = (),
        periods: tuple[int, int] | None = None,
        regions: Iterable[int] = (),
    ) -> "Query":
        """Build a question in its standard form, so that two ways to ask the same thing compare equal."""

        def some(positions: Iterable[int], size: int) -> tuple[int, ...]:
            distinct = sorted(set(map(int, positions)))
            return tuple(distinct) if len(distinct) < size else ()

        whole = (0, len(truth.periods) - 1)
        span = (int(min(periods)), int(max(periods))) if periods else whole
        return cls(some(types, len(truth.types)), None if span == whole else span, some(regions, len(truth.regions)))


class Paired(NamedTuple):
    """True and published records for each member of an axis. NaN where the data has no segment."""

    true: Array
    published: Array

    @property
    def gaps(self) -> Array:
        return gap(self.true, self.published)


def gap(true: Array | float, published: Array | float) -> Array:
    """Published minus true, without the rounding error that sums of fractions pick up."""
    difference = np.subtract(published, true)
    return np.where(np.abs(difference) <= 1e-12 * np.abs(true), 0.0, difference)


def factors(counts: Paired) -> Array:
    """How many times too large or too small each count is. One is added to both, so that a zero has a factor."""
    return np.asarray((np.maximum(*counts) + 1) / (np.minimum(*counts) + 1))


@dataclass(frozen=True, eq=False)
class QueryAnswer:
    """One run's answer to a question. Each fact is computed when it is first read.

    A breakdown covers the whole of its own axis, so that the chosen part is seen among the rest: `by_region` has every
    region, for the chosen types and periods. The hot spots are those of `by_region`.
    """

    run: ScoredRun
    query: Query

    @property
    def truth(self) -> GroundTruth:
        return self.run.truth

    @cached_property
    def true(self) -> float:
        return float(self._by_segment.true[self._chosen].sum())

    @cached_property
    def published(self) -> float:
        return float(self._by_segment.published[self._chosen].sum())

    @cached_property
    def exact(self) -> bool:
        """Whether every single count that the question adds up is right. Errors that cancel give a right total too."""
        return not any(gap(true.astype(float), published).any() for true, published in self._blocks(self.query.types))

    def in_every_region(self) -> "QueryAnswer":
        return QueryAnswer(self.run, replace(self.query, regions=()))

    def of_every_type(self) -> "QueryAnswer":
        return QueryAnswer(self.run, replace(self.query, types=()))

    @cached_property
    def by_region(self) -> Paired:
        return self._summed(self.truth.region_of, self._in_periods, len(self.truth.regions))

    @cached_property
    def by_period(self) -> Paired:
        return self._summed(self.truth.period_of, self._in_regions, len(self.truth.periods))

    @cached_property
    def by_type(self) -> Paired:
        sums = np.zeros((2, len(self.truth.types)))
        for block in self._blocks(()):
            sums += [counts.sum(axis=0, dtype=np.float64) for counts in block]
        return Paired(*sums)

    def by_type_and_region(self) -> Paired:
        """A row for each chosen type and a column for each region, which has 0 unless it is chosen."""
        types = list(self.query.types) or slice(None)
        sums = np.zeros((2, len(self.truth.regions), len(self.query.types or self.truth.types)))
        for rows in chunks(self.truth.counts):
            chosen = self._chosen[rows]
            # Segments are sorted by region.
            regions, starts = np.unique(self.truth.region_of[rows][chosen], return_index=True)
            for side, counts in zip(sums, (self.truth.counts, self.run.counts), strict=True):
                side[regions] += sum_consecutive_rows(counts[rows][chosen][:, types], starts)
        return Paired(*np.ascontiguousarray(sums.transpose(0, 2, 1)))

    @cached_property
    def error_by_size(self) -> tuple[SizeClass, ...]:
        """The errors of the single counts that the question adds up, by the size of the count."""
        return error_by_size(self._blocks(self.query.types))

    @cached_property
    def hot_spots(self) -> HotSpots | None:
        return find_hot_spots(*self.by_region)

    @cached_property
    def _in_periods(self) -> Array:
        first, last = self.query.periods or (0, len(self.truth.periods))
        return (self.truth.period_of >= first) & (self.truth.period_of <= last)

    @cached_property
    def _in_regions(self) -> Array:
        wanted = np.full(len(self.truth.regions), not self.query.regions)
        wanted[list(self.query.regions)] = True
        return np.asarray(wanted[self.truth.region_of])

    @cached_property
    def _chosen(self) -> Array:
        return np.asarray(self._in_periods & self._in_regions)

    @cached_property
    def _by_segment(self) -> Paired:
        """The records of the chosen types in every segment."""
        if not self.query.types:
            return Paired(self.truth.totals, self.run.segments.submission_total)
        types = list(self.query.types)
        return Paired(
            *(
                np.concatenate([row_totals(counts[rows][:, types]) for rows in chunks(counts)])
                for counts in (self.truth.counts, self.run.counts)
            )
        )

    def _summed(self, member_of: Array, kept: Array, size: int) -> Paired:
        members = member_of[kept]
        present = np.bincount(members, minlength=size) > 0
        return Paired(*(np.where(present, np.bincount(members, side[kept], size), np.nan) for side in self._by_segment))

    def _blocks(self, types: tuple[int, ...]) -> Iterator[tuple[Array, Array]]:
        """The true and published counts of the chosen segments, a part at a time."""
        for rows in chunks(self.truth.counts):
            true, published, chosen = self.truth.counts[rows], self.run.counts[rows], self._chosen[rows]
            if types:
                true, published = true[:, list(types)], published[:, list(types)]
            yield (true, published) if chosen.all() else (true[chosen], published[chosen])
