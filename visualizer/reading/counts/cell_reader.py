"""Reading a batch's cells as labels, periods and counts, and naming the place of a bad one."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from typing import TypeVar

import numpy as np

from visualizer import limits
from visualizer.errors import CellError, InputError
from visualizer.model.arrays import Array
from visualizer.questions import Choice, DoubtfulCellError, Question
from visualizer.reading.cells.numbers import MARKS, NumberReader, UnpinnedNumberReader, mark_shown_by
from visualizer.reading.cells.withheld import is_withheld, middle_of
from visualizer.reading.options import DataOptions
from visualizer.reading.tables.table import Batch, Cells, InputTable
from visualizer.wording import counted, examples, quoted

Meaning = TypeVar("Meaning")
BLANK_COUNT = "is blank or not a number. Write 0 where there is nothing to count."


def combine(columns: Sequence[Cells]) -> tuple[list[tuple[str, ...]], Array]:
    """The distinct rows of several columns, and an index into them."""
    rows: list[tuple[str, ...]] = [(text,) for text in columns[0].texts]
    codes = columns[0].codes
    for cells in columns[1:]:
        width = len(cells.texts)
        if len(rows) == 1:
            used, codes = np.arange(width), cells.codes
        elif len(rows) * width <= 2**16:
            pairs = codes * width + cells.codes
            present = np.bincount(pairs) > 0
            used, codes = np.flatnonzero(present), (np.cumsum(present, dtype=np.int32) - 1)[pairs]
        else:
            used, codes = np.unique(codes.astype(np.int64) * width + cells.codes, return_inverse=True)
        rows = [(*rows[pair // width], cells.texts[pair % width]) for pair in used.tolist()]
    return rows, codes


def rows_where(cells: Cells, test: Callable[[str], bool]) -> Array:
    return np.asarray(np.array(list(map(test, cells.texts)), dtype=bool)[cells.codes])


def select(batch: Batch, kept: Array) -> Batch:
    """The batch with only some rows, and none of the others' texts."""

    def cells(column: Cells) -> Cells:
        used, codes = np.unique(column.codes[kept], return_inverse=True)
        return Cells([column.texts[code] for code in used.tolist()], codes)

    numbers = {at: cells(column) if isinstance(column, Cells) else column[kept] for at, column in batch.numbers.items()}
    return Batch(batch.rows[kept], {at: cells(column) for at, column in batch.labels.items()}, numbers)


class CellReader:
    """Interprets one table's cells. `number_columns` share one decimal mark."""

    def __init__(self, table: InputTable, options: DataOptions, number_columns: Sequence[int], planned: bool) -> None:
        self.table, self.options, self.planned = table, options, planned
        self._clipped = 0
        self._withheld: Counter[str] = Counter()
        # Looking at a whole row at once spares a wide table's cells, which seldom have a mark.
        marked = (row for row in table.sample[:20] if "." in (text := "".join(row)) or "," in text)
        sampled = (row[index] for row in marked for index in number_columns)
        if planned and not options.decimal:
            self.numbers: NumberReader = UnpinnedNumberReader(table.usual_mark)
        else:
            self.numbers = NumberReader(
                MARKS.get(options.decimal or "") or mark_shown_by(sampled),
                table.usual_mark,
                lambda: mark_shown_by(self.texts(number_columns)),
                given=bool(options.decimal),
            )

    @property
    def notices(self) -> list[str]:
        """What was done to the counts, without the file's name."""
        notices = [f"raised {counted(self._clipped, 'negative count')} to 0."] if self._clipped else []
        middle = self.options.suppressed == "middle"
        ranges = [text for text in self._withheld if middle and middle_of(text) is not None]
        others = [text for text in self._withheld if text not in ranges]
        for texts, how in ((ranges, "the middle of the range"), (others, "0, for want of a range" if middle else "0")):
            if texts:
                number = sum(self._withheld[text] for text in texts)
                notices.append(f"read {counted(number, 'suppressed count')} ({examples(texts, 3)}) as {how}.")
        return notices + ([self.numbers.assumption] if self.numbers.assumption else [])

    def texts(self, columns: Sequence[int]) -> Iterator[str]:
        """A separate pass through these columns, to settle a doubt."""
        for batch in self.table.batches(columns):
            for column in columns:
                yield from batch.labels[column].texts

    def fault(self, row: int, columns: Sequence[int], texts: Sequence[str], problem: object) -> InputError:
        titles = ", ".join(quoted(self.table.header[column]) for column in columns)
        value = quoted(", ".join(texts)) if "".join(texts).strip() else "the cell"
        message = f"{self.table.name}, row {row}, column {titles}: {value} {problem}"
        return Question(message, problem.choices) if isinstance(problem, DoubtfulCellError) else InputError(message)

    def each(
        self, batch: Batch, columns: Sequence[int], read: Callable[[tuple[str, ...]], Meaning]
    ) -> tuple[list[Meaning], Array]:
        """What each distinct row of these columns means, and an index into the meanings."""
        rows, codes = combine([batch.labels[column] for column in columns])
        meanings = []
        for code, texts in enumerate(rows):
            try:
                meanings.append(read(texts))
            except CellError as problem:
                raise self.fault(batch.rows[np.argmax(codes == code)], columns, texts, problem) from None
        return meanings, codes

    def values(self, batch: Batch, column: int, read: Callable[[str], float]) -> Array:
        """A column as numbers. `read` is for those that the format has left as text."""
        cells = batch.numbers[column]
        if not isinstance(cells, Cells):
            return cells
        numbers, codes = self.each(Batch(batch.rows, {column: cells}), [column], lambda texts: read(texts[0]))
        if self._withheld:
            for text, rows in zip(cells.texts, np.bincount(codes, minlength=len(numbers)).tolist(), strict=True):
                if text.strip() in self._withheld:
                    self._withheld[text.strip()] += rows
        return np.asarray(np.array(numbers, dtype=np.float64)[codes])

    def _count(self, text: str) -> float:
        try:
            return self.numbers.read(text)
        except CellError:
            if not is_withheld(text):
                raise
        if not self.options.suppressed:
            choices = [Choice({"suppressed": "zero"}, "read withheld counts as 0")]
            if middle_of(text) is not None:
                choices.append(Choice({"suppressed": "middle"}, "read each as the middle of its range"))
            raise DoubtfulCellError("is not a number. Was the count withheld?", choices)
        self._withheld.setdefault(text.strip(), 0)
        return (middle_of(text) or 0) if self.options.suppressed == "middle" else 0

    def counts(self, batch: Batch, columns: Sequence[int]) -> Array:
        """These columns as valid counts, of shape (rows, columns)."""
        counts = np.array([self.values(batch, column, self._count) for column in columns]).T
        if counts.dtype.kind == "u":
            return counts
        if self.options.clip_negatives:
            negative = (counts < 0) & np.isfinite(counts)
            self._clipped += int(negative.sum())
            counts[negative] = 0
        if not (counts.min() >= 0 and counts.max() <= limits.COUNT):
            row, place = np.argwhere(~((counts >= 0) & (counts <= limits.COUNT)))[0]
            value = counts[row, place]
            if np.isnan(value):
                problem = BLANK_COUNT
            elif -np.inf < value < 0:
                problem = "is negative. Correct it, or give `--clip-negatives` to read negatives as 0."
            else:
                problem = "is too large to be a count. Correct it."
            raise self.fault(batch.rows[row], [columns[place]], ["" if np.isnan(value) else f"{value:.15g}"], problem)
        return counts
