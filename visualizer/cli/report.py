"""slicewise report"""

import shlex
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import click

from visualizer.cli import options, terminal
from visualizer.cli.options import Settings
from visualizer.cli.query import query
from visualizer.errors import InputError
from visualizer.wording import quoted


@options.command
@options.truth
@options.submissions
@options.output("The HTML file to write.", required=True)
@click.option("--lead", metavar="NAME", help="The submission that the report leads with. By default, the first.")
@click.option("--epsilon", type=float, metavar="E", help="Its run to lead with. By default, the largest epsilon.")
@click.option("--title", metavar="TEXT", help="A title of your own.")
@click.option("--note", metavar="TEXT", help="A paragraph of your own, under the title.")
@click.option(
    "--question",
    "questions",
    multiple=True,
    metavar="OPTIONS",
    help='A question to answer, in the options of query: "--types 43 --cutoff 5000". Repeat it for more.',
)
@click.option("--nouns", metavar="REGION,TYPE", help="What to call one region and one type, such as county,race.")
@options.trust
@options.total_tolerance
@options.max_records
@options.seed
@options.with_settings
def report(settings: Settings, output: Path, questions: Sequence[str], **words: Any) -> None:
    """Write one HTML file that opens with no server and no network."""
    asked = [_keywords(question) for question in questions]
    dataset = settings.open(with_origins=True)
    with terminal.passing_progress():
        dataset.write_report(output, questions=asked, **words)
    terminal.say(f"Wrote {output}. It holds true counts: keep it as confidential as the ground truth.")


def _keywords(question: str) -> dict[str, Any]:
    """Reads the text as `query` reads its own options."""
    from visualizer.library.reporting import QUESTION_KEYWORDS

    asking = [option for option in query.params if option.name in QUESTION_KEYWORDS]
    try:
        given = click.Command("query", params=asking, add_help_option=False).make_context("", shlex.split(question))
    except (click.UsageError, ValueError) as error:
        reason = error.format_message() if isinstance(error, click.UsageError) else str(error)
        flags = ", ".join(f"--{name}" for name in QUESTION_KEYWORDS)
        raise InputError(
            f"`--question` {quoted(question)}: {reason.rstrip('.')}. A question takes {flags}. Put a name that has "
            "spaces or an apostrophe in quotes of its own."
        ) from None
    return options.typed(given.params)
