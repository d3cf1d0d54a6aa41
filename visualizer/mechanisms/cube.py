"""The counts as a map mechanism is given them, and the ways in which it may measure them."""

from dataclasses import dataclass, field, replace

import numpy as np

from visualizer.mechanisms.budget import Budget
from visualizer.mechanisms.measurements import Measurements, sum_runs
from visualizer.model.arrays import Array
from visualizer.model.counts import People


@dataclass(frozen=True, eq=False)
class Cube:
    """Counts of shape (regions, periods, types). `years` has the first period of each year.

    In `people`, cells index the flattened counts. `public` has a public year's counts by region and type.
    If there is a `log`, all that is measured is added to it. Ranges are made from its last entry.
    """

    counts: Array
    max_records: int
    years: Array
    people: People | None = None
    public: Array | None = None
    log: list[Measurements] | None = field(default=None, repr=False)

    @property
    def year_lengths(self) -> Array:
        return np.diff(self.years, append=self.counts.shape[1])

    def by_year(self, values: Array) -> Array:
        """Values in the shape of the counts, summed over each year's periods."""
        return sum_runs(values, self.years).astype(float)

    def periods_from(self, first: int, stop: int) -> "Cube":
        """The counts and the people of these periods alone."""
        regions, periods, types = self.counts.shape
        if stop - first == periods:
            return self
        segment_of = np.full((regions, periods), -1)
        segment_of[:, first:stop] = np.arange(regions * (stop - first)).reshape(regions, -1)
        people = self.people and self.people.moved(segment_of.ravel(), np.arange(types), types)
        years = np.unique(np.maximum(self.years[self.years < stop] - first, 0))
        return replace(self, counts=self.counts[:, first:stop], years=years, people=people)

    def measure(
        self, sums: Array, budget: Budget, epsilon: float, *, sensitivity: int | None = None, least_weight: float = 1
    ) -> tuple[Array, float]:
        """Noisy sums, and the variance of their noise.

        The shape of `sums` says what they sum. An axis of length 1 was summed over, and the middle one has periods,
        years or all the time. So each count is in one sum, and a person adds at most `max_records` to them all.
        """
        sensitivity = sensitivity or self.max_records
        noisy = budget.laplace(sums, sensitivity, epsilon)
        if self.log is not None:
            periods = self.counts.shape[1]
            firsts = {1: np.array([0]), len(self.years): self.years, periods: np.arange(periods)}[sums.shape[1]]
            values = np.zeros((sums.shape[0], periods, sums.shape[2]))
            starts = np.zeros(values.shape, bool)
            values[:, firsts], starts[:, firsts] = noisy, True
            self.log.append(Measurements(values, starts, sensitivity / epsilon, least_weight))
        return noisy, 2 * (sensitivity / epsilon) ** 2

    def measure_by_period_or_year(self, fine: Array, budget: Budget, epsilon: float) -> tuple[Array, float]:
        """Like `measure`. The regions and types that are `fine` get a sum for each period, the others for each year.

        The result has the shape of the counts, with each year's sum spread evenly over its periods.
        """
        lengths, yearly = self.year_lengths, self.by_year(self.counts)
        by_period, by_year = _by_series(self.counts)[fine], _by_series(yearly)[~fine]
        noisy = budget.laplace(np.concatenate([by_period.ravel(), by_year.ravel()]), self.max_records, epsilon)
        by_period, by_year = (
            noisy[: by_period.size].reshape(by_period.shape),
            noisy[by_period.size :].reshape(by_year.shape),
        )
        yearly = np.zeros(yearly.shape)
        _by_series(yearly)[~fine] = by_year
        spread = np.repeat(yearly / lengths[:, None], lengths, axis=1)
        _by_series(spread)[fine] = by_period
        if self.log is not None:
            values, starts = np.where(fine[:, None], spread, 0), np.repeat(fine[:, None], spread.shape[1], axis=1)
            values[:, self.years] += yearly
            starts[:, self.years] = True
            self.log.append(Measurements(values, starts, self.max_records / epsilon))
        return spread, 2 * (self.max_records / epsilon) ** 2


def _by_series(values: Array) -> Array:
    """A view with the axes (regions, types, periods)."""
    return values.transpose(0, 2, 1)
