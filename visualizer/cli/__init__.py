"""The `slicewise` command. Each subcommand imports its heavy libraries when it runs."""

import io
import sys
from typing import Annotated

import typer

from visualizer.cli import assess, bench, compare, fetch, privatize, report, score, serve, tune
from visualizer.cli.terminal import say
from visualizer.errors import InputError

app = typer.Typer(
    no_args_is_help=True,
    add_completion=False,
    # Typer's tracebacks can show local variables, which hold the ground truth.
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 110},
)
for command in (
    serve.serve,
    score.score,
    assess.assess,
    compare.compare,
    tune.tune,
    report.report,
    privatize.privatize,
    fetch.fetch,
):
    app.command()(command)
benchmarks = typer.Typer(
    no_args_is_help=True, rich_markup_mode=None, help="Find which algorithm does best, by the DPBench method."
)
for command in (bench.ranges, bench.maps):
    benchmarks.command()(command)
app.add_typer(benchmarks, name="bench")


def _show_version(asked: bool) -> None:
    if asked:
        from importlib.metadata import version

        print(f"slicewise {version('slicewise')}")
        raise typer.Exit


@app.callback()
def _about(
    version: Annotated[bool, typer.Option("--version", callback=_show_version, help="Show the version.")] = False,
) -> None:
    """Score differentially private counts with NIST's Pie Chart metric, and see where and why they go wrong."""


def main(arguments: list[str] | None = None) -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    try:
        app(arguments, prog_name="slicewise")
    except InputError as error:
        say(f"Error: {error}")
        sys.exit(2)
    except MemoryError:
        say("Error: the data does not fit in memory. Choose a longer --period, a coarser --region or fewer types.")
        sys.exit(2)
