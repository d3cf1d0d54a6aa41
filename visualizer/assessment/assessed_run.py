"""Is one run good enough? Its yardsticks, verdicts, warnings and remedies."""

from collections.abc import Sequence
from contextlib import AbstractContextManager
from dataclasses import asdict
from functools import cached_property
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from visualizer import progress
from visualizer.assessment import privacy_cost, words
from visualizer.assessment.advice import Evidence, Step, next_steps
from visualizer.assessment.advice_words import advice
from visualizer.assessment.computing_once import Compute
from visualizer.assessment.remedies import Remedies, titled_remedies
from visualizer.assessment.remedy_trials import (
    NeededEpsilons,
    TriedLevels,
    faithful_once_repaired,
    needed_epsilons,
    try_levels,
)
from visualizer.assessment.small_groups import SmallGroups
from visualizer.assessment.submission_size import OtherSize, other_size
from visualizer.assessment.verdict_words import VERDICTS, Verdict
from visualizer.assessment.verdicts import (
    BLANK,
    DIFFERS,
    FAITHFUL,
    PHANTOM,
    AssessmentSettings,
    VerdictTally,
    is_faithful,
    is_unfit,
    judge,
)
from visualizer.assessment.warning_words import PRIVACY_CODES, BlindSpot, run_warnings, unchecked
from visualizer.findings.blank_pie_words import blank_submission_warning, blank_truth_advice, blank_truth_headline
from visualizer.findings.blank_pies import BlankTruth, blank_submission, blank_truth
from visualizer.findings.yardsticks import SampleCurve, Sampling, baseline_mean, sample_curve, sampling_benchmark
from visualizer.measures.pie_chart.scorecard import ScoredRun
from visualizer.model.arrays import Array
from visualizer.model.atlas import Atlas
from visualizer.notebook import frame, result_html
from visualizer.repairs.gains import Repair, RepairTrials, try_repairs
from visualizer.repairs.words import estimated_sentence
from visualizer.wording import percent

if TYPE_CHECKING:
    import pandas as pd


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
        alerts: What must be read beside the headline: that it may not be private, or that its pies are blank.
        verdicts: Each segment's verdict, as a number; `to_frame()` names them. `counts` adds them up.
        sampling: The sampling benchmark, or None where the ground truth cannot be sampled.
        equivalent_sample: The share of the records that a sample needs to score as well, read from `sample_curve`.
        baseline: The mean score of the Laplace baseline at the same epsilon, or None with no epsilon.
        warnings: Faults that the score does not show.
        publishing_curve: What each cutoff on the published total would keep.
        repairs: The `name`, `mean` and `total_ratio` of each repair of `improve` that applies, the best first.
        remedies: The coarser levels that were tried, and the epsilon needed.
        advice: What to try next, the most important first. `steps` has the facts behind it, each with a `key`.
        caveats: What does not apply to this data, or was estimated from less than usual.
        atlas: The map.
        settings: `trust`, `total_tolerance`, `max_records` and `seed`.
    """

    def __init__(
        self, run: ScoredRun, among: tuple[ScoredRun, ...], atlas: Atlas, settings: AssessmentSettings, compute: Compute
    ) -> None:
        """The run is `among` those of its submission, with which it shares some of the work."""
        self.run, self.atlas, self.settings, self._among, self._compute = run, atlas, settings, among, compute

    def __repr__(self) -> str:
        return f"<AssessedRun {self.run.title!r}: mean score {self.run.mean:.3f}>"

    def _repr_html_(self) -> str:
        rows = [
            {"Verdict": count.verdict.title, "Segments": count.segments, "Records": percent(count.share_of_records)}
            for count in self.counts
        ]
        return result_html(self.headline, rows, [self.standing, *warning_lines(self), *self.run.notices])

    @property
    def sampling(self) -> Sampling | None:
        return self._compute(sampling_benchmark, self.run.truth, self.run.parameters, self.settings.seed)

    @property
    def sample_curve(self) -> SampleCurve | None:
        return self._compute(sample_curve, self.run.truth, self.run.parameters, self.settings.seed)

    @cached_property
    def other_size(self) -> OtherSize | None:
        return self._compute(other_size, self.run, self.settings)

    @cached_property
    def blank_truth(self) -> BlankTruth | None:
        return self._compute(blank_truth, self.run)

    @property
    def equivalent_sample(self) -> float | None:
        # The samples on the curve are scaled up, so a submission of another size is too.
        mean = self.other_size.rescaled.mean if self.other_size else self.run.mean
        return curve.equivalent(mean) if (curve := self.sample_curve) else None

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

    def tally(self, period: int | None = None) -> VerdictTally:
        """The verdicts added up, over all periods or for the one at that position."""
        chosen = slice(None) if period is None else self.run.truth.period_of == period
        return VerdictTally.of(self.verdicts[chosen], self.run.truth.totals[chosen])

    def counts_in(self, period: int | None) -> list[VerdictCount]:
        tally = self.tally(period)
        return [
            VerdictCount(
                VERDICTS[at], number, tally.records[at], number / (sum(tally.segments) or 1), tally.share_of_records(at)
            )
            for at, number in enumerate(tally.segments)
            if number or at not in (DIFFERS, BLANK, PHANTOM)
        ]

    @cached_property
    def counts(self) -> list[VerdictCount]:
        return self.counts_in(None)

    def unfit(self, period: int | None = None) -> Array:
        """The segments in which the submission misleads, the one with most true records first."""
        truth = self.run.truth
        found = np.flatnonzero(is_unfit(self.verdicts))
        if period is not None:
            found = found[truth.period_of[found] == period]
        return found[np.argsort(-truth.totals[found].astype(float), kind="stable")]

    @property
    def warnings(self) -> tuple[BlindSpot, ...]:
        return self._compute(run_warnings, self.run, self.settings)

    @cached_property
    def publishing_curve(self) -> tuple[privacy_cost.Cutoff, ...]:
        return privacy_cost.publishing_curve(self.run, is_faithful(self.run.segments, self.settings))

    @property
    def _needed(self) -> NeededEpsilons:
        # The epsilon needed does not depend on the run, so runs share one search.
        return self._compute(needed_epsilons, self.run.truth, self.run.parameters, self.settings)

    @property
    def _trials(self) -> TriedLevels:
        return self._compute(try_levels, self._among, self.atlas, self.settings)[self._among.index(self.run)]

    @property
    def remedies(self) -> Remedies:
        return titled_remedies(self.run.truth, self._trials, self._needed)

    @property
    def repair_trials(self) -> RepairTrials:
        return self._compute(try_repairs, self.run, self.settings.stated_max_records)

    @property
    def repairs(self) -> tuple[Repair, ...]:
        return self.repair_trials.repairs

    @property
    def privacy_warnings(self) -> list[BlindSpot]:
        return [spot for spot in self.warnings if spot.code in PRIVACY_CODES]

    @property
    def alerts(self) -> list[str]:
        alerts = [f"{spot.title}. {spot.message}" for spot in self.privacy_warnings]
        if not self.blank_truth and (blank := blank_submission(self.run)):
            alerts.append(blank_submission_warning(blank))
        return alerts

    @property
    def steps(self) -> list[Step]:
        return next_steps(
            Evidence(
                tally=self.tally(),
                levels=self._trials.levels,
                epsilon=self.run.epsilon,
                epsilon_for_half=self._needed[1],
                cutoff=privacy_cost.useful_cutoff(self.publishing_curve),
                privacy_in_doubt=bool(self.privacy_warnings),
                blank_truth=self.blank_truth,
                other_size=self.other_size,
                repairs=self.repair_trials,
                repaired=faithful_once_repaired(self.run, self.repair_trials, self.settings),
                small_groups=next((spot.types for spot in self.warnings if spot.code == SmallGroups.code), ()),
            )
        )

    @property
    def advice(self) -> dict[str, str]:
        """What to try next: a sentence or two under each title."""
        return advice(self.steps, self.run.truth, self.settings.max_records)

    def headline_in(self, period: int | None) -> str:
        if self.blank_truth:
            return blank_truth_headline(self.blank_truth).removesuffix(".")
        when = None if period is None else self.run.truth.periods.names[period]
        return words.headline(self.tally(period), self.run.title, when)

    @property
    def headline(self) -> str:
        return self.headline_in(None)

    @property
    def standing(self) -> str:
        """The score among its yardsticks, in a sentence or two."""
        if self.blank_truth:
            return blank_truth_advice(self.blank_truth)
        if self.other_size:
            return words.standing_at_other_size(self.run.mean, self.other_size, self.equivalent_sample)
        benchmark = self.sampling.mean if self.sampling else None
        return words.standing(
            self.run.mean, benchmark, self.baseline, self.settings.max_records, self.equivalent_sample
        )

    @property
    def caveats(self) -> list[str]:
        """What does not apply to this data, or was estimated from less than usual."""
        notes = [unchecked(self.run), *self.remedies.untried, *words.shortcuts(self.run.truth, self.sampling)]
        return [note for note in (*notes, estimated_sentence(self.repair_trials)) if note]

    def to_dict(self) -> dict[str, Any]:
        remedies = self.remedies
        return {
            "epsilon": self.run.epsilon,
            "share_faithful": self.tally().share(FAITHFUL),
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
            "repairs": [asdict(repair) for repair in self.repairs],
            "remedies": [asdict(option) for option in remedies.options],
            "merged_areas": remedies.areas,
            "epsilon_needed": {"mean_at_trust": remedies.epsilon_for_trust, "half_faithful": remedies.epsilon_for_half},
            "blank_truth": self.blank_truth.to_dict() if self.blank_truth else None,
            "other_size": asdict(self.other_size) if self.other_size else None,
            "advice": [
                {"key": step.key, "title": title, "text": text}
                for step, (title, text) in zip(self.steps, self.advice.items(), strict=True)
            ],
            "caveats": self.caveats,
        }

    def columns(self) -> dict[str, Array]:
        judged = {
            "benchmark": self.sampling.by_segment if self.sampling else np.full(self.run.maximum, None),
            "verdict": np.array([verdict.key for verdict in VERDICTS], dtype=object)[self.verdicts],
        }
        return self.run.columns() | judged

    def unfit_columns(self, period: int | None = None) -> dict[str, Array]:
        unfit = self.unfit(period)
        return {name: values[unfit] for name, values in self.columns().items()}

    def to_frame(self) -> "pd.DataFrame":
        """One row for each segment, with its benchmark and verdict."""
        return frame(self.columns())


def computing_ahead(runs: Sequence[AssessedRun]) -> AbstractContextManager[None]:
    """For a block that reads all of these runs. Their slow parts start at once, on other cores."""
    # The block goes through the runs from the first, so the two meet in the middle.
    return progress.meanwhile(
        lambda: [run.sampling for run in runs],
        lambda: [(run.sample_curve, run.warnings, run.baseline, run.repair_trials, run.remedies) for run in runs[::-1]],
    )


def warning_lines(assessed: AssessedRun) -> list[str]:
    return [f"Warning about {assessed.run.title}: {spot.message}" for spot in assessed.warnings]
