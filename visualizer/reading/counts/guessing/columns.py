"""A table's columns while they are being given their roles."""

import re
from collections.abc import Sequence
from functools import cached_property

from visualizer.errors import InputError, MissingColumnError
from visualizer.reading.cells.labels import column_key
from visualizer.reading.cells.numbers import is_number
from visualizer.reading.counts.guessing import signs
from visualizer.reading.counts.layout import Layout
from visualizer.reading.options import DataOptions
from visualizer.reading.tables.table import InputTable
from visualizer.wording import examples, listed, near_misses, quoted


class Columns:
    """A header from which roles take their columns. `like` is the ground truth's layout, if this is a submission."""

    def __init__(self, table: InputTable, options: DataOptions, like: Layout | None) -> None:
        self.table, self.options, self.like = table, options, like
        self._cells: list[tuple[str, ...]] = list(zip(*table.sample, strict=False))
        self._values: dict[int, list[str]] = {}
        self.free = [index for index, title in enumerate(table.header) if title]
        self.notices: list[str] = []
        self._with_key: dict[str, list[int]] = {}
        for at, title in enumerate(table.header):
            self._with_key.setdefault(column_key(title), []).append(at)
        self._identifiers = {index for index in self.free if signs.is_identifier(table.header[index])}
        self._numeric: dict[int, bool] = {}
        named = [*(re.split("!?=", rule)[0].strip() for rule in options.where), options.person]
        self.explained = {index for name in named if name and (index := self.find(name)) is not None}

    def find(self, name: str) -> int | None:
        header = self.table.header
        if name in header:
            return header.index(name)
        fitting = self._with_key.get(column_key(name), [])
        if len(fitting) > 1:
            raise InputError(
                f"{self.table.name}: the header names {quoted(name)} twice, as "
                f"{examples([header[index] for index in fitting])}. Rename or remove one."
            )
        return fitting[0] if fitting else None

    def missing(self, name: str, option: str) -> InputError:
        titles = [title for title in self.table.header if title]
        close = near_misses(name, titles, 0.7)
        hint = f"Did you mean {quoted(close[0])}?" if close else f"Its columns are {examples(titles, 12)}."
        reason = f"it has no {quoted(name)} column"
        error = MissingColumnError(f"{self.table.name}: {reason}. {hint} Add it, or change `{option}`.")
        error.reason, error.header = reason, tuple(titles)
        return error

    def need(self, name: str, option: str) -> int:
        if (index := self.find(name)) is None:
            raise self.missing(name, option)
        return index

    def take(self, *columns: int | None) -> None:
        taken = set(columns)
        self.free = [index for index in self.free if index not in taken]

    def known(self, keys: Sequence[str]) -> list[int]:
        """The free columns with one of these names, the likeliest first."""
        present = (key for key in keys if any(index in self.free for index in self._with_key.get(key, ())))
        found = [self.find(key) for key in present]
        return [index for index in found if index in self.free and index is not None]

    def guess(self, keys: Sequence[str], option: str = "") -> int | None:
        found = self.known(keys)
        if len(found) > 1 and option:
            self.say_chosen(found, option)
        self.take(*found[:1])
        return found[0] if found else None

    def say_chosen(self, found: Sequence[int], option: str) -> None:
        first, *others = self.titles(found)
        self.notices.append(f"used the column {quoted(first)}, not {examples(others)}. Change it with `{option}`.")

    def title(self, index: int) -> str:
        return self.table.header[index]

    def titles(self, columns: Sequence[int]) -> list[str]:
        return [self.table.header[index] for index in columns]

    def values(self, index: int) -> list[str]:
        """The sampled cells that are not blank."""
        if index not in self._values:
            self._values[index] = list(filter(None, map(str.strip, self._cells[index])))
        return self._values[index]

    def is_filled(self, index: int) -> bool:
        return any(map(str.strip, self._cells[index]))

    def spare(self) -> list[int]:
        """The free columns that nothing explains: neither a name such as 'id', nor --where or --person."""
        return [i for i in self.free if i not in self.explained and i not in self._identifiers]

    def numeric(self, index: int) -> bool:
        if index not in self._numeric:
            # The first few settle most columns, which matters in a table that has hundreds.
            first = self._cells[index][:8]
            digits = "".join(first)
            plain = (all(first) and digits.isdecimal() and digits.isascii()) or all(map(is_number, set(first)))
            self._numeric[index] = plain or signs.holds_numbers(self.values(index))
        return self._numeric[index]

    @cached_property
    def _worded(self) -> set[int]:
        labelled = (index for index in range(len(self._cells)) if not self.numeric(index) and self.values(index))
        return {index for index in labelled if not signs.is_remark(self.title(index))}

    def words(self) -> list[int]:
        """The spare columns that hold labels."""
        return [index for index in self.spare() if index in self._worded]

    def taken(self) -> list[int]:
        free = set(self.free) - self.explained
        return [index for index, title in enumerate(self.table.header) if title and index not in free]

    def distinct(self, columns: Sequence[int]) -> int:
        """How many of the sampled rows these columns tell apart."""
        return len(set(zip(*(self._cells[index] for index in columns), strict=True))) or 1

    def distinct_share(self) -> float:
        """The share of sampled rows that the columns taken so far tell apart."""
        return self.distinct(self.taken()) / len(self.table.sample)

    def paired(self, first: int, second: int) -> bool:
        """Whether each sampled value of one column goes with just one value of the other."""
        return self.distinct([first]) == self.distinct([second]) == self.distinct([first, second])

    def no_type(self) -> InputError:
        titles = listed([quoted(title) for title in self.table.header if title], 12)
        return InputError(
            f"{self.table.name}: no record type column was recognised among {titles}. Name it with `--type`. If each "
            "type has a column of its own, name the `--region` and the `--time`, or list the types with `--columns`."
        )
