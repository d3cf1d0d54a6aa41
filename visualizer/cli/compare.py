"""slicewise compare"""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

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
@click.option("--view", "views", multiple=True, metavar="COL[,COL]", help="Also rank by this record type. Repeatable.")
@options.measure
@options.max_records
@options.seed
@options.as_json
@options.with_settings
def compare(
    settings: Settings,
    truth: str | None,
    submissions: Sequence[str],
    views: Sequence[str],
    measure: str,
    as_json: bool,
    **judging: Any,
) -> None:
    """Rank two or more submissions or epsilons."""
    from visualizer.comparison.leaderboard import Leaderboard
    from visualizer.library.views import checked_views

    files, views = settings.files(truth, submissions), checked_views(views)
    try:
        dataset = settings.open(*files, judging, views=views, with_map=False)
    except MissingColumnError as error:
        of_the_truth = error.marked.startswith(str(Path(files[0])))
        if of_the_truth or len(files[1]) < 3:
            raise
        raise InputError(f"{error.marked} Or leave that file out.") from None
    with terminal.passing_progress():
        comparison = dataset.compare(view=views, measure=measure)
    if isinstance(comparison, Leaderboard):
        terminal.say_notices(notice for notice in comparison.notices if notice not in dataset.notices)
    if as_json:
        terminal.show_json(comparison.to_dict())
        return
    if isinstance(comparison, Leaderboard):
        _show_leaderboard(comparison)
    _show_ranking(comparison)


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
