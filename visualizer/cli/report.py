"""slicewise report"""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import click

from visualizer.cli import options, terminal
from visualizer.cli.options import Settings


@options.command
@options.truth
@options.submissions
@options.output("The HTML file to write.", required=True)
@click.option("--lead", metavar="NAME", help="The submission that the report leads with. By default, the first.")
@click.option("--epsilon", type=float, metavar="E", help="Its run to lead with. By default, the largest epsilon.")
@options.trust
@options.total_tolerance
@options.max_records
@options.seed
@options.with_settings
def report(
    settings: Settings,
    truth: str | None,
    submissions: Sequence[str],
    output: Path,
    lead: str | None,
    epsilon: float | None,
    **judging: Any,
) -> None:
    """Write one HTML file that opens with no server and no network."""
    dataset = settings.open(*settings.files(truth, submissions), judging, with_origins=True)
    with terminal.passing_progress():
        dataset.write_report(output, lead=lead, epsilon=epsilon)
    terminal.say(f"Wrote {output}. It holds true counts: keep it as confidential as the ground truth.")
