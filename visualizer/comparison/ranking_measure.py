"""One measure, applied alike to every run of a comparison."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from visualizer.measures.measure import PIE, Measure, measure_named
from visualizer.measures.pie_chart.scorecard import ScoredRun
from visualizer.model.arrays import Array


@dataclass(frozen=True)
class RankingMeasure:
    """A measure, applied alike to all runs. A mean over types divides by `types`, the number in all runs together.

    Otherwise a submission could lower its mean error by adding types that the others lack.
    """

    measure: Measure = PIE
    types: int | None = None

    def by_segment(self, run: ScoredRun) -> Array:
        values, own = run.by_segment(self.measure.key), len(run.truth.types)
        if self.types is None or self.types == own:
            return values
        return np.asarray(values * (own / self.types) ** (1 / self.measure.power))

    def by_region(self, run: ScoredRun, period: int | None = None) -> Array:
        return self.measure.by_region(run.truth, self.by_segment(run), period)

    def value(self, run: ScoredRun) -> float:
        return self.measure.overall(self.by_segment(run))

    def loss(self, run: ScoredRun) -> float:
        return self.measure.loss(self.value(run))

    def lead(self, first: ScoredRun, second: ScoredRun) -> float:
        """How much better `first` is than `second`. It is negative if `first` is worse."""
        return self.loss(second) - self.loss(first)

    def leads(self, first: ScoredRun, second: ScoredRun) -> Array:
        """How much better `first` is than `second` in each segment."""
        return np.asarray(self.measure.loss(self.by_segment(second)) - self.measure.loss(self.by_segment(first)))


BY_PIE = RankingMeasure()


def ranking_measure_for(runs: Sequence[ScoredRun], measure: str) -> RankingMeasure:
    chosen = measure_named(measure)
    return RankingMeasure(
        chosen, len({label for run in runs for label in run.truth.types.labels}) if chosen.per_count else None
    )
