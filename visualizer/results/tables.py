"""Results as tables of text, which the app, the command line and the report all show."""

from visualizer.analysis.remedies import Outcome
from visualizer.analysis.verdicts import EMPTY
from visualizer.measures.measure import PIE
from visualizer.measures.pie_chart.scorecard import ScoredRun
from visualizer.narrative.verdicts import VERDICTS
from visualizer.results.assessed_run import AssessedRun
from visualizer.results.comparison import Comparison
from visualizer.results.pair import Pair
from visualizer.wording import WordedTable, percent, signed


def verdict_table(assessed: AssessedRun) -> WordedTable:
    tally = assessed.tally()
    rows = []
    for count in assessed.counts:
        at = VERDICTS.index(count.verdict)
        shares = ["", ""] if at == EMPTY else [percent(tally.share(at)), percent(count.share_of_records)]
        rows.append([count.verdict.title, f"{count.segments:,}", *shares])
    return WordedTable(["Verdict", "Segments", "Of segments", "Of records"], rows)


def remedy_table(assessed: AssessedRun) -> WordedTable:
    def cell(outcome: Outcome | None) -> str:
        return f"{percent(outcome.share_faithful)} ({outcome.mean:.2f})" if outcome else "n/a"

    return WordedTable(
        ["Faithful (mean score)", "Segments", "Added up", "Baseline"],
        [
            [option.title, f"{option.segments:,}", cell(option.summed), cell(option.privatized)]
            for option in assessed.remedies.options
        ],
    )


def gap_to_best(comparison: Comparison, rank: int) -> Pair:
    """A worse run has a lower score but a higher error, and this pair's gap has the same sign."""
    return comparison.pair(rank, 0) if comparison.ruler.measure is PIE else comparison.pair(0, rank)


def warning_titles(comparison: Comparison, run: ScoredRun) -> str:
    return "; ".join(dict.fromkeys(warning.title for warning in comparison.warnings if warning.concerns(run)))


def ranking_table(comparison: Comparison) -> WordedTable:
    """The second column holds the warnings, and is there only when a run has one."""
    runs, places, rows = comparison.runs, comparison.places, []
    measure = comparison.ruler.measure
    for rank, (run, place) in enumerate(zip(runs, places, strict=True)):
        pair = gap_to_best(comparison, rank)
        interval = " to ".join(map(signed, pair.interval)) if pair.interval else "n/a"
        record = "{wins:,} / {losses:,}".format(**comparison.pair(rank, 0).record)
        against = [signed(pair.gap), interval, record] if rank else [""] * 3
        title = f"{place}. {run.title}" + (" (tie)" if places.count(place) > 1 else "")
        warnings = warning_titles(comparison, run)
        beside = f"{run.total:,.2f}" if measure is PIE else PIE.text(run.mean)
        rows.append([title, warnings, measure.text(comparison.values[rank]), beside, *against])
    values = ["Mean", f"Points of {runs[0].maximum:,}"] if measure is PIE else [measure.title, PIE.title]
    header = ["Run", "Warning", *values, "Gap to the best", "95% interval", "Wins / losses"]
    if not comparison.warnings:
        for row in (header, *rows):
            del row[1]
    return WordedTable(header, rows)
