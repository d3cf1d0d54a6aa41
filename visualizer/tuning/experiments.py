"""The experiments of the metric's authors on the data at hand, and what the parameters do to a score, in words."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from visualizer import progress
from visualizer.findings.yardsticks import working_counts
from visualizer.measures.pie_chart.kernel import score_segments
from visualizer.measures.pie_chart.parameters import Parameters
from visualizer.measures.pie_chart.scorecard import COMPONENTS, Scorecard, ScoredRun
from visualizer.mechanisms.budget import generator
from visualizer.mechanisms.privatizing import laplace_baseline
from visualizer.model.counts import GroundTruth
from visualizer.wording import counted, listed

NOISE_SCALES = (2.0, 10.0, 20.0)
THRESHOLDS = (0.03, 0.05, 0.1)
PARAMETER_NAMES = {
    "frequency_threshold": "FT",
    "presence_penalty": "MPP",
    "bias_threshold": "BPT",
    "bias_penalty": "BP",
    "log_base": "log base",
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


def noise_in_epsilons(scales: Sequence[float], max_records: int) -> str:
    epsilons = listed([f"{max_records / scale:g}" for scale in scales])
    return f"ε {epsilons} at {counted(max_records, 'record')} a person"


def baseline_note(max_records: int) -> str:
    return (
        f"The baseline adds Laplace noise to every count. Noise scales {listed([f'{s:g}' for s in NOISE_SCALES])} "
        f"are {noise_in_epsilons(NOISE_SCALES, max_records)}."
    )


def total_sentence(card: Scorecard) -> str:
    """The challenge's score: a point for each segment at each epsilon."""
    runs = f"Over its {len(card.runs)} epsilons" if len(card.runs) > 1 else "In total"
    return f"{runs}, {card.submission.name} scores {card.total:,.2f} of {card.maximum:,}."


def change_sentence(card: Scorecard, run: ScoredRun, usual: Scorecard) -> str:
    """Say how the parameters change the score. `usual` is the same submission under the challenge's parameters."""
    if card.parameters == usual.parameters:
        return "Move a slider to see how much the score depends on the parameters."
    return (
        f"With the challenge's parameters, the mean is {usual.run(run.epsilon).mean:.3f} and the total is "
        f"{usual.total:,.2f}. Every page now uses yours."
    )
