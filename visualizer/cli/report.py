"""slicewise report"""

from pathlib import Path
from typing import Annotated

import typer

from visualizer.cli import terminal
from visualizer.cli.assess import Tolerance, Trust
from visualizer.cli.options import FixedSeed, MaxRecords, Settings, Submissions, Truth, with_settings
from visualizer.writing import check_destination, whole_file


@with_settings
def report(
    settings: Settings,
    output: Annotated[Path, typer.Option("-o", "--output", metavar="FILE.html", help="The report to write.")],
    truth: Truth = None,
    submissions: Submissions = None,
    trust: Trust = 0.65,
    total_tolerance: Tolerance = 0.25,
    max_records: MaxRecords = 20,
    seed: FixedSeed = 0,
) -> None:
    """Write one HTML file that opens with no server and no network."""
    from visualizer.analysis.verdicts import Terms
    from visualizer.report.page import report_html

    terms = Terms(trust, total_tolerance, max_records, seed)
    truth, submissions = settings.files(truth, submissions)
    check_destination(output, settings.inputs(truth, *submissions))
    dataset = settings.open(truth, submissions)
    with terminal.passing_progress():
        page = report_html(dataset, dataset.cards(), terms)
    with whole_file(output) as stream:
        stream.write(page.encode())
    terminal.say(f"Wrote {output}. It holds true counts: keep it as confidential as the ground truth.")
