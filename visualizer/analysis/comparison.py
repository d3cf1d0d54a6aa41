"""Which run is better, by how much, and where?"""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np
from scipy import stats

from visualizer import progress
from visualizer.analysis.privacy import SharedNoise, find_shared_noise
from visualizer.errors import InputError
from visualizer.measures.pie_chart.scorecard import COMPONENTS, ScoredRun
from visualizer.mechanisms.budget import generator
from visualizer.model.arrays import Array
from visualizer.model.counts import GroundTruth, Run
from visualizer.wording import counted

LEVEL = 0.95
_RESAMPLES = 1000
# Scores closer than this look the same in every table.
_TIE = 0.0005
Interval = tuple[float, float]


@dataclass(frozen=True, eq=False)
class Pair:
    """`first` against `second`. Every difference is positive where `first` is better."""

    first: ScoredRun
    second: ScoredRun
    interval: Interval | None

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


@dataclass(frozen=True, eq=False)
class Comparison:
    """`runs` are ranked, the best first. `resampled` has each one's mean in each resample of the regions."""

    truth: GroundTruth = field(repr=False)
    runs: tuple[ScoredRun, ...]
    resampled: Array = field(repr=False)
    warnings: tuple[SharedNoise, ...]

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
        }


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
    return Comparison(truth, tuple(ranked), resampled, find_shared_noise(truth, ranked))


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
