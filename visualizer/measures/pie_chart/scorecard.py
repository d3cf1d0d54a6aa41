"""A submission's scores: for each run, each segment and in total."""

from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

import numpy as np

from visualizer.errors import InputError
from visualizer.measures.pie_chart.kernel import Components, score_segments
from visualizer.measures.pie_chart.parameters import Parameters
from visualizer.model.arrays import Array
from visualizer.model.counts import GroundTruth, Run, Submission
from visualizer.wording import listed

if TYPE_CHECKING:
    import pandas as pd

COMPONENTS = {"jsd": "the pie differs", "mpp": "a slice is invented", "bp": "the total is off"}


@dataclass(frozen=True, eq=False)
class ScoredRun:
    """One run with its scores. `segments` holds one value for each segment of the truth."""

    name: str
    truth: GroundTruth = field(repr=False)
    run: Run = field(repr=False)
    parameters: Parameters
    segments: Components = field(repr=False)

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
        return columns


@dataclass(frozen=True, eq=False)
class Scorecard:
    """The scores of one submission. `total` is the challenge's score: the sum over segments and runs."""

    submission: Submission = field(repr=False)
    parameters: Parameters
    runs: tuple[ScoredRun, ...] = field(repr=False)

    def __repr__(self) -> str:
        return f"<Scorecard {self.submission.name!r}: {self.total:,.2f} of {self.maximum:,}>"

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
        return tuple(dict.fromkeys(self.truth.notices + self.submission.notices))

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
            "notices": list(self.notices),
            "runs": [run.to_dict() for run in self.runs],
        }

    def columns(self) -> dict[str, Array]:
        return stack_columns([run.columns() for run in self.runs])

    def to_frame(self) -> "pd.DataFrame":
        """One row for each run and segment."""
        import pandas as pd

        return pd.DataFrame(self.columns())


def stack_columns(tables: list[dict[str, Array]]) -> dict[str, Array]:
    return {name: np.concatenate([table[name] for table in tables]) for name in tables[0]}


def score_submission(submission: Submission, parameters: Parameters) -> Scorecard:
    truth = submission.truth
    runs = tuple(
        ScoredRun(submission.name, truth, run, parameters, score_segments(truth.counts, run.counts, parameters))
        for run in submission.runs
    )
    return Scorecard(submission, parameters, runs)
