"""Which run is better, by how much, and where?"""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Any

import numpy as np
from scipy import stats

from visualizer import progress
from visualizer.analysis.shared_noise import find_shared_noise
from visualizer.errors import InputError
from visualizer.measures.pie_chart.scorecard import COMPONENTS, Scorecard, ScoredRun, notices_of, readings_of
from visualizer.mechanisms.budget import generator
from visualizer.model.arrays import Array
from visualizer.model.counts import GroundTruth, Run
from visualizer.model.reading import FileReading
from visualizer.narrative.warnings import TITLES, shared_noise_message
from visualizer.notebook import frame, result_html
from visualizer.wording import counted, signed

if TYPE_CHECKING:
    import pandas as pd

LEVEL = 0.95
_INTERVAL = f"{LEVEL:.0%} interval"
_RESAMPLES = 1000
# Scores closer than this look the same in every table.
_TIE = 0.0005
Interval = tuple[float, float]


@dataclass(frozen=True)
class ComparisonWarning:
    """A doubt about the privacy of the run titled `first`. Only `shared_noise` has a `second` and a `correlation`."""

    code: str
    title: str
    message: str
    first: str
    second: str | None = None
    correlation: float | None = None


@dataclass(frozen=True, eq=False)
class Pair:
    """`first` against `second`. Every difference is positive where `first` is better.

    Attributes:
        first: A `ScoredRun`, called A in figures.
        second: The other, called B.
        gap: The difference in mean score. `by_component` splits it.
        interval: The gap's 95% interval, or None with one region.
        different: Whether the interval leaves out 0.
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
        row[_INTERVAL] = " to ".join(map(signed, self.interval or ()))
        return result_html(self.headline, [row], [self.explanation, *notices_of((self.first, self.second))])

    @property
    def gap(self) -> float:
        return self.first.mean - self.second.mean

    @property
    def differences(self) -> Array:
        return np.asarray(self.first.segments.score - self.second.segments.score)

    @property
    def different(self) -> bool:
        return self.interval is not None and not self.interval[0] - 1e-9 <= 0 <= self.interval[1] + 1e-9

    @property
    def record(self) -> dict[str, int]:
        wins, losses = int((self.differences > _TIE).sum()), int((self.differences < -_TIE).sum())
        return {"wins": wins, "losses": losses, "ties": self.first.maximum - wins - losses}

    @property
    def by_component(self) -> dict[str, float]:
        """The gap, split into parts that add up to it."""
        first, second = self.first.lost(), self.second.lost()
        return {name: (second[name] - first[name]) / self.first.maximum for name in COMPONENTS}

    @property
    def main_component(self) -> str:
        parts = self.by_component
        return max(parts, key=lambda name: parts[name] * (1 if self.gap >= 0 else -1))

    @property
    def headline(self) -> str:
        better, worse = (self.first, self.second) if self.gap >= 0 else (self.second, self.first)
        if self.different:
            return f"{better.title} beats {worse.title} by {abs(self.gap):.3f}"
        if self.interval is None and abs(self.gap) > _TIE:
            return f"{better.title} scores {abs(self.gap):.3f} more than {worse.title}"
        return f"{self.first.title} and {self.second.title} cannot be told apart"

    @property
    def explanation(self) -> str:
        record, name = self.record, self.main_component
        sentence = (
            f"{self.first.title} wins {counted(record['wins'], 'segment')}, loses {record['losses']:,} and ties "
            f"{record['ties']:,}."
        )
        if abs(self.gap) > _TIE:
            sentence += f" The gap comes most from {name.upper()}: {COMPONENTS[name]}."
        if self.first.epsilon != self.second.epsilon:
            sentence += " Their epsilons differ, so they are not equally private."
        return sentence

    def to_dict(self) -> dict[str, Any]:
        return {
            "gap": self.gap,
            "interval": self.interval,
            "different": self.different,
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
        warnings: Runs that seem to share their noise.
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
                "Rank": rank + 1,
                "Submission": run.name,
                "Epsilon": run.epsilon_label,
                "Mean": f"{run.mean:.3f}",
                _INTERVAL: " to ".join(f"{end:.3f}" for end in self.interval(rank) or ()),
            }
            for rank, run in enumerate(self.runs)
        ]
        warnings = [f"Warning: {warning.message}" for warning in self.warnings]
        return result_html(self.pair().headline, rows, [*warnings, self.caveat, *self.notices])

    def _interval(self, centre: float, resampled: Array) -> Interval | None:
        # Percentiles of the resamples are too narrow when regions are few, so their spread is used with Student's t.
        regions = len(self.truth.regions)
        if regions < 2:
            return None
        reach = stats.t.ppf((1 + LEVEL) / 2, regions - 1) * resampled.std() * (regions / (regions - 1)) ** 0.5
        return centre - float(reach), centre + float(reach)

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
        regions = self.truth.regions
        if len(regions) < 2:
            return f"There is one {regions.noun} and nothing to resample, so there are no intervals."
        return (
            f"The {LEVEL:.0%} intervals come from resampling {regions.nouns}. They cover this data, not the "
            "algorithms' own randomness: for that, run a benchmark."
        )

    def to_dict(self) -> dict[str, Any]:
        return {
            "parameters": self.runs[0].parameters.to_dict(),
            "ranking": [
                {
                    "submission": run.name,
                    "epsilon": run.epsilon,
                    "mean": run.mean,
                    "interval": self.interval(rank),
                    "against_best": self.pair(rank, 0).to_dict() if rank else None,
                }
                for rank, run in enumerate(self.runs)
            ],
            "warnings": [{"code": warning.code, "message": warning.message} for warning in self.warnings],
            "caveats": [self.caveat],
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
                {"rank": rank + 1, "submission": run.name, "epsilon": run.epsilon, "mean": run.mean}
                | {"low": low, "high": high, "gap": pair.gap, "different": pair.different}
            )
        return frame(rows)


def compare_cards(truth: GroundTruth, cards: Sequence[Scorecard], seed: int) -> Comparison:
    runs = [run for card in cards for run in card.runs]
    return replace(compare_runs(truth, runs, seed), readings=readings_of(cards))


def compare_runs(truth: GroundTruth, runs: Sequence[ScoredRun], seed: int) -> Comparison:
    if len(runs) < 2:
        raise InputError("There is one run, and nothing to compare it with. Add another submission.")
    ranked = sorted(runs, key=lambda run: -run.mean)
    regions, rng = len(truth.regions), generator(seed, "regions")
    sums = np.column_stack([np.bincount(truth.region_of, run.segments.score) for run in ranked])
    sizes = np.bincount(truth.region_of)
    draws = (
        np.bincount(rng.integers(regions, size=regions), minlength=regions)
        for _ in progress.steps(range(_RESAMPLES), "Resampling")
    )
    resampled = np.array([weights @ sums / (weights @ sizes) for weights in draws])
    warnings = tuple(
        ComparisonWarning(
            fact.code,
            TITLES[fact.code],
            shared_noise_message(fact),
            fact.first.title,
            fact.second.title,
            fact.correlation,
        )
        for fact in find_shared_noise(truth, ranked)
    )
    return Comparison(truth, tuple(ranked), resampled, warnings, notices_of(runs))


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
