"""slicewise release"""

from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from visualizer.cli import options, terminal
from visualizer.cli.asking import answers_as_commands
from visualizer.errors import InputError
from visualizer.library.telling import telling_to
from visualizer.model.periods import span_name
from visualizer.model.reading import FileReading
from visualizer.wording import counted, listed, shell_command

if TYPE_CHECKING:
    from visualizer.publishing.release import Release
    from visualizer.publishing.releasing import Request


def _tell(readings: Iterable[FileReading | None], notices: Iterable[str]) -> None:
    terminal.say_what_was_read(readings, notices)
    terminal.say("What is said above comes from the confidential data. Do not publish it.")


@options.command
@click.argument("data")
@click.option("--plan", required=True, metavar="FILE", help="The plan, from slicewise plan.")
@click.option("--since", metavar="PERIOD", help="The first period to publish.")
@click.option("--until", metavar="PERIOD", help="The last period to publish.")
@click.option("-o", "--output", metavar="FOLDER", help="The folder to write.")
@click.option("--add", is_flag=True, help="Add the next periods, up to --until, to the series in the folder.")
@click.option("--dry-run", is_flag=True, help="Run every check, and stop. Nothing is written or spent.")
@click.option("--accept", multiple=True, metavar="CHECK", help="Go on although this check fails, if you know better.")
@click.option("--again", is_flag=True, help="Release periods a second time, and add the epsilon to the total.")
@answers_as_commands()
@telling_to(_tell)
def release(data: str, output: str | None, dry_run: bool, **asked: Any) -> None:
    """Publish the data by a plan, with noise from OpenDP. Each release spends privacy."""
    from visualizer.library.releasing import publish, release_request

    request = release_request(data, output=output, **asked)
    if dry_run:
        return _dry_run(request)
    with terminal.passing_progress():
        made, added = publish(request)
    if not added:
        return _show_nothing_to_add(request.folder, made)
    sizes = " × ".join(counted(len(axis), axis.noun) for axis in (made.regions, made.periods, made.types))
    done = f"Wrote {sizes} to {output}."
    if len(added) < len(made.periods):
        done = f"Added {span_name(added[0], added[-1])} to {output}, which now has {sizes}."
    terminal.show_text(f"{done} The whole folder can be published; its page is index.html.")
    terminal.show_list("The release says:", made.statement)
    _show_how_to_check(data, str(output))
    return None


def _show_how_to_check(data: str, folder: str) -> None:
    paths = (f"./{path}" if path.startswith("-") else path for path in (data, folder))
    terminal.show("\nTo check the release against the truth:")
    terminal.show(f"  {shell_command(['slicewise', 'assess', *paths])}")
    terminal.show_text(
        "The result comes from the confidential data. Do not publish it, and do not let it decide whether to publish "
        "the release: the guarantee does not cover that choice."
    )


def _show_nothing_to_add(folder: Path, series: "Release") -> None:
    last = series.periods.names[-1]
    terminal.show_text(f"{folder} already runs to {last}, so there is nothing to add. No privacy was spent.")


def _dry_run(request: "Request") -> None:
    from visualizer.library.releasing import dry_run

    if request.series and not request.first_period:
        return _show_nothing_to_add(request.folder, request.series)
    request.check_destinations()
    inputs, outcomes, total_epsilon = dry_run(request, request.account.folder)
    rows = [
        (outcome.name, "passed" if outcome.passed else "FAILED" if outcome.stops else "accepted", outcome.wanted)
        for outcome in outcomes
    ]
    terminal.show_table(("Check", "Result", "What must be true"), rows, text_columns=3)
    if failed := [outcome for outcome in outcomes if outcome.stops]:
        stop = f"a release would stop at {listed([outcome.name for outcome in failed], 8)}."
        raise InputError("\n".join([stop, *(outcome.problem for outcome in failed)]))
    terminal.show_text(
        f"\nNothing was written or spent. Without --dry-run, this would spend epsilon {inputs.outline.epsilon:g}, "
        f"for a total of {total_epsilon:g}."
    )
    return None
