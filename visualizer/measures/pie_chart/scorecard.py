"""A submission's scores: for each run, each segment and in total."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from visualizer.errors import InputError, with_flags
from visualizer.measures.count_errors import count_errors
from visualizer.measures.measure import ERRORS, PIE, measure_named
from visualizer.measures.pie_chart.close_calls import close_calls
from visualizer.measures.pie_chart.kernel import Components, score_segments
from visualizer.measures.pie_chart.parameters import Parameters
from visualizer.model.arrays import Array
from visualizer.model.counts import GroundTruth, Run, Submission
from visualizer.model.reading import FileReading
from visualizer.notebook import frame, result_html
from visualizer.wording import listed, times

if TYPE_CHECKING:
    import pandas as pd

COMPONENTS = {"jsd": "the pie differs", "mpp": "a slice is invented", "bp": "the total is off"}


@dataclass(frozen=True, eq=False)
class ScoredRun:
    """One run of a submission, with its scores.

    Attributes:
        name: The submission's name. `title` adds the epsilon.
        epsilon: The run's epsilon, or None where the submission states none.
        total: The sum of the segments' scores, out of `maximum`, the number of segments.
        mean: The mean score, from 0 to 1. `weighted_mean` weighs each segment by its true records.
        total_ratio: Published records over true records.
        measures: The run's `tvd`, `mae`, `rmse` and `mean_error`. `by_segment()` gives each segment's.
        close_calls: How many segments have slices that were invented or vanished only by a hair.
        segments: The `Components` of each segment of the ground truth.
        truth: The ground truth.
        run: The epsilon and the published `counts`.
        parameters: The metric's parameters.
        notices: What was assumed, mended or left out while reading the files.
    """

    name: str
    truth: GroundTruth = field(repr=False)
    run: Run = field(repr=False)
    parameters: Parameters
    segments: Components = field(repr=False)
    notices: tuple[str, ...] = ()

    def __repr__(self) -> str:
        return f"<ScoredRun {self.title!r}: {self.total:,.2f} of {self.maximum:,}>"

    def _repr_html_(self) -> str:
        return result_html(f"{self.title} scores {self.total:,.2f} of {self.maximum:,}", [_row(self)], self.notices)

    @property
    def epsilon(self) -> float | None:
        return self.run.epsilon

    @property
    def epsilon_label(self) -> str:
        return self.run.label

    @property
    def counts(self) -> Array:
        """The published counts, of shape (segments, types)."""
        return self.run.counts

    @property
    def title(self) -> str:
        return self.name if self.epsilon is None else f"{self.name} at ε {self.epsilon_label}"

    @property
    def total(self) -> float:
        return float(self.segments.score.sum())

    @property
    def maximum(self) -> int:
        return len(self.truth.counts)

    @property
    def mean(self) -> float:
        return self.total / self.maximum

    @property
    def weighted_mean(self) -> float | None:
        """The mean with each segment weighted by its true records. None when there are none."""
        return self._per_record(float((self.segments.score * self.truth.totals).sum()))

    @property
    def total_ratio(self) -> float | None:
        return self._per_record(float(self.segments.submission_total.sum()))

    def _per_record(self, value: float) -> float | None:
        records = float(self.truth.totals.sum())
        return value / records if records else None

    @property
    def close_calls(self) -> int:
        threshold = self.parameters.frequency_threshold
        return int(close_calls(self.truth.counts, self.counts, self.segments, threshold).sum())

    @cached_property
    def _errors(self) -> dict[str, Array]:
        return count_errors(self.truth.counts, self.counts)

    @property
    def measures(self) -> dict[str, float]:
        return {key: measure.overall(self._errors[key]) for key, measure in ERRORS.items()}

    def by_segment(self, measure: str = "pie") -> Array:
        """Each segment's value of "pie", "tvd", "mae", "rmse" or "mean_error"."""
        chosen = measure_named(measure)
        return self.segments.score if chosen is PIE else self._errors[chosen.key]

    def lost(self) -> dict[str, float]:
        return {name: float(points.sum()) for name, points in self.segments.lost().items()}

    def to_dict(self) -> dict[str, Any]:
        return {
            "epsilon": self.epsilon,
            "score": self.total,
            "max_score": self.maximum,
            "mean": self.mean,
            "weighted_mean": self.weighted_mean,
            "total_ratio": self.total_ratio,
            "lost": self.lost(),
            "measures": self.measures,
            "close_calls": self.close_calls,
        }

    def columns(self) -> dict[str, Array]:
        truth, segments = self.truth, self.segments
        columns = {
            "epsilon": np.full(self.maximum, self.epsilon),
            "region": np.array(truth.regions.labels, dtype=object)[truth.region_of],
        }
        if truth.regions.names != truth.regions.labels:
            columns["region_name"] = np.array(truth.regions.names, dtype=object)[truth.region_of]
        columns["period"] = np.array(truth.periods.labels, dtype=object)[truth.period_of]
        for name in ("score", *COMPONENTS, "truth_total", "submission_total"):
            columns[name] = getattr(segments, name)
        return columns | self._errors

    def to_frame(self) -> "pd.DataFrame":
        """One row for each segment."""
        return frame(self.columns())


def _row(run: ScoredRun) -> dict[str, Any]:
    lost = {f"Lost to {name.upper()}": points for name, points in run.lost().items()}
    return {
        "Epsilon": run.epsilon_label,
        "Score": f"{run.total:,.2f}",
        "Mean": f"{run.mean:.3f}",
        **{title: f"{points:,.2f}" for title, points in lost.items()},
        "Published ÷ true records": times(run.total_ratio),
        **{ERRORS[key].title: ERRORS[key].text(value) for key, value in run.measures.items()},
    }


class ScoreWarning(NamedTuple):
    code: str
    message: str
    epsilon: float | None


@dataclass(frozen=True, eq=False)
class Scorecard:
    """The scores of one submission.

    Attributes:
        total: The challenge's score: the sum over segments and runs, out of `maximum`.
        mean: The mean score of a segment, from 0 to 1.
        runs: A `ScoredRun` for each epsilon, the smallest first. `run()` picks one.
        warnings: From `score`, a `too_good` warning for each run that is too close to the truth to be private.
        submission: The submission that was scored.
        truth: The ground truth.
        parameters: The metric's parameters.
        notices: What was assumed, mended or left out while reading the files.
    """

    submission: Submission = field(repr=False)
    parameters: Parameters
    runs: tuple[ScoredRun, ...] = field(repr=False)
    warnings: tuple[ScoreWarning, ...] = ()

    def __repr__(self) -> str:
        return f"<Scorecard {self.submission.name!r}: {self.total:,.2f} of {self.maximum:,}>"

    def _repr_html_(self) -> str:
        title = f"{self.submission.name} scores {self.total:,.2f} of {self.maximum:,}"
        warnings = [f"Warning: {warning.message}" for warning in self.warnings]
        return result_html(title, [_row(run) for run in self.runs], [*warnings, *self.notices])

    @property
    def truth(self) -> GroundTruth:
        return self.submission.truth

    @property
    def total(self) -> float:
        return sum(run.total for run in self.runs)

    @property
    def maximum(self) -> int:
        return sum(run.maximum for run in self.runs)

    @property
    def mean(self) -> float:
        return self.total / self.maximum

    @property
    def notices(self) -> tuple[str, ...]:
        return _reading_notices(self.submission)

    def run(self, epsilon: float | None = None) -> ScoredRun:
        """The run at `epsilon`; by default the one with the largest."""
        for run in reversed(self.runs):
            if epsilon is None or run.epsilon == epsilon:
                return run
        known = listed([run.epsilon_label for run in self.runs])
        raise InputError(f"{self.submission.name} has no run at epsilon {epsilon}. It has: {known}.")

    def to_dict(self) -> dict[str, Any]:
        return {
            "score": self.total,
            "max_score": self.maximum,
            "mean": self.mean,
            "parameters": self.parameters.to_dict(),
            "read": [reading.to_dict() for reading in readings_of([self])],
            "notices": [*map(with_flags, self.notices)],
            "warnings": [warning._asdict() for warning in self.warnings],
            "runs": [run.to_dict() for run in self.runs],
        }

    def columns(self) -> dict[str, Array]:
        return stack_columns([run.columns() for run in self.runs])

    def to_frame(self) -> "pd.DataFrame":
        """One row for each run and segment."""
        return frame(self.columns())


def _reading_notices(submission: Submission) -> tuple[str, ...]:
    return tuple(dict.fromkeys(submission.truth.notices + submission.notices))


def readings_of(cards: Sequence[Scorecard]) -> tuple[FileReading, ...]:
    """How the files behind some scorecards were read, the ground truth first."""
    found = [*(card.truth.reading for card in cards[:1]), *(card.submission.reading for card in cards)]
    return tuple(reading for reading in found if reading)


def notices_of(runs: Iterable[ScoredRun]) -> tuple[str, ...]:
    """The notices about all the runs' files, each once."""
    return tuple(dict.fromkeys(notice for run in runs for notice in run.notices))


def stack_columns(tables: list[dict[str, Array]]) -> dict[str, Array]:
    return {name: np.concatenate([table[name] for table in tables]) for name in tables[0]}


def score_submission(submission: Submission, parameters: Parameters) -> Scorecard:
    truth, notices = submission.truth, _reading_notices(submission)
    runs = tuple(
        ScoredRun(
            submission.name, truth, run, parameters, score_segments(truth.counts, run.counts, parameters), notices
        )
        for run in submission.runs
    )
    return Scorecard(submission, parameters, runs)
