"""Writing files whole or not at all, with users' text kept as text."""

import csv
import io
import os
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import IO, Any

from visualizer.errors import InputError

FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")
_NUMBER = re.compile(r"-\d+(\.\d+)?")


def check_destination(path: Path, inputs: Iterable[object] = ()) -> None:
    """Refuse, before any work, a destination that cannot be written or that is one of the inputs."""
    if path.is_dir():
        raise InputError(f"{path}: this is a folder. Give the name of a file to write.")
    if not path.parent.is_dir():
        raise InputError(f"{path}: the folder {path.parent} does not exist. Create it first.")
    for source in inputs:
        if isinstance(source, str | Path) and Path(source).resolve() == path.resolve():
            raise InputError(f"{path}: this is also an input, and would be overwritten. Choose another name.")


@contextmanager
def whole_file(path: Path) -> Iterator[IO[bytes]]:
    """A stream whose content replaces `path` only if the block finishes."""
    check_destination(path)
    try:
        if path.exists() and not path.is_file():
            # A pipe or a device must be written to, not replaced.
            with path.open("wb") as stream:
                yield stream
            return
        target = path.resolve()
        draft = target.with_name(f".{target.name}.{os.urandom(4).hex()}.part")
        try:
            with draft.open("xb") as stream:
                if target.exists():
                    draft.chmod(target.stat().st_mode)
                yield stream
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise InputError(f"{path}: cannot be written ({error.strerror}). Choose another place.") from error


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


def write_columns_csv(stream: IO[bytes], columns: Mapping[str, Any]) -> None:
    values = [map(as_text, column) if column.dtype == object else column.tolist() for column in columns.values()]
    write_csv(stream, list(columns), zip(*values, strict=True))


def write_columns(path: Path, columns: Mapping[str, Any]) -> None:
    """Write NumPy columns as Parquet or CSV, by the file's extension."""
    with whole_file(path) as stream:
        if path.suffix.lower() in (".parquet", ".pq"):
            import pyarrow as pa
            import pyarrow.parquet as pq

            pq.write_table(pa.table(dict(columns)), stream)
        else:
            write_columns_csv(stream, columns)
