"""Finding the header among a sheet's first rows, by how they differ from the rows below."""

import re
from collections.abc import Sequence
from itertools import pairwise, starmap, zip_longest

from visualizer.errors import InputError
from visualizer.questions import Choice, Question
from visualizer.reading.cells.labels import canonical, column_key
from visualizer.reading.cells.numbers import is_number
from visualizer.reading.cells.withheld import is_withheld
from visualizer.reading.options import NONE, DataOptions
from visualizer.reading.tables.footer import footer_start, is_remark, may_have_notes
from visualizer.reading.tables.table import SAMPLE_ROWS, InputTable, Rows, form, is_empty
from visualizer.wording import counted, examples, quoted

UNNAMED_INDEX = ("__index_level_", "__null_dask_index__")
_SEARCHED_ROWS = 40
_COMPARED_ROWS = 20
_COMPARED_COLUMNS = 40
# A number, a date or a time, as opposed to a name.
_FIGURE = re.compile(r"\W*\d[\d\WeTZ]*")
_PERIOD = re.compile(r"(19|20)\d\d([0-5]\d){0,2}")
_HXL_TAG = re.compile(r"#[a-z]\w*( *\+\w+)*")


class EmptyFileError(InputError):
    """Among several parts of a table, this is no fault."""


def rows_to_sample(options: DataOptions) -> int:
    return SAMPLE_ROWS + (options.header_row - 1 if isinstance(options.header_row, int) else 0)


class Sheet(InputTable):
    """A table of rows of text, which may have a title above its header and notes below."""

    def read_head(self, rows: Rows, options: DataOptions, *, planned: bool) -> None:
        """Part the first rows into the header and a sample. If `planned`, no value decides anything."""
        name, self.descriptions = self.name, {}
        filled = [index for index, row in enumerate(rows) if not is_empty(row) and not is_remark(row)]
        if not filled:
            raise EmptyFileError(f"{name}: the file is empty. It needs a header and at least one row.")
        if isinstance(options.header_row, int):
            if (start := options.header_row - 1) not in filled:
                raise InputError(f"{name}: row {start + 1} has no names of columns. Change `--header-row`.")
        elif (start := filled[0] if planned or options.header_row else _find_header(name, rows, filled)) > filled[0]:
            above, title = counted(filled.index(start), "row"), next(filter(str.strip, rows[filled[0]]))
            self.notices.append(f"{name}: the header is row {start + 1}. Skipped {above} above it ({quoted(title)}).")
        # The header's rows are rows[start:end], and the data follows them.
        self.start, self.end = start, start + (options.header_row != NONE)
        self.written["header_row"] = start + 1 if self.end > start else NONE
        self.header = clean_header(name, rows[start] if self.end > start else [""] * len(rows[start]))
        if self.end > start and _is_second_header(*rows[start : start + 3]):
            self.end += 1
            pairs = zip(self.header, map(str.strip, rows[start + 1]), strict=False)
            self.descriptions = {title: _plain_name(text) for title, text in pairs if title and text[:1] not in "#"}
            example = quoted(next(filter(str.strip, rows[start + 1])).strip())
            self.notices.append(
                f"{name}: row {start + 2} describes the columns ({example}), so it was not read as data."
            )
        self.header_rows = rows[start : self.end]
        self.has_notes = may_have_notes(self.header, options, planned=planned)
        body = rows[self.end : footer_start(rows) if self.has_notes else None]
        self.sample = [self.fitted(row) for row in body if not self.skips(row)]
        named = (options.region, options.count, options.person, *options.time, *options.type, *options.point)
        for at in [at for at, title in enumerate(self.header) if not title]:
            if not self.header_rows or f"#{at + 1}" in named or (not planned and _holds_data(self.sample, at)):
                self.header[at] = f"#{at + 1}"

    def skips(self, row: list[str]) -> bool:
        return is_empty(row) or is_remark(row) or (row in self.header_rows and len(row) > 1)

    def fitted(self, row: list[str]) -> list[str]:
        return (row + [""] * (len(self.header) - len(row)))[: len(self.header)]


def _holds_data(sample: Rows, at: int) -> bool:
    """A column with no title may be empty, or hold the rows' numbers, as pandas and R write them."""
    values = [row[at].strip() for row in sample]
    numbers_rows = at == 0 and all(map(str.isdecimal, values)) and not all(map(_PERIOD.fullmatch, values))
    return any(values) and not numbers_rows


def _find_header(name: str, rows: Rows, filled: list[int]) -> int:
    filled = filled[: _SEARCHED_ROWS + _COMPARED_ROWS]
    cells = {at: [cell.strip() for cell in rows[at][:_COMPARED_COLUMNS]] for at in filled}
    widths = {at: sum(map(bool, row)) for at, row in cells.items()}
    widest = max(widths.values())
    # One name may be missing, as over an index column. A title has far fewer cells than that.
    wide = [at for at in filled if widths[at] >= max(widest - 1, min(widest, 2))]
    start = wide[0] if filled.index(wide[0]) < _SEARCHED_ROWS else filled[0]

    def below(index: int) -> Rows:
        return [cells[at] for at in filled if at > index and widths[at] >= min(widest, 2)]

    for at in [at for at in wide if at > start][:8]:
        row, lower = cells[at], below(at)
        if _is_like_data(row, lower):
            break
        # What stands above the header has fewer names than it, or is set apart.
        fuller = len(set(row) - {""}) > len(set(cells[start]) - {""}) + (not cells[start][0])
        if has_names_over_figures(row, lower):
            start = at if fuller or at - 1 not in filled else start
        elif fuller and is_empty(cells[start][len(row) - 1 :]) and not any(map(_FIGURE.fullmatch, row)):
            start = at
    if not _is_like_data(cells[start], below(start)):
        return start
    # A stacked header names the columns of counts, and leaves the keys before them unnamed.
    over = cells.get(start - 1, [])
    if len(over) >= len(cells[start]) and not over[0] and over[-1]:
        return start - 1
    raise Question(
        f"{name}: row {start + 1} ({examples(list(filter(None, cells[start])), 4)}) looks like the rows below it. "
        "Does it name the columns?",
        [
            Choice({"header_row": NONE}, "it is data, and the columns are called #1, #2 and so on"),
            Choice({"header_row": str(start + 1)}, "it names the columns"),
        ],
    )


def _over_figures(row: Sequence[str], below: Rows) -> list[tuple[str, list[str]]]:
    """The row's cells that stand over columns of figures, each with its column."""
    columns = (list(filter(None, column)) for column in zip_longest(*below[:_COMPARED_ROWS]))
    pairs = zip(map(str.strip, row), columns, strict=False)
    return [
        (cell, under) for cell, under in pairs if cell and 2 * len([*filter(_FIGURE.fullmatch, under)]) > len(under)
    ]


def has_names_over_figures(row: Sequence[str], below: Rows) -> bool:
    return any(not _FIGURE.fullmatch(cell) and not is_withheld(cell) for cell, _ in _over_figures(row, below))


def _is_like_data(row: Sequence[str], below: Rows) -> bool:
    """Whether its names come again in their columns, or its figures are like those below them."""
    others = [other for other in below if other != row]
    figures = [(cell, column) for cell, column in _over_figures(row, others) if _FIGURE.fullmatch(cell)]
    names = [(cell, column) for cell, *column in zip_longest(row, *others) if cell and not _FIGURE.fullmatch(cell)]
    again = sum(cell in column for cell, column in names)
    if has_names_over_figures(row, others):
        return bool(figures and again)
    if not figures:
        return 2 * again >= len(names) > 0
    # A lone 2019 may be a count. It takes a second sign: another such figure, or a name over values that repeat.
    enough = len(figures) > 1 or any(len(set(column)) < len(column) for _, column in names)
    numbered = len(figures) > 2 and all(a.isdecimal() and b == str(int(a) + 1) for (a, _), (b, _) in pairwise(figures))
    return bool(again) or not (numbered or (enough and all(starmap(_stands_out, figures))))


def _stands_out(figure: str, column: list[str]) -> bool:
    """Whether it is a period, or else a date or a range, above figures that are none."""
    if is_number(figure):
        return bool(_PERIOD.fullmatch(figure)) and not all(map(_PERIOD.fullmatch, column))
    return form(figure) not in map(form, column)


def _is_second_header(titles: Sequence[str], row: Sequence[str] = (), below: Sequence[str] = ()) -> bool:
    """Whether a row has the US Census Bureau's labels, or HXL tags such as #adm1+name.

    Words above numbers are not enough: a real row may read 'Suppressed', 'Unreliable', 'Not Applicable'.
    """
    filled = list(filter(None, map(str.strip, row)))
    if len(filled) < 2 or not all(any(map(str.isalpha, cell)) for cell in filled):
        return False
    if all(map(_HXL_TAG.fullmatch, filled)):
        return not any(map(_HXL_TAG.fullmatch, below))
    return any(
        (column_key(title) == "geoid" and column_key(cell) in ("geography", "id"))
        or ("!!" in cell and value.strip().isdigit())
        for title, cell, value in zip_longest(titles, row, below, fillvalue="")
    )


def _plain_name(label: str) -> str:
    """'Estimate!!Total:!!Male:!!Under 5 years' is 'Male, Under 5 years'."""
    steps = [step for part in label.split("!!") if (step := canonical(part).rstrip(":"))]
    while len(steps) > 1 and steps[0] in ("Estimate", "Total"):
        del steps[0]
    return ", ".join(steps)


def clean_header(name: str, cells: Sequence[str]) -> list[str]:
    header = ["" if cell.startswith(("Unnamed: ", *UNNAMED_INDEX)) else canonical(cell) for cell in cells]
    seen: dict[str, int] = {}
    for number, title in enumerate(header, 1):
        if title and seen.setdefault(title, number) != number:
            raise InputError(
                f"{name}: the header names {quoted(title)} twice, in columns {seen[title]} and {number}. "
                "Rename or remove one."
            )
    return header
