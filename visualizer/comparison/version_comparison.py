"""A new version of a submission against an old one, at every epsilon that both have."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from visualizer.comparison import version_comparison_words as words
from visualizer.comparison.pair import Pair
from visualizer.comparison.ranking import LEVEL
from visualizer.comparison.words import where_sentence
from visualizer.measures.pie_chart.scorecard import ScoredRun, notices_of
from visualizer.notebook import frame, result_html

if TYPE_CHECKING:
    import pandas as pd


def level_for(pairs: int) -> float:
    """Bonferroni's correction: each further epsilon would otherwise be one more chance of a false alarm."""
    return 1 - (1 - LEVEL) / pairs


@dataclass(frozen=True, eq=False, repr=False)
class VersionComparison:
    """Two submissions, epsilon by epsilon. Every gap is positive where the new one is better.

    Attributes:
        pairs: A `Pair` for each shared epsilon, the smallest first. Its `first` is the new run.
        unpaired: The runs at an epsilon that the other submission lacks.
        too_little_noise: The new runs, paired or not, that have a `too_good` or `low_noise` warning.
        warnings: Doubts about the privacy of either submission, in words.
        alerts: Where the scores mean little. Usually empty.
        headline: At which epsilons the new version is better or worse, in a sentence.
        failures: Why `--fail-if-worse` would fail the new version. Empty if nothing does.
    """

    pairs: tuple[Pair, ...]
    unpaired: tuple[ScoredRun, ...]
    too_little_noise: tuple[ScoredRun, ...]
    warnings: tuple[str, ...]
    alerts: tuple[str, ...]

    def __repr__(self) -> str:
        return f"<VersionComparison: {self.headline}>"

    def _repr_html_(self) -> str:
        header, rows = words.versions_table(self.pairs, self.level)
        runs = [run for pair in self.pairs for run in (pair.first, pair.second)]
        notes = [
            *self.alerts,
            *(f"Warning: {warning}" for warning in self.warnings),
            *(f"{where_sentence(pair)}." for pair in self.pairs),
            *self.disagreements,
            *self.notes,
            *notices_of(runs),
        ]
        return result_html(self.headline, [dict(zip(header, row, strict=True)) for row in rows], notes)

    @property
    def level(self) -> float:
        return level_for(len(self.pairs))

    @property
    def headline(self) -> str:
        return words.headline(self.pairs, self.too_little_noise)

    @property
    def failures(self) -> list[str]:
        return words.failures(self.pairs, self.too_little_noise)

    @property
    def disagreements(self) -> list[str]:
        return [said for pair in self.pairs if (said := pair.disagreement)]

    @property
    def notes(self) -> list[str]:
        return words.notes(self.pairs, self.unpaired)

    def to_dict(self) -> dict[str, Any]:
        return {
            "new": self.pairs[0].first.name,
            "old": self.pairs[0].second.name,
            "headline": self.headline,
            "level": self.level,
            "pairs": [
                {"epsilon": pair.first.epsilon, "verdict": words.verdict(pair), **pair.to_dict()} for pair in self.pairs
            ],
            "unpaired": [{"submission": run.name, "epsilon": run.epsilon} for run in self.unpaired],
            "failures": self.failures,
        }

    def rows(self) -> list[dict[str, Any]]:
        rows = []
        for pair in self.pairs:
            low, high = pair.interval or (None, None)
            new, old = map(pair.ranked_by.value, (pair.first, pair.second))
            rows.append(
                {"epsilon": pair.first.epsilon, "verdict": words.verdict(pair), "new": new, "old": old}
                | {"gap": pair.gap, "low": low, "high": high, "weighted_gap": pair.weighted_gap}
                | pair.by_component
                | {item.size: item.gap for item in pair.by_size}
            )
        return rows

    def to_frame(self) -> "pd.DataFrame":
        """One row for each shared epsilon, with the gap, its interval, its components and its value in each size."""
        return frame(self.rows())
