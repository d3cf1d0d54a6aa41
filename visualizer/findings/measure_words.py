"""What the measures say, side by side."""

from collections import defaultdict
from collections.abc import Mapping, Sequence

from visualizer.measures.measure import MEASURES, PIE, Measure
from visualizer.wording import listed


def by_measure(measure: Measure) -> str:
    """The words that name the measure at the end of a claim. They are empty for the Pie Chart score."""
    return "" if measure is PIE else f", judged by {measure.name}"


def disagreement(winners: Mapping[str, Sequence[str]]) -> str:
    """Who wins by each measure, or nothing when one contender is among the winners of all."""
    if not all(winners.values()) or set.intersection(*map(set, winners.values())):
        return ""
    won = defaultdict(list)
    for key, names in winners.items():
        won[tuple(sorted(names))].append(MEASURES[key].name)
    claims = [
        f"{listed(names, 3)} {'is' if len(names) == 1 else 'are'} best by {listed(measures, len(measures))}."
        for names, measures in won.items()
    ]
    return " ".join(["The measures disagree about the winner.", *claims])
