"""The table of a comparison, as text and as unrounded columns."""

from visualizer.comparison.pair import Pair
from visualizer.comparison.result import Comparison
from visualizer.measures.measure import PIE
from visualizer.measures.pie_chart.scorecard import ScoredRun
from visualizer.wording import WordedTable, signed
from visualizer.writing import ListColumns, as_columns


def gap_to_best(comparison: Comparison, rank: int) -> Pair:
    """A run's gap to the best, in the measure's own direction: a worse run has a lower score, but a higher error."""
    return comparison.pair(rank, 0) if comparison.ranked_by.measure is PIE else comparison.pair(0, rank)


def warning_titles(comparison: Comparison, run: ScoredRun) -> str:
    return "; ".join(dict.fromkeys(warning.title for warning in comparison.warnings if warning.concerns(run)))


def ranking_table(comparison: Comparison) -> WordedTable:
    """The header and rows of the ranking. A column of warnings comes second, if any run has one."""
    runs, places, rows = comparison.runs, comparison.places, []
    measure = comparison.ranked_by.measure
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


def ranking_columns(comparison: Comparison) -> ListColumns:
    measure, rows = comparison.ranked_by.measure, []
    for rank, run in enumerate(comparison.runs):
        row = {"Place": comparison.places[rank], "Submission": run.name, "Epsilon": run.epsilon}
        row |= {"Mean score": run.mean, "Points": run.total, "Warning": warning_titles(comparison, run)}
        if measure is not PIE:
            row[measure.title] = comparison.values[rank]
        if rank:
            pair = gap_to_best(comparison, rank)
            low, high = pair.interval or (None, None)
            record = comparison.pair(rank, 0).record
            row |= {"Gap to the best": pair.gap, "95% interval from": low, "95% interval to": high}
            row |= {"Wins": record["wins"], "Losses": record["losses"]}
        rows.append(row)
    return as_columns(rows)
