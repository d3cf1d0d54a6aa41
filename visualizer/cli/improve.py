"""slicewise improve"""

from pathlib import Path

import click

from visualizer import defaults
from visualizer.cli import options, terminal
from visualizer.cli.options import Settings
from visualizer.writing import names_parquet, write_columns


@options.command
@click.argument("published", metavar="SUBMISSION")
@options.output("The mended file to write: CSV or Parquet.", required=True)
@click.option(
    "--repair",
    default=defaults.REPAIR,
    metavar="NAME",
    help="denoise, average, prune or none. auto judges from the file.",
)
@options.max_records
@options.with_settings
def improve(settings: Settings, published: str, output: Path, repair: str) -> None:
    """Mend a published file, with no ground truth and no cost in privacy."""
    from visualizer.library.improving import repair_file
    from visualizer.repairs.words import NO_COST
    from visualizer.submission_file import check_submission_name

    check_submission_name(output)
    improved = repair_file(published, repair, settings.keywords)
    write_columns(output, improved.typed_columns() if names_parquet(output) else improved.columns)
    for outcome in improved.outcomes:
        terminal.say(outcome)
    terminal.say(f"Wrote {output}. {NO_COST}" if improved.changed else f"Wrote {output}, with the same counts.")
