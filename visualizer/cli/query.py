"""slicewise query"""

import click

from visualizer.cli import options, terminal
from visualizer.cli.options import Settings


@options.command
@options.truth
@options.submission
@click.option("--types", multiple=True, metavar="X,Y", help="Count these record types, by label or name.")
@click.option("--regions", multiple=True, metavar="A,B", help="Count these regions, by label or name.")
@options.as_json
@options.with_settings
def query(
    settings: Settings,
    truth: str | None,
    submission: str | None,
    types: tuple[str, ...],
    regions: tuple[str, ...],
    as_json: bool,
) -> None:
    """Count some types, regions and periods in both files.

    What is not named is counted whole. --since and --until choose the periods.
    """
    truth, submission = settings.pair(truth, submission)
    dataset = settings.open(truth, [submission], {}, with_map=False)
    result = dataset.query(types=types or None, regions=regions or None)
    terminal.say_notices(notice for notice in result.notices if notice not in dataset.notices)
    if as_json:
        terminal.show_json(result.to_dict())
        return
    terminal.show_text(result.question + "\n")
    terminal.show_table(*result.table())
    terminal.show()
    terminal.show_text(result.run().headline)
    for finding in result.run().findings:
        terminal.show_text(finding, "- ")
