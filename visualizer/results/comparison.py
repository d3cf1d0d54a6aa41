"""Which run is better, by how much, and where?"""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Any

import numpy as np

from visualizer.analysis import ranking
from visualizer.analysis.ranking import Interval
from visualizer.analysis.shared_noise import find_shared_noise
from visualizer.errors import InputError
from visualizer.measures.pie_chart.scorecard import Scorecard, ScoredRun, notices_of, readings_of
from visualizer.mechanisms.privatizing import MAX_RECORDS
from visualizer.model.arrays import Array
from visualizer.model.counts import GroundTruth, Run
from visualizer.model.reading import FileReading
from visualizer.narrative import comparison as words
from visualizer.narrative.blank_pies import truth_caveat
from visualizer.narrative.warnings import TITLES, privacy_warning, shared_noise_message
from visualizer.notebook import frame, result_html
from visualizer.settings import checked_whole
from visualizer.wording import signed

if TYPE_CHECKING:
    import pandas as pd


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
class Pair:
    """`first` against `second`. Every difference is positive where `first` is better.

    Attributes:
        first: A `ScoredRun`, called A in figures.
        second: The other, called B.
        gap: The difference in mean score. `by_component` splits it.
        interval: The gap's 95% interval, or None with one region.
        different: Whether the interval leaves out 0.
        outcome: "tie", "clear" (they are different), "unclear" (they are not), or "untested" (no interval).
        differences: The difference in each segment. `record` counts the wins, losses and ties.
        headline: Which is better, in a sentence. `explanation` says where and why.
    """

    first: ScoredRun
    second: ScoredRun
    interval: Interval | None

    def __repr__(self) -> str:
        return f"<Pair {self.first.title!r} against {self.second.title!r}: gap {self.gap:+.3f}>"

    def _repr_html_(self) -> str:
        row = {"First": self.first.title, "Second": self.second.title, "Gap": signed(self.gap)}
        row[words.INTERVAL] = " to ".join(map(signed, self.interval or ()))
        return result_html(self.headline, [row], [self.explanation, *notices_of((self.first, self.second))])

    @property
    def gap(self) -> float:
        return self.first.mean - self.second.mean

    @property
    def differences(self) -> Array:
        return np.asarray(self.first.segments.score - self.second.segments.score)

    @property
    def outcome(self) -> ranking.Outcome:
        return ranking.outcome_of(self.first, self.second, self.interval)

    @property
    def different(self) -> bool:
        return self.outcome == "clear"

    @property
    def record(self) -> dict[str, int]:
        return ranking.segment_record(self.first, self.second)

    @property
    def by_component(self) -> dict[str, float]:
        """The gap, split into parts that add up to it."""
        return ranking.gap_parts(self.first, self.second)

    @property
    def main_component(self) -> str:
        return ranking.main_part(self.first, self.second)

    @property
    def headline(self) -> str:
        return words.pair_headline(self.first, self.second, self.outcome)

    @property
    def explanation(self) -> str:
        return words.pair_explanation(self.first, self.second, self.outcome)

    def to_dict(self) -> dict[str, Any]:
        return {
            "gap": self.gap,
            "interval": self.interval,
            "different": self.different,
            "outcome": self.outcome,
            **self.record,
            "by_component": self.by_component,
        }

    def to_frame(self) -> "pd.DataFrame":
        """One row for each segment, with the `first` and `second` scores and their `difference`."""
        own = self.first.columns()
        segments = {name: own[name] for name in ("region", "region_name", "period", "truth_total") if name in own}
        scores = {"first": own["score"], "second": self.second.segments.score, "difference": self.differences}
        return frame(segments | scores)


@dataclass(frozen=True, eq=False)
class Comparison:
    """Several runs, ranked by their mean scores.

    Attributes:
        runs: Each `ScoredRun`, the best first. `pair()` sets two side by side, and `interval()` gives one's interval.
        truth: The ground truth.
        resampled: Each run's mean in each resample of the regions.
        places: Each run's place, from 1. Tied runs share one.
        totals: The challenge's score of each submission, over all its runs.
        warnings: Runs that are too close to the truth for their epsilon, or seem to share their noise.
        alerts: Where blank pies make the scores mean little. Usually empty.
        caveat: What the intervals cover.
        notices: What was assumed, mended or left out while reading the files.
        readings: How each file was read, the ground truth first.
    """

    truth: GroundTruth = field(repr=False)
    runs: tuple[ScoredRun, ...]
    resampled: Array = field(repr=False)
    warnings: tuple[ComparisonWarning, ...]
    notices: tuple[str, ...] = ()
    readings: tuple[FileReading, ...] = field(default=(), repr=False)

    def __repr__(self) -> str:
        return f"<Comparison of {len(self.runs)} runs: {self.runs[0].title!r} first, at {self.runs[0].mean:.3f}>"

    def _repr_html_(self) -> str:
        rows = [
            {
                "Rank": self.places[rank],
                "Submission": run.name,
                "Epsilon": run.epsilon_label,
                "Mean": f"{run.mean:.3f}",
                words.INTERVAL: " to ".join(f"{end:.3f}" for end in self.interval(rank) or ()),
            }
            for rank, run in enumerate(self.runs)
        ]
        warnings = [f"Warning: {warning.message}" for warning in self.warnings]
        return result_html(
            self.pair().headline,
            rows,
            [*self.alerts, *warnings, words.totals_sentence(self.totals), self.caveat, *self.notices],
        )

    @property
    def places(self) -> list[int]:
        return ranking.places(self.runs)

    @property
    def totals(self) -> list[ranking.Total]:
        return ranking.submission_totals(self.runs)

    @property
    def alerts(self) -> list[str]:
        return truth_caveat(self.runs[0], flags=False) + words.blank_run_caveats(self.runs)

    def _interval(self, centre: float, resampled: Array) -> Interval | None:
        return ranking.interval_around(centre, resampled, len(self.truth.regions))

    def interval(self, rank: int) -> Interval | None:
        found = self._interval(self.runs[rank].mean, self.resampled[:, rank])
        return found and (max(found[0], 0), min(found[1], 1))

    def pair(self, first: int = 0, second: int = 1) -> Pair:
        """Two runs, by their places in the ranking."""
        one, other = self.runs[first], self.runs[second]
        return Pair(
            one, other, self._interval(one.mean - other.mean, self.resampled[:, first] - self.resampled[:, second])
        )

    @property
    def caveat(self) -> str:
        return words.interval_caveat(self.truth)

    def to_dict(self) -> dict[str, Any]:
        return {
            "parameters": self.runs[0].parameters.to_dict(),
            "ranking": [
                {
                    "submission": run.name,
                    "epsilon": run.epsilon,
                    "place": self.places[rank],
                    "score": run.total,
                    "max_score": run.maximum,
                    "mean": run.mean,
                    "interval": self.interval(rank),
                    "against_best": self.pair(rank, 0).to_dict() if rank else None,
                }
                for rank, run in enumerate(self.runs)
            ],
            "totals": [total._asdict() for total in self.totals],
            "warnings": [{"code": warning.code, "message": warning.message} for warning in self.warnings],
            "caveats": [self.caveat, *self.alerts],
            "read": [reading.to_dict() for reading in self.readings],
            "notices": list(self.notices),
        }

    def to_frame(self) -> "pd.DataFrame":
        """One row for each run, the best first.

        `low` and `high` bound its mean, `gap` is its mean less the best one's, and `different` says whether the two
        can be told apart.
        """
        rows = []
        for rank, run in enumerate(self.runs):
            (low, high), pair = self.interval(rank) or (np.nan, np.nan), self.pair(rank, 0)
            rows.append(
                {"rank": self.places[rank], "submission": run.name, "epsilon": run.epsilon, "mean": run.mean}
                | {"low": low, "high": high, "gap": pair.gap, "different": pair.different}
            )
        return frame(rows)


def compare_cards(truth: GroundTruth, cards: Sequence[Scorecard], seed: int, max_records: int) -> Comparison:
    runs = [run for card in cards for run in card.runs]
    return replace(compare_runs(truth, runs, seed, max_records), readings=readings_of(cards))


def compare_runs(
    truth: GroundTruth, runs: Sequence[ScoredRun], seed: int, max_records: int = MAX_RECORDS
) -> Comparison:
    checked_whole("max_records", max_records, 1, 10**9)
    if len(runs) < 2:
        raise InputError("There is one run, and nothing to compare it with. Add another submission.")
    ranked = ranking.best_first(runs)
    warnings = [
        ComparisonWarning(spot.code, spot.title, f"{run.title}: {spot.message}", run.title)
        for run in ranked
        if (spot := privacy_warning(run, max_records))
    ]
    for fact in find_shared_noise(truth, ranked):
        about = fact.first.title, fact.second.title, fact.correlation
        warnings.append(ComparisonWarning(fact.code, TITLES[fact.code], shared_noise_message(fact), *about))
    return Comparison(truth, ranked, ranking.resampled_means(truth, ranked, seed), tuple(warnings), notices_of(runs))


def on_same_types(first: ScoredRun, second: ScoredRun) -> tuple[ScoredRun, ScoredRun]:
    """Both runs on one list of types, where each has some that the truth lacks. The scores stay as they are."""
    own, other = first.truth.types, second.truth.types
    if own.labels == other.labels:
        return first, second
    extra = [kind for kind, label in enumerate(other.labels) if label not in own.position]
    truth = first.truth.with_types(
        tuple(other.labels[kind] for kind in extra), tuple(other.names[kind] for kind in extra)
    )

    def widened(run: ScoredRun) -> ScoredRun:
        counts = np.zeros(truth.counts.shape, run.counts.dtype)
        counts[:, [truth.types.position[label] for label in run.truth.types.labels]] = run.counts
        return replace(run, truth=truth, run=Run(run.epsilon, counts))

    return widened(first), widened(second)
