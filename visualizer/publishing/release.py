"""A finished release, as plain data. All of it may be published."""

from dataclasses import dataclass, field

from visualizer.model.arrays import Array
from visualizer.model.atlas import Atlas
from visualizer.model.axes import Axis
from visualizer.publishing.statement import overlaps_planning, statement
from visualizer.reading.plans.plan import Plan


@dataclass(frozen=True, eq=False)
class Release:
    """A function of the plan, the span and the noisy measurements alone.

    The axes are those after grouping. `counts` and `margins` have the shape (regions, periods, types), and
    `total_margins` (regions, periods). `span` is the first and last period as they were asked for, if they were.
    """

    plan: Plan
    regions: Axis
    periods: Axis
    types: Axis
    counts: Array = field(repr=False)
    margins: Array = field(repr=False)
    total_margins: Array = field(repr=False)
    atlas: Atlas = field(default_factory=Atlas)
    span: tuple[str, ...] = ()

    @property
    def totals(self) -> Array:
        totals: Array = self.counts.sum(axis=2, dtype="int64")
        return totals

    @property
    def overlaps_planning(self) -> bool:
        return overlaps_planning(self.plan, self.span or self.periods.labels)

    @property
    def statement(self) -> list[str]:
        """What is guaranteed, what is assumed and what is unaudited, in plain sentences."""
        return statement(self.plan, overlapping=self.overlaps_planning)
