"""From what the user named to its tables: files, folders, patterns and archives."""

import glob
import os
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any
from urllib.parse import unquote

from visualizer import limits
from visualizer.errors import InputError
from visualizer.reading.tables.release_files import COUNTS, RECORD, is_release_folder, without_other_tables
from visualizer.reading.tables.sources import TABLE_SUFFIXES, Source, is_hidden, readable, zip_members
from visualizer.wording import examples

# Spark, Hive and split name their parts so, and people their notes.
_PART_OR_NOTE = re.compile(r"|\.txt|\.\d+", re.IGNORECASE)
# The last two cannot be read, and must stop a folder that would be short of them.
_PARTS = (*TABLE_SUFFIXES, ".zip", ".xls", ".zst")


def sources_of(data: object) -> list[Source]:
    """The tables at a path, or at a list of them: files, folders, patterns with *, or archive.zip/member.csv."""
    locations: Sequence[Any] = data if isinstance(data, list | tuple) else [data]
    if not all(isinstance(location, str | os.PathLike) for location in locations):
        raise InputError(f"Give a path, a list of paths or a DataFrame, not {type(data).__name__}.")
    if not locations or "" in locations:
        raise InputError("A file name is empty. Give a path, a list of paths or a DataFrame.")
    paths, root = without_other_tables([Path(location).expanduser() for location in locations]), None
    # A list is often a pattern that a shell has expanded, so the folders in which its paths differ give columns.
    if len(paths) > 1 and len({path.absolute().drive for path in paths}) == 1:
        root = Path(os.path.commonpath([path.absolute().parent for path in paths]))
    sources = [source for path in paths for source in _sources_at(path, root)]
    for folder in {folder for source in sources if [source.path] != paths for folder in source.path.absolute().parents}:
        if (folder / "_delta_log").is_dir():
            raise InputError(
                f"{folder}: this is a Delta Lake table, whose files also hold its old versions. "
                "Export the present version as Parquet or CSV."
            )
    return sources


def _sources_at(path: Path, root: Path | None) -> list[Source]:
    """Folders such as year=2019/ give a column if they lie below `root`: by default, what the path itself fixes."""
    with readable(str(path)):
        if path.name == RECORD and is_release_folder(path.parent):
            path = path.parent
        if path.is_dir():
            return _folder_sources(path, root or path)
        if path.exists():
            return [_file_source(path, root or path.parent)]
        import zipfile  # Slow to load, and a path that exists does without it.

        if (archive := _archive_above(path)) and zipfile.is_zipfile(archive):
            member = path.relative_to(archive).as_posix()
            if member in zip_members(str(archive), archive, limits.UNPACKED_BYTES):
                return [Source(archive, str(path), member)]
        if matches := without_other_tables(matches_of(path)):
            fixed = next(parent for parent in path.parents if not glob.has_magic(str(parent)))
            return [source for match in matches for source in _sources_at(match, root or fixed)]
        raise FileNotFoundError


def record_of(location: object) -> Source | None:
    """The release.json of a release that is named by its folder, its zip, its counts.csv or that file itself."""
    # The reader says what is wrong with a location that cannot be read.
    with suppress(InputError, OSError, RuntimeError):
        if not isinstance(location, str | os.PathLike):
            return None
        if (path := Path(location).expanduser()).name == RECORD and path.is_file():
            return Source(path, str(path))
        counts, *others = sources_of(path)
        if not others and Path(counts.name).name == COUNTS and (counts.member or is_release_folder(counts.path.parent)):
            return counts.beside().get(RECORD)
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
    if is_release_folder(folder):
        if not (folder / COUNTS).is_file():
            raise InputError(f"{folder}: this release has no {COUNTS}. Give its whole folder.")
        return [_file_source(folder / COUNTS, root)]
    files = without_other_tables(list(_in_folder(folder)))
    if not (parts := list(filter(_is_part, files))):
        raise InputError(f"{folder}: the folder has no CSV, Parquet or xlsx file. Name a file or another folder.")
    if len(parts) > 1 and (inner := [part for part in parts if part.name == COUNTS and is_release_folder(part.parent)]):
        raise InputError(
            f"{folder}: it holds the release {inner[0].parent} among other tables, and they cannot be added up. "
            "Name one release or table."
        )
    first, *others = [_file_source(file, root) for file in parts]
    passed = [file.name for file in sorted({*files} - {*parts})]
    notices = (f"{folder}: did not read {examples(passed)} as part of the table.",) if passed else ()
    return [replace(first, notices=notices), *others]


def _file_source(path: Path, root: Path) -> Source:
    if not path.exists():
        raise InputError(f"{path}: this is a link to a file that is not there. Mend or remove it.")
    if not path.is_file():
        raise InputError(f"{path}: this is a pipe or a device, and cannot be read twice. Save it as a file.")
    pairs = [part.split("=", 1) for part in path.absolute().parts[len(root.absolute().parts) : -1] if "=" in part]
    constants = tuple((unquote(key), unquote(value).replace("__HIVE_DEFAULT_PARTITION__", "")) for key, value in pairs)
    with path.open("rb") as stream:
        zipped = stream.read(4) in (b"PK\x03\x04", b"PK\x05\x06")
    if not zipped or "xl/workbook.xml" in (members := zip_members(str(path), path, limits.UNPACKED_BYTES)):
        return Source(path, str(path), None, constants)
    releases = [name for name in members if Path(name).name == COUNTS and name.removesuffix(COUNTS) + RECORD in members]
    tables = releases or [member for member in members if member.lower().endswith(TABLE_SUFFIXES)]
    tables = tables or [member for member in members if member.lower().endswith(".txt")]
    if not tables:
        raise InputError(f"{path}: the archive has no CSV, Parquet or xlsx file. Save the table as one of those.")
    if len(tables) > 1:
        raise InputError(
            f"{path}: the archive has several tables ({examples(tables)}). Name one, as in {path}/{tables[0]}, "
            "or unpack them into a folder to read them as one."
        )
    return Source(path, f"{path}/{tables[0]}", tables[0], constants)
