"""A new version of a submission against an old one, at every epsilon that both have."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from visualizer.comparison.pair import Pair
from visualizer.comparison.ranking import LEVEL
from visualizer.comparison.words import interval_name, where_sentence
from visualizer.findings.measure_words import by_measure
from visualizer.measures.measure import PIE
from visualizer.measures.pie_chart.scorecard import ScoredRun, notices_of
from visualizer.notebook import DataFrame, frame, result_html
from visualizer.wording import WordedTable, capital, listed, signed

_SAID = {
    "worse": "is worse than {}",
    "better": "is better than {}",
    "could be chance": "cannot be told apart from {}",
    "tie": "ties with {}",
    "behind, untested": "is behind {}",
    "ahead, untested": "is ahead of {}",
}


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
        header, rows = versions_table(self)
        runs = [run for pair in self.pairs for run in (pair.first, pair.second)]
        notes = [
            *self.alerts,
            *(f"Warning: {warning}" for warning in self.warnings),
            *(f"{where_sentence(pair)}." for pair in self.pairs),
            *filter(None, (pair.disagreement for pair in self.pairs)),
            *self.notes,
            *notices_of(runs),
        ]
        return result_html(self.headline, [dict(zip(header, row, strict=True)) for row in rows], notes)

    @property
    def level(self) -> float:
        return level_for(len(self.pairs))

    @property
    def headline(self) -> str:
        first, clauses = self.pairs[0], list[str]()
        for key, said in _SAID.items():
            if runs := [pair.first for pair in self.pairs if verdict(pair) == key]:
                clauses.append(said.format("it" if clauses else first.second.name) + _at(runs))
        doubt = f". It has too little noise{_at(self.too_little_noise)}" if self.too_little_noise else ""
        return f"{first.first.name} {', and '.join(clauses)}{by_measure(first.ranked_by.measure)}{doubt}"

    @property
    def failures(self) -> list[str]:
        new, old = self.pairs[0].first.name, self.pairs[0].second.name
        worse = [pair.first for pair in self.pairs if verdict(pair) == "worse"]
        found = [f"{new} is worse than {old} beyond chance{_at(worse)}."] if worse else []
        return found + ([too_little_noise(new, self.too_little_noise)] if self.too_little_noise else [])

    @property
    def notes(self) -> list[str]:
        found = []
        if titles := listed([run.title for run in self.unpaired]):
            found.append(f"Not paired, since the other submission lacks the epsilon: {titles}.")
        if len(self.pairs) > 1 and self.pairs[0].interval:
            found.append(f"The intervals are widened, so that they all hold together {LEVEL:.0%} of the time.")
        return found

    def to_dict(self) -> dict[str, Any]:
        return {
            "new": self.pairs[0].first.name,
            "old": self.pairs[0].second.name,
            "headline": self.headline,
            "level": self.level,
            "pairs": [
                {"epsilon": pair.first.epsilon, "verdict": verdict(pair), **pair.to_dict()} for pair in self.pairs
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
                {"epsilon": pair.first.epsilon, "verdict": verdict(pair), "new": new, "old": old}
                | {"gap": pair.gap, "low": low, "high": high, "weighted_gap": pair.weighted_gap}
                | pair.by_component
                | {item.size: item.gap for item in pair.by_size}
            )
        return rows

    def to_frame(self) -> DataFrame:
        """One row for each shared epsilon, with the gap, its interval, its components and its value in each size."""
        return frame(self.rows())


def verdict(pair: Pair) -> str:
    return {
        "clear": "better" if pair.gap > 0 else "worse",
        "unclear": "could be chance",
        "tie": "tie",
        "untested": "ahead, untested" if pair.gap > 0 else "behind, untested",
    }[pair.outcome]


def _at(runs: Sequence[ScoredRun]) -> str:
    labels = [run.epsilon_label for run in runs if run.epsilon is not None]
    return f" at ε {listed(labels, 8)}" if labels else ""


def too_little_noise(name: str, runs: Sequence[ScoredRun]) -> str:
    return f"{name} has too little noise{_at(runs)}."


def no_shared_epsilon(new: Sequence[ScoredRun], old: Sequence[ScoredRun]) -> str:
    has = (f"{runs[0].name} has {listed([run.epsilon_label for run in runs], 8)}" for runs in (new, old))
    return f"{new[0].name} and {old[0].name} share no epsilon: {'; '.join(has)}."


def versions_table(versions: VersionComparison) -> WordedTable:
    pairs, ranked_by = versions.pairs, versions.pairs[0].ranked_by
    rows = [
        [
            pair.first.epsilon_label,
            capital(verdict(pair)),
            *(ranked_by.measure.text(ranked_by.value(run)) for run in (pair.first, pair.second)),
            signed(pair.gap),
            " to ".join(map(signed, pair.interval)) if pair.interval else "n/a",
            "n/a" if pair.weighted_gap is None else signed(pair.weighted_gap),
        ]
        for pair in pairs
    ]
    names = [
        f"{'Mean' if ranked_by.measure is PIE else 'Error'} of {run.name}" for run in (pairs[0].first, pairs[0].second)
    ]
    header = ["Epsilon", "Verdict", *names, "Gap", interval_name(versions.level), "Weighted gap"]
    if ranked_by.measure is not PIE:  # Only the score has a weighted mean.
        return WordedTable(header[:-1], [row[:-1] for row in rows])
    return WordedTable(header, rows)
