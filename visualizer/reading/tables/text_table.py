"""CSV and TSV, streamed in chunks.

Chunks are parsed on several cores, and only for the columns that are wanted. One with anything odd in it (an empty
or short row, a stray quote) is then gone through row by row, which is slower but can say what is wrong and where.
"""

import codecs
import io
import os
from collections import deque
from collections.abc import Generator, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import closing
from dataclasses import replace
from itertools import chain, islice, pairwise

import numpy as np
import pyarrow as pa

from visualizer import limits
from visualizer.errors import InputError
from visualizer.model.arrays import Array
from visualizer.reading.options import SEPARATOR_NAMES, DataOptions
from visualizer.reading.tables.csv_parser import CsvParser, unclosed_quote
from visualizer.reading.tables.encoding import unicode_form, utf8_blocks
from visualizer.reading.tables.footer import footer_notices, footer_start, is_remark, may_be_note
from visualizer.reading.tables.header import Sheet, rows_to_sample
from visualizer.reading.tables.separators import PACKED_HEADER, find_separator, unpacked, usual_separator
from visualizer.reading.tables.sources import Source
from visualizer.reading.tables.stray_quotes import StrayQuotes
from visualizer.reading.tables.table import Batch, Cells, is_empty
from visualizer.wording import counted, quoted

CHUNK_BYTES = 2**21
_WORKERS = min(os.cpu_count() or 1, 4)
_TEXT = pa.dictionary(pa.int32(), pa.string())


class TextTable(Sheet):
    def __init__(self, source: Source, options: DataOptions, *, planned: bool = False) -> None:
        self.name, self.notices, self.written = source.name, [], {}
        self._source, self._accept, self._packed = source, options.accept, False
        # A planned table is never guessed. A byte-order mark is no record, so it may decide.
        if options.encoding or planned:
            self.written["encoding"] = options.encoding or unicode_form(source.head(4))
        wanted = rows_to_sample(options)
        lines, given = self._first_lines(wanted), options.separator
        if given in (None, "tab") and lines and PACKED_HEADER.match(lines[0]):
            self._packed, given, lines = True, "tab", list(map(unpacked, lines))
            self.notices.append(
                f"{self.name}: read as Eurostat's format, in which a flag such as the p of '255 p' is ignored."
            )
        start = b"".join(lines)[:2000]
        if sum(byte < 9 or 27 < byte < 32 for byte in start) > 20 + len(start) / 8:
            raise InputError(f"{self.name}: this is not a text table. Save it as CSV, Parquet or xlsx.")
        given = given or (usual_separator(self.name) if planned else find_separator(self.name, b"".join(lines)))
        self._separator = SEPARATOR_NAMES.get(given, given)
        self._parser = CsvParser(self.name, self._separator)
        self.usual_mark = "." if self._separator == "," else None
        head, lines = self._first_rows(lines, wanted)
        rows = [[] if row[0].casefold().startswith("sep=") else row for row in head]
        self.read_head(rows, options, planned=planned)
        self.written["separator"] = self._separator
        header_lines = sum(len(f"{','.join(row)}.".encode().splitlines()) for row in head[: self.end])
        self._header_bytes = sum(map(len, lines[:header_lines]))
        self._strays = StrayQuotes(self.name, self._separator, len(self.header), self.sample)
        self.notices += self._strays.notices(self.header_rows, self.start + 1, self._accept)

    def _first_lines(self, count: int) -> list[bytes]:
        """Fewer, if they are very long."""
        lines: list[bytes] = []
        with closing(self._chunks()) as chunks:
            while len(lines) < count and sum(map(len, lines)) <= limits.LINE_BYTES and (chunk := next(chunks, b"")):
                lines += b"".join(islice(io.BytesIO(chunk), count)).splitlines(keepends=True)
        return lines[:count]

    def _first_rows(self, lines: list[bytes], wanted: int) -> tuple[list[list[str]], list[bytes]]:
        """Up to `wanted` rows, and the lines that hold them. A row may take several lines."""
        count = wanted
        while True:
            rows, unfinished = self._parser.rows(b"".join(lines))
            if len(rows) >= wanted or (len(lines) < count and not unfinished):
                return rows[:wanted], lines
            if len(lines) < count and count > wanted:
                raise unclosed_quote(self.name, len(rows) + 1)
            count *= 4
            lines = self._first_lines(count)

    def batches(self, labels: Sequence[int], numbers: Sequence[int] = (), *, points: bool = False) -> Iterator[Batch]:
        row, unfinished = self.end + 1, b""
        waiting: deque[tuple[bytes, bool, Future[tuple[Batch, bytes] | None] | None]] = deque()
        with closing(self._chunks()) as chunks, ThreadPoolExecutor(_WORKERS) as pool:
            pieces = _shared_out(_after(chunks, self._header_bytes), len(self.header))
            for chunk, following in pairwise(chain(pieces, [b""])):
                notes = not following and self._may_end_in_notes(chunk)
                work = None if notes else pool.submit(self._parse_regular, chunk, labels, numbers, points)
                waiting.append((chunk, notes, work))
                while len(waiting) > (_WORKERS if following else 0):
                    data, notes, work = waiting.popleft()
                    if unfinished:
                        # This chunk starts within a quoted value, which the work on it could not know.
                        data = unfinished + data
                        work = work and pool.submit(self._parse_regular, data, labels, numbers, points)
                    if work and (regular := work.result()):
                        batch, unfinished = regular
                        batch, row = replace(batch, rows=batch.rows + row), row + len(batch.rows)
                    else:
                        batch, row, unfinished = self._parse_odd(data, row, labels, numbers, notes=notes)
                    if len(unfinished) > (limits.LINE_BYTES if following or waiting else 0):
                        raise unclosed_quote(self.name, row)
                    if len(batch.rows):
                        yield batch

    def _may_end_in_notes(self, chunk: bytes) -> bool:
        line = chunk[max(chunk.rfind(b"\n"), chunk.rfind(b"\r")) + 1 :]
        rows, _ = self._parser.rows(line)
        return self.has_notes and (all(map(may_be_note, rows)) or line.count(b'"') % 2 == 1)

    def _chunks(self) -> Generator[bytes, None, None]:
        """The file as UTF-8, in pieces of whole lines."""
        pending = b""
        for number, block in enumerate(utf8_blocks(self._source, CHUNK_BYTES, self.written, self.notices)):
            block = block.removeprefix(codecs.BOM_UTF8) if number == 0 else block
            # Some is held back, so that the last piece has all the notes below the table.
            line_end = b"\n" if b"\n" in block or b"\n" in pending else b"\r"
            end = block.rfind(line_end, 0, max(len(block) - CHUNK_BYTES // 16, 0)) + 1
            if end and len(pending) + len(block) >= CHUNK_BYTES:
                chunk, pending = pending + memoryview(block)[:end], block[end:]
                yield unpacked(chunk) if self._packed else chunk
            elif len(pending := pending + block) > limits.LINE_BYTES:
                raise InputError(
                    f"{self.name}: a row is longer than the limit of {limits.size_text(limits.LINE_BYTES)}. "
                    "Check that this is a table, with one row on each line."
                )
        if pending := pending.rstrip(b"\r\n\x1a"):
            yield unpacked(pending) if self._packed else pending

    def _parse_regular(
        self, chunk: bytes, labels: Sequence[int], numbers: Sequence[int], points: bool
    ) -> tuple[Batch, bytes] | None:
        """The chunk's rows, numbered from 0, and its unfinished row. None if some row needs a closer look."""
        for number_type in (pa.uint32(), *([pa.float64()] if points else []), _TEXT) if numbers else (_TEXT,):
            as_text = list(dict.fromkeys([*labels, *numbers] if number_type == _TEXT else labels))
            as_numbers = sorted(set(numbers).difference(as_text))
            types = dict.fromkeys(as_text, _TEXT) | dict.fromkeys(as_numbers, number_type)
            try:
                table, ragged, unfinished = self._parser.parse(chunk, len(self.header), types)
            except pa.ArrowInvalid:
                continue
            if ragged or not table.num_rows or self._has_stray_quote(chunk, table.num_rows):
                return None
            [part] = table.to_batches()
            texts = {
                index: Cells(part[at].dictionary.to_pylist(), np.from_dlpack(part[at].indices))
                for at, index in enumerate(as_text)
            }
            columns: dict[int, Cells | Array] = dict(texts)
            if as_numbers:
                # A call for each column is far slower, and Arrow's plain to_numpy() would import pandas.
                block = part.select(range(len(texts), len(types))).to_tensor(row_major=False)
                columns.update(zip(as_numbers, block.to_numpy().T, strict=True))
            elif self._may_have_skipped_rows(texts):
                return None
            values = {index: columns[index] for index in numbers}
            return Batch(np.arange(len(part)), {index: texts[index] for index in labels}, values), unfinished
        return None

    def _has_stray_quote(self, chunk: bytes, rows: int) -> bool:
        spans_lines = b'"' in chunk and _line_count(chunk) > rows
        return spans_lines and self._strays.are_in(self._parser.parse(chunk, len(self.header))[0])

    def _may_have_skipped_rows(self, texts: dict[int, Cells]) -> bool:
        """Whether some row may be empty, a remark or a second header. Only the whole row can tell."""
        first, *others = texts.values()
        others_have_blanks = all(any(not text.strip() for text in cells.texts) for cells in others)
        return (others_have_blanks and any(not text.strip() or is_remark([text]) for text in first.texts)) or any(
            all("".join(titles[index : index + 1]) in cells.texts for index, cells in texts.items())
            for titles in self.header_rows
        )

    def _parse_odd(
        self, chunk: bytes, first_row: int, labels: Sequence[int], numbers: Sequence[int], *, notes: bool
    ) -> tuple[Batch, int, bytes]:
        """The chunk's rows, the next row's number, and the unfinished row. With `notes`, some may end it."""
        width = len(self.header)
        named = max((index + 1 for index, title in enumerate(self.header) if title), default=width)
        rows, unfinished = self._parser.rows(chunk, width)
        if b'"' in chunk:
            self.notices += self._strays.notices(rows, first_row, self._accept)
        end = footer_start(rows) if notes else len(rows)
        self.notices += footer_notices(self.name, first_row + end, rows[end:])
        kept = []
        for number, row in enumerate(rows[:end], first_row):
            if self.skips(row):
                continue
            if len(row) < named or not is_empty(row[width:]):
                fix = "Complete or remove it." if len(row) < named else f"Quote values that hold {self._separator!r}."
                raise InputError(
                    f"{self.name}, row {number}: {quoted(self._separator.join(row))} has "
                    f"{counted(len(row), 'value')}, and the header has {width}. {fix}"
                )
            kept.append((number, self.fitted(row)))
        return Batch.of(kept, labels, numbers), first_row + len(rows), unfinished


def _line_count(data: bytes) -> int:
    ends = data.count(b"\n") + (data.count(b"\r") - data.count(b"\r\n") if b"\r" in data else 0)
    return ends + (not data.endswith((b"\n", b"\r")))


def _after(chunks: Iterator[bytes], skipped: int) -> Iterator[bytes]:
    """The chunks without their first `skipped` bytes."""
    for chunk in chunks:
        if len(chunk) > skipped:
            yield chunk[skipped:]
        skipped = max(skipped - len(chunk), 0)


def _shared_out(chunks: Iterator[bytes], width: int) -> Iterator[bytes]:
    """The last chunk in two, or one core would parse it while the others wait. Most files have no other."""
    for chunk, following in pairwise(chain(chunks, [b""])):
        # Each piece costs time for every column.
        is_worth_it = not following and len(chunk) > max(CHUNK_BYTES // 4, 1000 * width)
        middle = chunk.rfind(b"\n", 0, len(chunk) // 2) + 1 if is_worth_it else 0
        yield from filter(None, (chunk[:middle], chunk[middle:]))
