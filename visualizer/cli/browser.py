"""Opening the user's browser without putting the token on its command line, which every account can read."""

import html
import os
import tempfile
import threading
import webbrowser
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from visualizer.cli import terminal

_KEPT_SECONDS = 120
_REDIRECT = """<!DOCTYPE html>
<html lang="en"><meta charset="utf-8"><meta http-equiv="refresh" content="0;url={address}">
<title>Opening Slicewise</title><p><a href="{address}">Open Slicewise</a></p></html>"""


@contextmanager
def opened_in_browser(address: str) -> Iterator[None]:
    """The browser is given a private file that leads to the address. The file soon goes, at the latest on leaving."""
    try:
        # A sandboxed browser, such as Ubuntu's, can read neither hidden folders nor the temporary one.
        descriptor, name = tempfile.mkstemp(".html", "slicewise-opening-", Path.home())
    except OSError as error:
        terminal.say(f"The browser was not opened, as your home folder cannot be written ({error.strerror}).")
        yield
        return
    file = Path(name)
    removal = threading.Timer(_KEPT_SECONDS, file.unlink, kwargs={"missing_ok": True})
    try:
        with os.fdopen(descriptor, "w", encoding="utf-8") as stream:
            stream.write(_REDIRECT.format(address=html.escape(address)))
        removal.start()
        in_browser(file.as_uri())
        yield
    finally:
        removal.cancel()
        file.unlink(missing_ok=True)


def in_browser(address: str) -> None:
    threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()
