"""slicewise privatize"""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from visualizer.cli import terminal
from visualizer.cli.options import Epsilons, MaxRecords, Seed, Settings, Truth, with_settings
from visualizer.reading.options import numbers
from visualizer.wording import counted
from visualizer.writing import check_destination

if TYPE_CHECKING:
    from visualizer.mechanisms.privatizing import Privatizer
    from visualizer.reading.loader import Loader

PublicData = Annotated[
    str | None, typer.Option(metavar="FILE", help="A public year of the same data, for public-prior.")
]


def read_privatizer(
    settings: Settings, truth: str, max_records: int, public_data: str | None
) -> tuple["Privatizer", "Loader"]:
    from visualizer.mechanisms.privatizing import Privatizer
    from visualizer.reading.loader import Loader
    from visualizer.reading.public import read_public

    loader = Loader.read(truth, settings.options)
    public, notices = read_public(public_data, loader) if public_data else (None, [])
    terminal.say_notices([*loader.truth.notices, *notices])
    return Privatizer(loader.truth, max_records, public), loader


@with_settings
def privatize(
    settings: Settings,
    output: Annotated[Path, typer.Option("-o", "--output", metavar="FILE", help="The submission to write.")],
    truth: Truth = None,
    mechanism: Annotated[
        str,
        typer.Option(
            metavar="NAME", help="laplace, pooled, shrinkage, capped, public-prior, adaptive or module:function."
        ),
    ] = "laplace",
    epsilon: Epsilons = "1,2,10",
    max_records: MaxRecords = 20,
    public_data: PublicData = None,
    seed: Seed = None,
) -> None:
    """Make a submission from the ground truth, for evaluation."""
    from visualizer.mechanisms.privatizing import SIMULATED
    from visualizer.reading.export import write_submission

    truth, _ = settings.files(truth, [], least=0)
    epsilons = numbers("--epsilon", epsilon)
    check_destination(output, settings.inputs(truth, public_data or ""))
    privatizer, loader = read_privatizer(settings, truth, max_records, public_data)
    submission = privatizer.submission(mechanism, epsilons, seed)
    terminal.say_notices(submission.notices)
    write_submission(output, submission, loader.layout)
    terminal.say(
        f"Wrote {counted(len(epsilons), 'run')} to {output}. Released together they cost epsilon {sum(epsilons):g}."
    )
    if not loader.truth.fixed:
        terminal.say_notices(
            ["its regions, periods and types are those seen in the ground truth. A --codebook fixes them in advance."]
        )
    if ":" not in mechanism:
        terminal.say(SIMULATED)
