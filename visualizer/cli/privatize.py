"""slicewise privatize"""

from pathlib import Path

import click

from visualizer.cli import options, terminal
from visualizer.cli.options import Settings
from visualizer.reading.options import numbers
from visualizer.wording import counted


@options.command
@options.truth
@options.output("The submission to write: CSV or Parquet.", required=True)
@click.option(
    "--mechanism",
    default="laplace",
    metavar="NAME",
    help="laplace, pooled, shrinkage, capped, public-prior, adaptive or module:function.",
)
@options.epsilon("1,2,10")
@options.max_records
@options.public_data
@click.option(
    "--seed",
    type=click.IntRange(min=0),
    metavar="N",
    help="Makes the noise repeat on the same data. Keep it secret.",
)
@options.with_settings
def privatize(
    settings: Settings,
    truth: str | None,
    output: Path,
    mechanism: str,
    epsilon: str,
    max_records: int,
    public_data: str | None,
    seed: int | None,
) -> None:
    """Make a submission from the ground truth, for evaluation."""
    from visualizer.mechanisms.privatizing import SIMULATED, UNCHECKED
    from visualizer.reading.export import check_submission_name, write_submission
    from visualizer.workspace.privatizer import label_notices, read_privatizer

    check_submission_name(output)
    truth, _ = settings.files(truth, [], least=0)
    epsilons = numbers("--epsilon", epsilon)
    privatizer, loader = read_privatizer(truth, settings.options, max_records, public_data or None)
    terminal.say_readings(privatizer.readings)
    submission = privatizer.submission(mechanism, epsilons, privatizer.tied_to_data(seed))
    terminal.say_notices(submission.notices)
    write_submission(output, submission, loader.layout)
    terminal.say(
        f"Wrote {counted(len(epsilons), 'run')} to {output}. Released together they cost epsilon {sum(epsilons):g}."
    )
    terminal.say(privatizer.assumption)
    terminal.say_notices(label_notices(loader))
    terminal.say(UNCHECKED if ":" in mechanism else SIMULATED)
