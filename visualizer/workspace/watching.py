"""Reading a submission again when its file is saved again."""

import signal
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path

from visualizer.errors import InputError
from visualizer.model.counts import Submission
from visualizer.reading.tables.formats import sources_of
from visualizer.workspace.browser_workspaces import BrowserWorkspaces
from visualizer.workspace.dataset import OpenDataset

QUIET_SECONDS = 0.7
# A file that lost a run or a fifth of its bytes may be the first part of one, and is given longer.
WARY_SECONDS = 10.0
Stamp = tuple[tuple[Path, int, int], ...]


def _stamp(location: str) -> Stamp:
    try:
        paths = [Path(location)] if Path(location).is_file() else [source.path for source in sources_of(location)]
        return tuple((path, path.stat().st_mtime_ns, path.stat().st_size) for path in paths)
    except (OSError, InputError):
        return ()


def _is_being_written(path: Path) -> bool:
    """Linux refuses a read lease on a file that is open for writing. Elsewhere only the waits tell."""
    if sys.platform != "linux":
        return False
    import fcntl

    try:
        with path.open("rb") as stream:
            # A writer that arrives during the lease raises a signal, and the usual one would end the server.
            fcntl.fcntl(stream, fcntl.F_SETSIG, signal.SIGURG)
            fcntl.fcntl(stream, fcntl.F_SETLEASE, fcntl.F_RDLCK)
    except OSError as error:
        return isinstance(error, BlockingIOError)
    return False


@dataclass
class _Watched:
    location: str
    submission: Submission
    accepted: Stamp
    seen: Stamp
    read_at: float | None = None


class Watcher:
    def __init__(self, workspaces: BrowserWorkspaces) -> None:
        self._workspaces, dataset = workspaces, workspaces.shared.dataset
        paths = {item: dataset.origins[item.name].path for item in dataset.submissions if item.name in dataset.origins}
        self._watched = [_Watched(path, item, _stamp(path), _stamp(path)) for item, path in paths.items()]
        workspaces.change_all(lambda dataset: replace(dataset, watched=True))

    def look(self, now: float) -> None:
        for watched in self._watched:
            if (stamp := _stamp(watched.location)) != watched.seen:
                watched.seen, watched.read_at = stamp, now + QUIET_SECONDS
            elif (
                watched.read_at is not None
                and now >= watched.read_at
                and not any(_is_being_written(path) for path, *_ in stamp)
            ):
                self._read(watched, now)

    def _read(self, watched: _Watched, now: float) -> None:
        old, waited = watched.submission, watched.accepted == watched.seen
        watched.read_at = None
        try:
            new = self._workspaces.shared.dataset.loader.submission(watched.location, old.name)
            if _stamp(watched.location) != watched.seen:
                return
            size, before = (sum(size for *_, size in stamp) for stamp in (watched.seen, watched.accepted))
            watched.accepted = watched.seen
            if not waited and (size < 0.8 * before or len(new.runs) < len(old.runs)):
                watched.read_at = now + WARY_SECONDS
                return
            self._workspaces.change_all(lambda dataset: dataset.with_new_version(old, new, watched.location))
            watched.submission = new
        except InputError as error:
            news = f"{old.name} changed but cannot be read, so its last good version is shown. {error.with_flags}"
            self._workspaces.change_all(lambda dataset: _with_news(dataset, old, news))


def _with_news(dataset: OpenDataset, about: Submission, news: str) -> OpenDataset:
    return replace(dataset, unreadable=news, revision=dataset.revision + 1) if dataset.holds(about) else dataset


@contextmanager
def watching(workspaces: BrowserWorkspaces) -> Iterator[None]:
    watcher, stop = Watcher(workspaces), threading.Event()

    def keep_looking() -> None:
        while not stop.wait(0.2):
            watcher.look(time.monotonic())

    threading.Thread(target=keep_looking, daemon=True).start()
    try:
        yield
    finally:
        stop.set()
