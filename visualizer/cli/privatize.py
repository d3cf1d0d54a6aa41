"""slicewise privatize"""

from pathlib import Path

import click

from visualizer import defaults
from visualizer.cli import options, terminal
from visualizer.cli.options import Settings
from visualizer.wording import counted


@options.command
@options.truth
@options.output("The submission to write: CSV or Parquet.", required=True)
@click.option(
    "--mechanism",
    default=defaults.MECHANISM,
    metavar="NAME",
    help="laplace, pooled, shrinkage, capped, public-prior, adaptive or module:function.",
)
@options.epsilon(defaults.EPSILONS)
@options.max_records
@options.public_data
@click.option(
    "--seed", type=click.IntRange(min=0), metavar="N", help="Makes the noise repeat on the same data. Keep it secret."
)
@options.with_settings
def privatize(settings: Settings, output: Path, mechanism: str, epsilon: list[float], public_data: str | None) -> None:
    """Make a submission from the ground truth, for evaluation."""
    from visualizer.library.privatizing import label_notices, make_submission
    from visualizer.mechanisms.privatizing import SIMULATED, UNCHECKED
    from visualizer.submission_file import check_submission_name, write_submission

    check_submission_name(output)
    submission, loader, assumption = make_submission(
        settings.truth, settings.keywords, mechanism, epsilon, public_data or None
    )
    write_submission(output, submission, loader.layout)
    terminal.say(
        f"Wrote {counted(len(epsilon), 'run')} to {output}. Released together they cost epsilon {sum(epsilon):g}."
    )
    terminal.say(assumption)
    terminal.say_notices(label_notices(loader))
    terminal.say(UNCHECKED if ":" in mechanism else SIMULATED)
