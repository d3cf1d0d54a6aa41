"""What the report says beyond the assessment: which risks come first, and the challenge's totals."""

from collections.abc import Sequence
from typing import NamedTuple

from visualizer.measures.pie_chart.scorecard import Scorecard
from visualizer.results.assessment import AssessedRun
from visualizer.results.comparison import Comparison
from visualizer.wording import WordedTable, listed

# As many risks, and things to do, as fit on the first printed page.
MEMO_ITEMS = 3


class Risk(NamedTuple):
    title: str
    message: str


def risks(assessed: AssessedRun, comparison: Comparison | None) -> list[Risk]:
    """The run's warnings. Noise that it shares with another run endangers people, and so comes first."""
    title, warnings = assessed.run.title, comparison.warnings if comparison else ()
    shared = [warning for warning in warnings if title in (warning.first, warning.second)]
    return [
        *(Risk("Noise shared between runs", warning.message) for warning in shared[:1]),
        *(Risk(spot.title, spot.message) for spot in assessed.warnings),
    ]


def totals_table(cards: Sequence[Scorecard]) -> WordedTable:
    return WordedTable(
        ["Submission", "Runs", "Total", "Mean"],
        [
            [
                card.submission.name,
                f"ε {listed([run.epsilon_label for run in card.runs])}" if card.runs[0].epsilon else "1",
                f"{card.total:,.2f} of {card.maximum:,}",
                f"{card.mean:.3f}",
            ]
            for card in cards
        ],
    )
