"""slicewise privatize"""

from pathlib import Path
from typing import Annotated

import typer

from visualizer.cli import terminal
from visualizer.cli.options import Epsilons, MaxRecords, Seed, Settings, Truth, numbers, with_settings
from visualizer.wording import counted
from visualizer.writing import check_destination


@with_settings
def privatize(
    settings: Settings,
    output: Annotated[Path, typer.Option("-o", "--output", metavar="FILE", help="The submission to write.")],
    truth: Truth = None,
    mechanism: Annotated[str, typer.Option(metavar="NAME", help="How to add the noise.")] = "laplace",
    epsilon: Epsilons = "1,2,10",
    max_records: MaxRecords = 20,
    seed: Seed = None,
) -> None:
    """Make a submission from the ground truth, for evaluation."""
    from visualizer.mechanisms.privatizing import privatize as run
    from visualizer.reading.export import write_submission
    from visualizer.reading.loader import Loader

    truth, _ = settings.files(truth, [], least=0)
    epsilons = numbers("--epsilon", epsilon)
    check_destination(output, settings.inputs(truth))
    loader = Loader.read(truth, settings.options)
    terminal.say_notices(loader.truth.notices)
    write_submission(output, run(loader.truth, mechanism, epsilons, max_records, seed), loader.layout)
    terminal.say(
        f"Wrote {counted(len(epsilons), 'run')} to {output}. Released together they cost epsilon {sum(epsilons):g}."
    )
    if not loader.truth.fixed:
        terminal.say(
            "Notice: its regions, periods and types are those seen in the ground truth. "
            "A --codebook fixes them in advance."
        )
    terminal.say(
        "This simulates privacy, with NumPy's generator. For a real release use a vetted library such as OpenDP."
    )
