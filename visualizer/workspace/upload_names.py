"""Telling an upload by its path, and calling it what the user calls it."""

import re

FOLDER_PREFIX = "slicewise-uploads-"
# The name that several files dropped together go by.
PARTS = "parts"


def _folders() -> re.Pattern[str]:
    import tempfile  # Slow to load, and only the app has uploads.

    return re.compile(re.escape(tempfile.gettempdir()) + rf"[/\\]{FOLDER_PREFIX}\w+(?:[/\\]\w+){{2}}[/\\]")


def without_upload_folders(text: str) -> str:
    has_upload = FOLDER_PREFIX in text and _folders().search(text)
    return _folders().sub("", text).replace(f"{PARTS}/", "") if has_upload else text


def is_upload(path: str) -> bool:
    return FOLDER_PREFIX in path and bool(_folders().match(path))
