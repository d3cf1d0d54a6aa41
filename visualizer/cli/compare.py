"""slicewise compare"""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

import click

from visualizer.cli import options, terminal
from visualizer.cli.options import Settings
from visualizer.errors import InputError, MissingColumnError

if TYPE_CHECKING:
    from visualizer.comparison.leaderboard import Leaderboard
    from visualizer.comparison.result import Comparison


@options.command
@options.truth
@options.submissions
@click.option("--against", metavar="FILE", help="An older version. Pairs the runs of equal epsilon.")
@click.option("--fail-if-worse", is_flag=True, help="Exit 1 if worse than --against, or too little noise.")
@click.option("--pair", metavar="A,B", help="Break down the gap of two runs: new@10,old@4.")
@click.option("--view", "views", multiple=True, metavar="COL[,COL]", help="Also rank by this record type. Repeatable.")
@options.measure
@options.max_records
@options.seed
@options.as_json
@options.with_settings
def compare(
    settings: Settings,
    against: str | None,
    fail_if_worse: bool,
    pair: str | None,
    views: Sequence[str],
    measure: str,
    as_json: bool,
) -> None:
    """Rank two or more submissions or epsilons."""
    from visualizer.cli import compare_versions
    from visualizer.comparison.leaderboard import Leaderboard
    from visualizer.comparison.run_names import two_names
    from visualizer.library.views import checked_views

    files, views = settings.submissions(), checked_views(views)
    if fail_if_worse and (against is None or pair is not None):
        raise InputError("`--fail-if-worse` judges the runs of equal epsilon. Give `--against`, and no `--pair`.")
    if views and (against is not None or pair is not None):
        raise InputError("`--against` and `--pair` compare in one view. Choose it with `--type`, and not `--view`.")
    if against is not None:
        if len(files) > 1:
            raise InputError("`--against` takes one new version: slicewise compare TRUTH NEW --against OLD.")
        files.append(against)
    try:
        dataset = settings.open(files, views=views, with_map=False)
    except MissingColumnError as error:
        of_the_truth = error.marked.startswith(str(Path(settings.truth)))
        if of_the_truth or len(files) < 3:
            raise
        raise InputError(f"{error.marked} Or leave that file out.") from None
    with terminal.passing_progress():
        comparison = dataset.compare(view=views, measure=measure)
    if isinstance(comparison, Leaderboard):
        terminal.say_notices(notice for notice in comparison.notices if notice not in dataset.notices)
    chosen = None if pair is None else comparison.pair(*two_names(pair, dataset.names))
    versions = comparison.versions(*dataset.names) if against is not None and not chosen else None
    if as_json:
        part = {"pair": chosen.to_dict()} if chosen else versions.to_dict() if versions else {}
        terminal.show_json(part | comparison.to_dict())
    elif part_shown := chosen or versions:
        for caveat in comparison.worded_alerts(flags=True):
            terminal.show_text(f"{caveat}\n")
        compare_versions.show(part_shown)
        terminal.show_text(f"\n{comparison.caveat}")
    else:
        if isinstance(comparison, Leaderboard):
            _show_leaderboard(comparison)
        _show_ranking(comparison)
    if fail_if_worse and versions:
        compare_versions.end_if_worse(versions)


def _show_leaderboard(leaderboard: "Leaderboard") -> None:
    from visualizer.comparison.leaderboard import leaderboard_table

    terminal.show_text(f"{leaderboard.headline}.\n")
    terminal.show_table(*leaderboard_table(leaderboard))
    terminal.show_text(f"\n{leaderboard.ranked_by.measure.title}, with each run's place in brackets.\n")
    for item in leaderboard.views:
        if item.comparison and item.view != leaderboard.view:
            warnings = (warning.message for warning in item.comparison.warnings)
            for text in (*item.comparison.worded_alerts(flags=True), *warnings):
                terminal.show_text(f"By {item.view}: {text}\n")
    terminal.show_text(f"In full, by {leaderboard.view}:\n")


def _show_ranking(comparison: "Comparison") -> None:
    from visualizer.comparison.tables import ranking_table

    for caveat in comparison.worded_alerts(flags=True):
        terminal.show_text(f"{caveat}\n")
    terminal.show_text(f"{comparison.pair().headline}. {comparison.pair().explanation}\n")
    if comparison.disagreement:
        terminal.show_text(f"{comparison.disagreement} Choose one with --measure.\n")
    terminal.show_table(*ranking_table(comparison), text_columns=2 if comparison.warnings else 1)
    terminal.show_text(f"\n{comparison.totals_sentence}")
    terminal.show_list("Warnings", [f"{warning.code}: {warning.message}" for warning in comparison.warnings])
    terminal.show()
    terminal.show_text(comparison.caveat)
