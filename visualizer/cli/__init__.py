"""The `slicewise` command. A subcommand, and its heavy libraries, are imported only when it runs."""

import atexit
import gc
import io
import os
import sys
from collections import UserDict
from importlib import import_module
from typing import Any

import click

from visualizer.cli.ending import exit_codes, unwinding_on_signals
from visualizer.protected_places import check_standard_streams

# Each is a function of this name, in a module of this name.
COMMANDS = (
    "serve",
    "score",
    "assess",
    "query",
    "compare",
    "improve",
    "tune",
    "report",
    "privatize",
    "plan",
    "release",
    "bench",
    "fetch",
)


class _LoadedOnUse(UserDict[str, Any]):
    def __getitem__(self, name: str) -> Any:
        return getattr(import_module(f"{__name__}.{self.data[name]}"), name)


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
    commands=_LoadedOnUse({name: name for name in COMMANDS}),
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 110, "show_default": True},
)
@click.version_option(package_name="slicewise", message="slicewise %(version)s")
def slicewise() -> None:
    """Score differentially private counts with NIST's Pie Chart metric, and see where and why they go wrong."""


def _tune_this_process() -> None:
    # Idle linear-algebra threads and collections at start and exit are much of a short command's time.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    gc.set_threshold(500_000)
    atexit.register(gc.freeze)
    # Once glibc has freed a block of this size, it keeps smaller ones for reuse: see M_MMAP_THRESHOLD in mallopt(3).
    bytes(2**24)


def main(arguments: list[str] | None = None) -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    if arguments is None:
        _tune_this_process()
    with exit_codes(), unwinding_on_signals():
        check_standard_streams()
        # On Windows, Click would turn a pattern that means one table into several arguments.
        slicewise(arguments, prog_name="slicewise", windows_expand_args=False)
