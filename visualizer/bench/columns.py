"""The unrounded numbers behind a benchmark's tables, as columns for a CSV file."""

from visualizer.bench.results import Results
from visualizer.bench.standing import standing
from visualizer.writing import Columns, as_columns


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
