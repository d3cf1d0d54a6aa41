"""The counts by the labels of one column, and the options that keep some of those labels."""

import glob
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

import numpy as np

from visualizer.model.arrays import Array
from visualizer.questions import Choice
from visualizer.reading.cells.column_names import REGION_NAMES
from visualizer.reading.cells.labels import column_key
from visualizer.reading.counts.entries import MOMENT, MOST_CELLS, PERIOD, REGION, TYPE, Entries, Key
from visualizer.reading.counts.where import Condition
from visualizer.reading.options import DataOptions, join_list
from visualizer.wording import examples, quoted


class Breakdown(NamedTuple):
    """A key with no title stands for the columns of wide counts. `rows` has one of the entries for each cell."""

    key: Key
    labels: Sequence[str]
    counts: Array
    rows: Array

    @property
    def place(self) -> str:
        return f"in {quoted(self.key.title)}" if self.key.title else "among the columns"

    def at(self, positions: Iterable[int]) -> list[str]:
        return [self.labels[at] for at in positions]

    def choice(self, labels: Sequence[str], meaning: str = "", *, keep: bool = True, pattern: str = "") -> Choice:
        """`pattern` is a shorter way to name these columns."""
        meaning = meaning or f"{'only' if keep else 'leave out'} {examples(labels, 3)}"
        if self.key.title:
            return Choice({"where": Condition.naming(self.key.title, labels, keep=keep).text}, meaning)
        kept = [glob.escape(label) for label in self.labels if (label in labels) == keep]
        return Choice({"columns": join_list([pattern] if pattern else kept)}, meaning)

    def is_chosen(self, options: DataOptions) -> bool:
        """Whether the user has named these labels one by one, as an answer does, or said '*' for all columns."""
        if not self.key.title:
            return options.columns == ("*",) or {*options.columns}.issuperset(map(glob.escape, self.labels))
        named = {*Condition.naming(self.key.title, self.labels, keep=True).values}
        return any(each.keep and named <= {*each.values} for each in map(Condition.parse, options.where))


def breakdowns(entries: Entries, types: Sequence[str], keys: Iterable[Key]) -> Iterator[Breakdown]:
    """By each of these keys that is a column, and by `types` if they are the columns of wide counts."""
    # A column's own axis follows from it, and so must not keep its labels apart.
    axes = {"region": [REGION], "time": [MOMENT, PERIOD], "type": [TYPE]}
    for key in keys:
        if key.title and len(labels := entries.keys[key].texts) > 1:
            twins = [other for other in entries.keys if other.role == "added over" and _follows(entries, other, key)]
            yield Breakdown(key, labels, *entries.table(key, [*axes.get(key.role, []), *twins]))
    if len(types) == entries.counts.shape[1] > 1:
        step = -(-entries.counts.size // MOST_CELLS)
        yield Breakdown(TYPE, types, entries.counts[::step].T, np.arange(0, len(entries.counts), step))


def measure_keys(entries: Entries, options: DataOptions) -> list[Key]:
    """The columns whose labels may say what is measured. One with few may have been taken for the region by a guess."""
    keys = [key for role in ("added over", "type") for key in entries.keys if key.title and key.role == role]
    if not options.region and TYPE in entries.keys and len(entries.keys[REGION].texts) <= 20:
        keys += [
            key for key in entries.keys if key.role == "region" and column_key(key.title) not in ("", *REGION_NAMES)
        ]
    return keys if TYPE in entries.keys else [*keys, TYPE]


def _follows(entries: Entries, other: Key, key: Key) -> bool:
    """Whether `other` says nothing that `key` does not, as its code or its level would."""
    own, theirs = entries.keys[key], entries.keys[other].codes
    implied = np.zeros(len(own.texts), theirs.dtype)
    implied[own.codes] = theirs
    return np.array_equal(implied[own.codes], theirs)
