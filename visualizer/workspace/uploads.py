"""One browser's uploaded files, in a private folder."""

import re
import shutil
import tempfile
import threading
from collections.abc import Iterable
from pathlib import Path
from typing import IO

from visualizer import limits
from visualizer.errors import InputError
from visualizer.writing import whole_file

FOLDER_PREFIX = "slicewise-uploads-"
_FOLDERS = re.compile(re.escape(tempfile.gettempdir()) + rf"[/\\]{FOLDER_PREFIX}\w+(?:[/\\]\w+){{2}}[/\\]")
_MOST_FILES = 2000
# The name that several files dropped together go by.
PARTS = "parts"


def without_upload_folders(text: str) -> str:
    """Text with uploads called what the user calls them."""
    return _FOLDERS.sub("", text).replace(f"{PARTS}/", "") if _FOLDERS.search(text) else text


def too_large(name: str) -> str:
    return (
        f"{name}: it is past the upload limit of {limits.size_text(limits.UPLOAD_BYTES)}. The command line reads "
        "files of any length: slicewise serve TRUTH SUBMISSION"
    )


class Uploads:
    """Files dropped together are a batch, and share a folder, as the parts of a shapefile must."""

    def __init__(self, root: Path) -> None:
        self._root = root
        self._folder: Path | None = None
        self._arriving: dict[str, Path] = {}
        self._lock = threading.Lock()

    def receive(self, batch: str, name: str, stream: IO[bytes], size: int) -> None:
        # Only the last part of the name is kept, so that no request can choose a folder.
        name = re.sub(r'[\x00-\x1f:*?"<>|]', "_", re.split(r"[/\\]", name)[-1]).strip(". ")[-60:] or "upload"
        if size > limits.UPLOAD_BYTES:
            raise InputError(too_large(name))
        with self._lock:
            self._folder = self._folder or Path(tempfile.mkdtemp(dir=self._root))
            held = [path.stat().st_size for path in self._folder.rglob("*") if path.is_file()]
            if sum(held) + size > limits.HELD_UPLOAD_BYTES or len(held) >= _MOST_FILES:
                raise InputError(
                    f"{name}: one browser may hold {limits.size_text(limits.HELD_UPLOAD_BYTES)} in {_MOST_FILES:,} "
                    "files. Remove some, or use the command line: slicewise serve TRUTH SUBMISSION"
                )
            if batch not in self._arriving:
                self._arriving[batch] = Path(tempfile.mkdtemp(dir=self._folder)) / PARTS
                self._arriving[batch].mkdir()
            path = self._arriving[batch] / name
        with whole_file(path) as target:
            shutil.copyfileobj(stream, target)
            if target.tell() != size:
                raise InputError(f"{name}: the upload was cut short. Try again.")

    def claim(self, batch: str) -> list[Path]:
        """The files of a batch that has arrived in full."""
        with self._lock:
            folder = self._arriving.pop(batch, None)
        if folder is None or not (files := sorted(folder.iterdir())):
            raise InputError("The upload did not arrive. Try again, and allow this page's cookie.")
        return files

    def keep_only(self, paths: Iterable[object]) -> None:
        """Delete the batches that none of these paths lies in."""
        with self._lock:
            used = {part for path in (*paths, *self._arriving.values()) for part in Path(str(path)).parents}
            for batch in self._folder.iterdir() if self._folder else ():
                if batch not in used:
                    shutil.rmtree(batch, ignore_errors=True)

    def delete(self) -> None:
        if self._folder:
            shutil.rmtree(self._folder, ignore_errors=True)
