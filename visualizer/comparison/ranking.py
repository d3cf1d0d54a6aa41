"""Which run is better, and is the gap more than the luck of the regions?"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from visualizer import progress
from visualizer.measures.measure import PIE, Measure, measure_named
from visualizer.measures.pie_chart.scorecard import ScoredRun
from visualizer.mechanisms.budget import generator
from visualizer.model.arrays import Array
from visualizer.model.counts import GroundTruth

LEVEL = 0.95
_RESAMPLES, _DRAWN_AT_ONCE = 1000, 2**16
# Closer than this, two runs' totals look the same in every table.
_SAME_TOTAL = 0.005
Interval = tuple[float, float]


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


class Total(NamedTuple):
    """The challenge's score of a submission: the sum over its runs."""

    submission: str
    score: float
    max_score: int


def best_first(runs: Sequence[ScoredRun], ranked_by: RankingMeasure = BY_PIE) -> tuple[ScoredRun, ...]:
    return tuple(sorted(runs, key=ranked_by.loss))


def tied(first: ScoredRun, second: ScoredRun, ranked_by: RankingMeasure = BY_PIE) -> bool:
    return abs(ranked_by.lead(first, second)) * first.maximum < _SAME_TOTAL


def places(ranked: Sequence[ScoredRun], ranked_by: RankingMeasure = BY_PIE) -> list[int]:
    """Tied runs share a place, as in 1, 2, 2, 4."""
    found = [1]
    for place, run in enumerate(ranked[1:], 2):
        found.append(found[-1] if tied(ranked[found[-1] - 1], run, ranked_by) else place)
    return found


def leaders(runs: Sequence[ScoredRun], ranked_by: RankingMeasure) -> list[str]:
    """The titles of the runs in first place."""
    ranked = best_first(runs, ranked_by)
    return [run.title for run in ranked if tied(ranked[0], run, ranked_by)]


def submission_totals(runs: Sequence[ScoredRun]) -> list[Total]:
    totals = []
    for name in dict.fromkeys(run.name for run in runs):
        own = [run for run in runs if run.name == name]
        totals.append(Total(name, sum(run.total for run in own), sum(run.maximum for run in own)))
    return sorted(totals, key=lambda total: -total.score)


def resampled_values(truth: GroundTruth, runs: Sequence[ScoredRun], seed: int, ranked_by: RankingMeasure) -> Array:
    """Each run's value (a column) in each resample of the regions (a row)."""
    regions, rng = len(truth.regions), generator(seed, "regions")
    power = ranked_by.measure.power
    sums = np.column_stack([np.bincount(truth.region_of, ranked_by.by_segment(run) ** power) for run in runs])
    sizes = np.bincount(truth.region_of)
    at_once, found = max(_DRAWN_AT_ONCE // regions, 1), []
    for done in progress.steps(range(0, _RESAMPLES, at_once), "Resampling"):
        drawn = rng.integers(regions, size=(min(at_once, _RESAMPLES - done), regions))
        drawn += regions * np.arange(len(drawn))[:, None]
        weights = np.bincount(drawn.ravel(), minlength=drawn.size).reshape(drawn.shape)
        found.append(weights @ sums / (weights @ sizes)[:, None])
    return np.asarray(np.concatenate(found) ** (1 / power))


def interval_around(centre: float, resampled: Array, regions: int, level: float = LEVEL) -> Interval | None:
    # Percentiles of the resamples are too narrow when regions are few, so their spread is used with Student's t.
    if regions < 2:
        return None
    from scipy import special  # Slow to load, and a report has other work to start first.

    reach = special.stdtrit(regions - 1, (1 + level) / 2) * resampled.std() * (regions / (regions - 1)) ** 0.5
    return centre - float(reach), centre + float(reach)
