"""Which run is better, by how much, and where?"""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

import numpy as np

from visualizer import defaults
from visualizer.assessment.warning_words import PRIVACY_CODES, TITLES, privacy_warning, shared_noise_message
from visualizer.comparison import ranking, words
from visualizer.comparison.pair import Pair
from visualizer.comparison.ranking import BY_PIE, Interval, RankingMeasure, ranking_measure_for
from visualizer.comparison.run_names import position_of, run_name, runs_of
from visualizer.comparison.version_comparison import VersionComparison, level_for, no_shared_epsilon
from visualizer.errors import InputError, with_flags
from visualizer.findings.blank_pie_words import truth_caveat
from visualizer.findings.measure_words import disagreement
from visualizer.findings.shared_noise import find_shared_noise
from visualizer.measures.measure import ERRORS, MEASURES, PIE
from visualizer.measures.pie_chart.scorecard import Scorecard, ScoredRun, notices_of, readings_of
from visualizer.model.arrays import Array
from visualizer.model.counts import GroundTruth
from visualizer.model.reading import FileReading
from visualizer.notebook import DataFrame, frame, result_html
from visualizer.settings import checked_max_records


@dataclass(frozen=True)
class ComparisonWarning:
    """A doubt about the privacy of the run titled `first`. Only `shared_noise` has a `second` and a `correlation`."""

    code: str
    title: str
    message: str
    first: str
    second: str | None = None
    correlation: float | None = None

    def concerns(self, run: ScoredRun) -> bool:
        return run.title in (self.first, self.second)


@dataclass(frozen=True, eq=False)
class Comparison:
    """Several runs, ranked by their mean scores or by another measure.

    Attributes:
        runs: Each `ScoredRun`, the best first. `pair()` sets two side by side, and `interval()` gives one's interval.
        truth: The ground truth.
        measure: The name of the measure that ranks them. `values` has each run's value of it.
        winners: For each measure, the titles of the runs that it puts first.
        disagreement: Who wins by which measure, in words. It is empty when one run wins by all.
        resampled: Each run's value in each resample of the regions.
        places: Each run's place, from 1. Tied runs share one.
        totals: The challenge's score of each submission, over all its runs.
        warnings: Runs that are too close to the truth for their epsilon, or seem to share their noise.
        alerts: Where blank pies make the scores mean little, or the runs have different types. Usually empty.
        caveat: What the intervals cover.
        notices: What was assumed, mended or left out while reading the files.
        readings: How each file was read, the ground truth first.
        ranked_by: Applies the measure alike to every run. `ranked_by.measure` has its name and meaning.
    """

    truth: GroundTruth = field(repr=False)
    runs: tuple[ScoredRun, ...]
    resampled: Array = field(repr=False)
    warnings: tuple[ComparisonWarning, ...]
    notices: tuple[str, ...] = ()
    readings: tuple[FileReading, ...] = field(default=(), repr=False)
    ranked_by: RankingMeasure = field(default=BY_PIE, repr=False)

    def __repr__(self) -> str:
        return f"<Comparison of {len(self.runs)} runs: {self.runs[0].title!r} first, at {self.values[0]:.3f}>"

    def _repr_html_(self) -> str:
        measure = self.ranked_by.measure
        rows = [
            {
                "Rank": self.places[rank],
                "Submission": run.name,
                "Epsilon": run.epsilon_label,
                "Mean" if measure is PIE else measure.title: measure.text(self.values[rank]),
                words.INTERVAL: " to ".join(map(measure.text, self.interval(rank) or ())),
            }
            for rank, run in enumerate(self.runs)
        ]
        warnings = [f"Warning: {warning.message}" for warning in self.warnings]
        warnings += [self.disagreement] if self.disagreement else []
        return result_html(
            self.pair().headline,
            rows,
            [*self.alerts, *warnings, self.totals_sentence, self.caveat, *self.notices],
        )

    @property
    def measure(self) -> str:
        return self.ranked_by.measure.key

    @cached_property
    def values(self) -> list[float]:
        return [self.ranked_by.value(run) for run in self.runs]

    @cached_property
    def winners(self) -> dict[str, list[str]]:
        return {key: ranking.leaders(self.runs, ranking_measure_for(self.runs, key)) for key in MEASURES}

    @property
    def disagreement(self) -> str:
        return disagreement(self.winners)

    @property
    def places(self) -> list[int]:
        return ranking.places(self.runs, self.ranked_by)

    @property
    def totals(self) -> list[ranking.Total]:
        return ranking.submission_totals(self.runs)

    @property
    def totals_sentence(self) -> str:
        scores = "; ".join(f"{total.submission} {total.score:,.2f} of {total.max_score:,}" for total in self.totals)
        return f"{words.total_name(self.runs[0].parameters)}, over all of a submission's runs: {scores}."

    @property
    def alerts(self) -> list[str]:
        return self.worded_alerts(flags=False)

    def worded_alerts(self, *, flags: bool) -> list[str]:
        """The alerts, with options spelt as `flags` or as keywords. Blank pies mislead only the Pie Chart score."""
        if self.ranked_by.measure is PIE:
            return truth_caveat(self.runs[0], flags=flags) + words.blank_run_caveats(self.runs)
        return words.types_caveat(self.runs, self.ranked_by)

    def interval(self, rank: int) -> Interval | None:
        found = ranking.interval_around(self.values[rank], self.resampled[:, rank], len(self.truth.regions))
        least, greatest = self.ranked_by.measure.span
        return found and (max(found[0], least), min(found[1], greatest))

    def pair(self, first: int | str = 0, second: int | str = 1) -> Pair:
        """Two runs, by their positions in `runs`, or by name: "lap@10", or "lap" if that has one run."""
        one, other = (position_of(run, self.runs) if isinstance(run, str) else run for run in (first, second))
        return self._pair(one, other, ranking.LEVEL)

    def _pair(self, first: int, second: int, level: float) -> Pair:
        one, other = self.runs[first], self.runs[second]
        losses = self.ranked_by.measure.loss(self.resampled[:, [first, second]])
        gap, resampled = self.ranked_by.lead(one, other), losses[:, 1] - losses[:, 0]
        interval = ranking.interval_around(gap, resampled, len(self.truth.regions), level)
        return Pair(one, other, interval, self.ranked_by, self._warnings_about([one, other]), level)

    def _warnings_about(self, runs: Sequence[ScoredRun]) -> tuple[str, ...]:
        return tuple(warning.message for warning in self.warnings if any(map(warning.concerns, runs)))

    def versions(self, new: str, old: str) -> VersionComparison:
        """Two submissions, by name, at every epsilon that both have."""
        if new == old:
            raise InputError(f"{new} is on both sides. Name two different submissions.")
        own, other = ({self.runs[at].epsilon: at for at in runs_of(name, self.runs)} for name in (new, old))
        new_runs, old_runs = ([self.runs[at] for at in side.values()] for side in (own, other))
        if not (shared := [epsilon for epsilon in own if epsilon in other]):
            raise InputError(
                f"{no_shared_epsilon(new_runs, old_runs)} Make both at the same epsilon, or choose a pair of runs, "
                f"such as {run_name(new_runs[-1])},{run_name(old_runs[-1])}, with --pair or, in Python, pair()."
            )
        doubted = {warning.first for warning in self.warnings if warning.code in PRIVACY_CODES}
        return VersionComparison(
            tuple(self._pair(own[epsilon], other[epsilon], level_for(len(shared))) for epsilon in shared),
            tuple(run for run in new_runs + old_runs if run.epsilon not in shared),
            tuple(run for run in new_runs if run.title in doubted),
            self._warnings_about(new_runs + old_runs),
            tuple(self.alerts),
        )

    @property
    def caveat(self) -> str:
        return words.interval_caveat(self.truth)

    @cached_property
    def _measures(self) -> list[dict[str, float]]:
        by_key = {key: ranking_measure_for(self.runs, key) for key in ERRORS}
        return [{key: ranked_by.value(run) for key, ranked_by in by_key.items()} for run in self.runs]

    def to_dict(self) -> dict[str, Any]:
        return {
            "parameters": self.runs[0].parameters.to_dict(),
            "measure": self.measure,
            "ranking": [
                {
                    "submission": run.name,
                    "epsilon": run.epsilon,
                    "place": self.places[rank],
                    "score": run.total,
                    "max_score": run.maximum,
                    "mean": run.mean,
                    "measures": self._measures[rank],
                    "value": self.values[rank],
                    "interval": self.interval(rank),
                    "against_best": self.pair(rank, 0).to_dict() if rank else None,
                }
                for rank, run in enumerate(self.runs)
            ],
            "winners": self.winners,
            "disagreement": self.disagreement or None,
            "totals": [total._asdict() for total in self.totals],
            "warnings": [{"code": warning.code, "message": warning.message} for warning in self.warnings],
            "caveats": [self.caveat, *self.alerts],
            "read": [reading.to_dict() for reading in self.readings],
            "notices": [*map(with_flags, self.notices)],
        }

    def to_frame(self) -> DataFrame:
        """One row for each run, the best first.

        `low` and `high` bound its value of the measure that ranks it, `gap` is how far it is behind the best, and
        `different` says whether the two can be told apart.
        """
        rows = []
        for rank, run in enumerate(self.runs):
            (low, high), pair = self.interval(rank) or (np.nan, np.nan), self.pair(rank, 0)
            rows.append(
                {"rank": self.places[rank], "submission": run.name, "epsilon": run.epsilon, "mean": run.mean}
                | {"low": low, "high": high, "gap": pair.gap, "different": pair.different}
                | self._measures[rank]
            )
        return frame(rows)


def compare_cards(
    truth: GroundTruth, cards: Sequence[Scorecard], seed: int, max_records: int, measure: str = PIE.key
) -> Comparison:
    runs = [run for card in cards for run in card.runs]
    return replace(compare_runs(truth, runs, seed, max_records, measure), readings=readings_of(cards))


def compare_runs(
    truth: GroundTruth,
    runs: Sequence[ScoredRun],
    seed: int,
    max_records: int = defaults.MAX_RECORDS,
    measure: str = PIE.key,
) -> Comparison:
    checked_max_records(max_records)
    if len(runs) < 2:
        raise InputError("There is one run, and nothing to compare it with. Add another submission.")
    ranked_by = ranking_measure_for(runs, measure)
    ranked = ranking.best_first(runs, ranked_by)
    warnings = [
        ComparisonWarning(spot.code, spot.title, f"{run.title}: {spot.message}", run.title)
        for run in ranked
        if (spot := privacy_warning(run, max_records))
    ]
    for fact in find_shared_noise(truth, ranked):
        about = fact.first.title, fact.second.title, fact.correlation
        warnings.append(ComparisonWarning(fact.code, TITLES[fact.code], shared_noise_message(fact), *about))
    resampled = ranking.resampled_values(truth, ranked, seed, ranked_by)
    return Comparison(truth, ranked, resampled, tuple(warnings), notices_of(runs), ranked_by=ranked_by)
