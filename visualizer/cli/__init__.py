"""The `slicewise` command. Each subcommand imports its heavy libraries when it runs."""

import atexit
import gc
import io
import os
import sys

import click

from visualizer.cli import assess, bench, compare, fetch, privatize, report, score, serve, tune
from visualizer.cli.terminal import say
from visualizer.errors import InputError


@click.group(
    commands=[
        serve.serve,
        score.score,
        assess.assess,
        compare.compare,
        tune.tune,
        report.report,
        privatize.privatize,
        bench.bench,
        fetch.fetch,
    ],
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 110, "show_default": True},
)
@click.version_option(package_name="slicewise", message="slicewise %(version)s")
def slicewise() -> None:
    """Score differentially private counts with NIST's Pie Chart metric, and see where and why they go wrong."""


def main(arguments: list[str] | None = None) -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    if arguments is None:
        # Idle linear-algebra threads and collections at start and exit are much of a short command's time.
        os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
        gc.set_threshold(100_000)
        atexit.register(gc.freeze)
    try:
        slicewise(arguments, prog_name="slicewise")
    except InputError as error:
        say(f"Error: {error.with_flags}")
        sys.exit(2)
    except MemoryError:
        say("Error: the data does not fit in memory. Choose a longer --period, a coarser --region or fewer types.")
        sys.exit(2)
