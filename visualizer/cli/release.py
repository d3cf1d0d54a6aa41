"""slicewise release"""

from typing import TYPE_CHECKING

import click

from visualizer.cli import options, terminal
from visualizer.wording import counted

if TYPE_CHECKING:
    from visualizer.publishing.release_inputs import ReleaseInputs


@options.command
@click.argument("data")
@click.option("--plan", required=True, metavar="FILE", help="The plan, from slicewise plan.")
@click.option("--since", metavar="PERIOD", help="The first period to publish.")
@click.option("--until", metavar="PERIOD", help="The last period to publish.")
@click.option("-o", "--output", required=True, metavar="FOLDER", help="The new folder to write.")
def release(data: str, plan: str, since: str | None, until: str | None, output: str) -> None:
    """Publish the data by a plan, with noise from OpenDP. Each release spends privacy."""
    from visualizer.publishing.releasing import in_plan_words, make_release

    def tell(inputs: "ReleaseInputs") -> None:
        terminal.say_readings(inputs.privatizer.readings)
        terminal.say_notices(map(in_plan_words, inputs.notices))
        terminal.say("What is said above comes from the confidential data. Do not publish it.")

    with terminal.passing_progress():
        made = make_release(data, plan, since, until, output, tell)
    sizes = " × ".join(counted(len(axis), axis.noun) for axis in (made.regions, made.periods, made.types))
    terminal.show_text(f"Wrote {sizes} to {output}. The whole folder can be published; its page is index.html.")
    terminal.show_list("The release says:", made.statement)
