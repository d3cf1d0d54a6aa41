"""Results as tables of text, which the app, the command line and the report all show."""

from visualizer.analysis.remedies import Outcome
from visualizer.analysis.verdicts import EMPTY
from visualizer.measures.measure import PIE
from visualizer.narrative.verdicts import VERDICTS
from visualizer.results.assessment import AssessedRun
from visualizer.results.comparison import Comparison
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


def ranking_table(comparison: Comparison) -> WordedTable:
    """The second column holds the warnings, and is there only when a run has one."""
    runs, places, rows = comparison.runs, comparison.places, []
    measure = comparison.ruler.measure
    for rank, (run, place) in enumerate(zip(runs, places, strict=True)):
        # A worse run has a lower score but a higher error, and its gap has the same sign.
        pair = comparison.pair(rank, 0) if measure is PIE else comparison.pair(0, rank)
        interval = " to ".join(map(signed, pair.interval)) if pair.interval else "n/a"
        record = "{wins:,} / {losses:,}".format(**comparison.pair(rank, 0).record)
        against = [signed(pair.gap), interval, record] if rank else [""] * 3
        title = f"{place}. {run.title}" + (" (tie)" if places.count(place) > 1 else "")
        warnings = dict.fromkeys(warning.title for warning in comparison.warnings if warning.concerns(run))
        beside = f"{run.total:,.2f}" if measure is PIE else PIE.text(run.mean)
        rows.append([title, "; ".join(warnings), measure.text(comparison.values[rank]), beside, *against])
    values = ["Mean", f"Points of {runs[0].maximum:,}"] if measure is PIE else [measure.title, PIE.title]
    header = ["Run", "Warning", *values, "Gap to the best", "95% interval", "Wins / losses"]
    if not comparison.warnings:
        for row in (header, *rows):
            del row[1]
    return WordedTable(header, rows)
