"""One browser's uploaded files, in a private folder."""

import re
import shutil
import tempfile
import threading
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import IO

from visualizer import limits
from visualizer.errors import InputError
from visualizer.workspace.upload_names import PARTS

_MOST_FILES = 2000
_NAME_BYTES = 240


def _safe_name(name: str) -> str:
    """Only the last part of the name is kept, so that no request can choose a folder."""
    name = re.sub(r'[\x00-\x1f:*?"<>|]', "_", re.split(r"[/\\]", name)[-1]).strip(". ") or "upload"
    if len(whole := name.encode()) <= _NAME_BYTES:
        return name
    # Imported here, since `score` loads this module.
    import hashlib

    # Names too long for a disk still stay apart.
    return f"{hashlib.sha256(whole).hexdigest()[:8]}-{whole[9 - _NAME_BYTES :].decode(errors='ignore')}"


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
        self._lock = threading.RLock()

    def receive(self, batch: str, name: str, stream: IO[bytes], size: int, folder: str = "") -> None:
        """`folder` is the dropped folder that the file lay in, if any."""
        name = _safe_name(name)
        if size > limits.UPLOAD_BYTES:
            raise InputError(too_large(name))
        with self._lock:
            held = self._sizes()
            if sum(held) + size > limits.HELD_UPLOAD_BYTES or len(held) >= _MOST_FILES:
                raise InputError(
                    f"{name}: one browser may hold {limits.size_text(limits.HELD_UPLOAD_BYTES)} in {_MOST_FILES:,} "
                    "files. Remove some, or use the command line: slicewise serve TRUTH SUBMISSION"
                )
            if batch not in self._arriving:
                self._arriving[batch] = self.new_folder()
            path = self._arriving[batch] / (folder and _safe_name(folder)) / name
            if path.exists():
                del self._arriving[batch]
                twice = f"folders are called {path.parent.name}" if folder else f"files are called {name}"
                raise InputError(f"Two of these {twice}. Rename one, and drop them again.")
        try:
            path.parent.mkdir(exist_ok=True)
            with path.open("wb") as target:
                shutil.copyfileobj(stream, target)
                if target.tell() != size:
                    raise InputError(f"{name}: the upload was cut short. Try again.")
        except BaseException as error:
            with suppress(OSError):
                path.unlink()
            if isinstance(error, OSError):
                raise InputError(f"{name}: it cannot be stored: {error.strerror}. Make room, and try again.") from error
            raise

    def new_folder(self) -> Path:
        """An empty folder, which lasts as a batch's does."""
        with self._lock:
            self._folder = self._folder or Path(tempfile.mkdtemp(dir=self._root))
            folder = Path(tempfile.mkdtemp(dir=self._folder)) / PARTS
            folder.mkdir()
            return folder

    def _sizes(self) -> list[int]:
        return [path.stat().st_size for path in self._folder.rglob("*") if path.is_file()] if self._folder else []

    @property
    def room(self) -> int:
        """The bytes that this browser may still hold."""
        with self._lock:
            return max(limits.HELD_UPLOAD_BYTES - sum(self._sizes()), 0)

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
