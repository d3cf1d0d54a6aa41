"""slicewise fetch"""

from pathlib import Path

import click

from visualizer.cli import terminal


@click.command()
@click.argument("example")
@click.option("--from", "origin", metavar="FOLDER_OR_URL", help="Get the files there, not from the public host.")
def fetch(example: str, origin: str | None) -> None:
    """Put a real example's files in your cache, and print the folder. EXAMPLE is baltimore-2019."""
    terminal.show(str(fetch_with_progress(example, origin)))
    terminal.say(f"Every file matches its checksum. Open them with: slicewise serve --example {example}")


def fetch_with_progress(example: str, origin: str | None = None) -> Path:
    from visualizer.examples import fetching

    with terminal.progress_bars(in_bytes=True) as progress:
        return fetching.fetch(example, origin, progress)
