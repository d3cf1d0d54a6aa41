"""Noticing that files change while they are read."""

import os
import stat
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path

from visualizer.checks import passed_over
from visualizer.errors import InputError
from visualizer.reading.tables.locations import files_read


def _stamps(data: object) -> dict[Path, tuple[int, ...]]:
    stamps: dict[Path, tuple[int, ...]] = {}
    for location in data if isinstance(data, list | tuple) else [data]:
        # Reading says what is wrong with a name. A file that goes meanwhile has no stamp, and so differs.
        with suppress(OSError):
            for path in files_read(location) if isinstance(location, str | os.PathLike) and location else ():
                if stat.S_ISREG((found := path.stat()).st_mode):
                    # A copy can keep its time of modification, but not its time of change.
                    stamps[path] = (found.st_ino, found.st_size, found.st_mtime_ns, found.st_ctime_ns)
    return stamps


@contextmanager
def unchanged(data: object, accept: Sequence[str]) -> Iterator[list[str]]:
    """Check the files at a location, or a list of them. Afterwards, the list has a notice for each accepted change."""
    before, notices = _stamps(data), list[str]()

    def check() -> None:
        after = _stamps(data)
        for path in sorted({path for path, _ in before.items() ^ after.items()}):
            what = "appeared" if path not in before else "changed" if path in after else "was removed"
            fault = f"{path}: it {what} while the data was being read."
            notices.append(passed_over("changed", fault, "Wait until nothing writes there, and try again.", accept))

    try:
        yield notices
    except InputError:
        # A half-written file has faults of its own, and the change is their cause.
        check()
        raise
    check()
