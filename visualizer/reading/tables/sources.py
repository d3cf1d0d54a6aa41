"""A file as a stream of bytes, whether it is plain, packed or in a zip. Unpackers load when a file needs one."""

import io
import re
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path, PurePosixPath
from typing import IO, cast

from visualizer import limits
from visualizer.errors import InputError

TABLE_SUFFIXES = (".csv", ".tsv", ".tab", ".parquet", ".pq", ".xlsx", ".gz", ".bz2")
_BLOCK = 2**20
_UNPACK_IT = "Unpack it first: a plain file may have any length."


@dataclass(frozen=True)
class Source:
    """One file, or one member of a zip. `constants` are columns that its folders give, as in year=2019/.

    `notices` tell of the files beside it that were passed over.
    """

    path: Path
    name: str
    member: str | None = None
    constants: tuple[tuple[str, str], ...] = ()
    notices: tuple[str, ...] = ()

    @contextmanager
    def open(self) -> Iterator[IO[bytes]]:
        with readable(self.name), ExitStack() as stack:
            stream: IO[bytes] = stack.enter_context(self.path.open("rb"))
            size = self.path.stat().st_size
            if self.member:
                import zipfile

                archive = stack.enter_context(zipfile.ZipFile(stream))
                if (entry := archive.getinfo(self.member)).flag_bits & 1:
                    raise InputError(f"{self.name}: the archive has a password. Unpack it first.")
                stream, size = stack.enter_context(archive.open(entry)), entry.file_size
            magic = stream.read(10)
            stream.seek(0)
            if re.match(rb"\x1f\x8b|BZh\d(1AY&SY|\x17rE8P\x90)", magic):
                import bz2
                import gzip

                unpacked = stack.enter_context((bz2 if magic.startswith(b"BZ") else gzip).open(stream))
                stream = cast(IO[bytes], _Bounded(self.name, unpacked, stream, size))
            yield stream

    def beside(self) -> dict[str, "Source"]:
        """The files in the same folder, on disk or in the archive, by their names."""
        if not self.member:
            return {path.name: Source(path, str(path)) for path in self.path.parent.iterdir()}
        members = zip_members(self.name, self.path, limits.UNPACKED_BYTES)
        near = [member for member in members if Path(member).parent == Path(self.member).parent]
        return {Path(member).name: Source(self.path, f"{self.path}/{member}", member) for member in near}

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


class _Bounded:
    """A packed stream does not state its unpacked size, and to unpack all that the limit allows takes a minute.

    So once a fair part is unpacked, the rest is taken to be packed as tightly.
    """

    def __init__(self, name: str, stream: io.BufferedIOBase, packed: IO[bytes], packed_size: int) -> None:
        self._name, self._stream, self.readline = name, stream, stream.readline
        self._packed, self._packed_size = packed, packed_size

    def read(self, size: int) -> bytes:
        block, done, limit = self._stream.read(size), self._stream.tell(), limits.UNPACKED_BYTES
        if done > limit / 32 and done * self._packed_size > limit * self._packed.tell():
            raise InputError(
                f"{self._name}: to judge by its first {limits.size_text(done)}, it unpacks to more than the limit of "
                f"{limits.size_text(limit)}. {_UNPACK_IT}"
            )
        return block


def check_size(name: str, size: int, limit: int) -> None:
    # An honest table of zeros packs about 1,000 to 1, so the ratio tells nothing; only the size is limited.
    if size > limit:
        smaller = "Check that it is the right file. Save a large table as CSV or Parquet, and simplify large shapes."
        advice = _UNPACK_IT if limit == limits.UNPACKED_BYTES else smaller
        raise InputError(f"{name}: unpacked, it is past the limit of {limits.size_text(limit)}. {advice}")


def _damage() -> tuple[type[Exception], ...]:
    import gzip
    import zipfile
    import zlib

    return EOFError, zlib.error, zipfile.BadZipFile, gzip.BadGzipFile, NotImplementedError


@contextmanager
def readable(name: str) -> Iterator[None]:
    """Report a file that is absent or damaged as bad input."""
    try:
        yield
    except _damage() as error:
        raise InputError(f"{name}: the archive is damaged or cut short ({error}). Get it again.") from error
    except FileNotFoundError as error:
        raise InputError(f"{name}: no such file. Check the name and the folder.") from error
    except OSError as error:
        raise InputError(f"{name}: cannot be read ({error.strerror or error}). Check the file.") from error


def zip_members(name: str, file: Path | IO[bytes], limit: int) -> list[str]:
    """The names of an archive's real files, once its unpacked size is known to be within `limit`."""
    import zipfile

    try:
        with readable(name), zipfile.ZipFile(file) as archive:
            entries = [entry for entry in archive.infolist() if not entry.is_dir()]
    except UnicodeError as error:
        raise InputError(f"{name}: the archive's list of files is damaged. Get it again.") from error
    check_size(name, sum(entry.file_size for entry in entries), limit)
    return [entry.filename for entry in entries if not is_hidden(PurePosixPath(entry.filename).parts, "__MACOSX")]


def is_hidden(parts: tuple[str, ...], prefix: str = "_") -> bool:
    return any(part.startswith((".", "~$", prefix)) and "=" not in part for part in parts)
