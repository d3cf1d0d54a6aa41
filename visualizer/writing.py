"""Writing files whole or not at all, with users' text kept as text."""

import csv
import io
import os
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO, Any

from visualizer.errors import InputError
from visualizer.protected_places import check_outside_releases

ListColumns = dict[str, list[Any]]
FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")
_NUMBER = re.compile(r"-\d+(\.\d+)?")


def check_destination(path: Path) -> None:
    """Refuse a destination that cannot be written, or lies in a release. `Inputs.destination` checks more."""
    with writable(path):
        check_outside_releases(path)
        if path.is_dir():
            raise InputError(f"{path}: this is a folder. Give the name of a file to write.")
        if not path.parent.is_dir():
            raise InputError(f"{path}: the folder {path.parent} does not exist. Create it first.")
        with suppress(FileNotFoundError):
            path.stat()  # It fails for a link that leads to itself.
        if not is_stream(path) and not os.access(folder := path.resolve().parent, os.W_OK):
            raise InputError(f"{path}: cannot be written in the folder {folder}. Choose another place.")


def is_stream(path: Path) -> bool:
    """Whether `path` is written to as it stands, and never replaced: a pipe, a device or a standard stream."""
    return _descriptor(path) is not None or (path.exists() and not path.is_file())


def _descriptor(path: Path) -> int | None:
    """The open file that `path` means, as /dev/stdout and /dev/fd/3 do, or a file that the shell sends output to."""
    if path.name.isdecimal() and path.parent.resolve() == Path("/dev/fd").resolve():
        return int(path.name)
    for number in (1, 2):
        with suppress(OSError):
            if path.is_file() and os.path.samestat(path.stat(), os.fstat(number)):
                return number
    return 0 if path == Path("/dev/stdin") else None


@contextmanager
def writable(path: Path) -> Iterator[None]:
    try:
        yield
    except BrokenPipeError:
        raise
    except OSError as error:
        raise InputError(f"{path}: cannot be written ({error.strerror or error}). Choose another place.") from error


@contextmanager
def whole_file(path: Path) -> Iterator[IO[bytes]]:
    """A stream whose content replaces `path` only if the block finishes."""
    check_destination(path)
    with writable(path):
        if is_stream(path):
            # Opening an open file again by its name would empty it, and lose what `>>` was to add to.
            number = _descriptor(path)
            with path.open("wb") if number is None else os.fdopen(os.dup(number), "wb") as stream:
                yield stream
            return
        target = path.resolve()
        draft = target.with_name(f".{target.name}.{os.urandom(4).hex()}.part")
        try:
            with _new_draft(draft, target) as stream:
                yield stream
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)


@contextmanager
def _new_draft(draft: Path, target: Path) -> Iterator[IO[bytes]]:
    """At no moment can anyone read the draft who cannot read the file that it replaces."""
    old = target.stat() if target.exists() else None
    with open(draft, "xb", opener=lambda name, flags: os.open(name, flags, 0o600 if old else 0o666)) as stream:
        if old:
            mode = old.st_mode
            if draft.stat().st_gid != old.st_gid:
                try:
                    os.chown(draft, -1, old.st_gid)
                except OSError:
                    mode &= ~0o070  # They were granted to another group.
            draft.chmod(mode)
        yield stream


def as_text(value: Any) -> Any:
    """Put an apostrophe before text that a spreadsheet would run as a formula."""
    if isinstance(value, str) and value.startswith(FORMULA_STARTS) and not _NUMBER.fullmatch(value):
        return "'" + value
    return value


def write_csv(stream: IO[bytes], header: Sequence[str], rows: Iterable[Sequence[Any]]) -> None:
    """Write rows whose text has been through `as_text`."""
    text = io.TextIOWrapper(stream, encoding="utf-8", newline="")
    writer = csv.writer(text, lineterminator="\n")
    writer.writerow(map(as_text, header))
    writer.writerows(rows)
    text.detach()


def as_columns(rows: Iterable[Mapping[str, Any]]) -> ListColumns:
    """A row that lacks a column is empty there."""
    listed = list(rows)
    names = dict.fromkeys(name for row in listed for name in row)
    return {name: [row.get(name) for row in listed] for name in names}


def write_columns_csv(stream: IO[bytes], columns: Mapping[str, Any]) -> None:
    values = [map(as_text, column) if column.dtype == object else column.tolist() for column in columns.values()]
    write_csv(stream, list(columns), zip(*values, strict=True))


def names_parquet(path: Path) -> bool:
    return path.suffix.lower() in (".parquet", ".pq")


def write_columns(path: Path, columns: Mapping[str, Any]) -> None:
    """Write NumPy columns as Parquet or CSV, by the file's extension."""
    with whole_file(path) as stream:
        if names_parquet(path):
            import pyarrow as pa
            import pyarrow.parquet as pq

            pq.write_table(pa.table(dict(columns)), stream)
        else:
            write_columns_csv(stream, columns)
