"""Everything that the Tune page computes, as one result."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass
from typing import Any

from visualizer.analysis.experiments import (
    NOISE_SCALES,
    NoiseExperiments,
    Robustness,
    noise_experiments,
    ranking_robustness,
)
from visualizer.analysis.questions import Answer, answer_questions
from visualizer.analysis.sampling import Sampling, sampling_benchmark
from visualizer.analysis.verdicts import AssessmentSettings
from visualizer.measures.pie_chart.scorecard import Scorecard
from visualizer.model.counts import GroundTruth


@dataclass(frozen=True, eq=False)
class Tuning:
    """`answers` are about the first submission's run with the largest epsilon."""

    noise: NoiseExperiments
    sampling: Sampling | None
    answers: list[Answer]
    robustness: Robustness

    def to_dict(self) -> dict[str, Any]:
        return {
            "threshold_grid": [
                {"log_base": base, "frequency_threshold": threshold, "noise_scale": scale, "mean": mean}
                for base, by_threshold in self.noise.means.items()
                for threshold, means in by_threshold.items()
                for scale, mean in zip(NOISE_SCALES, means, strict=True)
            ],
            "sampling_benchmark": self.sampling.mean if self.sampling else None,
            "answers": [{"question": answer.question, "answer": answer.sentence} for answer in self.answers],
            "ranking": asdict(self.robustness) | {"answer": self.robustness.sentence},
        }


def tune_cards(truth: GroundTruth, cards: Sequence[Scorecard], settings: AssessmentSettings) -> Tuning:
    run = cards[0].run()
    sampling = sampling_benchmark(run.truth, run.parameters, settings.seed)
    return Tuning(
        noise_experiments(truth, run.parameters, settings.seed),
        sampling,
        answer_questions(run, sampling, settings),
        ranking_robustness(truth, [run for card in cards for run in card.runs]),
    )
