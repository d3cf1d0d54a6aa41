"""Where the rows of a CSV end, given that a quoted value may hold line ends.

Counting quotes cannot tell, since one within a value (6" pipe) is plain text. But a run of an even number of
quotes changes nothing, and after an odd run that does not start a value, we are outside quotes whatever came
before. So it is enough to look back to the last such run.
"""

import re
from collections.abc import Iterator

_ODD_RUN = re.compile(rb'"(?<!"")(?:"")*(?!")')


def open_quote(data: bytes, end: int, separators: bytes) -> int | None:
    """The position of the quote that is still open at `end`, if any. `data` starts where a row starts."""
    last, inside = None, False
    for position in _odd_runs_backwards(data, end):
        before = position - 1
        while before >= 0 and data[before] == ord(" "):
            before -= 1
        if before >= 0 and data[before] not in separators + b"\r\n":
            break
        last, inside = position if last is None else last, not inside
    return last if inside else None


def _odd_runs_backwards(data: bytes, end: int) -> Iterator[int]:
    while end := data.rfind(b'"', 0, end) + 1:
        start = max(end - 512, 0)
        while start and data[start - 1] == ord('"'):
            start -= 1
        yield from reversed([run.start() for run in _ODD_RUN.finditer(data, start, end)])
        end = start


def last_row_end(data: bytes, before: int, separators: bytes) -> int:
    """The position after the last line end that is outside quotes and before `before`, or 0 if there is none."""
    line_end = b"\n" if b"\n" in data else b"\r"
    while end := data.rfind(line_end, 0, before) + 1:
        if (opened := open_quote(data, end, separators)) is None:
            break
        before = opened
    return end
