"""The tables of an assessment, as text and as unrounded columns."""

from typing import Any

from visualizer.assessment.assessed_run import AssessedRun
from visualizer.assessment.remedy_trials import TrialScore
from visualizer.assessment.verdict_words import VERDICTS
from visualizer.assessment.verdicts import EMPTY
from visualizer.wording import WordedTable, percent
from visualizer.writing import ListColumns, as_columns


def verdict_table(assessed: AssessedRun) -> WordedTable:
    tally = assessed.tally()
    rows = []
    for count in assessed.counts:
        at = VERDICTS.index(count.verdict)
        shares = ["", ""] if at == EMPTY else [percent(tally.share(at)), percent(count.share_of_records)]
        rows.append([count.verdict.title, f"{count.segments:,}", *shares])
    return WordedTable(["Verdict", "Segments", "Of segments", "Of records"], rows)


def remedy_table(assessed: AssessedRun) -> WordedTable:
    def cell(outcome: TrialScore | None) -> str:
        return f"{percent(outcome.share_faithful)} ({outcome.mean:.2f})" if outcome else "n/a"

    return WordedTable(
        ["Faithful (mean score)", "Segments", "Added up", "Baseline"],
        [
            [option.title, f"{option.segments:,}", cell(option.summed), cell(option.privatized)]
            for option in assessed.remedies.options
        ],
    )


def remedy_columns(assessed: AssessedRun) -> ListColumns:
    rows = []
    for option in assessed.remedies.options:
        row: dict[str, Any] = {"Level of detail": option.title, "Segments": option.segments}
        for name, outcome in (("Added up", option.summed), ("Baseline", option.privatized)):
            row[f"{name}: share faithful"] = outcome.share_faithful if outcome else None
            row[f"{name}: mean score"] = outcome.mean if outcome else None
        rows.append(row)
    return as_columns(rows)
