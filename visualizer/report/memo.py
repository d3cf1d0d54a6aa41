"""What the report says beyond the assessment: which risks come first, and the challenge's totals."""

from collections.abc import Sequence

from visualizer.assessment.assessed_run import AssessedRun
from visualizer.assessment.warning_words import BlindSpot
from visualizer.comparison.result import ComparisonWarning
from visualizer.findings.overview_words import challenge_total
from visualizer.measures.pie_chart.scorecard import Scorecard
from visualizer.wording import WordedTable, listed

# As many risks, and things to do, as fit on the first printed page.
MEMO_ITEMS = 3


def risks(assessed: AssessedRun, among_runs: Sequence[ComparisonWarning]) -> list[ComparisonWarning | BlindSpot]:
    """The warnings that are not beside the run's headline. Shared noise endangers people, and so comes first."""
    shared = [warning for warning in among_runs if warning.code == "shared_noise" and warning.concerns(assessed.run)]
    return [*shared[:1], *(spot for spot in assessed.warnings if spot not in assessed.privacy_warnings)]


def totals_table(cards: Sequence[Scorecard]) -> WordedTable:
    return WordedTable(
        ["Submission", "Epsilons", "Total", "Mean"],
        [
            [
                card.submission.name,
                listed([run.epsilon_label for run in card.runs]),
                challenge_total(card),
                f"{card.mean:.3f}",
            ]
            for card in cards
        ],
    )
