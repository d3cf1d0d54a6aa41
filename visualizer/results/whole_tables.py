"""The unrounded numbers behind the tables of Assess, Compare and Benchmark, as columns for a CSV file."""

from collections.abc import Iterable, Mapping
from typing import Any

from visualizer.bench.results import Results
from visualizer.bench.standing import standing
from visualizer.measures.measure import PIE
from visualizer.results.assessed_run import AssessedRun
from visualizer.results.comparison import Comparison
from visualizer.results.tables import gap_to_best, warning_titles

Columns = dict[str, list[Any]]


def as_columns(rows: Iterable[Mapping[str, Any]]) -> Columns:
    """A row that lacks a column is empty there."""
    listed = list(rows)
    names = dict.fromkeys(name for row in listed for name in row)
    return {name: [row.get(name) for row in listed] for name in names}


def remedy_columns(assessed: AssessedRun) -> Columns:
    rows = []
    for option in assessed.remedies.options:
        row: dict[str, Any] = {"Level of detail": option.title, "Segments": option.segments}
        for name, outcome in (("Added up", option.summed), ("Baseline", option.privatized)):
            row[f"{name}: share faithful"] = outcome.share_faithful if outcome else None
            row[f"{name}: mean score"] = outcome.mean if outcome else None
        rows.append(row)
    return as_columns(rows)


def ranking_columns(comparison: Comparison) -> Columns:
    measure, rows = comparison.ruler.measure, []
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


def regret_columns(results: Results) -> Columns:
    compared, contender = standing(results).compared, results.contender.capitalize()
    ranked = [
        {contender: name, "Regret": regret, "Competitive in": compared.wins[name], "Settings": len(compared.settings)}
        for name, regret in compared.regret.items()
    ]
    return as_columns([*ranked, *({contender: name} for name in sorted(results.failed))])


def benchmark_columns(results: Results) -> Columns:
    """A row for each contender in each setting, without the single trials."""
    return as_columns(results.flat_rows())
