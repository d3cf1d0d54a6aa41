"""Which run is better, and is the gap more than the luck of the regions?"""

from collections.abc import Sequence
from typing import Literal, NamedTuple

import numpy as np
from scipy import special

from visualizer import progress
from visualizer.comparison.ranking_measure import BY_PIE, RankingMeasure, ranking_measure_for
from visualizer.measures.measure import MEASURES
from visualizer.measures.pie_chart.scorecard import COMPONENTS, ScoredRun
from visualizer.mechanisms.budget import generator
from visualizer.model.arrays import Array
from visualizer.model.counts import GroundTruth

LEVEL = 0.95
_RESAMPLES = 1000
# Closer than these, two segments' scores and two runs' totals look the same in every table.
_SAME_SCORE, _SAME_TOTAL = 0.0005, 0.005
Interval = tuple[float, float]
Outcome = Literal["tie", "clear", "unclear", "untested"]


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


def winners(runs: Sequence[ScoredRun]) -> dict[str, list[str]]:
    return {key: leaders(runs, ranking_measure_for(runs, key)) for key in MEASURES}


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
    draws = (
        np.bincount(rng.integers(regions, size=regions), minlength=regions)
        for _ in progress.steps(range(_RESAMPLES), "Resampling")
    )
    return np.array([(weights @ sums / (weights @ sizes)) ** (1 / power) for weights in draws])


def interval_around(centre: float, resampled: Array, regions: int, level: float = LEVEL) -> Interval | None:
    # Percentiles of the resamples are too narrow when regions are few, so their spread is used with Student's t.
    if regions < 2:
        return None
    reach = special.stdtrit(regions - 1, (1 + level) / 2) * resampled.std() * (regions / (regions - 1)) ** 0.5
    return centre - float(reach), centre + float(reach)


def outcome_of(first: ScoredRun, second: ScoredRun, interval: Interval | None, ranked_by: RankingMeasure) -> Outcome:
    if tied(first, second, ranked_by):
        return "tie"
    if interval is None:
        return "untested"
    return "unclear" if interval[0] - 1e-9 <= 0 <= interval[1] + 1e-9 else "clear"


def segment_record(first: ScoredRun, second: ScoredRun, ranked_by: RankingMeasure) -> dict[str, int]:
    differences = ranked_by.leads(first, second)
    wins, losses = int((differences > _SAME_SCORE).sum()), int((differences < -_SAME_SCORE).sum())
    return {"wins": wins, "losses": losses, "ties": first.maximum - wins - losses}


def gap_parts(first: ScoredRun, second: ScoredRun) -> dict[str, float]:
    """How much less the first run loses to each component. The parts add up to the gap in mean score."""
    own, other = first.lost(), second.lost()
    return {name: (other[name] - own[name]) / first.maximum for name in COMPONENTS}


def main_part(first: ScoredRun, second: ScoredRun) -> str:
    """The component in which the better run gains most."""
    parts = gap_parts(*best_first((first, second)))
    return max(parts, key=lambda name: parts[name])
