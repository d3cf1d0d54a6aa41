"""slicewise serve"""

import re
from contextlib import ExitStack
from dataclasses import replace
from urllib.parse import parse_qsl, urljoin, urlsplit

import click

from visualizer.cli import options, terminal
from visualizer.cli.options import Settings
from visualizer.errors import InputError
from visualizer.inputs import at_home


@options.command
@options.truth
@options.submissions
@click.option("--example", metavar="NAME", help="Open a real example: baltimore-2019.")
@click.option("--host", default="127.0.0.1", metavar="H", help="The address to listen on.")
@click.option("--port", type=click.IntRange(0, 65535), metavar="N", help="8050, or a free one if that is taken.")
@click.option("--public-url", metavar="URL", help="The address of your TLS proxy. Needs --port.")
@click.option("--no-browser", is_flag=True, help="Do not open the browser.")
@click.option("--no-token", is_flag=True, help="Let every account on this machine in, with no access token.")
@click.option("--watch", is_flag=True, help="Score a submission again whenever it is saved.")
@options.with_settings
def serve(
    settings: Settings,
    example: str | None,
    host: str,
    port: int | None,
    public_url: str | None,
    no_browser: bool,
    no_token: bool,
    watch: bool,
) -> None:
    """Open the app on your files, saved work, an example or the built-in sample."""
    from visualizer.app import server
    from visualizer.app.core.guards import is_loopback
    from visualizer.cli.browser import in_browser, opened_in_browser
    from visualizer.library.serving import example_to_serve, files_to_serve, work_to_serve
    from visualizer.workspace.saved_work.contents import is_work
    from visualizer.workspace.upload_names import without_upload_folders

    truth = settings.named_truth
    if example and truth:
        raise InputError("--example opens its own files. Give it, or a ground truth, but not both.")
    public_origin = None if public_url is None else _origin(public_url)
    if public_origin and not port:
        raise InputError("--public-url needs --port, the port that your proxy passes requests to.")
    if no_token and (public_origin or not is_loopback(host)):
        option = "--public-url" if public_origin else f"--host {host}"
        raise InputError(f"With {option}, other machines could read the ground truth. Leave out --no-token.")
    until_stopped, view = click.get_current_context().with_resource(ExitStack()), None
    if truth and is_work(at_home(truth)):
        if settings.named_submissions or watch or settings.keywords.given:
            raise InputError(
                f"{truth}: saved work has its own files and options. Give it alone, and change it in the app."
            )
        dataset, view = until_stopped.enter_context(work_to_serve(at_home(truth)))
    elif example:
        with terminal.progress_bars(in_bytes=True) as progress:
            dataset = example_to_serve(example, settings.keywords, progress)
    else:
        dataset = files_to_serve(truth, settings.submissions(needed=False), settings.keywords)
    if watch and not dataset.origins:
        raise InputError("--watch follows submission files. Name the ground truth and at least one.")
    readings = [replace(reading, file=without_upload_folders(reading.file)) for reading in dataset.readings]
    terminal.say_what_was_read(readings, dataset.notices)

    def ready(address: str) -> None:
        if view:
            address = urljoin(address, view.address(**dict(parse_qsl(urlsplit(address).query))))
        terminal.show(f"Slicewise is at {address}")
        terminal.say("Press Ctrl+C to stop.")
        if not no_browser:
            start = address if dataset.submissions or view else urlsplit(address)._replace(path="/plan").geturl()
            if no_token:
                in_browser(start)
            else:
                until_stopped.enter_context(opened_in_browser(start))

    with until_stopped:
        server.serve(dataset, host, port, ready, watch=watch, public_origin=public_origin, no_token=no_token)


def _origin(url: str) -> str:
    """The address as a browser writes it in an Origin header."""
    found = re.fullmatch(r"(https?)://([a-z0-9._-]+|\[[0-9a-f:]+\])(:[0-9]{1,5})?/?", url.lower())
    if not found:
        raise InputError(f"--public-url is {url!r}. Give an address with no path, such as https://slicewise.example.")
    scheme, name, port = found.groups("")
    return f"{scheme}://{name}{'' if (scheme, port) in (('http', ':80'), ('https', ':443')) else port}"
