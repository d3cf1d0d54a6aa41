"""Telling a release's files from the parts of one table."""

from contextlib import suppress
from pathlib import Path

from visualizer.errors import InputError
from visualizer.reading.tables.sources import Source

RECORD, COUNTS = "release.json", "counts.csv"
FORMAT = "slicewise-release"
# These hold the same records as the counts do.
OTHER_TABLES = ("totals.csv", "measurements.csv")
_SIGNS = {RECORD: FORMAT.encode(), COUNTS: b"region,period,type,count,margin"}


def is_release_folder(folder: Path) -> bool:
    """Either file can tell, so that a release is still known when the other is damaged or lost."""
    for name, sign in _SIGNS.items():
        with suppress(InputError, OSError):
            if (folder / name).is_file() and sign in Source(folder / name, name).head(256):
                return name == RECORD or any((folder / other).exists() for other in (RECORD, *OTHER_TABLES))
    return False


def without_other_tables(files: list[Path]) -> list[Path]:
    """Of a release's files, just its counts, if those are among them."""
    releases = {file.parent for file in files if file.name == COUNTS and is_release_folder(file.parent)}
    return [file for file in files if file.name == COUNTS or file.parent not in releases]
