"""Working out a text table's separator, from its name or its first lines."""

import re
from collections import Counter

from visualizer.reading.tables.csv_parser import CsvParser
from visualizer.reading.tables.footer import footer_start
from visualizer.reading.tables.table import is_empty

_SEPARATORS = "\t;|,"
_SEPARATOR_LINE = re.compile(rb'"?sep=([\t;|,:~^])"?[\r\n]', re.IGNORECASE)
# Eurostat's bulk files have tabs between the values, and commas between the keys: unit,geo\time
PACKED_HEADER = re.compile(rb"\w+(,\w+)*\\\w+ *\t")


def unpacked(lines: bytes) -> bytes:
    """Eurostat's lines with a column for each key, and without the flags after their numbers."""
    lines = re.sub(rb"(?m)^([^\t\n\\]*)(\\\w+)?", lambda keys: keys[1].replace(b",", b"\t"), lines)
    return re.sub(rb"(?m)(?<=\d) [a-z]*(?=[\t\r]|$)", b"", lines)


def usual_separator(name: str) -> str:
    """The separator that a file's name suggests."""
    return "tab" if name.lower().removesuffix(".gz").endswith((".tsv", ".tab")) else "comma"


def find_separator(name: str, head: bytes) -> str:
    """The separator that cuts the first rows into the most even table."""
    if declared := _SEPARATOR_LINE.match(head):
        return declared[1].decode()
    # A line that was cut short would count against the right separator.
    lines = b"".join(head[: head.find(b"\n", 2**17) + 1 or None].splitlines(keepends=True)[:200])
    candidates = [separator for separator in _SEPARATORS if separator.encode() in lines]

    def evenness(separator: str) -> tuple[int, bool]:
        rows = CsvParser(name, separator).rows(lines)[0][:60]
        # Long notes below a short table must not outvote it.
        widths = [len(row) for row in rows[: footer_start(rows)] if not is_empty(row)]
        common = Counter(width for width in widths if width > 1).most_common(1)
        return (common[0][1] if common and common[0][1] * 3 >= len(widths) else 0), separator != "|"

    if candidates in ([], [","]):
        return ","
    best = max(candidates, key=evenness)
    return best if evenness(best)[0] else ","
