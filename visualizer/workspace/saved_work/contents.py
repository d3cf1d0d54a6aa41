"""What a work file holds. Its list of contents names files only by their place within the zip."""

import re
import zipfile
from contextlib import suppress
from pathlib import Path, PurePosixPath
from typing import NamedTuple
from urllib.parse import urlencode

FORMAT, VERSION = "slicewise-work", 1
CONTENTS = "slicewise-work.json"
README = """CONFIDENTIAL: DO NOT PUBLISH

This file holds the ground truth, with no privacy protection. Keep and share it only as you would the data itself.

It is work that was saved from Slicewise. To open it, drop the zip on the Data page, or run: slicewise serve FILE.zip

files/ has the files that were open, as they were. made/ has the counts of submissions that were made in the app.
slicewise-work.json has the choices and the view.
"""
# These keys name what lasts only as long as one server does.
_PASSING_KEYS = ("token", "simulated", "data")


class SavedView(NamedTuple):
    """A page's path, and the keys of its URL."""

    page: str
    keys: dict[str, str]

    @classmethod
    def of(cls, page: str, keys: dict[str, str]) -> "SavedView":
        """A path that could lead to anything but a page gives way to the first page."""
        lasting = {str(key): str(value) for key, value in keys.items() if key not in _PASSING_KEYS}
        return cls(page if re.fullmatch(r"/[a-z]*", page) else "/", lasting)

    def address(self, **more: str) -> str:
        return f"{self.page}?{urlencode(self.keys | more)}".removesuffix("?")


def is_work(path: Path) -> bool:
    """The list of contents comes first, so that a file that was cut short is still known for what it is."""
    with suppress(OSError, ValueError, NotImplementedError, zipfile.BadZipFile):
        if path.is_file():
            with path.open("rb") as stream:
                if (head := stream.read(64)).startswith(b"PK") and CONTENTS.encode() in head:
                    return True
            with zipfile.ZipFile(path) as archive:
                return any(PurePosixPath(name).name == CONTENTS for name in archive.namelist())
    return False
