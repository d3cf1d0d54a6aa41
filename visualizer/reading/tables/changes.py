"""Noticing that files change while they are read."""

import os
import stat
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path

from visualizer.errors import InputError
from visualizer.reading.tables.locations import files_read
from visualizer.reading.tables.passing import passed_over

_Stamps = dict[Path, tuple[int, ...]]


def _stamps(data: object) -> _Stamps:
    stamps: _Stamps = {}
    for location in data if isinstance(data, list | tuple) else [data]:
        # Reading says what is wrong with a name. A file that goes meanwhile has no stamp, and so differs.
        with suppress(OSError):
            for path in files_read(location) if isinstance(location, str | os.PathLike) and location else ():
                if stat.S_ISREG((found := path.stat()).st_mode):
                    # A copy can keep its time of modification, but not its time of change.
                    stamps[path] = (found.st_ino, found.st_size, found.st_mtime_ns, found.st_ctime_ns)
    return stamps


def _notices(before: _Stamps, after: _Stamps, accept: Sequence[str]) -> Iterator[str]:
    for path in sorted(before.keys() | after.keys()):
        if before.get(path) != after.get(path):
            what = "appeared" if path not in before else "changed" if path in after else "was removed"
            fault = f"{path}: it {what} while the data was being read."
            yield passed_over("changed", fault, "Wait until nothing writes there, and try again.", accept)


@contextmanager
def unchanged(data: object, accept: Sequence[str]) -> Iterator[list[str]]:
    """Check the files at a location, or a list of them. Afterwards, the list has a notice for each accepted change."""
    before, notices = _stamps(data), list[str]()
    try:
        yield notices
    except InputError:
        # A half-written file has faults of its own, and the change is their cause.
        notices += _notices(before, _stamps(data), accept)
        raise
    notices += _notices(before, _stamps(data), accept)
