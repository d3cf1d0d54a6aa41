"""Turning a file's bytes into text. `find_encoding` is the only place that guesses an encoding."""

import codecs
import json
from collections.abc import Iterator
from itertools import chain

from visualizer.errors import InputError
from visualizer.reading.tables.sources import Source

UTF8 = "utf-8"
# With more to choose from, chardet takes a lone í, ñ or ø for Chinese, Greek or Lithuanian.
_GUESSED = ("cp1252", "cp1250", "cp1251", "cp1254", "cp932", "gb18030", "cp949", UTF8)


def unicode_form(data: bytes) -> str:
    """UTF-8, unless the first bytes show UTF-16 or UTF-32."""
    return json.detect_encoding(data[:4]).removesuffix("-sig")


def find_encoding(data: bytes, given: str | None = None) -> str:
    """The form of Unicode, if the bytes are in one. Otherwise `given`, or else chardet's guess."""
    if unicode_form(data) != UTF8 or _is_utf8(data):
        return unicode_form(data)
    if given:
        return given
    import chardet

    return chardet.detect(b"".join(_accented(data)), include_encodings=_GUESSED, compat_names=False)["encoding"] or UTF8


def contradicts(data: bytes, given: str) -> bool:
    """Whether the bytes are Unicode of another form. A code page takes any bytes, and would garble them unseen."""
    families = (codecs.lookup(name).name.split("-")[:2] for name in (find_encoding(data, given), given))
    return not _is_plain(data) and next(families) != next(families)


def read_text(source: Source, limit: int, encoding: str | None = None, notices: list[str] | None = None) -> str:
    """A whole file as text. `encoding` replaces the guess, and a guess is reported in `notices`."""
    data = source.whole(limit)
    used = find_encoding(data, encoding) if encoding else _guess(source, data, [] if notices is None else notices)
    try:
        return data.decode(used).lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
    except UnicodeError as error:
        raise InputError(f"{source.name}: this is not {used} text throughout. Save it as UTF-8.") from error


def utf8_blocks(source: Source, size: int, written: dict[str, str | int], notices: list[str]) -> Iterator[bytes]:
    """A table's bytes as UTF-8. Unless `written` has an encoding, the first block with an accent puts one there."""
    with source.open() as stream:
        while (block := stream.read(size)) and _is_plain(block):
            yield block
        if not block:
            return
        block += stream.readline(256)  # Half an accent would tell nothing of the encoding.
        used = written["encoding"] = str(written.get("encoding") or _guess(source, block, notices))
        if contradicts(block, used):
            raise _misfit(source, block, used)
        try:
            yield from map(str.encode, codecs.iterdecode(chain([block], iter(lambda: stream.read(size), b"")), used))
        except UnicodeError as error:
            raise _misfit(source, getattr(error, "object", block), used) from error


def _guess(source: Source, data: bytes, notices: list[str]) -> str:
    encoding, name = find_encoding(data), source.name
    # In a file that was pasted together from two, one place would get two names.
    if encoding.startswith("cp125") and any(_is_utf8(line + b"\n") for line in _accented(data)):
        raise InputError(f"{name}: only some of its lines are UTF-8. Save it all as UTF-8, or give `--encoding`.")
    if encoding not in (UTF8, "utf-16", "utf-32"):
        notices.append(f"{name}: not UTF-8, so read as {encoding}. If names look wrong, give `--encoding`.")
    return encoding


def _misfit(source: Source, block: bytes, used: str) -> InputError:
    fix = "Save the table as CSV in UTF-8, Parquet or xlsx"
    if (likely := find_encoding(block)) != used:
        fix = f"If it is {likely}, give `--encoding {likely}`. Or else save it as {used}"
    return InputError(f"{source.name}: this is not {used} text throughout. {fix}.")


def _accented(data: bytes) -> list[bytes]:
    """Plain lines tell nothing, and would drown the few that do."""
    return [line for line in data.splitlines(keepends=True) if not line.isascii()]


def _is_plain(data: bytes) -> bool:
    return data.isascii() and b"\0" not in data


def _is_utf8(data: bytes) -> bool:
    """The bytes may end within a character."""
    try:
        codecs.getincrementaldecoder(UTF8)().decode(data)
    except UnicodeDecodeError:
        return False
    return True
