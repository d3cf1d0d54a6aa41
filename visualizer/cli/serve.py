"""slicewise serve"""

import threading
from dataclasses import replace
from typing import TYPE_CHECKING, Annotated

import typer

from visualizer.cli import terminal
from visualizer.cli.fetch import fetch_with_progress
from visualizer.cli.options import Settings, Submissions, Truth, with_settings
from visualizer.errors import InputError

if TYPE_CHECKING:
    from visualizer.workspace.dataset import Dataset


@with_settings
def serve(
    settings: Settings,
    truth: Truth = None,
    submissions: Submissions = None,
    example: Annotated[str | None, typer.Option(metavar="NAME", help="Open a real example: baltimore-2019.")] = None,
    host: Annotated[
        str, typer.Option(metavar="H", help="Anything but loopback needs the printed token.")
    ] = "127.0.0.1",
    port: Annotated[
        int | None, typer.Option(min=0, max=65535, metavar="N", help="8050, or a free one if that is taken.")
    ] = None,
    no_browser: Annotated[bool, typer.Option("--no-browser", help="Do not open the browser.")] = False,
    watch: Annotated[bool, typer.Option("--watch", help="Score a submission again whenever it is saved.")] = False,
) -> None:
    """Open the app: on your files, on an example, or on the built-in sample."""
    import webbrowser

    from visualizer.app import server

    if example and (truth or settings.truth):
        raise InputError("--example opens its own files. Give it, or a ground truth, but not both.")
    dataset = _example(example, settings) if example else _files(truth, submissions, settings)
    if watch and not dataset.origins:
        raise InputError("--watch follows submission files. Name the ground truth and at least one.")
    terminal.say_notices(dataset.notices)

    def ready(address: str) -> None:
        terminal.show(f"Slicewise is at {address}")
        terminal.say("Press Ctrl+C to stop.")
        if not no_browser:
            threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()

    server.serve(dataset, host, port, ready, watch=watch)


def _files(truth: str | None, submissions: list[str] | None, settings: Settings) -> "Dataset":
    from visualizer.workspace.dataset import open_dataset, sample_dataset

    if truth is None and settings.truth is None:
        return sample_dataset(settings.options, settings.parameters)
    return open_dataset(*settings.files(truth, submissions, least=0), settings.options, settings.parameters)


def _example(name: str, settings: Settings) -> "Dataset":
    from visualizer.examples.fetching import cached
    from visualizer.workspace.dataset import open_dataset

    fetch_with_progress(name)
    options = replace(settings.options, codebook=str(cached(name, "codebook")[0]))
    dataset = open_dataset(cached(name, "truth")[0], cached(name, "submission"), options, settings.parameters)
    return replace(dataset, title=name.replace("-", " ").title())
