"""slicewise fetch"""

from pathlib import Path
from typing import Annotated

import typer

from visualizer.cli import terminal


def fetch(
    example: Annotated[str, typer.Argument(metavar="EXAMPLE", help="The example to get: baltimore-2019.")],
    origin: Annotated[
        str | None,
        typer.Option("--from", metavar="FOLDER_OR_URL", help="Get the files there, not from the public host."),
    ] = None,
) -> None:
    """Put a real example's files in your cache, and print the folder."""
    terminal.show(str(fetch_with_progress(example, origin)))
    terminal.say(f"Every file matches its checksum. Open them with: slicewise serve --example {example}")


def fetch_with_progress(example: str, origin: str | None = None) -> Path:
    from visualizer.examples import fetching

    with terminal.progress_bars(in_bytes=True) as progress:
        return fetching.fetch(example, origin, progress)
