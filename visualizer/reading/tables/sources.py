"""From what the user named to streams of bytes: files, folders, patterns, .gz and .zip."""

import glob
import gzip
import io
import os
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from fnmatch import fnmatch
from pathlib import Path, PurePosixPath
from typing import IO, cast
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
from visualizer.wording import examples

TABLE_SUFFIXES = (".csv", ".tsv", ".tab", ".parquet", ".pq", ".xlsx", ".gz")
_DAMAGE = (EOFError, zlib.error, zipfile.BadZipFile, gzip.BadGzipFile, NotImplementedError)
_BLOCK = 2**20


@dataclass(frozen=True)
class Source:
    """One file, or one member of a zip. `constants` are columns that its folders give, as in year=2019/."""

    path: Path
    name: str
    member: str | None = None
    constants: tuple[tuple[str, str], ...] = ()

    @contextmanager
    def open(self) -> Iterator[IO[bytes]]:
        with readable(self.name), ExitStack() as stack:
            stream: IO[bytes] = stack.enter_context(self.path.open("rb"))
            if self.member:
                archive = stack.enter_context(zipfile.ZipFile(stream))
                if archive.getinfo(self.member).flag_bits & 1:
                    raise InputError(f"{self.name}: the archive has a password. Unpack it first.")
                stream = stack.enter_context(archive.open(self.member))
            packed = stream.read(2) == b"\x1f\x8b"
            stream.seek(0)
            if packed:
                stream = cast(IO[bytes], stack.enter_context(_BoundedGzip(self.name, stream)))
            yield stream

    def head(self, size: int) -> bytes:
        with self.open() as stream:
            return stream.read(size)

    def whole(self, limit: int) -> bytes:
        """All of a file that cannot be streamed."""
        parts = io.BytesIO()
        with self.open() as stream:
            while block := stream.read(_BLOCK):
                parts.write(block)
                check_size(self.name, parts.tell(), limit)
        return parts.getvalue()


class _BoundedGzip(gzip.GzipFile):
    """A gzip header does not state the unpacked size, so it is checked while reading."""

    def __init__(self, label: str, stream: IO[bytes]) -> None:
        super().__init__(fileobj=stream, mode="rb")
        self._label = label

    def read(self, size: int | None = -1) -> bytes:
        block = super().read(-1 if size is None else size)
        check_size(self._label, self.tell(), limits.UNPACKED_BYTES)
        return block


def check_size(name: str, size: int, limit: int) -> None:
    # An honest table of zeros packs about 1,000 to 1, so the ratio tells nothing; only the size is limited.
    if size > limit:
        advice = (
            "Unpack it first: a plain file may have any length."
            if limit == limits.UNPACKED_BYTES
            else ("Check that it is the right file. Save a large table as CSV or Parquet, and simplify large shapes.")
        )
        raise InputError(f"{name}: unpacked, it is past the limit of {limits.size_text(limit)}. {advice}")


@contextmanager
def readable(name: str) -> Iterator[None]:
    """Report a file that is absent or damaged as bad input."""
    try:
        yield
    except _DAMAGE as error:
        raise InputError(f"{name}: the archive is damaged or cut short ({error}). Get it again.") from error
    except FileNotFoundError as error:
        raise InputError(f"{name}: no such file. Check the name and the folder.") from error
    except OSError as error:
        raise InputError(f"{name}: cannot be read ({error.strerror or error}). Check the file.") from error


def zip_members(name: str, file: Path | IO[bytes], limit: int) -> list[str]:
    """The names of an archive's real files, once its unpacked size is known to be within `limit`."""
    try:
        with readable(name), zipfile.ZipFile(file) as archive:
            entries = [entry for entry in archive.infolist() if not entry.is_dir()]
    except UnicodeError as error:
        raise InputError(f"{name}: the archive's list of files is damaged. Get it again.") from error
    check_size(name, sum(entry.file_size for entry in entries), limit)
    return [entry.filename for entry in entries if not _hidden(PurePosixPath(entry.filename).parts, "__MACOSX")]


def _hidden(parts: tuple[str, ...], prefix: str = "_") -> bool:
    return any(part.startswith((".", "~$", prefix)) and "=" not in part for part in parts)


def find_sources(location: str | os.PathLike[str], root: Path | None = None) -> list[Source]:
    """The tables at a path: a file, a folder, a pattern with *, or archive.zip/member.csv.

    Folders such as year=2019/ give a column if they lie below `root`: by default, what the location itself fixes.
    """
    path = Path(location).expanduser()
    with readable(str(location)):
        if path.is_dir():
            if not (files := tables_of_folder(path, _in_folder(path))):
                raise InputError(f"{path}: the folder has no CSV, Parquet or xlsx file. Name a file or another folder.")
            return [_file_source(file, _partition_columns(file, root or path)) for file in files]
        if path.name == RECORD and is_release_folder(path.parent):
            return find_sources(path.parent)
        if path.exists():
            return [_file_source(path, _partition_columns(path, root or path.parent))]
        if archive := _archive_above(path):
            member = path.relative_to(archive).as_posix()
            if zipfile.is_zipfile(archive) and member in zip_members(str(archive), archive, limits.UNPACKED_BYTES):
                return [Source(archive, str(path), member)]
        if matches := _matches(path):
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
    """Every file on disk that a location reads, with links resolved. None is opened, and a wrong name gives none."""
    path = Path(location).expanduser()
    if path.is_dir():
        return [file.resolve() for file in _in_folder(path)]
    if file := path if path.exists() else _archive_above(path):
        return [file.resolve()]
    return [file for match in _matches(path) for file in files_read(match)]


def would_read(location: str | os.PathLike[str], new_file: str | os.PathLike[str]) -> bool:
    """Whether a file written at `new_file`, which need not exist yet, would be read as part of a location."""
    path, written = Path(location).expanduser(), Path(new_file).expanduser()
    if written.resolve() in files_read(path):
        return True

    def names(place: Path) -> bool:
        return path.resolve() == place if path.exists() else _would_match(path, place)

    # A link may be written through or replaced, so both of its ends count.
    return any(
        names(file) or any(names(folder) and _is_table(file.relative_to(folder)) for folder in file.parents)
        for file in (written.resolve(), written.parent.resolve() / written.name)
    )


def _would_match(pattern: Path, place: Path) -> bool:
    if any(match.resolve() == place for match in _matches(pattern)):
        return True
    visible = pattern.name.startswith(".") or not place.name.startswith(".")
    named = bool(pattern.name and place.name) and visible and fnmatch(place.name, pattern.name)
    return named and _would_match(pattern.parent, place.parent)


def _matches(pattern: Path) -> list[Path]:
    # Windows shells leave patterns to the program, and pathlib cannot match an absolute one.
    return [Path(match) for match in sorted(glob.glob(str(pattern)))]  # noqa: PTH207


def _archive_above(path: Path) -> Path | None:
    return next((parent for parent in path.parents if parent.is_file()), None)


def _is_table(within_folder: Path) -> bool:
    return within_folder.suffix.lower() in (*TABLE_SUFFIXES, ".zip") and not _hidden(within_folder.parts)


def _in_folder(folder: Path) -> list[Path]:
    return [path for path in sorted(folder.rglob("*")) if path.is_file() and _is_table(path.relative_to(folder))]


def _partition_columns(file: Path, root: Path) -> tuple[tuple[str, str], ...]:
    pairs = [part.split("=", 1) for part in file.absolute().parts[len(root.absolute().parts) : -1] if "=" in part]
    return tuple((unquote(key), unquote(value).replace("__HIVE_DEFAULT_PARTITION__", "")) for key, value in pairs)


def _file_source(path: Path, constants: tuple[tuple[str, str], ...]) -> Source:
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
