"""The experiments of the metric's authors, on the data at hand."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import combinations

import numpy as np

from visualizer import progress
from visualizer.analysis.sampling import working_counts, working_rows
from visualizer.measures.pie_chart.kernel import score_segments
from visualizer.measures.pie_chart.parameters import Parameters
from visualizer.measures.pie_chart.scorecard import COMPONENTS, ScoredRun
from visualizer.mechanisms.budget import generator
from visualizer.mechanisms.privatizing import laplace_baseline
from visualizer.model.counts import GroundTruth
from visualizer.wording import counted, listed

NOISE_SCALES = (2.0, 10.0, 20.0)
THRESHOLDS = (0.03, 0.05, 0.1)
# A smaller lead than this is a tie, and no change in the ranking.
_VISIBLE = 0.001
_VARIATIONS: dict[str, tuple[str, tuple[float | str, ...]]] = {
    "FT": ("frequency_threshold", (0.01, 0.03, 0.05, 0.1)),
    "MPP": ("presence_penalty", (0, 0.2, 1)),
    "BPT": ("bias_threshold", (100, 500, 2000)),
    "BP": ("bias_penalty", (0, 0.25, 1)),
    "log": ("log_base", ("2", "e")),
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


@dataclass(frozen=True)
class Robustness:
    """Each run's mean score (the best first) under the given parameters, then with one at a time changed."""

    runs: list[str]
    variations: list[str]
    means: list[list[float]]

    @property
    def sentence(self) -> str:
        if len(self.runs) < 2:
            return "There is one run, so there is no ranking to change."
        means, others = np.array(self.means), len(self.variations) - 1
        swaps = [(a, b, means[b] > means[a] + _VISIBLE) for a, b in combinations(range(len(means)), 2)]
        changed = np.any([where for *_, where in swaps], axis=0)
        if not changed.any():
            return f"The ranking survives: it is the same under all {counted(others, 'other setting')}."
        a, b, where = next(swap for swap in swaps if swap[2].any())
        settings = listed([name for name, swapped in zip(self.variations, where, strict=True) if swapped], 3)
        leader = "" if a == 0 else f" {self.runs[0]} always stays first."
        return (
            f"The ranking changes under {changed.sum()} of {others} other settings: {self.runs[b]} passes "
            f"{self.runs[a]} with {settings}.{leader}"
        )


def ranking_robustness(truth: GroundTruth, runs: Sequence[ScoredRun]) -> Robustness:
    given, rows = runs[0].parameters, working_rows(truth)
    settings = {"As set": given} | {
        f"{short} {value}": replace(given, **{name: value})  # type: ignore[arg-type]
        for short, (name, values) in _VARIATIONS.items()
        for value in values
        if value != getattr(given, name)
    }
    means = {}
    for run in progress.steps(runs, "Scoring with other parameters"):
        true, private = run.truth.counts[rows], run.counts[rows]
        means[run.title] = [float(score_segments(true, private, varied).score.mean()) for varied in settings.values()]
    ranked = sorted(means, key=lambda title: -means[title][0])
    return Robustness(ranked, list(settings), [means[title] for title in ranked])
