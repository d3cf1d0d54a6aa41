"""A finished release, as plain data. All of it may be published."""

from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from visualizer.model.arrays import Array
from visualizer.model.atlas import Atlas
from visualizer.model.axes import Axis
from visualizer.publishing.statement import overlaps_planning, statement
from visualizer.reading.plans.plan import Plan

if TYPE_CHECKING:
    import pandas as pd


@dataclass(frozen=True, eq=False)
class Release:
    """What was published: a function of the plan, the span and the noisy measurements alone.

    Attributes:
        plan: The plan that it followed.
        regions: The regions, after grouping.
        periods: The periods.
        types: The record types, after grouping.
        counts: Whole counts, of shape (regions, periods, types).
        margins: The 90% margin of each count.
        total_margins: The 90% margin of each of `totals`.
        total_epsilon: The epsilon of this release and of the earlier ones of the same data, by the ledger.
        atlas: The map of the regions.
        span: The first and the last period as they were asked for, if they were.
    """

    plan: Plan
    regions: Axis
    periods: Axis
    types: Axis
    counts: Array = field(repr=False)
    margins: Array = field(repr=False)
    total_margins: Array = field(repr=False)
    total_epsilon: float
    atlas: Atlas = field(default_factory=Atlas)
    span: tuple[str, ...] = ()

    def to_frame(self) -> "pd.DataFrame":
        """The rows of counts.csv."""
        import pandas as pd

        keys = pd.MultiIndex.from_product([axis.labels for axis in (self.regions, self.periods, self.types)])
        values = {"count": self.counts.ravel(), "margin": self.margins.ravel()}
        return pd.DataFrame(values, index=keys, dtype="int64").rename_axis(["region", "period", "type"]).reset_index()

    @property
    def totals(self) -> Array:
        """The counts of each region in each period, summed over the types."""
        totals: Array = self.counts.sum(axis=2, dtype="int64")
        return totals

    @property
    def overlaps_planning(self) -> bool:
        """Whether the plan was, or may have been, made from true counts of these periods."""
        return overlaps_planning(self.plan, self.span or self.periods.labels)

    @property
    def statement(self) -> list[str]:
        """What is guaranteed, what is assumed and what is unaudited, in plain sentences."""
        return statement(self.plan, self.total_epsilon, overlapping=self.overlaps_planning)
