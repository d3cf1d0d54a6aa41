"""CSV and TSV, streamed in chunks.

Arrow parses a regular chunk, on several cores. A chunk with anything odd in it (an empty or short row, a
stray quote) goes to Python's csv module instead, which is slower but can say exactly what is wrong and where.
"""

import codecs
import csv
import io
import os
from collections import deque
from collections.abc import Generator, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import closing
from dataclasses import replace
from itertools import chain, islice

import numpy as np
import pyarrow as pa
import pyarrow.csv as arrow_csv

from visualizer import limits
from visualizer.errors import InputError
from visualizer.reading.options import DataOptions
from visualizer.reading.tables import dialect
from visualizer.reading.tables.arrow_columns import as_cells, as_numpy, one_piece
from visualizer.reading.tables.header import clean_header, expected_names, find_header, is_remark
from visualizer.reading.tables.sources import Source
from visualizer.reading.tables.table import SAMPLE_ROWS, Batch, is_empty
from visualizer.wording import counted, quoted

CHUNK_BYTES = 2**21
_WORKERS = min(os.cpu_count() or 1, 4)
_TEXT = pa.dictionary(pa.int32(), pa.string())


class TextTable:
    def __init__(self, source: Source, options: DataOptions) -> None:
        self.name = source.name
        self.notices: list[str] = []
        self.descriptions: dict[str, str] = {}
        self._source = source
        self._legacy: str | None = None
        self._encoding = dialect.declared_encoding(source.head(2**16), options.encoding)
        with closing(self._chunks()) as chunks:
            text = next(chunks, b"").decode()
        if sum(character < "\t" or "\x1b" < character < " " for character in text[:2000]) > 20 + len(text[:2000]) / 8:
            raise InputError(f"{self.name}: this is not a text table. Save it as CSV, Parquet or xlsx.")
        self._separator = dialect.find_separator(text[: 2**17])
        self.usual_mark = "." if self._separator == "," else None
        lines = io.StringIO(text, newline="")
        reader = csv.reader(lines, delimiter=self._separator, skipinitialspace=True)
        rows, ends = [], []
        for row in islice(reader, SAMPLE_ROWS):
            rows.append([] if row and row[0].casefold().startswith("sep=") else row)
            ends.append(lines.tell())
        start, notices = find_header(self.name, rows, expected_names(options))
        self.notices += notices
        self.header = clean_header(self.name, rows[start])
        self._header_cells = rows[start]
        self._first_row = start + 2
        self._header_bytes = len(text[: ends[start]].encode())
        padding = [""] * len(self.header)
        body = [row for row in rows[start + 1 :] if not is_empty(row) and not is_remark(row)]
        self.sample = [(row + padding)[: len(padding)] for row in body]

    def batches(self, labels: Sequence[int], numbers: Sequence[int] = (), *, points: bool = False) -> Iterator[Batch]:
        row = self._first_row
        waiting: deque[tuple[bytes, Future[Batch | None]]] = deque()
        with closing(self._chunks()) as chunks, ThreadPoolExecutor(_WORKERS) as pool:
            for chunk in chain([next(chunks)[self._header_bytes :]], chunks, [None]):
                if chunk:
                    waiting.append((chunk, pool.submit(self._parse_regular, chunk, labels, numbers, points)))
                while len(waiting) > (0 if chunk is None else _WORKERS):
                    data, parsed = waiting.popleft()
                    if batch := parsed.result():
                        batch, row = replace(batch, rows=batch.rows + row), row + len(batch.rows)
                    else:
                        batch, row = self._parse_odd(data, row, labels, numbers)
                    if len(batch.rows):
                        yield batch

    def _chunks(self) -> Generator[bytes, None, None]:
        """The file as UTF-8, in pieces that end where a row ends."""
        pending = b""
        for number, block in enumerate(self._blocks()):
            pending += block.removeprefix(codecs.BOM_UTF8) if number == 0 else block
            if len(pending) >= CHUNK_BYTES and (end := _last_row_end(pending)):
                yield self._as_utf8(pending[:end])
                pending = pending[end:]
            elif len(pending) > limits.LINE_BYTES:
                raise InputError(
                    f"{self.name}: a row is longer than the limit of {limits.size_text(limits.LINE_BYTES)}. "
                    "Check that this is a table, with one row on each line."
                )
        if pending := pending.rstrip(b"\r\n\x1a"):
            yield self._as_utf8(pending)

    def _blocks(self) -> Iterator[bytes]:
        decoder = codecs.getincrementaldecoder(self._encoding)() if self._encoding else None
        with self._source.open() as stream:
            while True:
                block = stream.read(CHUNK_BYTES)
                try:
                    yield decoder.decode(block, not block).encode() if decoder else block
                except UnicodeError as error:
                    raise InputError(
                        f"{self.name}: this is not {self._encoding} text throughout. "
                        "Save it as UTF-8, or name its encoding with --encoding."
                    ) from error
                if not block:
                    return

    def _as_utf8(self, chunk: bytes) -> bytes:
        if chunk.isascii() or dialect.is_utf8(chunk + b"\n"):
            return chunk
        if self._legacy is None:
            self._legacy = dialect.legacy_encoding(chunk)
            self.notices.append(
                f"{self.name}: not UTF-8, so read as {self._legacy}. If names look wrong, give --encoding."
            )
        # Line by line, since a file pasted together from several may mix the two.
        lines = chunk.splitlines(keepends=True)
        western = self._legacy in ("cp1252", "latin-1")
        try:
            return b"".join(
                line if western and dialect.is_utf8(line + b"\n") else line.decode(self._legacy).encode()
                for line in lines
            )
        except UnicodeError as error:
            raise InputError(f"{self.name}: its encoding is unclear. Name it with --encoding.") from error

    def _parse_regular(self, chunk: bytes, labels: Sequence[int], numbers: Sequence[int], points: bool) -> Batch | None:
        quotes = chunk.count(b'"') if b'"' in chunk else 0
        if quotes % 2 or (quotes and self._separator.encode() + b' "' in chunk):
            return None
        for number_type in (pa.uint32(), *([pa.float64()] if points else []), _TEXT) if numbers else (_TEXT,):
            types = {str(index): _TEXT for index in labels}
            types |= {str(index): _TEXT if index in labels else number_type for index in numbers}
            try:
                table = arrow_csv.read_csv(
                    pa.py_buffer(chunk),
                    arrow_csv.ReadOptions(
                        column_names=[str(index) for index in range(len(self.header))],
                        use_threads=False,
                        block_size=len(chunk) + 1,
                    ),
                    arrow_csv.ParseOptions(
                        delimiter=self._separator, newlines_in_values=quotes > 0, ignore_empty_lines=False
                    ),
                    arrow_csv.ConvertOptions(column_types=types, include_columns=list(types), null_values=[]),
                )
            except pa.ArrowInvalid:
                continue
            columns = {int(name): one_piece(table[name]) for name in types}
            texts = {index: as_cells(column) for index, column in columns.items() if column.type == _TEXT}
            values = {index: texts.get(index) or as_numpy(columns[index]) for index in numbers}
            # Any of these may be an empty row, a remark or a second header: only the whole row can tell.
            if len(texts) == len(columns):
                if all(any(not text.strip() for text in cells.texts) for cells in list(texts.values())[1:]):
                    first = next(iter(texts.values()))
                    if any(not text.strip() or is_remark([text]) for text in first.texts):
                        return None
                if all(self._header_cells[index] in cells.texts for index, cells in texts.items()):
                    return None
            return Batch(np.arange(table.num_rows), {index: texts[index] for index in labels}, values)
        return None

    def _parse_odd(
        self, chunk: bytes, first_row: int, labels: Sequence[int], numbers: Sequence[int]
    ) -> tuple[Batch, int]:
        """The chunk's rows, and the number of the row after them."""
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
        kept = []
        for number, row in enumerate(rows, first_row):
            if is_empty(row) or is_remark(row) or (row == self._header_cells and width > 1):
                continue
            if len(row) < named or not is_empty(row[width:]):
                fix = "Complete or remove it." if len(row) < named else f"Quote values that hold {self._separator!r}."
                raise InputError(
                    f"{self.name}, row {number}: {quoted(self._separator.join(row))} has "
                    f"{counted(len(row), 'value')}, and the header has {width}. {fix}"
                )
            kept.append((number, row + [""] * (width - len(row))))
        return Batch.of(kept, labels, numbers), first_row + len(rows)


def _last_row_end(data: bytes) -> int:
    """The position after the last line end that is outside quotes, or 0 if there is none."""
    # A final \r may be half of \r\n.
    line_end = b"\n" if b"\n" in data else b"\r"
    last = end = data.rfind(line_end, 0, len(data) - (line_end == b"\r")) + 1
    quotes = data.count(b'"', 0, end) if b'"' in data else 0
    for _ in range(1000):
        if quotes % 2 == 0:
            return end or last
        previous = data.rfind(line_end, 0, end - 1) + 1
        quotes -= data.count(b'"', previous, end)
        end = previous
    # No value has a thousand lines: the odd quote is a stray one, such as an inch mark.
    return last
