"""Labelled counts: a ground truth, and submissions laid out on its segments."""

from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np

from visualizer.model.arrays import Array, chunks, row_totals
from visualizer.model.axes import Axis
from visualizer.model.grouping import Grouping
from visualizer.model.periods import WHOLE
from visualizer.model.reading import FileReading
from visualizer.wording import epsilon_label


@dataclass(frozen=True, eq=False)
class People:
    """For each record, who it belongs to and its index in the flattened counts."""

    person: Array
    cell: Array

    def moved(self, segment_of: Array, type_of: Array, width: int) -> "People":
        """In counts that are `width` types wide. Records whose new segment is -1 are left out."""
        if width == len(type_of) and all(np.array_equal(to, np.arange(len(to))) for to in (segment_of, type_of)):
            return self
        cell = np.empty(len(self.cell), np.int32)
        for part in chunks(self.cell[:, None]):
            segment, kind = np.divmod(self.cell[part], len(type_of))
            cell[part] = segment_of[segment] * width + type_of[kind]
        return People(self.person, cell).inside()

    def inside(self) -> "People":
        """Without the records whose cell is negative."""
        return self if (kept := self.cell >= 0).all() else People(self.person[kept], self.cell[kept])


@dataclass(frozen=True, eq=False)
class GroundTruth:
    """Counts of shape (segments, types). Segment i is region `region_of[i]` in period `period_of[i]`.

    Segments are sorted by region, then period. `fixed` says that a wide file or a codebook lists the
    segments and types, so that a wide submission must have exactly these. `grouping` is what made these counts
    from finer ones.
    """

    name: str
    regions: Axis
    periods: Axis
    types: Axis
    region_of: Array
    period_of: Array
    counts: Array
    fixed: bool = True
    notices: tuple[str, ...] = ()
    people: People | None = None
    reading: FileReading | None = None
    grouping: Grouping | None = field(default=None, repr=False)

    @cached_property
    def totals(self) -> Array:
        return row_totals(self.counts)

    @cached_property
    def grid(self) -> Array:
        """The segment of each (region, period), or -1 where there is none."""
        grid = np.full((len(self.regions), len(self.periods)), -1, dtype=np.int32)
        grid[self.region_of, self.period_of] = np.arange(len(self.counts))
        return grid

    @property
    def fractional(self) -> bool:
        return self.counts.dtype.kind == "f"

    def segment_labels(self, segment: int) -> tuple[str, str]:
        return self.regions.labels[self.region_of[segment]], self.periods.labels[self.period_of[segment]]

    def segment_name(self, segment: int) -> str:
        region = self.regions.names[self.region_of[segment]]
        period = self.period_of[segment]
        return region if self.periods.labels[period] == WHOLE else f"{region}, {self.periods.names[period]}"

    def by_region(self, values: Array, period: int | None = None) -> Array:
        """The mean of a per-segment value for each region, NaN where the region has no segment."""
        chosen = slice(None) if period is None else self.period_of == period
        return group_means(self.region_of[chosen], values[chosen], len(self.regions))

    def by_region_and_type(self) -> Array:
        """The counts, summed over the periods."""
        parts = np.split(self.counts, np.flatnonzero(np.diff(self.region_of)) + 1)
        sums = np.zeros((len(self.regions), len(self.types)))
        sums[np.unique(self.region_of)] = [part.sum(axis=0, dtype=np.float64) for part in parts]
        return sums

    def with_types(self, extra: tuple[str, ...], names: tuple[str, ...]) -> "GroundTruth":
        """The same truth with zero counts for types that only a submission has."""
        counts = np.pad(self.counts, ((0, 0), (0, len(extra))))
        return replace(self, types=self.types.extended(extra, names), counts=counts, people=None)


@dataclass(frozen=True, eq=False)
class FinerCounts:
    """A run as its file has it, before it was added up. `segment_of` and `type_of` lead to the rows and columns now."""

    counts: Array
    grid: Array
    segment_of: Array
    type_of: Array


@dataclass(frozen=True, eq=False)
class Run:
    """A submission's counts at one epsilon."""

    epsilon: float | None
    counts: Array
    finer: FinerCounts | None = field(default=None, repr=False)

    @property
    def label(self) -> str:
        return epsilon_label(self.epsilon)


@dataclass(frozen=True)
class RepairOf:
    """How a submission was made from the one called `source`, so that it can be made again when that one changes."""

    source: str
    repair: str
    max_records: int | None


@dataclass(frozen=True, eq=False)
class Submission:
    """Runs in ascending epsilon. Each has the shape of `truth.counts`. `own_types` are those that its file names."""

    name: str
    truth: GroundTruth = field(repr=False)
    runs: tuple[Run, ...]
    notices: tuple[str, ...] = ()
    reading: FileReading | None = None
    own_types: frozenset[str] = field(default=frozenset(), repr=False)
    repair_of: RepairOf | None = None


def group_means(groups: Array, values: Array, size: int) -> Array:
    members = np.bincount(groups, minlength=size)
    return np.asarray(np.bincount(groups, values, size) / np.where(members, members, np.nan))


def smallest_type(counts: Array) -> np.dtype[np.generic]:
    """The smallest type that holds these non-negative counts exactly."""
    largest = counts.max(initial=0)
    if counts.dtype.kind == "f":
        rows = counts.reshape(len(counts), -1) if counts.size else counts.reshape(0, 1)
        if largest >= 2**63 or any((rows[part] != np.floor(rows[part])).any() for part in chunks(rows)):
            return np.dtype(np.float64)
    return np.min_scalar_type(int(largest))


def compact(counts: Array) -> Array:
    return np.ascontiguousarray(counts, dtype=smallest_type(counts))
