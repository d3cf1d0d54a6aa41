"""A server's folder of uploads. They are confidential, so one that a killed server left is cleared by the next."""

import os
import shutil
import stat
import sys
import tempfile
from contextlib import suppress
from pathlib import Path
from typing import IO

from visualizer.workspace.uploads import FOLDER_PREFIX

# A server holds this file for as long as it lives. Unlike a process number, a lock cannot outlast its owner.
_LOCK = "server.lock"


class UploadFolder:
    """A private temporary folder, at `name` until `cleanup`."""

    def __init__(self) -> None:
        for folder in Path(tempfile.gettempdir()).glob(f"{FOLDER_PREFIX}*"):
            with suppress(OSError):
                _clear_if_abandoned(folder)
        self._folder = tempfile.TemporaryDirectory(prefix=FOLDER_PREFIX, ignore_cleanup_errors=True)
        self.name = self._folder.name
        self._lock = _hold(Path(self.name) / _LOCK)

    def cleanup(self) -> None:
        self._lock.close()
        self._folder.cleanup()


if sys.platform == "win32":

    def _hold(lock: Path) -> IO[bytes]:
        return lock.open("xb")

    def _clear_if_abandoned(folder: Path) -> None:
        # Each user has a temporary folder of their own, and Windows refuses to delete a file that is open.
        (folder / _LOCK).unlink()
        shutil.rmtree(folder)

else:
    import fcntl

    def _hold(lock: Path) -> IO[bytes]:
        # It gets its name only once it is locked, so that a server that is starting is never taken for a dead one.
        draft = lock.with_suffix(".new")
        stream = draft.open("xb")
        with suppress(OSError):  # Some file systems have no locks.
            fcntl.flock(stream, fcntl.LOCK_EX)
            draft.rename(lock)
        return stream

    def _clear_if_abandoned(folder: Path) -> None:
        status = folder.lstat()
        if stat.S_ISDIR(status.st_mode) and status.st_uid == os.getuid():
            with (folder / _LOCK).open("r+b") as stream:
                fcntl.flock(stream, fcntl.LOCK_EX | fcntl.LOCK_NB)
                shutil.rmtree(folder)
