"""Where data was read from."""

import os
from pathlib import Path
from typing import NamedTuple

from visualizer.reading.tables.formats import sources_of
from visualizer.reading.tables.sources import readable


class Origin(NamedTuple):
    """Where some data was read from, and the SHA-256 of each of its files at that time."""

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
