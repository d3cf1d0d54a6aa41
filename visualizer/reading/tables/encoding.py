"""Turning a file's bytes into text. `find_encoding` is the only place that guesses an encoding."""

import codecs
from collections.abc import Iterator
from contextlib import contextmanager

from visualizer.errors import InputError
from visualizer.reading.tables.sources import Source

UTF8 = "utf-8"
# With more to choose from, chardet takes a lone í, ñ or ø for Chinese, Greek or Lithuanian.
_GUESSED = ("cp1252", "cp1250", "cp1251", "cp1254", "cp932", "gb18030", "cp949", "utf-16-le", "utf-16-be", UTF8)
# The mark of UTF-32 starts with that of UTF-16, so it is tried first.
_BYTE_ORDER_MARKS: dict[str, bytes | tuple[bytes, ...]] = {
    UTF8: codecs.BOM_UTF8,
    "utf-32": (codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE),
    "utf-16": (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE),
}


def find_encoding(data: bytes, given: str | None = None) -> str:
    """UTF-8 if the bytes are that, or what their byte-order mark says. Otherwise `given`, or else chardet's guess."""
    if marked := _marked_encoding(data):
        return marked
    if _is_utf8(data):
        return UTF8
    if given:
        return given
    import chardet

    # Plain lines tell nothing, and would drown the few that do.
    telling = b"".join(line for line in data.splitlines(keepends=True) if not _is_plain(line))
    found = chardet.detect(telling, include_encodings=_GUESSED, compat_names=False)
    return found["encoding"] or UTF8


def read_text(source: Source, limit: int, encoding: str | None = None, notices: list[str] | None = None) -> str:
    """A whole file as text. `encoding` replaces the guess, and a guess is reported in `notices`."""
    data = source.whole(limit)
    used = find_encoding(data, encoding)
    if not encoding:
        _report_guess(source.name, data, used, [] if notices is None else notices)
    try:
        text = data.decode(used)
    except UnicodeError as error:
        raise InputError(f"{source.name}: this is not {used} text throughout. Save it as UTF-8.") from error
    return text.lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n")


def shows_other_encoding(source: Source, encoding: str) -> bool:
    """Whether a file starts with a byte-order mark, or with accents in UTF-8, that rule `encoding` out."""
    head = source.head(2**16)
    return not head.isascii() and _family(find_encoding(head, encoding)) != _family(encoding)


class Decoder:
    """Streams a table as UTF-8. If no encoding is given, the first block that is not plain ASCII decides it.

    A `planned` table is never guessed: it is UTF-8 unless a byte-order mark, which is no record, says otherwise.
    """

    def __init__(
        self, source: Source, given: str | None, notices: list[str], written: dict[str, str | int], *, planned: bool
    ) -> None:
        self._source, self._notices, self._written = source, notices, written
        self._encoding = given or ((_marked_encoding(source.head(4)) or UTF8) if planned else None)
        if self._encoding:
            written["encoding"] = self._encoding

    def blocks(self, size: int) -> Iterator[bytes]:
        decoder = None
        with self._source.open() as stream:
            while block := stream.read(size):
                if not block[-4:].isascii():  # Half an accent would tell nothing of the encoding.
                    block += stream.readline(256)
                if not decoder and not _is_plain(block):
                    decoder = codecs.getincrementaldecoder(self._decide(block))()
                with self._must_fit(block):
                    text = decoder.decode(block).encode() if decoder else block
                yield text
        with self._must_fit(b""):
            yield decoder.decode(b"", final=True).encode() if decoder else b""

    def _decide(self, block: bytes) -> str:
        if not self._encoding:
            self._encoding = self._written["encoding"] = find_encoding(block)
            _report_guess(self._source.name, block, self._encoding, self._notices)
        elif _family(find_encoding(block, self._encoding)) != _family(self._encoding):
            # A code page takes any bytes, and would garble UTF-8 without a word.
            raise self._misfit(block)
        return self._encoding

    @contextmanager
    def _must_fit(self, block: bytes) -> Iterator[None]:
        try:
            yield
        except UnicodeError as error:
            raise self._misfit(block) from error

    def _misfit(self, block: bytes) -> InputError:
        likely, used = find_encoding(block), self._encoding or UTF8
        fix = "Save the table as CSV in UTF-8, Parquet or xlsx"
        if block and _family(likely) != _family(used):
            fix = f"If it is {likely}, give `--encoding {likely}`. Or else save it as {used}"
        return InputError(f"{self._source.name}: this is not {used} text throughout. {fix}.")


def _report_guess(name: str, data: bytes, encoding: str, notices: list[str]) -> None:
    if encoding == UTF8 or _marked_encoding(data):
        return
    # In a file that was pasted together from two, one place would get two names.
    accented = (line for line in data.splitlines(keepends=True) if not line.isascii())
    if encoding.startswith("cp125") and any(_is_utf8(line + b"\n") for line in accented):
        raise InputError(f"{name}: only some of its lines are UTF-8. Save it all as UTF-8, or give `--encoding`.")
    notices.append(f"{name}: not UTF-8, so read as {encoding}. If names look wrong, give `--encoding`.")


def _marked_encoding(data: bytes) -> str | None:
    return next((encoding for encoding, marks in _BYTE_ORDER_MARKS.items() if data[:4].startswith(marks)), None)


def _is_plain(data: bytes) -> bool:
    return data.isascii() and b"\0" not in data


def _is_utf8(data: bytes) -> bool:
    """The bytes may end within a character. Zeros at the start are UTF-16 with no mark, though they would decode."""
    try:
        codecs.getincrementaldecoder(UTF8)().decode(data)
    except UnicodeDecodeError:
        return False
    return b"\0" not in data[:4]


def _family(encoding: str) -> str:
    return codecs.lookup(encoding).name.removesuffix("-sig").removesuffix("-le").removesuffix("-be")
