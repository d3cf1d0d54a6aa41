"""--where: a table with only the rows that the user keeps."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import islice
from typing import NamedTuple

import numpy as np

from visualizer.errors import InputError, with_value
from visualizer.model.axes import Axis, natural_order
from visualizer.reading.cells.labels import BLANK, canonical, column_key, match_axis, match_labels
from visualizer.reading.counts.cell_reader import select
from visualizer.reading.options import join_list, split_list
from visualizer.reading.tables.table import SAMPLE_ROWS, Batch, InputTable
from visualizer.wording import counted, examples, listed, quoted

_CONDITION = re.compile(r"(.+?)\s*(!=|==?)(.*)", re.DOTALL)


def _label(text: str) -> str:
    return canonical(text) or BLANK


class Condition(NamedTuple):
    """Keep the rows whose `column` has one of `values`, or, without `keep`, all others."""

    column: str
    values: tuple[str, ...]
    keep: bool

    @classmethod
    def parse(cls, text: str) -> "Condition":
        parts = _CONDITION.fullmatch(text)
        if not parts or parts[1].endswith(("<", ">", "!")):
            raise InputError(
                f"`--where` takes COL=A,B to keep rows or COL!=A,B to drop them, not {quoted(text)}. "
                "For a range of time, give `--since` and `--until`."
            )
        values = tuple(map(_label, split_list(parts[3].strip()) or [""]))
        return cls(canonical(parts[1].strip('"')), values, parts[2] != "!=")

    @property
    def flag(self) -> str:
        return with_value("--where", f"{self.column}{'=' if self.keep else '!='}{join_list(self.values)}")

    def column_in(self, header: Sequence[str]) -> int | None:
        if self.column in header:
            return header.index(self.column)
        fitting = [index for index, title in enumerate(header) if column_key(title) == column_key(self.column)]
        return fitting[0] if len(fitting) == 1 else None

    def kept_of(self, axis: Axis) -> list[int]:
        named = set(match_axis(self.values, axis).positions)
        return [at for at in range(len(axis)) if (at in named) == self.keep]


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


# The labels that a condition names, those of its values that were found, and the spellings that were forgiven.
_Named = tuple[set[str], set[str], list[tuple[str, str]]]


def _named_in_column(values: tuple[str, ...], labels: list[str]) -> _Named:
    """Each value names the one label that fits it best."""
    # A label with a comma in it, such as 'Kent County, DE', may come without its quotes.
    whole = ", ".join(values)
    match = match_labels([whole] * len(values) if whole in labels else values, labels)
    return {labels[at] for at in match.positions if at >= 0}, set(values) - set(match.missing(values)), match.forgiven


def _named_one_by_one(values: tuple[str, ...], labels: list[str]) -> _Named:
    """Each label is named if it fits a value. One record with a better fit then moves no other record."""
    match, whole = match_labels(labels, values), {", ".join(values)}.intersection(labels)
    fitting = {label: values[at] for label, at in zip(labels, match.positions, strict=True) if at >= 0}
    found = set(values if whole else fitting.values())
    return fitting.keys() | whole, found, [(value, label) for label, value in match.forgiven]


class KeptRows:
    """A table without the rows that fail a condition. A condition on a column that it lacks has no effect.

    After a pass, `sifting` has the numbers of rows. With `one_by_one`, whether a row is kept depends on no other row,
    as a release needs.
    """

    def __init__(self, table: InputTable, conditions: Sequence[Condition], *, one_by_one: bool = False) -> None:
        self._table, self._named = table, _named_one_by_one if one_by_one else _named_in_column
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
            label_of = {text: _label(text) for text in texts[column]}
            labels = sorted(set(label_of.values()))
            named, found, forgiven = self._named(condition.values, labels)
            self.sifting.labels[condition], self.sifting.found[condition] = set(labels[:20]), found
            self.sifting.forgiven += forgiven
            kept = {text for text, label in label_of.items() if (label in named) == condition.keep}
            self._kept_texts[column] = kept & self._kept_texts.get(column, kept)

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
                cells = batch.labels[column]
                kept &= np.array([text in texts for text in cells.texts], dtype=bool)[cells.codes]
            number = int(np.count_nonzero(kept))
            rows, dropped = rows + len(kept), dropped + len(kept) - number
            if number:
                yield batch if number == len(kept) else select(batch, kept)
        self.sifting.rows, self.sifting.dropped = rows, dropped
