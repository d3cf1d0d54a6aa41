"""A server's folder of uploads. They are confidential, so one that a killed server left is cleared by the next."""

import os
import shutil
import stat
import sys
import tempfile
from contextlib import suppress
from pathlib import Path

from filelock import FileLock

from visualizer.workspace.upload_names import FOLDER_PREFIX

# A server holds the lock for as long as it lives. Unlike a process number, a lock cannot outlast its owner.
# The mark is made once the lock is held, so that a server that is starting is never taken for a dead one.
_LOCK, _MARK = "server.lock", "server.started"


class UploadFolder:
    """A private temporary folder, at `name` until `cleanup`."""

    def __init__(self) -> None:
        for folder in Path(tempfile.gettempdir()).glob(f"{FOLDER_PREFIX}*"):
            with suppress(OSError):  # A lock that is held raises one too.
                _clear_if_abandoned(folder)
        self._folder = tempfile.TemporaryDirectory(prefix=FOLDER_PREFIX, ignore_cleanup_errors=True)
        self.name = self._folder.name
        self._lock = FileLock(Path(self.name, _LOCK), thread_local=False)
        with suppress(OSError, NotImplementedError):  # Some file systems have no locks.
            self._lock.acquire()
            Path(self.name, _MARK).touch()

    def cleanup(self) -> None:
        self._lock.release()
        self._folder.cleanup()


def _clear_if_abandoned(folder: Path) -> None:
    status = folder.lstat()
    # On Windows, each user has a temporary folder of their own.
    own = sys.platform == "win32" or status.st_uid == os.getuid()
    if own and stat.S_ISDIR(status.st_mode) and (folder / _MARK).exists():
        with FileLock(folder / _LOCK, blocking=False):
            (folder / _MARK).unlink()
        shutil.rmtree(folder)
