"""A finished release, as plain data. All of it may be published."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from visualizer.mechanisms.measurements import Measurements
from visualizer.mechanisms.ranges import Estimates, with_ranges
from visualizer.mechanisms.series import draw_starts
from visualizer.model.arrays import Array
from visualizer.model.atlas import Atlas
from visualizer.model.axes import Axis
from visualizer.publishing.statement import overlap, statement
from visualizer.reading.plans.plan import Plan

if TYPE_CHECKING:
    import pandas as pd


class Labels(NamedTuple):
    """A column of text, as its different texts and each row's position among them."""

    texts: Sequence[str]
    codes: Array


Columns = Mapping[str, Labels | Array]


@dataclass(frozen=True, eq=False)
class Release:
    """What was published: a function of the plan, the span, the ledger and the noisy measurements alone.

    Attributes:
        plan: The plan that it followed.
        regions: The regions, after grouping.
        periods: The periods.
        types: The record types, after grouping.
        counts: Whole counts, of shape (regions, periods, types).
        measurements: The noisy answers of each of the mechanism's steps. The ranges come from the last.
        total_epsilon: The epsilon of this release and of the earlier ones of the same data, by the ledger.
        atlas: The map of the regions.
        span: The first and the last period as they were asked for, if they were.
    """

    plan: Plan
    regions: Axis
    periods: Axis
    types: Axis
    counts: Array = field(repr=False)
    measurements: tuple[Measurements, ...] = field(repr=False)
    total_epsilon: float
    atlas: Atlas = field(default_factory=Atlas)
    span: tuple[str, ...] = ()

    def sums(
        self, period_starts: Sequence[int] | None = None, *, sum_regions: bool = False, sum_types: bool = False
    ) -> Estimates:
        """Sums with their ranges: over runs of periods that start here, the regions, or the types.

        Counts are never below 0, which pushes a sum of many small ones up, so a sum is taken from the measurements
        where they are the better guide: always under laplace, and otherwise for the largest sums.
        """
        measured, (_, periods, types) = self.measurements[-1], self.counts.shape
        firsts = list(range(periods) if period_starts is None else period_starts)
        is_large = sum_regions and (sum_types or len(firsts) == 1 or len(firsts) < periods)
        fits = measured.starts[:, firsts].all() and (sum_types or measured.values.shape[2] == types)
        terms = self.counts
        if fits and measured.least_weight == 1 and (is_large or self.plan.mechanism == "laplace"):
            terms = np.rint(measured.values).astype(np.int64)
        return with_ranges(terms, measured, period_starts=firsts, sum_regions=sum_regions, sum_types=sum_types)

    @cached_property
    def count_estimates(self) -> Estimates:
        return self.sums()

    @cached_property
    def total_estimates(self) -> Estimates:
        """Of shape (regions, periods)."""
        return Estimates(*(values[:, :, 0] for values in self.sums(sum_types=True)))

    @property
    def low(self) -> Array:
        """The lower end of each count's range."""
        return self.count_estimates.low

    @property
    def high(self) -> Array:
        """The upper end of each count's range."""
        return self.count_estimates.high

    @property
    def margins(self) -> Array:
        """The larger side of each count's range."""
        return self.count_estimates.margins

    @property
    def measured(self) -> Array:
        """Whether each count was measured by itself. The others were modelled from sums."""
        return self.measurements[-1].alone(self.counts.shape)

    @property
    def totals(self) -> Array:
        """The records of each region in each period, of all types together."""
        return self.total_estimates.counts

    @property
    def total_margins(self) -> Array:
        """The larger side of each total's range."""
        return self.total_estimates.margins

    def columns(self) -> Columns:
        """Those of counts.csv."""
        region, period, kind = np.indices(self.counts.shape, np.int32).reshape(3, -1)
        return {
            "region": Labels(self.regions.labels, region),
            "period": Labels(self.periods.labels, period),
            "type": Labels(self.types.labels, kind),
            **self.count_estimates.columns,
            "measured": self.measured.ravel(),
            "region_name": Labels(self.regions.names, region),
            "type_name": Labels(self.types.names, kind),
        }

    def to_frame(self) -> "pd.DataFrame":
        """The rows of counts.csv."""
        import pandas as pd

        return pd.DataFrame(
            {
                title: np.array(column.texts, dtype=object)[column.codes] if isinstance(column, Labels) else column
                for title, column in self.columns().items()
            }
        )

    @property
    def draws(self) -> int:
        """How many times the plan's epsilon was spent: once, or once for each month, quarter or year of a series."""
        return len(draw_starts(self.periods, self.plan.every))

    @property
    def overlaps_planning(self) -> bool:
        """Whether the plan was, or may have been, made from true counts of these periods."""
        seen = self.plan.planned_on
        return bool(seen) and overlap(seen, self.span or self.periods.labels, self.plan.weeks)

    @property
    def statement(self) -> list[str]:
        """What is guaranteed, what is assumed and what is unaudited, in plain sentences."""
        return statement(self.plan, self.draws, self.total_epsilon, overlapping=self.overlaps_planning)
