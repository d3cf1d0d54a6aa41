"""Is a release good enough? The yardsticks, verdicts, warnings and remedies of a submission."""

from collections.abc import Callable
from dataclasses import asdict, dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Any, NamedTuple, Protocol, TypeVar

import numpy as np

from visualizer.analysis import privacy
from visualizer.analysis.remedies import Remedies, advice, needed_epsilons, try_remedies
from visualizer.analysis.sampling import (
    DRAWS,
    NO_SAMPLING,
    WORKING_CELLS,
    SampleCurve,
    Sampling,
    baseline_mean,
    sample_curve,
    sampling_benchmark,
)
from visualizer.analysis.verdicts import (
    DIFFERS,
    FAITHFUL,
    IMPROVABLE,
    TOTAL_OFF,
    VERDICTS,
    AssessmentSettings,
    Verdict,
    is_faithful,
    judge,
)
from visualizer.measures.pie_chart.scorecard import Scorecard, ScoredRun, readings_of, stack_columns
from visualizer.model.arrays import Array
from visualizer.model.atlas import Atlas
from visualizer.narrative.privacy import rule_sentence
from visualizer.narrative.warnings import BlindSpot, run_warnings, unchecked
from visualizer.notebook import frame, result_html
from visualizer.wording import counted, percent

if TYPE_CHECKING:
    import pandas as pd

Result = TypeVar("Result")


class Compute(Protocol):
    """Calls a function with its arguments, or recalls what that gave."""

    def __call__(self, function: Callable[..., Result], /, *arguments: Any) -> Result: ...


def remembering() -> Compute:
    results: dict[tuple[Any, ...], Any] = {}

    def compute(function: Callable[..., Any], /, *arguments: Any) -> Any:
        if (key := (function, *arguments)) not in results:
            results[key] = function(*arguments)
        return results[key]

    return compute


class VerdictCount(NamedTuple):
    verdict: Verdict
    segments: int
    records: float
    share_of_segments: float
    share_of_records: float


class AssessedRun:
    """Whether one run is good enough. Each part is computed when it is first read.

    Attributes:
        run: The `ScoredRun` that was assessed.
        headline: How much of it is faithful, in a sentence. `standing` sets its score among the yardsticks.
        verdicts: Each segment's verdict, as a number; `to_frame()` names them. `counts` adds them up.
        sampling: The sampling benchmark, or None where the ground truth cannot be sampled.
        equivalent_sample: The share of the records that a sample needs to score as well, read from `sample_curve`.
        baseline: The mean score of the Laplace baseline at the same epsilon, or None with no epsilon.
        warnings: Faults that the score does not show.
        publishing_curve: What each cutoff on the published total would keep.
        remedies: The coarser levels that were tried, and the epsilon needed. `advice` words them.
        caveats: What does not apply to this data, or was estimated from less than usual.
        atlas: The map.
        settings: `trust`, `total_tolerance`, `max_records` and `seed`.
    """

    def __init__(self, run: ScoredRun, atlas: Atlas, settings: AssessmentSettings, compute: Compute) -> None:
        self.run, self.atlas, self.settings, self._compute = run, atlas, settings, compute

    def __repr__(self) -> str:
        return f"<AssessedRun {self.run.title!r}: mean score {self.run.mean:.3f}>"

    def _repr_html_(self) -> str:
        rows = [
            {"Verdict": count.verdict.title, "Segments": count.segments, "Records": percent(count.share_of_records)}
            for count in self.counts
        ]
        return result_html(self.headline, rows, [self.standing, *_warnings(self), *self.run.notices])

    @property
    def terms(self) -> AssessmentSettings:
        """Another name for `settings`, which released programs use."""
        return self.settings

    @property
    def sampling(self) -> Sampling | None:
        return self._compute(sampling_benchmark, self.run.truth, self.run.parameters, self.settings.seed)

    @property
    def sample_curve(self) -> SampleCurve | None:
        return self._compute(sample_curve, self.run.truth, self.run.parameters, self.settings.seed)

    @property
    def equivalent_sample(self) -> float | None:
        return curve.equivalent(self.run.mean) if (curve := self.sample_curve) else None

    @property
    def baseline(self) -> float | None:
        """The mean score of the Laplace baseline at the same epsilon."""
        run, settings = self.run, self.settings
        if run.epsilon is None:
            return None
        return self._compute(
            baseline_mean, run.truth, run.parameters, settings.max_records / run.epsilon, settings.seed
        )

    @cached_property
    def verdicts(self) -> Array:
        """For each segment, the position of its verdict in VERDICTS."""
        return judge(self.run.segments, self.sampling.by_segment if self.sampling else None, self.settings)

    @cached_property
    def counts(self) -> list[VerdictCount]:
        segments = np.bincount(self.verdicts, minlength=len(VERDICTS)).tolist()
        records = np.bincount(self.verdicts, self.run.truth.totals, len(VERDICTS)).tolist()
        return [
            VerdictCount(verdict, number, held, number / self.run.maximum, held / (sum(records) or 1))
            for verdict, number, held in zip(VERDICTS, segments, records, strict=True)
            if number or verdict is not VERDICTS[DIFFERS]
        ]

    @property
    def warnings(self) -> tuple[BlindSpot, ...]:
        return self._compute(run_warnings, self.run, self.settings)

    @cached_property
    def publishing_curve(self) -> tuple[privacy.Cutoff, ...]:
        return privacy.publishing_curve(self.run, is_faithful(self.run.segments, self.settings))

    @property
    def remedies(self) -> Remedies:
        # The epsilon needed does not depend on the run, so runs share one search.
        needed = self._compute(needed_epsilons, self.run.truth, self.run.parameters, self.settings)
        return self._compute(try_remedies, self.run, self.atlas, self.settings, needed)

    @property
    def advice(self) -> dict[str, str]:
        """What to try next: a sentence or two under each title."""
        steps, curve = advice(self.remedies, self.settings), self.publishing_curve
        if (cutoff := privacy.useful_cutoff(curve)) and cutoff.least:
            steps["Publish only the large totals"] = f"{rule_sentence(curve)} Choose the cutoff on a public year."
        if savable := int(np.isin(self.verdicts, (TOTAL_OFF, IMPROVABLE)).sum()):
            steps["Try another algorithm"] = f"Noise, and not chance, is at fault in {counted(savable, 'segment')}."
        return steps or {"Nothing that was tried helps": " ".join(self.remedies.untried)}

    @property
    def headline(self) -> str:
        faithful = self.counts[FAITHFUL]
        return (
            f"{percent(faithful.share_of_segments)} of {self.run.title} is faithful: {faithful.segments:,} of "
            f"{counted(self.run.maximum, 'segment')}, with {percent(faithful.share_of_records)} of the records"
        )

    @property
    def standing(self) -> str:
        """The score among its yardsticks, in a sentence."""
        mean, clauses = self.run.mean, []

        def beside(yardstick: float) -> str:
            return "level with" if abs(mean - yardstick) < 0.01 else "above" if mean > yardstick else "below"

        if self.sampling:
            clauses.append(f"{beside(self.sampling.mean)} the sampling benchmark ({self.sampling.mean:.3f})")
        if self.baseline is not None:
            clauses.append(f"{beside(self.baseline)} the Laplace baseline ({self.baseline:.3f})")
        sentence = (
            f"Its mean score of {mean:.3f} is {' and '.join(clauses)}" if clauses else f"Its mean score is {mean:.3f}"
        )
        if (sample := self.equivalent_sample) is None:
            return f"{sentence}. {NO_SAMPLING}"
        return f"{sentence}: " + (
            "worse than a 1% sample." if sample < 0.01 else f"as good as a sample of {percent(sample)}."
        )

    @property
    def caveats(self) -> list[str]:
        """What does not apply to this data, or was estimated from less than usual."""
        notes = [unchecked(self.run), *self.remedies.untried]
        if self.sampling and (draws := len(self.sampling.by_draw)) < DRAWS:
            notes.append(f"The data is large, so the sampling benchmark uses {draws} draws instead of {DRAWS}.")
        if self.run.truth.counts.size > WORKING_CELLS:
            notes.append(
                "The equivalent sample, the baseline and its epsilon are estimated on a random part of the segments."
            )
        return [note for note in notes if note]

    def to_dict(self) -> dict[str, Any]:
        return {
            "epsilon": self.run.epsilon,
            "mean": self.run.mean,
            "sampling_benchmark": self.sampling.mean if self.sampling else None,
            "sampling_sd": float(self.sampling.by_draw.std(ddof=1)) if self.sampling else None,
            "equivalent_sample": self.equivalent_sample,
            "baseline": self.baseline,
            "verdicts": {count.verdict.key: count.segments for count in self.counts},
            "verdict_records": {count.verdict.key: count.records for count in self.counts},
            "warnings": [
                {"code": spot.code, "message": spot.message, "segments": len(spot.segments)} for spot in self.warnings
            ],
            "publishing_curve": [asdict(cutoff) for cutoff in self.publishing_curve],
            "remedies": [asdict(option) for option in self.remedies.options],
            "epsilon_needed": {
                "mean_at_trust": self.remedies.epsilon_for_trust,
                "half_faithful": self.remedies.epsilon_for_half,
            },
            "caveats": self.caveats,
        }

    def columns(self) -> dict[str, Array]:
        return self.run.columns() | {
            "benchmark": self.sampling.by_segment if self.sampling else np.full(self.run.maximum, None),
            "verdict": np.array([verdict.key for verdict in VERDICTS], dtype=object)[self.verdicts],
        }

    def to_frame(self) -> "pd.DataFrame":
        """One row for each segment, with its benchmark and verdict."""
        return frame(self.columns())


def _warnings(assessed: AssessedRun) -> list[str]:
    return [f"Warning about {assessed.run.title}: {spot.message}" for spot in assessed.warnings]


@dataclass(frozen=True, eq=False)
class Assessment:
    """Whether a submission is good enough, run by run.

    Attributes:
        runs: An `AssessedRun` for each epsilon, the smallest first. `run()` picks one.
        card: The submission's `Scorecard`.
        settings: `trust`, `total_tolerance`, `max_records` and `seed`.
        notices: What was assumed, mended or left out while reading the files.
    """

    card: Scorecard
    settings: AssessmentSettings
    runs: tuple[AssessedRun, ...]

    def __repr__(self) -> str:
        name, runs = self.card.submission.name, counted(len(self.runs), "run")
        return f"<Assessment {name!r}: {runs}, mean score {self.card.mean:.3f}>"

    def _repr_html_(self) -> str:
        rows = []
        for assessed in self.runs:
            rows.append(
                {"Epsilon": assessed.run.epsilon_label, "Mean": f"{assessed.run.mean:.3f}"}
                | {count.verdict.title: count.segments for count in assessed.counts}
                | {"Warnings": len(assessed.warnings)}
            )
        return result_html(self.run().headline, rows, [self.run().standing, *_warnings(self.run()), *self.notices])

    @property
    def notices(self) -> tuple[str, ...]:
        return self.card.notices

    @property
    def terms(self) -> AssessmentSettings:
        """Another name for `settings`, which released programs use."""
        return self.settings

    def run(self, epsilon: float | None = None) -> AssessedRun:
        """The run at `epsilon`; by default the one with the largest."""
        return self.runs[self.card.runs.index(self.card.run(epsilon))]

    def to_dict(self) -> dict[str, Any]:
        return {
            **asdict(self.settings),
            "parameters": self.card.parameters.to_dict(),
            "read": [reading.to_dict() for reading in readings_of([self.card])],
            "notices": list(self.notices),
            "total_epsilon": privacy.total_epsilon(self.card),
            "runs": [run.to_dict() for run in self.runs],
        }

    def columns(self) -> dict[str, Array]:
        return stack_columns([run.columns() for run in self.runs])

    def to_frame(self) -> "pd.DataFrame":
        """One row for each run and segment, with its benchmark and verdict."""
        return frame(self.columns())


def assess_card(
    card: Scorecard, atlas: Atlas, settings: AssessmentSettings, compute: Compute | None = None
) -> Assessment:
    compute = compute or remembering()
    return Assessment(card, settings, tuple(AssessedRun(run, atlas, settings, compute) for run in card.runs))
