"""slicewise fetch"""

import click

from visualizer.cli import terminal


@click.command()
@click.argument("example")
@click.option("--from", "origin", metavar="FOLDER_OR_URL", help="Get the files there, not from the public host.")
def fetch(example: str, origin: str | None) -> None:
    """Put a real example's files in your cache, and print the folder. EXAMPLE is baltimore-2019."""
    from visualizer.examples import fetching

    with terminal.progress_bars(in_bytes=True) as progress:
        folder = fetching.fetch(example, origin, progress)
    terminal.show(str(folder))
    terminal.say(f"Every file matches its checksum. Open them with: slicewise serve --example {example}")
