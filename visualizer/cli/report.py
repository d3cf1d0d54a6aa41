"""slicewise report"""

from collections.abc import Sequence
from pathlib import Path

import click

from visualizer.cli import options, terminal
from visualizer.cli.options import Settings
from visualizer.writing import whole_file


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
    trust: float,
    total_tolerance: float,
    max_records: int,
    seed: int,
) -> None:
    """Write one HTML file that opens with no server and no network."""
    from visualizer.assessment.verdicts import AssessmentSettings
    from visualizer.report.page import report_html

    assessment_settings = AssessmentSettings(trust, total_tolerance, max_records, seed)
    truth, submissions = settings.files(truth, submissions)
    dataset = settings.open(truth, submissions, with_origins=True)
    with terminal.passing_progress():
        page = report_html(dataset, dataset.cards(), assessment_settings, lead=lead, epsilon=epsilon)
    with whole_file(output) as stream:
        stream.write(page.encode())
    terminal.say(f"Wrote {output}. It holds true counts: keep it as confidential as the ground truth.")
