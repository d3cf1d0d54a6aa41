"""The `slicewise` command. Each subcommand imports its heavy libraries when it runs."""

import atexit
import gc
import io
import os
import sys
from typing import Any

import click

from visualizer.cli import assess, bench, compare, fetch, privatize, report, score, serve, tune
from visualizer.cli.ending import exit_codes, unwinding_on_signals


class _Commands(click.Group):
    """Click would exit 1 on Ctrl-C or a closed pipe, so those are caught before they reach it."""

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        with exit_codes():
            return super().parse_args(ctx, args)

    def invoke(self, ctx: click.Context) -> Any:
        with exit_codes():
            return super().invoke(ctx)


@click.group(
    cls=_Commands,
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
    with exit_codes(), unwinding_on_signals():
        # On Windows, Click would turn a pattern that means one table into several arguments.
        slicewise(arguments, prog_name="slicewise", windows_expand_args=False)
