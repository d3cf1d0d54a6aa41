"""Working out a text file's encoding and separator from its first bytes."""

import codecs
import csv
import io
import re
from collections import Counter
from collections.abc import Iterator
from itertools import islice

from visualizer import limits
from visualizer.errors import InputError
from visualizer.reading.tables.footer import footer_start
from visualizer.reading.tables.sources import Source
from visualizer.reading.tables.table import is_empty

_BYTE_ORDER_MARKS = (
    (codecs.BOM_UTF8, "utf-8"),
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_OTHER_CODE_PAGES = ["cp1251", "cp932", "gb18030", "cp949", "big5", "cp1253", "cp1255", "cp1256"]
SEPARATORS = "\t;|,"
_SEPARATOR_LINE = re.compile(r'"?sep=(.)"?[\r\n]', re.IGNORECASE)

# The default refuses a long remark in a column that is never used.
csv.field_size_limit(max(csv.field_size_limit(), limits.LINE_BYTES))


def marked_encoding(head: bytes) -> str | None:
    return next((encoding for mark, encoding in _BYTE_ORDER_MARKS if head.startswith(mark)), None)


def declared_encoding(head: bytes) -> str | None:
    """The encoding, where a byte-order mark or the pattern of zero bytes settles it."""
    if marked := marked_encoding(head):
        return marked
    start = head[:200]
    for offset, encoding in ((1, "utf-16-le"), (0, "utf-16-be")):
        if start[offset::2].count(0) > len(start) / 4 and not start[1 - offset :: 2].count(0) > len(start) / 20:
            return encoding
    return None


def is_utf8(data: bytes) -> bool:
    """Whether these bytes, which may end within a character, are UTF-8."""
    try:
        codecs.getincrementaldecoder("utf-8")().decode(data)
    except UnicodeDecodeError:
        return False
    return True


def legacy_encoding(data: bytes) -> str:
    """The likeliest code page for bytes that are not UTF-8."""
    runs = re.findall(rb"[\x80-\xff]+", data[: 2**20] if not data[: 2**20].isascii() else data)
    # Western accents stand alone among ASCII letters; other scripts come in whole words.
    if sum(len(run) for run in runs if len(run) > 2) * 2 > sum(map(len, runs)):
        from charset_normalizer import from_bytes

        lines = [line for line in data.splitlines() if not line.isascii()][:500]
        if best := from_bytes(b"\n".join(lines), cp_isolation=_OTHER_CODE_PAGES).best():
            return best.encoding
    return "cp1252" if not re.search(rb"[\x81\x8d\x8f\x90\x9d]", data) else "latin-1"


def read_text(source: Source, limit: int) -> str:
    """A whole settings or boundary file as text, however it was saved."""
    data = source.whole(limit)
    encoding = declared_encoding(data) or ("utf-8" if is_utf8(data) else legacy_encoding(data))
    try:
        text = data.decode(encoding)
    except UnicodeError as error:
        raise InputError(f"{source.name}: this is not {encoding} text throughout. Save it as UTF-8.") from error
    return text.lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n")


def parse_rows(text: str, separator: str) -> Iterator[list[str]]:
    return csv.reader(io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True)


def usual_separator(name: str) -> str:
    """The separator that a file's name suggests."""
    return "\t" if name.lower().removesuffix(".gz").endswith((".tsv", ".tab")) else ","


def find_separator(text: str) -> str:
    """The separator that cuts the first rows into the most even table."""
    if (declared := _SEPARATOR_LINE.match(text)) and declared[1] in SEPARATORS + ":~^":
        return declared[1]

    def evenness(separator: str) -> tuple[int, bool]:
        if separator not in text:
            return 0, False
        rows = list(islice(parse_rows(text, separator), 60))
        # Long notes below a short table must not outvote it.
        widths = [len(row) for row in rows[: footer_start(rows)] if not is_empty(row)]
        common = Counter(width for width in widths if width > 1).most_common(1)
        return (common[0][1] if common and common[0][1] * 3 >= len(widths) else 0), separator != "|"

    best = max(SEPARATORS, key=evenness)
    return best if evenness(best)[0] else ","
