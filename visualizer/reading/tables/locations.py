"""From what the user named to its tables: files, folders, patterns and archives."""

import glob
import os
import re
import zipfile
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from pathlib import Path, PurePosixPath
from urllib.parse import unquote

from visualizer import limits
from visualizer.errors import InputError
from visualizer.reading.tables.release_files import (
    COUNTS,
    RECORD,
    is_release_folder,
    packed_counts,
    tables_of_folder,
    without_other_tables,
)
from visualizer.reading.tables.sources import TABLE_SUFFIXES, Source, is_hidden, readable, zip_members
from visualizer.wording import examples

# Spark, Hive and split name their parts so, and people their notes.
_PART_OR_NOTE = re.compile(r"|\.txt|\.\d+", re.IGNORECASE)
# The last two cannot be read, and must stop a folder that would be short of them.
_PARTS = (*TABLE_SUFFIXES, ".zip", ".xls", ".zst")


def find_sources(location: str | os.PathLike[str], root: Path | None = None) -> list[Source]:
    """The tables at a path: a file, a folder, a pattern with *, or archive.zip/member.csv.

    Folders such as year=2019/ give a column if they lie below `root`: by default, what the location itself fixes.
    """
    path = Path(location).expanduser()
    with readable(str(location)):
        if path.is_dir():
            return _folder_sources(path, root or path)
        if path.name == RECORD and is_release_folder(path.parent):
            return find_sources(path.parent)
        if path.exists():
            return [_file_source(path, _partition_columns(path, root or path.parent))]
        if archive := _archive_above(path):
            member = path.relative_to(archive).as_posix()
            if zipfile.is_zipfile(archive) and member in zip_members(str(archive), archive, limits.UNPACKED_BYTES):
                return [Source(archive, str(path), member)]
        if matches := matches_of(path):
            fixed = next(parent for parent in path.parents if not glob.has_magic(str(parent)))
            return [source for match in without_other_tables(matches) for source in find_sources(match, root or fixed)]
        raise FileNotFoundError


def record_of(location: object) -> Source | None:
    """The release.json of a release that is named by its folder, its zip, its counts.csv or that file itself."""
    if not isinstance(location, str | os.PathLike):
        return None
    # The reader says what is wrong with a location that cannot be read.
    with suppress(InputError, OSError, RuntimeError):
        path = Path(location).expanduser()
        if path.name == RECORD and path.is_file():
            return Source(path, str(path))
        counts, *others = find_sources(path)
        if others or PurePosixPath(counts.member or counts.path.name).name != COUNTS:
            return None
        if counts.member:
            member = str(PurePosixPath(counts.member).with_name(RECORD))
            held = member in zip_members(counts.name, counts.path, limits.UNPACKED_BYTES)
            return Source(counts.path, f"{counts.path}/{member}", member) if held else None
        record = counts.path.with_name(RECORD)
        if record.is_file() and is_release_folder(record.parent):
            return Source(record, str(record))
    return None


def files_read(location: str | os.PathLike[str]) -> list[Path]:
    """Every file on disk that a location reads, with links resolved. A wrong name gives none."""
    path = Path(location).expanduser()
    if path.is_dir():
        return [file.resolve() for file in _in_folder(path) if _is_part(file)]
    if file := path if path.exists() else _archive_above(path):
        return [file.resolve()]
    return [file for match in matches_of(path) for file in files_read(match)]


def matches_of(pattern: Path) -> list[Path]:
    # Windows shells leave patterns to the program, and pathlib cannot match an absolute one.
    return [Path(match) for match in sorted(glob.glob(str(pattern)))]  # noqa: PTH207


def _archive_above(path: Path) -> Path | None:
    return next((parent for parent in path.parents if parent.is_file()), None)


def may_be_part(within_folder: Path) -> bool:
    """Whether a file of this name may be a part of a folder's table."""
    suffix = within_folder.suffix.lower()
    return (suffix in _PARTS or bool(_PART_OR_NOTE.fullmatch(suffix))) and not is_hidden(within_folder.parts)


def _in_folder(folder: Path, above: tuple[Path, ...] = ()) -> Iterator[Path]:
    """The visible files. Links are followed, except back to a folder `above`."""
    for path in sorted(folder.iterdir()) if folder.resolve() not in above else ():
        if not is_hidden((path.name,)):
            yield from _in_folder(path, (*above, folder.resolve())) if path.is_dir() else [path]


def _is_part(file: Path) -> bool:
    """Where the name leaves it open, most lines must have values with separators between, as prose has not."""
    if not _PART_OR_NOTE.fullmatch(file.suffix) or not file.is_file():
        return may_be_part(Path(file.name))
    lines = [line for line in Source(file, str(file)).head(2**16).splitlines() if line.strip()]
    return 2 * sum(bool(re.search(rb"[\t\0]|[,;|](\S|$|.*[,;|])", line)) for line in lines) >= len(lines)


def _folder_sources(folder: Path, root: Path) -> list[Source]:
    files = list(_in_folder(folder))
    tables = list(filter(_is_part, files))
    parts = tables_of_folder(folder, tables)
    if not parts:
        raise InputError(f"{folder}: the folder has no CSV, Parquet or xlsx file. Name a file or another folder.")
    refuse_delta_lake(parts)
    first, *others = [_file_source(file, _partition_columns(file, root)) for file in parts]
    passed = [file.name for file in sorted({*files} - {*tables}) if not is_release_folder(file.parent)]
    notices = (f"{folder}: did not read {examples(passed)} as part of the table.",) if passed else ()
    return [replace(first, notices=notices), *others]


def refuse_delta_lake(parts: list[Path]) -> None:
    for folder in {folder for part in parts for folder in part.absolute().parents}:
        if (folder / "_delta_log").is_dir():
            raise InputError(
                f"{folder}: this is a Delta Lake table, whose files also hold its old versions. "
                "Export the present version as Parquet or CSV."
            )


def _partition_columns(file: Path, root: Path) -> tuple[tuple[str, str], ...]:
    pairs = [part.split("=", 1) for part in file.absolute().parts[len(root.absolute().parts) : -1] if "=" in part]
    return tuple((unquote(key), unquote(value).replace("__HIVE_DEFAULT_PARTITION__", "")) for key, value in pairs)


def _file_source(path: Path, constants: tuple[tuple[str, str], ...]) -> Source:
    if not path.exists():
        raise InputError(f"{path}: this is a link to a file that is not there. Mend or remove it.")
    if not path.is_file():
        raise InputError(f"{path}: this is a pipe or a device, and cannot be read twice. Save it as a file.")
    with path.open("rb") as stream:
        zipped = stream.read(2) == b"PK" and stream.read(2) in (b"\x03\x04", b"\x05\x06")
    members = zip_members(str(path), path, limits.UNPACKED_BYTES) if zipped else []
    if not zipped or "xl/workbook.xml" in members:
        return Source(path, str(path), None, constants)
    if counts := packed_counts(members):
        return Source(path, f"{path}/{counts}", counts, constants)
    tables = [member for member in members if member.lower().endswith(TABLE_SUFFIXES)]
    tables = tables or [member for member in members if member.lower().endswith(".txt")]
    if not tables:
        raise InputError(f"{path}: the archive has no CSV, Parquet or xlsx file. Save the table as one of those.")
    if len(tables) > 1:
        raise InputError(
            f"{path}: the archive has several tables ({examples(tables)}). Name one, as in {path}/{tables[0]}, "
            "or unpack them into a folder to read them as one."
        )
    return Source(path, f"{path}/{tables[0]}", tables[0], constants)
