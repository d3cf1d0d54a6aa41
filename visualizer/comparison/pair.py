"""Two runs side by side."""

import math
from dataclasses import dataclass, replace
from typing import Any, Literal, NamedTuple

import numpy as np

from visualizer.comparison import ranking, words
from visualizer.comparison.ranking import BY_PIE, Interval, RankingMeasure
from visualizer.measures.pie_chart.scorecard import COMPONENTS, ScoredRun, notices_of
from visualizer.model.arrays import Array
from visualizer.model.counts import Run
from visualizer.notebook import DataFrame, frame, result_html
from visualizer.wording import signed

# Each class by its true records: from the first number, up to but without the second.
SIZES = {"under 100": (0, 100), "100 to 499": (100, 500), "500 or more": (500, math.inf)}
# Closer than this, two segments' scores look the same in every table.
_SAME_SCORE = 0.0005


class SizeGap(NamedTuple):
    """The mean gap in Pie Chart score in one class of segments, and its parts. Both are None if the class is empty."""

    size: str
    segments: int
    gap: float | None
    by_component: dict[str, float] | None


@dataclass(frozen=True, eq=False)
class Pair:
    """`first` against `second`. Every difference is positive where `first` is better.

    Attributes:
        first: A `ScoredRun`, called A in figures.
        second: The other, called B.
        gap: The difference in the measure that ranks them. `by_component` splits that in mean Pie Chart score.
        by_size: The gap in mean score and its parts, in segments of under 100, 100 to 499, and 500 or more records.
        weighted_gap: The gap in weighted mean score. `disagreement` says so if it favours the other run.
        warnings: Doubts about the privacy of either run, in words.
        interval: The gap's interval at `level`, usually 95%, or None with one region.
        level: How sure the interval is. It is higher where several epsilons are judged together.
        different: Whether the interval leaves out 0.
        outcome: "tie", "clear" (they are different), "unclear" (they are not), or "untested" (no interval).
        differences: The difference in each segment. `record` counts the wins, losses and ties.
        headline: Which is better, in a sentence. `explanation` says where and why.
        ranked_by: The measure that they are compared by, as `ranked_by.measure`.
    """

    first: ScoredRun
    second: ScoredRun
    interval: Interval | None
    ranked_by: RankingMeasure = BY_PIE
    warnings: tuple[str, ...] = ()
    level: float = ranking.LEVEL

    def __repr__(self) -> str:
        return f"<Pair {self.first.title!r} against {self.second.title!r}: gap {self.gap:+.3f}>"

    def _repr_html_(self) -> str:
        row = {"First": self.first.title, "Second": self.second.title, "Gap": signed(self.gap)}
        row[words.interval_name(self.level)] = " to ".join(map(signed, self.interval or ()))
        notes = [*(f"Warning: {warning}" for warning in self.warnings), self.explanation, self.disagreement]
        header, rows = words.size_table(self)
        return result_html(self.headline, [row], filter(None, notes)) + result_html(
            words.where_sentence(self),
            [dict(zip(header, cells, strict=True)) for cells in rows],
            [words.PARTS, *notices_of((self.first, self.second))],
        )

    @property
    def gap(self) -> float:
        return self.ranked_by.lead(self.first, self.second)

    @property
    def differences(self) -> Array:
        return self.ranked_by.leads(self.first, self.second)

    @property
    def outcome(self) -> Literal["tie", "clear", "unclear", "untested"]:
        if ranking.tied(self.first, self.second, self.ranked_by):
            return "tie"
        if self.interval is None:
            return "untested"
        return "unclear" if self.interval[0] - 1e-9 <= 0 <= self.interval[1] + 1e-9 else "clear"

    @property
    def different(self) -> bool:
        return self.outcome == "clear"

    @property
    def record(self) -> dict[str, int]:
        differences = self.differences
        wins, losses = int((differences > _SAME_SCORE).sum()), int((differences < -_SAME_SCORE).sum())
        return {"wins": wins, "losses": losses, "ties": self.first.maximum - wins - losses}

    @property
    def by_component(self) -> dict[str, float]:
        """The gap in mean Pie Chart score, split into parts that add up to it."""
        own, other = self.first.lost(), self.second.lost()
        return {name: (other[name] - own[name]) / self.first.maximum for name in COMPONENTS}

    @property
    def by_size(self) -> list[SizeGap]:
        totals, gaps = self.first.truth.totals, self.first.segments.score - self.second.segments.score
        own, other = self.first.segments.lost(), self.second.segments.lost()
        found = []
        for size, (least, beyond) in SIZES.items():
            inside = (totals >= least) & (totals < beyond)
            if inside.any():
                parts = {name: float((other[name] - own[name])[inside].mean()) for name in COMPONENTS}
                found.append(SizeGap(size, int(inside.sum()), float(gaps[inside].mean()), parts))
            else:
                found.append(SizeGap(size, 0, None, None))
        return found

    @property
    def weighted_gap(self) -> float | None:
        own, other = self.first.weighted_mean, self.second.weighted_mean
        return None if own is None or other is None else own - other

    @property
    def disagreement(self) -> str:
        return words.means_disagreement(self)

    @property
    def headline(self) -> str:
        return words.pair_headline(self)

    @property
    def explanation(self) -> str:
        return words.pair_explanation(self)

    def to_dict(self) -> dict[str, Any]:
        return {
            "gap": self.gap,
            "interval": self.interval,
            "different": self.different,
            "outcome": self.outcome,
            **self.record,
            "by_component": self.by_component,
            "by_size": [item._asdict() for item in self.by_size],
            "weighted_gap": self.weighted_gap,
            "disagreement": self.disagreement or None,
        }

    def to_frame(self) -> DataFrame:
        """One row for each segment, with the `first` and `second` values and their `difference`."""
        own = self.first.columns()
        segments = {name: own[name] for name in ("region", "region_name", "period", "truth_total") if name in own}
        first, second = map(self.ranked_by.by_segment, (self.first, self.second))
        return frame(segments | {"first": first, "second": second, "difference": self.differences})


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
