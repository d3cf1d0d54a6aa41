"""Where data was read from."""

import os
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple, TypeVar

from visualizer.reading.tables.changes import unchanged
from visualizer.reading.tables.locations import sources_of
from visualizer.reading.tables.sources import readable

_Read = TypeVar("_Read")


class Origin(NamedTuple):
    """Where some data was read from, and the SHA-256 of each of its files at that time.

    Files that changed while they were read have no checksums, since none would be that of what was read.
    """

    path: str
    checksums: tuple[tuple[str, str], ...]

    @classmethod
    def of(cls, data: object) -> "Origin | None":
        if not isinstance(data, str | os.PathLike):
            return None
        # Loading OpenSSL is slow, and `score` takes no checksums.
        import hashlib

        checksums = []
        for path in [Path(data)] if Path(data).is_file() else [source.path for source in sources_of(data)]:
            with readable(str(path)), path.open("rb") as stream:
                checksums.append((path.name, hashlib.file_digest(stream, "sha256").hexdigest()))
        return cls(str(Path(data).expanduser().absolute()), tuple(checksums))


def read_with_origin(
    read: Callable[[], _Read], data: object, accept: Sequence[str], *, wanted: bool = True
) -> tuple[_Read, Origin | None]:
    """What `read` makes of the data, and the origin of just those bytes."""
    if not wanted:
        return read(), None
    with unchanged(data, accept) as changes:
        result, origin = read(), Origin.of(data)
    return result, origin._replace(checksums=()) if origin and changes else origin
