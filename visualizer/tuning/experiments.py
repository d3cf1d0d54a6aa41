"""The experiments of the metric's authors, on the data at hand."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import combinations
from typing import NamedTuple

import numpy as np

from visualizer import progress
from visualizer.findings.yardsticks import working_counts, working_rows
from visualizer.measures.pie_chart.kernel import score_segments
from visualizer.measures.pie_chart.parameters import Parameters
from visualizer.measures.pie_chart.scorecard import COMPONENTS, ScoredRun
from visualizer.mechanisms.budget import generator
from visualizer.mechanisms.privatizing import laplace_baseline
from visualizer.model.counts import GroundTruth

NOISE_SCALES = (2.0, 10.0, 20.0)
THRESHOLDS = (0.03, 0.05, 0.1)
# A smaller lead than this is a tie, and no change in the ranking.
_VISIBLE = 0.001
_VARIATIONS: dict[str, tuple[float | str, ...]] = {
    "frequency_threshold": (0.01, 0.03, 0.05, 0.1),
    "presence_penalty": (0, 0.2, 1),
    "bias_threshold": (100, 500, 2000),
    "bias_penalty": (0, 0.25, 1),
    "log_base": ("2", "e"),
}


@dataclass(frozen=True)
class NoiseExperiments:
    """The baseline at each of NOISE_SCALES.

    `means[log base][FT]` has a mean score for each scale. `composition[component]` has, for each scale, the
    5th, 25th, 50th, 75th and 95th percentile of that component's share of a segment's penalty.
    """

    means: dict[str, dict[float, list[float]]]
    composition: dict[str, list[list[float]]]


def noise_experiments(truth: GroundTruth, parameters: Parameters, seed: int) -> NoiseExperiments:
    counts = working_counts(truth)
    found = NoiseExperiments({base: {ft: [] for ft in THRESHOLDS} for base in "2e"}, {name: [] for name in COMPONENTS})
    for scale in progress.steps(NOISE_SCALES, "Running the published experiments"):
        noisy = laplace_baseline(counts, scale, generator(seed, "experiment", scale))
        for base, by_threshold in found.means.items():
            for threshold, means in by_threshold.items():
                varied = replace(parameters, frequency_threshold=threshold, log_base=base)
                means.append(float(score_segments(counts, noisy, varied).score.mean()))
        segments = score_segments(counts, noisy, parameters)
        penalty = 1 - segments.score
        for name, lost in segments.lost().items():
            shares = lost[penalty > 1e-6] / penalty[penalty > 1e-6]
            found.composition[name].append(np.percentile(shares if len(shares) else [0], [5, 25, 50, 75, 95]).tolist())
    return found


class Variation(NamedTuple):
    parameter: str
    value: float | str


class Swap(NamedTuple):
    """The places of two runs in the ranking, and of the variations under which the lower one passes the other."""

    passed: int
    passing: int
    where: list[int]


@dataclass(frozen=True)
class RankingUnderChanges:
    """Each run's mean score (the best first) under each variation. The first, None, changes nothing."""

    runs: list[ScoredRun]
    variations: list[Variation | None]
    means: list[list[float]]

    @property
    def all_tie(self) -> bool:
        return bool((np.ptp(self.means, axis=0) <= _VISIBLE).all())

    @property
    def swaps(self) -> list[Swap]:
        """Those that concern the best runs come first."""
        means = np.array(self.means)
        pairs = combinations(range(len(means)), 2)
        found = (Swap(a, b, np.flatnonzero(means[b] > means[a] + _VISIBLE).tolist()) for a, b in pairs)
        return [swap for swap in found if swap.where]


def ranking_under_changes(truth: GroundTruth, runs: Sequence[ScoredRun]) -> RankingUnderChanges:
    given, rows = runs[0].parameters, working_rows(truth)
    variations = [
        Variation(name, value)
        for name, values in _VARIATIONS.items()
        for value in values
        if value != getattr(given, name)
    ]
    settings = [given, *(given.changed_by({name: value}) for name, value in variations)]
    means = []
    for run in progress.steps(runs, "Scoring with other parameters"):
        true, private = run.truth.counts[rows], run.counts[rows]
        means.append([float(score_segments(true, private, varied).score.mean()) for varied in settings])
    order = sorted(range(len(runs)), key=lambda at: -means[at][0])
    return RankingUnderChanges([runs[at] for at in order], [None, *variations], [means[at] for at in order])
