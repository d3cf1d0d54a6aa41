"""Results to standard output; notices and progress to standard error."""

import json
import re
import sys
import textwrap
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager, nullcontext

from visualizer.errors import with_flags
from visualizer.model.reading import FileReading
from visualizer.progress import reporting_to


def _harmless(text: str) -> str:
    """Labels come from files, and must not steer the terminal."""
    return re.sub(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]", "?", with_flags(text))


def show(text: str = "") -> None:
    print(_harmless(text), flush=True)


def show_text(text: str, indent: str = "") -> None:
    for line in with_flags(text).split("\n"):
        show(textwrap.fill(line, 100, initial_indent=indent, subsequent_indent=" " * len(indent)))


def show_list(title: str, items: Sequence[str]) -> None:
    if items:
        show(f"\n{title}")
    for item in items:
        show_text(item, "- ")


def say(text: str) -> None:
    if sys.stderr:  # When it is closed, print would fall back on standard output.
        print(_harmless(text), file=sys.stderr, flush=True)


def say_what_was_read(readings: Iterable[FileReading | None], notices: Iterable[str]) -> None:
    for reading in filter(None, readings):
        say(f"Read {reading.sentence}")
    say_notices(notices)


def say_notices(notices: Iterable[str]) -> None:
    for notice in notices:
        say(f"Notice: {notice}")


def show_json(content: object) -> None:
    print(json.dumps(content, indent=2, allow_nan=False), flush=True)


def show_table(header: Sequence[str], rows: Iterable[Sequence[str]], text_columns: int = 1) -> None:
    """Plain aligned text, which survives a pipe or a narrow terminal with every digit."""
    lines = [header, *rows]
    widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
    for line in lines:
        cells = (
            cell.ljust(width) if at < text_columns else cell.rjust(width)
            for at, (cell, width) in enumerate(zip(line, widths, strict=True))
        )
        show("  ".join(cells).rstrip())


@contextmanager
def progress_bars(
    *, in_bytes: bool = False, transient: bool = False
) -> Iterator[Callable[[str, float, float | None], None]]:
    """A bar for each piece of work that reports its progress, or that calls what this yields with it."""
    from rich import progress
    from rich.console import Console

    class ErrorConsole(Console):
        def on_broken_pipe(self) -> None:
            raise BrokenPipeError  # Rich's own answer is exit code 1.

    counter = progress.DownloadColumn() if in_bytes else progress.MofNCompleteColumn()
    columns = progress.TextColumn("{task.description}", markup=False), progress.BarColumn(), counter
    tasks: dict[str, progress.TaskID] = {}
    bars = progress.Progress(
        *columns,
        progress.TimeRemainingColumn(),
        console=ErrorConsole(stderr=True),
        redirect_stdout=False,
        transient=transient,
    )

    def update(what: str, done: float, total: float | None) -> None:
        if what not in tasks:
            bars.start()
            tasks[what] = bars.add_task(what)
        bars.update(tasks[what], completed=done, total=total)

    try:
        with reporting_to(update):
            yield update
    finally:
        if tasks:
            bars.stop()


def passing_progress() -> AbstractContextManager[object]:
    """Bars that leave no trace. None appear in a pipe."""
    return progress_bars(transient=True) if sys.stderr and sys.stderr.isatty() else nullcontext()
