"""Two runs side by side."""

from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any

import numpy as np

from visualizer.comparison import ranking, words
from visualizer.comparison.ranking import Interval
from visualizer.comparison.ranking_measure import BY_PIE, RankingMeasure
from visualizer.measures.pie_chart.scorecard import ScoredRun, notices_of
from visualizer.model.arrays import Array
from visualizer.model.counts import Run
from visualizer.notebook import frame, result_html
from visualizer.wording import signed

if TYPE_CHECKING:
    import pandas as pd


@dataclass(frozen=True, eq=False)
class Pair:
    """`first` against `second`. Every difference is positive where `first` is better.

    Attributes:
        first: A `ScoredRun`, called A in figures.
        second: The other, called B.
        gap: The difference in the measure that ranks them. `by_component` splits that in mean Pie Chart score.
        interval: The gap's 95% interval, or None with one region.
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

    def __repr__(self) -> str:
        return f"<Pair {self.first.title!r} against {self.second.title!r}: gap {self.gap:+.3f}>"

    def _repr_html_(self) -> str:
        row = {"First": self.first.title, "Second": self.second.title, "Gap": signed(self.gap)}
        row[words.INTERVAL] = " to ".join(map(signed, self.interval or ()))
        return result_html(self.headline, [row], [self.explanation, *notices_of((self.first, self.second))])

    @property
    def gap(self) -> float:
        return self.ranked_by.lead(self.first, self.second)

    @property
    def differences(self) -> Array:
        return self.ranked_by.leads(self.first, self.second)

    @property
    def outcome(self) -> ranking.Outcome:
        return ranking.outcome_of(self.first, self.second, self.interval, self.ranked_by)

    @property
    def different(self) -> bool:
        return self.outcome == "clear"

    @property
    def record(self) -> dict[str, int]:
        return ranking.segment_record(self.first, self.second, self.ranked_by)

    @property
    def by_component(self) -> dict[str, float]:
        """The gap in mean Pie Chart score, split into parts that add up to it."""
        return ranking.gap_parts(self.first, self.second)

    @property
    def headline(self) -> str:
        return words.pair_headline(self.first, self.second, self.outcome, self.ranked_by)

    @property
    def explanation(self) -> str:
        return words.pair_explanation(self.first, self.second, self.outcome, self.ranked_by)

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
