"""Everything that the Tune page computes, as one result."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass
from functools import cached_property
from typing import Any

from visualizer.assessment.computing_once import Compute
from visualizer.assessment.verdicts import AssessmentSettings
from visualizer.errors import with_flags
from visualizer.findings.yardsticks import Sampling, sampling_benchmark
from visualizer.measures.pie_chart.scorecard import Scorecard, ScoredRun, notices_of, readings_of
from visualizer.model.counts import GroundTruth
from visualizer.notebook import DataFrame, frame, result_html
from visualizer.tuning.experiments import NOISE_SCALES, NoiseExperiments, noise_experiments
from visualizer.tuning.open_questions import AnsweredQuestion, answer_questions
from visualizer.tuning.robustness import Robustness, ranking_robustness
from visualizer.wording import counted


@dataclass(frozen=True, eq=False)
class Tuning:
    """How the metric's parameters bear on this data. Each part is computed when it is first read.

    Attributes:
        noise: The Laplace baseline's scores at each noise scale, frequency threshold and log base.
        sampling: The sampling benchmark, or None where the ground truth cannot be sampled.
        answers: The open questions, answered for the first submission's run with the largest epsilon.
        robustness: Whether the ranking of the runs holds under other parameters.
        truth: The ground truth.
        cards: The `Scorecard` of each submission.
        run: The run that the questions are answered for.
        settings: `trust`, `max_records` and `seed`.
        notices: What was assumed, mended or left out while reading the files.
        compute: Calls each part's function. The app's does that in the background.
    """

    truth: GroundTruth
    cards: Sequence[Scorecard]
    run: ScoredRun
    settings: AssessmentSettings
    compute: Compute

    @cached_property
    def noise(self) -> NoiseExperiments:
        return self.compute(noise_experiments, self.truth, self.run.parameters, self.settings.seed)

    @cached_property
    def sampling(self) -> Sampling | None:
        return self.compute(sampling_benchmark, self.run.truth, self.run.parameters, self.settings.seed)

    @cached_property
    def answers(self) -> list[AnsweredQuestion]:
        return self.compute(answer_questions, self.run, self.sampling, self.settings)

    @cached_property
    def robustness(self) -> Robustness:
        return self.compute(ranking_robustness, self.truth, tuple(run for card in self.cards for run in card.runs))

    @property
    def notices(self) -> tuple[str, ...]:
        return notices_of([run for card in self.cards for run in card.runs])

    def __repr__(self) -> str:
        return f"<Tuning of {counted(len(self.robustness.runs), 'run')}: {counted(len(self.answers), 'answer')}>"

    def _repr_html_(self) -> str:
        answers = [f"{answer.question} {answer.sentence}" for answer in self.answers]
        title = "How the metric's parameters bear on this data"
        return result_html(title, notes=[*answers, self.robustness.sentence, *self.notices])

    def _threshold_grid(self) -> list[dict[str, Any]]:
        return [
            {"log_base": base, "frequency_threshold": threshold, "noise_scale": scale, "mean": mean}
            for base, by_threshold in self.noise.means.items()
            for threshold, means in by_threshold.items()
            for scale, mean in zip(NOISE_SCALES, means, strict=True)
        ]

    def to_frame(self) -> DataFrame:
        """The baseline's mean score, in one row for each log base, frequency threshold and noise scale."""
        return frame(self._threshold_grid())

    def to_dict(self) -> dict[str, Any]:
        return {
            "threshold_grid": self._threshold_grid(),
            "sampling_benchmark": self.sampling.mean if self.sampling else None,
            "answers": [
                {"key": answer.key, "question": answer.question, "answer": answer.sentence} for answer in self.answers
            ],
            "ranking": asdict(self.robustness) | {"answer": self.robustness.sentence},
            "read": [reading.to_dict() for reading in readings_of(self.cards)],
            "notices": [*map(with_flags, self.notices)],
        }
