"""The CSV parser, which is Arrow's. It alone decides where rows and values end."""

import re
from collections import defaultdict
from typing import NamedTuple

import pyarrow as pa
import pyarrow.csv as arrow_csv

from visualizer import limits
from visualizer.errors import InputError

# Arrow takes memory and time for every column, whether it is wanted or not.
_MOST_COLUMNS = 3 * limits.TYPES


class CsvParser(NamedTuple):
    name: str
    separator: str

    def parse(
        self, lines: bytes, width: int, types: dict[int, pa.DataType] | None = None
    ) -> tuple[pa.Table, list[arrow_csv.InvalidRow], bytes]:
        """The rows of this width, those of other widths, and a last row whose quoted value is still open.

        Reads the columns in `types`, or else all as text. Raises ArrowInvalid if a value is not of its type.
        """
        if width > _MOST_COLUMNS:
            raise InputError(f"{self.name}: a row has over {_MOST_COLUMNS:,} values. Check that this is a table.")
        columns = {str(at): kind for at, kind in (types or dict.fromkeys(range(width), pa.string())).items()}
        ragged = []

        def set_aside(row: arrow_csv.InvalidRow) -> str:
            ragged.append(row)
            return "skip"

        # Arrow lets an open quote run to the end without a word. This last line closes it, and has too many values.
        # So it is always set aside: alone, or as the end of the unfinished row.
        data, probe = lines, 'end"' + self.separator * width
        if probed := b'"' in lines or not lines.endswith((b"\n", b"\r")):
            line_end = b"" if lines[-1:] in b"\r\n" else b"\n"
            data = self._without_spaces_before_quotes(lines) + line_end + f"{probe}\n".encode()
        table = arrow_csv.read_csv(
            pa.py_buffer(data),
            arrow_csv.ReadOptions(
                column_names=list(map(str, range(width))), use_threads=False, block_size=len(data) + 1
            ),
            arrow_csv.ParseOptions(
                delimiter=self.separator,
                newlines_in_values=True,
                ignore_empty_lines=False,
                invalid_row_handler=set_aside,
            ),
            arrow_csv.ConvertOptions(
                check_utf8=False, column_types=columns, include_columns=list(columns), null_values=[]
            ),
        )
        unfinished = ragged.pop().text.removesuffix(probe).encode() if probed else b""
        return table, ragged, unfinished

    def rows(self, lines: bytes, usual_width: int = 1) -> tuple[list[list[str]], bytes]:
        """The finished rows in their order, whatever their widths, and the unfinished one."""
        table, set_aside, unfinished = self.parse(lines, usual_width)
        by_width = defaultdict(list)
        ragged: dict[int, list[str]] = {}
        for row in set_aside:
            if '"' in row.text or row.actual_columns > _MOST_COLUMNS:
                by_width[row.actual_columns].append(row)
            else:
                ragged[row.number] = row.text.split(self.separator)
        for width, alike in by_width.items():
            again, _, _ = self.parse("\n".join(row.text for row in alike).encode(), width)
            ragged.update(zip((row.number for row in alike), table_rows(again), strict=True))
        regular = iter(table_rows(table))
        return [ragged.get(number + 1) or next(regular) for number in range(len(table) + len(ragged))], unfinished

    def _without_spaces_before_quotes(self, lines: bytes) -> bytes:
        """People write `Kent, "Kent, DE"`, and Arrow takes a quote after a space for plain text."""
        if self.separator == " " or b' "' not in lines:
            return lines
        ends = rb"\r\n" + re.escape(self.separator.encode())
        return re.sub(rb'(?<![^%b]) +(?=(?:"")*"(?!")|"" *[%b])' % (ends, ends), b"", lines)


def table_rows(table: pa.Table) -> list[list[str]]:
    return [list(row) for row in zip(*(column.to_pylist() for column in table.columns), strict=True)]


def unclosed_quote(name: str, row: int) -> InputError:
    return InputError(f'{name}, row {row}: a quotation mark (") is never closed. Close or remove it.')
