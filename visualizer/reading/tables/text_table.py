"""CSV and TSV, streamed in chunks.

Arrow parses a regular chunk, on several cores. A chunk with anything odd in it (an empty or short row, a
stray quote) goes to Python's csv module instead, which is slower but can say exactly what is wrong and where.
"""

import codecs
import csv
import io
import os
import re
from collections import deque
from collections.abc import Generator, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import closing
from dataclasses import replace
from itertools import chain, islice, pairwise, tee

import numpy as np
import pyarrow as pa
import pyarrow.csv as arrow_csv

from visualizer import limits
from visualizer.errors import InputError
from visualizer.model.arrays import Array
from visualizer.reading.options import SEPARATOR_NAMES, DataOptions
from visualizer.reading.tables import dialect
from visualizer.reading.tables.arrow_columns import as_cells, as_numpy_columns, one_piece
from visualizer.reading.tables.decoding import Decoder
from visualizer.reading.tables.footer import footer_start, may_be_note, may_have_notes, note_footer
from visualizer.reading.tables.header import clean_header, find_header, is_remark, rows_to_sample, second_header
from visualizer.reading.tables.quoting import last_row_end, open_quote
from visualizer.reading.tables.sources import Source
from visualizer.reading.tables.stray_quotes import StrayQuotes
from visualizer.reading.tables.table import USUAL_DAY_ZERO, Batch, Cells, is_empty
from visualizer.wording import counted, quoted

CHUNK_BYTES = 2**21
_WORKERS = min(os.cpu_count() or 1, 4)
_OPENING_LINES = 50
# Arrow prepares each column anew for each chunk. For a few long rows of whole numbers, the csv module is quicker.
_MANY_COLUMNS, _FEW_ROWS = 5_000, 40
_LINE_END = re.compile(rb"\r\n?|\n")
_TEXT = pa.dictionary(pa.int32(), pa.string())


class TextTable:
    day_zero = USUAL_DAY_ZERO

    def __init__(self, source: Source, options: DataOptions, *, planned: bool = False) -> None:
        self.name = source.name
        self.notices: list[str] = []
        self.written: dict[str, str | int] = {}
        self._accept, self._planned = options.accept, planned
        self._decoder = Decoder(source, options.encoding, self.notices, self.written, planned=planned)
        given = SEPARATOR_NAMES.get(options.separator or "", options.separator)
        given = given or (dialect.usual_separator(source.name) if planned else None)
        opening = self._opening(given or dialect.SEPARATORS, _OPENING_LINES + (options.header_row or 0))
        text = opening[: 2**17].decode(errors="ignore")
        if sum(character < "\t" or "\x1b" < character < " " for character in text[:2000]) > 20 + len(text[:2000]) / 8:
            raise InputError(f"{self.name}: this is not a text table. Save it as CSV, Parquet or xlsx.")
        self._separator = given or dialect.find_separator(text)
        self.usual_mark = "." if self._separator == "," else None
        lines, kept_lines = tee(io.TextIOWrapper(io.BytesIO(opening), "utf-8", newline=""))
        reader = csv.reader(lines, delimiter=self._separator, skipinitialspace=True)
        rows, ends = [], []
        for row in islice(reader, rows_to_sample(options)):
            rows.append([] if row and row[0].casefold().startswith("sep=") else row)
            ends.append(reader.line_num)
        start, notices = find_header(self.name, rows, options, planned=planned)
        self.written |= {"separator": self._separator, "header_row": start + 1}
        self.header = clean_header(self.name, rows[start])
        self.descriptions, described = second_header(self.name, rows, start)
        self.notices += notices + described
        first = start + (2 if described else 1)
        self._header_rows = rows[start:first]
        self._first_row = first + 1
        self._header_bytes = len("".join(islice(kept_lines, ends[first - 1])).encode())
        padding = [""] * len(self.header)
        self._has_notes = may_have_notes(self.header, options, planned=planned)
        body = rows[first : footer_start(rows) if self._has_notes else None]
        self.sample = [(row + padding)[: len(padding)] for row in body if not self._is_skipped(row)]
        self._strays = StrayQuotes(self.name, self._separator, len(self.header), self.sample)
        self._strays.check(self._header_rows, start + 1, self._accept, self.notices)

    def _opening(self, separators: str, lines: int) -> bytes:
        """Enough of the file to hold the header and some rows, however long they are."""
        opening = b""
        with closing(self._chunks(separators)) as chunks:
            for chunk in chunks:
                opening += chunk
                if len(opening) > limits.LINE_BYTES or any(islice(_LINE_END.finditer(opening), lines, None)):
                    break
        return opening

    def _is_skipped(self, row: list[str]) -> bool:
        return is_empty(row) or is_remark(row) or (row in self._header_rows and len(self.header) > 1)

    def batches(self, labels: Sequence[int], numbers: Sequence[int] = (), *, points: bool = False) -> Iterator[Batch]:
        row = self._first_row
        waiting: deque[tuple[bytes, bool, Future[Batch | None] | None]] = deque()
        with closing(self._chunks(self._separator)) as chunks, ThreadPoolExecutor(_WORKERS) as pool:
            for chunk, following in pairwise(chain(_after(chunks, self._header_bytes), [b""])):
                notes = not following and self._may_end_in_notes(chunk)
                work = None if notes else pool.submit(self._parse_regular, chunk, labels, numbers, points)
                waiting.append((chunk, notes, work))
                while len(waiting) > (_WORKERS if following else 0):
                    data, notes, work = waiting.popleft()
                    if work and (batch := work.result()):
                        batch, row = replace(batch, rows=batch.rows + row), row + len(batch.rows)
                    else:
                        batch, row = self._parse_odd(data, row, labels, numbers, notes=notes)
                    if len(batch.rows):
                        yield batch

    def _may_end_in_notes(self, chunk: bytes) -> bool:
        line = chunk[max(chunk.rfind(b"\n"), chunk.rfind(b"\r")) + 1 :].decode()
        cells = next(dialect.parse_rows(line, self._separator), [])
        return self._has_notes and (may_be_note(cells) or line.count('"') % 2 == 1)

    def _chunks(self, separators: str) -> Generator[bytes, None, None]:
        """The file as UTF-8, in pieces that end where a row ends."""
        pending = b""
        for number, block in enumerate(self._decoder.blocks(CHUNK_BYTES)):
            pending += block.removeprefix(codecs.BOM_UTF8) if number == 0 else block
            if len(pending) < CHUNK_BYTES:
                continue
            # Some is held back, so that the last piece has all the notes below the table.
            end = last_row_end(pending, len(pending) - CHUNK_BYTES // 16, separators.encode())
            if not end and len(pending) > limits.LINE_BYTES:
                # If a line ends, it is within quotes that never close. Parsing it gives the row's number.
                line_end = _LINE_END.search(pending, 0, limits.LINE_BYTES)
                if not line_end:
                    raise InputError(
                        f"{self.name}: a row is longer than the limit of {limits.size_text(limits.LINE_BYTES)}. "
                        "Check that this is a table, with one row on each line."
                    )
                end = line_end.end()
            if end:
                yield self._decoder.as_utf8(pending[:end])
                pending = pending[end:]
        if pending := pending.rstrip(b"\r\n\x1a"):
            yield self._decoder.as_utf8(pending)

    def _parse_regular(self, chunk: bytes, labels: Sequence[int], numbers: Sequence[int], points: bool) -> Batch | None:
        separator, quotes = self._separator.encode(), b'"' in chunk
        if len(self.header) > _MANY_COLUMNS and chunk.count(b"\n") < _FEW_ROWS and b"." not in chunk:
            return None
        if quotes and (separator + b' "' in chunk or open_quote(chunk, len(chunk), separator) is not None):
            return None
        # Only the csv module sees a quote after spaces, and in a release it must not matter which of the two parses.
        if self._planned and b' "' in chunk and re.search(rb'[\r\n%b] +"' % re.escape(separator), b"\n" + chunk):
            return None
        for number_type in (pa.uint32(), *([pa.float64()] if points else []), _TEXT) if numbers else (_TEXT,):
            as_text = list(dict.fromkeys([*labels, *numbers] if number_type == _TEXT else labels))
            as_numbers = sorted(set(numbers).difference(as_text))
            types = dict.fromkeys(map(str, as_text), _TEXT) | dict.fromkeys(map(str, as_numbers), number_type)
            try:
                table = arrow_csv.read_csv(
                    pa.py_buffer(chunk),
                    arrow_csv.ReadOptions(
                        column_names=list(map(str, range(len(self.header)))),
                        use_threads=False,
                        block_size=len(chunk) + 1,
                    ),
                    arrow_csv.ParseOptions(
                        delimiter=self._separator, newlines_in_values=quotes, ignore_empty_lines=False
                    ),
                    # `as_utf8` has checked the chunk.
                    arrow_csv.ConvertOptions(
                        check_utf8=False, column_types=types, include_columns=list(types), null_values=[]
                    ),
                )
            except pa.ArrowInvalid:
                continue
            if quotes and self._strays.may_be_in(chunk, table.num_rows):
                return None
            texts = {index: as_cells(one_piece(table.column(at))) for at, index in enumerate(as_text)}
            columns: dict[int, Cells | Array] = dict(texts)
            if as_numbers:
                columns.update(
                    zip(as_numbers, as_numpy_columns(table.select(range(len(texts), len(types)))), strict=True)
                )
            elif self._may_have_skipped_rows(texts):
                return None
            values = {index: columns[index] for index in numbers}
            return Batch(np.arange(table.num_rows), {index: texts[index] for index in labels}, values)
        return None

    def _may_have_skipped_rows(self, texts: dict[int, Cells]) -> bool:
        """Whether some row may be empty, a remark or a second header. Only the whole row can tell."""
        first, *others = texts.values()
        others_have_blanks = all(any(not text.strip() for text in cells.texts) for cells in others)
        return (others_have_blanks and any(not text.strip() or is_remark([text]) for text in first.texts)) or any(
            all("".join(titles[index : index + 1]) in cells.texts for index, cells in texts.items())
            for titles in self._header_rows
        )

    def _parse_odd(
        self, chunk: bytes, first_row: int, labels: Sequence[int], numbers: Sequence[int], *, notes: bool
    ) -> tuple[Batch, int]:
        """The chunk's rows, and the number of the row after them. With `notes`, it may end in some."""
        width = len(self.header)
        named = max((index + 1 for index, title in enumerate(self.header) if title), default=width)
        # The csv module takes an unclosed quote to run to the end, so a last row is added to show it.
        *rows, last = dialect.parse_rows(
            chunk.decode().removesuffix("\n").removesuffix("\r") + "\nend", self._separator
        )
        if last != ["end"]:
            raise InputError(
                f'{self.name}, row {first_row + len(rows)}: a quotation mark (") is never closed. Close or remove it.'
            )
        if b'"' in chunk:
            self._strays.check(rows, first_row, self._accept, self.notices)
        end = footer_start(rows) if notes else len(rows)
        note_footer(self.notices, self.name, first_row + end, rows[end:])
        kept = []
        for number, row in enumerate(rows[:end], first_row):
            if self._is_skipped(row):
                continue
            if len(row) < named or not is_empty(row[width:]):
                fix = "Complete or remove it." if len(row) < named else f"Quote values that hold {self._separator!r}."
                raise InputError(
                    f"{self.name}, row {number}: {quoted(self._separator.join(row))} has "
                    f"{counted(len(row), 'value')}, and the header has {width}. {fix}"
                )
            kept.append((number, row + [""] * (width - len(row))))
        return Batch.of(kept, labels, numbers), first_row + len(rows)


def _after(chunks: Iterator[bytes], skipped: int) -> Iterator[bytes]:
    """The chunks without their first `skipped` bytes."""
    for chunk in chunks:
        if len(chunk) > skipped:
            yield chunk[skipped:]
        skipped = max(skipped - len(chunk), 0)
