"""Whether a new version is better than an old one, in words."""

from collections.abc import Sequence

from visualizer.comparison.pair import Pair
from visualizer.comparison.ranking import LEVEL
from visualizer.comparison.words import interval_name
from visualizer.findings.measure_words import by_measure
from visualizer.measures.measure import PIE
from visualizer.measures.pie_chart.scorecard import ScoredRun
from visualizer.wording import WordedTable, capital, listed, signed

_SAID = {
    "worse": "is worse than {}",
    "better": "is better than {}",
    "could be chance": "cannot be told apart from {}",
    "tie": "ties with {}",
    "behind, untested": "is behind {}",
    "ahead, untested": "is ahead of {}",
}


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


def headline(pairs: Sequence[Pair], doubted: Sequence[ScoredRun]) -> str:
    clauses: list[str] = []
    for key, said in _SAID.items():
        if runs := [pair.first for pair in pairs if verdict(pair) == key]:
            clauses.append(said.format("it" if clauses else pairs[0].second.name) + _at(runs))
    doubt = f". It has too little noise{_at(doubted)}" if doubted else ""
    return f"{pairs[0].first.name} {', and '.join(clauses)}{by_measure(pairs[0].ranked_by.measure)}{doubt}"


def too_little_noise(name: str, runs: Sequence[ScoredRun]) -> str:
    return f"{name} has too little noise{_at(runs)}."


def failures(pairs: Sequence[Pair], doubted: Sequence[ScoredRun]) -> list[str]:
    new, old = pairs[0].first.name, pairs[0].second.name
    found = []
    if worse := [pair.first for pair in pairs if verdict(pair) == "worse"]:
        found.append(f"{new} is worse than {old} beyond chance{_at(worse)}.")
    if doubted:
        found.append(too_little_noise(new, doubted))
    return found


def notes(pairs: Sequence[Pair], unpaired: Sequence[ScoredRun]) -> list[str]:
    found = []
    if unpaired:
        titles = listed([run.title for run in unpaired])
        found.append(f"Not paired, since the other submission lacks the epsilon: {titles}.")
    if len(pairs) > 1 and pairs[0].interval:
        found.append(f"The intervals are widened, so that they all hold together {LEVEL:.0%} of the time.")
    return found


def no_shared_epsilon(new: Sequence[ScoredRun], old: Sequence[ScoredRun]) -> str:
    has = (f"{runs[0].name} has {listed([run.epsilon_label for run in runs], 8)}" for runs in (new, old))
    return f"{new[0].name} and {old[0].name} share no epsilon: {'; '.join(has)}."


def versions_table(pairs: Sequence[Pair], level: float) -> WordedTable:
    ranked_by = pairs[0].ranked_by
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
    header = ["Epsilon", "Verdict", *names, "Gap", interval_name(level), "Weighted gap"]
    if ranked_by.measure is not PIE:  # Only the score has a weighted mean.
        return WordedTable(header[:-1], [row[:-1] for row in rows])
    return WordedTable(header, rows)
