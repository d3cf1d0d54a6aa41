"""Telling a release's files from the parts of one table."""

from contextlib import suppress
from pathlib import Path, PurePosixPath

from visualizer.errors import InputError

RECORD, COUNTS = "release.json", "counts.csv"
FORMAT = "slicewise-release"
# These hold the same records as the counts do.
OTHER_TABLES = ("totals.csv", "measurements.csv")
_SIGNS = {RECORD: FORMAT.encode(), COUNTS: b"region,period,type,count,margin"}


def is_release_folder(folder: Path) -> bool:
    """Either file can tell, so that a release is still known when the other is damaged or lost."""
    for name, sign in _SIGNS.items():
        with suppress(OSError):
            if (folder / name).is_file():
                with (folder / name).open("rb") as stream:
                    if sign in stream.read(256):
                        return name == RECORD or any((folder / other).exists() for other in (RECORD, *OTHER_TABLES))
    return False


def without_other_tables(files: list[Path]) -> list[Path]:
    """Of a release's files, just its counts, if those are among them."""
    releases = {file.parent for file in files if file.name == COUNTS and is_release_folder(file.parent)}
    return [file for file in files if file.name == COUNTS or file.parent not in releases]


def tables_of_folder(folder: Path, files: list[Path]) -> list[Path]:
    """Of the tables in a folder, those that make it up."""
    if is_release_folder(folder):
        if not (folder / COUNTS).is_file():
            raise InputError(f"{folder}: this release has no {COUNTS}. Give its whole folder.")
        return [folder / COUNTS]
    kept = without_other_tables(files)
    inner = [file.parent for file in kept if file.name == COUNTS and is_release_folder(file.parent)]
    if inner and len(kept) > 1:
        raise InputError(
            f"{folder}: it holds the release {inner[0]} among other tables, and they cannot be added up. "
            "Name one release or table."
        )
    return kept


def packed_counts(members: list[str]) -> str | None:
    """The counts of an archive that holds one release."""
    found = [
        member
        for member in members
        if PurePosixPath(member).name == COUNTS and str(PurePosixPath(member).with_name(RECORD)) in members
    ]
    return found[0] if len(found) == 1 else None
