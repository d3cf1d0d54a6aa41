"""A text file's bytes as UTF-8. An encoding that is given is never exchanged for another."""

import codecs
from collections.abc import Iterator

from visualizer.errors import InputError
from visualizer.reading.tables import dialect
from visualizer.reading.tables.sources import Source

HEAD_BYTES = 2**16
UTF8 = "utf-8"


def _family(encoding: str) -> str:
    return codecs.lookup(encoding).name.removesuffix("-sig").removesuffix("-le").removesuffix("-be")


def _shows_utf8(data: bytes) -> bool:
    """Bytes that end within their only accented character show nothing."""
    return dialect.is_utf8(data) and not data.decode(errors="ignore").isascii()


def shows_other_encoding(head: bytes, encoding: str) -> bool:
    shown = dialect.declared_encoding(head) or (UTF8 if _shows_utf8(head) else None)
    return shown is not None and _family(shown) != _family(encoding)


class Decoder:
    """Notes a guess in `notices`, and the encoding in `written`. Plain ASCII shows none.

    With no encoding given, a `planned` file is UTF-8 unless a byte-order mark, which is no record, says otherwise.
    """

    def __init__(
        self, source: Source, given: str | None, notices: list[str], written: dict[str, str | int], *, planned: bool
    ) -> None:
        self._source, self._notices, self._written = source, notices, written
        self._legacy: str | None = None
        head = source.head(HEAD_BYTES)
        declared = dialect.declared_encoding(head)
        self._encoding = given or ((dialect.marked_encoding(head) or UTF8) if planned else declared)
        if self._encoding:
            written["encoding"] = self._encoding
            if declared and _family(declared) != _family(self._encoding):
                raise self._misfit(declared)

    def _misfit(self, likely: str) -> InputError:
        fix = "Save it as UTF-8"
        if _family(likely) != _family(self._encoding or UTF8):
            fix = f"If it is {likely}, give --encoding {likely}. Or else save it as {self._encoding}"
        return InputError(f"{self._source.name}: this is not {self._encoding} text throughout. {fix}.")

    def blocks(self, size: int) -> Iterator[bytes]:
        """Each piece that is cut from these must still go through `as_utf8`."""
        family = _family(self._encoding or UTF8)
        decoder = codecs.getincrementaldecoder(self._encoding)() if self._encoding and family != UTF8 else None
        # A code page takes any bytes, and would garble UTF-8 without a word.
        may_be_utf8 = not family.startswith("utf")
        with self._source.open() as stream:
            while True:
                block = stream.read(size)
                if may_be_utf8 and not block.isascii():
                    if _shows_utf8(block):
                        raise self._misfit(UTF8)
                    may_be_utf8 = False
                try:
                    yield decoder.decode(block, not block).encode() if decoder else block
                except UnicodeError as error:
                    raise self._misfit(UTF8 if dialect.is_utf8(block) else dialect.legacy_encoding(block)) from error
                if not block:
                    return

    def as_utf8(self, chunk: bytes) -> bytes:
        """`chunk` has whole lines."""
        if chunk.isascii():
            return chunk
        if dialect.is_utf8(chunk + b"\n"):
            self._written["encoding"] = self._encoding or UTF8
            return chunk
        if self._encoding:
            raise self._misfit(dialect.legacy_encoding(chunk))
        name = self._source.name
        if self._legacy is None:
            self._legacy = dialect.legacy_encoding(chunk)
            self._written.setdefault("encoding", self._legacy)
            self._notices.append(f"{name}: not UTF-8, so read as {self._legacy}. If names look wrong, give --encoding.")
        legacy = self._legacy
        try:
            return b"".join(self._line(line, legacy) for line in chunk.splitlines(keepends=True))
        except UnicodeError as error:
            raise InputError(f"{name}: its encoding is unclear. Name it with --encoding.") from error

    def _line(self, line: bytes, legacy: str) -> bytes:
        """A file pasted together from several may mix two encodings. Pinned as UTF-8, it is refused and not garbled."""
        if legacy not in ("cp1252", "latin-1") or not dialect.is_utf8(line + b"\n"):
            return line.decode(legacy).encode()
        if not line.isascii():
            self._written["encoding"] = UTF8
        return line
