"""The experiments of the metric's authors, on the data at hand."""

from dataclasses import dataclass, replace

import numpy as np

from visualizer import progress
from visualizer.findings.yardsticks import working_counts
from visualizer.measures.pie_chart.kernel import score_segments
from visualizer.measures.pie_chart.parameters import Parameters
from visualizer.measures.pie_chart.scorecard import COMPONENTS
from visualizer.mechanisms.budget import generator
from visualizer.mechanisms.privatizing import laplace_baseline
from visualizer.model.counts import GroundTruth

NOISE_SCALES = (2.0, 10.0, 20.0)
THRESHOLDS = (0.03, 0.05, 0.1)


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
