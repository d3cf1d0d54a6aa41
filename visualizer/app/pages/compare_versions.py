"""Compare's cards on two versions: every shared epsilon at once, and where one pair's gap lies."""

from dash import html
from dash.development.base_component import Component

from visualizer.app.components import parts
from visualizer.app.components.widget_data import Cell
from visualizer.comparison import words
from visualizer.comparison.pair import Pair
from visualizer.comparison.result import Comparison
from visualizer.comparison.run_names import run_name, runs_of
from visualizer.comparison.version_comparison import no_shared_epsilon, too_little_noise, versions_table
from visualizer.measures.pie_chart.scorecard import ScoredRun
from visualizer.writing import as_columns


def versions_card(comparison: Comparison, first: ScoredRun, second: ScoredRun) -> list[Component]:
    """A's submission against B's. If that is the same one, against the best other that shares an epsilon."""
    runs, new, old = comparison.runs, first.name, second.name
    epsilons = {run.epsilon for run in runs if run.name == new}
    rivals = [run.name for run in runs if run.name != new and run.epsilon in epsilons]
    if old == new:
        old = (rivals or [run.name for run in runs if run.name != new])[0]
    if old not in rivals:
        said = no_shared_epsilon(*([runs[at] for at in runs_of(name, runs)] for name in (new, old)))
        return parts.heading("No runs of equal epsilon to pair", said)
    versions = comparison.versions(new, old)
    doubted = comparison.versions(old, new).too_little_noise
    header, rows = versions_table(versions)
    del header[2:4]  # The ranking has each run's own value, and half a page has no room for them.
    cells: list[list[Cell]] = [
        [parts.cell_button(f"ε {epsilon}", {"a": run_name(pair.first), "b": run_name(pair.second)}), verdict, *gaps]
        for pair, (epsilon, verdict, _new, _old, *gaps) in zip(versions.pairs, rows, strict=True)
    ]
    return [
        *parts.heading(versions.headline, "Runs of equal epsilon. Click an epsilon to make its two runs A and B."),
        *([html.P(too_little_noise(old, doubted), className="caution disagreement")] if doubted else []),
        # The chosen pair's own is under the page's headline.
        *(
            html.P(pair.disagreement, className="caution disagreement")
            for pair in versions.pairs
            if pair.disagreement
            and {run_name(pair.first), run_name(pair.second)} != {run_name(first), run_name(second)}
        ),
        parts.table("Runs of equal epsilon", header, cells, 2, columns=lambda: as_columns(versions.rows())),
        *([html.P(" ".join(versions.notes), className="note spaced")] if versions.notes else []),
    ]


def sizes_card(pair: Pair) -> list[Component]:
    rows = words.size_rows(pair)
    note = f"Against {pair.second.title}. {words.PARTS}"
    return [
        *parts.heading(words.where_sentence(pair), note),
        parts.table(
            "The gap by size of segment",
            *words.size_table(pair),
            columns=lambda: as_columns(rows),
        ),
    ]
