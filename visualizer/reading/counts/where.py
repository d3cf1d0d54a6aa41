"""--where: a table with only the rows that the user keeps."""

import operator
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from fnmatch import fnmatchcase
from itertools import islice
from typing import NamedTuple

import numpy as np

from visualizer.errors import CellError, InputError, errors_in, with_value
from visualizer.model.axes import Axis, natural_order
from visualizer.reading.cells.date_styles import order_shown_by
from visualizer.reading.cells.dates import DateReader
from visualizer.reading.cells.labels import BLANK, canonical, column_at, column_key, match_axis, match_labels
from visualizer.reading.cells.numbers import MARKS, NumberReader, is_number, mark_shown_by
from visualizer.reading.cells.time_bounds import read_bounds
from visualizer.reading.counts.cell_reader import rows_where, select
from visualizer.reading.counts.entries import label_of
from visualizer.reading.options import DataOptions, join_list, split_list
from visualizer.reading.tables.table import SAMPLE_ROWS, Batch, InputTable
from visualizer.wording import counted, examples, listed, quoted

# A title or a value may hold < or >, as in 'age=<5', so these compare only where there is no other sign.
_CONDITION = re.compile(r"([^=]*[^=<>!\s])\s*(!=|==?)(.*)", re.DOTALL)
_COMPARISON = re.compile(r"([^=]+?)\s*([<>]=?)([^<>=]+)")
_COMPARE = {"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge}


def _is_pattern(value: str) -> bool:
    """A bare * or ? is a mark that tables use, and stands for itself."""
    return bool(re.search(r"[*?]", value) and value.strip("*?"))


class Condition(NamedTuple):
    """Keep the rows whose `column` has one of `values`, or, without `keep`, all others. `sign` compares instead."""

    column: str
    values: tuple[str, ...]
    keep: bool
    sign: str = ""

    @classmethod
    def parse(cls, text: str) -> "Condition":
        if parts := _CONDITION.fullmatch(text):
            values = tuple(map(label_of, split_list(parts[3].strip()) or [""]))
            return cls(canonical(parts[1].strip('"')), values, parts[2] != "!=")
        if parts := _COMPARISON.fullmatch(text):
            return cls(canonical(parts[1].strip('"')), (parts[3].strip(),), keep=True, sign=parts[2])
        raise InputError(
            f"`--where` takes COL=A,B to keep rows, COL!=A,B to drop them, or COL<N, <=, > or >=, not {quoted(text)}."
        )

    @classmethod
    def naming(cls, column: str, labels: Sequence[str], *, keep: bool) -> "Condition":
        """For just these labels, even if one looks like a pattern."""
        return cls(column, tuple(re.sub(r"[*?[]", r"[\g<0>]", v) if _is_pattern(v) else v for v in labels), keep)

    def without_patterns(self) -> "Condition":
        """As a plan of version 1 meant it, when * and ? stood for themselves."""
        values = (re.sub(r"(?<!\[)[*?]", r"[\g<0>]", value) if _is_pattern(value) else value for value in self.values)
        return self._replace(values=tuple(values))

    @property
    def text(self) -> str:
        return f"{self.column}{self.sign or ('=' if self.keep else '!=')}{join_list(self.values)}"

    @property
    def flag(self) -> str:
        return with_value("--where", self.text)

    @property
    def without_column(self) -> str:
        return f"it has no {quoted(self.column)} column, so {self.flag} left out none of its rows."

    def column_in(self, header: Sequence[str]) -> int | None:
        if (named := column_at(self.column, header)) is not None:
            return named
        fitting = [index for index, title in enumerate(header) if column_key(title) == column_key(self.column)]
        return fitting[0] if len(fitting) == 1 else None

    def kept_of(self, axis: Axis) -> list[int]:
        if self.sign:
            numbers = [at for at, code in enumerate(axis.codes) if is_number(code)]
            kept = _compared(self, [axis.codes[at] for at in numbers], DataOptions(), ".", one_by_one=True)
            return [at for at, code in enumerate(axis.codes) if code in kept or not is_number(code)]
        match = match_axis(self.values, axis)
        named, patterns = set(match.positions), match.missing(self.values)
        for side in (axis.labels, axis.names, axis.codes):
            named |= {at for at, label in enumerate(side) if any(_fits(label, value) for value in patterns)}
        return [at for at in range(len(axis)) if (at in named) == self.keep]

    def narrowed(self, axis: Axis) -> Axis:
        kept = self.kept_of(axis) or range(len(axis))
        labels, names, codes = (tuple(side[at] for at in kept) for side in (axis.labels, axis.names, axis.codes))
        return Axis(axis.noun, labels, names, codes)


def _fits(label: str, value: str) -> bool:
    return _is_pattern(value) and label != BLANK and fnmatchcase(label.casefold(), value.casefold())


def _compared(
    condition: Condition, labels: list[str], options: DataOptions, usual_mark: str | None, *, one_by_one: bool
) -> set[str]:
    """The labels that pass, as numbers or else as dates. A blank never does."""
    (bound,), sign, shown = condition.values, condition.sign, [] if one_by_one else labels
    mark = MARKS.get(options.decimal or "") or mark_shown_by(shown)
    numbers = NumberReader(mark, usual_mark, lambda: None, given=bool(options.decimal))
    dates = DateReader([""], options.date_format, lambda: order_shown_by(shown))
    # '<' is the opposite of --since, and '>' that of --until.
    since, until = (bound, None) if sign in ("<", ">=") else (None, bound)

    def passes(label: str) -> bool:
        try:
            if is_number(label) and is_number(bound):
                return bool(_COMPARE[sign](numbers.read(label), float(bound)))
            period, bounds = dates.read([label]), read_bounds(since, until, options.date_format)
            return bool(period and bounds and bounds.holds(period) == sign.endswith("="))
        except (CellError, InputError, ValueError):
            drop = Condition.naming(condition.column, [label], keep=False).flag
            raise InputError(
                f"{condition.flag} cannot compare {quoted(label)} with {quoted(bound)}. Both must be numbers, or "
                f"dates of one kind. Change it, give `--date-format`, or leave such rows out with {drop}."
            ) from None

    return {label for label in labels if label != BLANK and passes(label)}


@dataclass
class Sifting:
    """What the conditions met in a table, or in all the parts of one."""

    rows: int = 0
    dropped: int = 0
    # For each condition whose column is there: a few of the column's labels, and the values that were found.
    labels: dict[Condition, set[str]] = field(default_factory=lambda: defaultdict(set))
    found: dict[Condition, set[str]] = field(default_factory=lambda: defaultdict(set))
    forgiven: list[tuple[str, str]] = field(default_factory=list)

    def add(self, part: "Sifting") -> None:
        self.rows += part.rows
        self.dropped += part.dropped
        self.forgiven += part.forgiven
        for condition, labels in part.labels.items():
            self.labels[condition] |= labels
            self.found[condition] |= part.found[condition]

    def notices(self, name: str) -> list[str]:
        """Raises an error for a condition that keeps nothing."""
        notices = [f"left out {counted(self.dropped, 'row')} by `--where`."] if self.dropped else []
        if pairs := [f"{quoted(value)} as {quoted(label)}" for value, label in dict.fromkeys(self.forgiven)]:
            notices.append(f"spelling differs in `--where`, so read {listed(pairs, 3)}.")
        for condition, labels in self.labels.items():
            if missing := [value for value in condition.values if value not in self.found[condition]]:
                some = listed([quoted(label) for label in sorted(labels, key=natural_order)[:6]], 6)
                problem = f"no row has {examples(missing)} in {quoted(condition.column)}. Its values include {some}."
                if condition.keep and not self.found[condition]:
                    raise InputError(f"{name}: {problem} Change `--where`.")
                notices.append(f"{problem} Check `--where`.")
        return [f"{name}: {notice}" for notice in notices]


class KeptRows:
    """A table without the rows that fail a condition. A condition on a column that it lacks has no effect.

    After a pass, `sifting` has the numbers of rows. With `one_by_one`, whether a row is kept depends on no other row,
    as a release needs.
    """

    def __init__(self, table: InputTable, options: DataOptions, *, one_by_one: bool = False) -> None:
        self._table, self._options, self._one_by_one = table, options, one_by_one
        # Comparisons come last, so that another condition can drop a label that is no number.
        conditions = sorted(map(Condition.parse, options.where), key=lambda condition: condition.sign)
        self.name, self.header, self.sample = table.name, table.header, table.sample
        self.notices, self.usual_mark, self.descriptions = table.notices, table.usual_mark, table.descriptions
        self.day_zero, self.written = table.day_zero, table.written
        self.sifting = Sifting()
        self._kept_texts: dict[int, set[str]] = {}
        present = {one: column for one in conditions if (column := one.column_in(table.header)) is not None}
        if present and table.sample:
            self._choose_texts(present)
            self.sample = list(islice(self._whole_rows(), SAMPLE_ROWS))

    def _choose_texts(self, present: dict[Condition, int]) -> None:
        """A pass of its own, since a spelling is forgiven only if just one label in the whole column fits."""
        texts: dict[int, set[str]] = {column: set() for column in present.values()}
        for batch in self._table.batches(list(texts)):
            for column, seen in texts.items():
                seen.update(batch.labels[column].texts)
        for condition, column in present.items():
            left = self._kept_texts.get(column, texts[column])
            labels = sorted(set(map(label_of, left if condition.sign else texts[column])))
            named = self._named(condition, labels)
            self._kept_texts[column] = {text for text in left if (label_of(text) in named) == condition.keep}

    def _named(self, condition: Condition, labels: list[str]) -> set[str]:
        if condition.sign:
            with errors_in(self.name):
                return _compared(condition, labels, self._options, self.usual_mark, one_by_one=self._one_by_one)
        # A label with a comma in it, such as 'Kent County, DE', may come without its quotes.
        values, whole = condition.values, {", ".join(condition.values)}.intersection(labels)
        if self._one_by_one:
            # Each label is named if it fits a value. One record with a better fit then moves no other record.
            match = match_labels(labels, values)
            fitting = {label: values[at] for label, at in zip(labels, match.positions, strict=True) if at >= 0}
            named, found = fitting.keys() | whole, set(values if whole else fitting.values())
            self.sifting.forgiven += [(value, label) for label, value in match.forgiven]
        else:
            # Each value names the one label that fits it best.
            match = match_labels(list(whole) * len(values) or values, labels)
            named, found = {labels[at] for at in match.positions if at >= 0}, set(values) - set(match.missing(values))
            self.sifting.forgiven += match.forgiven
        # A value that is a label as it stands is no pattern, unless each label must be judged on its own.
        for value in filter(_is_pattern, values):
            if (self._one_by_one or value not in labels) and (fits := {x for x in labels if _fits(x, value)}):
                named, found = named | fits, found | {value}
        self.sifting.labels[condition], self.sifting.found[condition] = set(labels[:20]), found
        return named

    def _whole_rows(self) -> Iterator[list[str]]:
        columns = range(len(self.header))
        for batch in self.batches(columns):
            cells = [batch.labels[column] for column in columns]
            for row in range(len(batch.rows)):
                yield [column.texts[column.codes[row]] for column in cells]

    def batches(self, labels: Sequence[int], numbers: Sequence[int] = (), *, points: bool = False) -> Iterator[Batch]:
        rows = dropped = 0
        for batch in self._table.batches(list(dict.fromkeys([*labels, *self._kept_texts])), numbers, points=points):
            kept = np.ones(len(batch.rows), dtype=bool)
            for column, texts in self._kept_texts.items():
                kept &= rows_where(batch.labels[column], texts.__contains__)
            number = int(np.count_nonzero(kept))
            rows, dropped = rows + len(kept), dropped + len(kept) - number
            if number:
                yield batch if number == len(kept) else select(batch, kept)
        self.sifting.rows, self.sifting.dropped = rows, dropped
