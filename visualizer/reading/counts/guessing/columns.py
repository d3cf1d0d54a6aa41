"""A table's columns while they are being given their roles."""

import re
from collections.abc import Iterable, Sequence

from visualizer.errors import InputError, MissingColumnError
from visualizer.questions import Choice, Question
from visualizer.reading.cells.labels import TOTALS, column_at, column_key
from visualizer.reading.counts.guessing.profile import Profile
from visualizer.reading.counts.layout import Layout
from visualizer.reading.options import DataOptions, join_list
from visualizer.reading.tables.table import InputTable
from visualizer.wording import examples, near_misses, quoted

_IDENTIFIER = re.compile(r"(.*[\W_])?(id|index|row|no|delta)$|id[\W_]", re.IGNORECASE | re.DOTALL)


def is_identifier(title: str) -> bool:
    return bool(_IDENTIFIER.match(title))


def is_total(title: str) -> bool:
    return title.casefold().strip(" :!") in TOTALS or title.casefold() == "sum"


class Columns(Profile):
    """`like` is the ground truth's layout, if this is a submission. `of` has the column that a code stands for."""

    def __init__(self, table: InputTable, options: DataOptions, like: Layout | None) -> None:
        super().__init__(table)
        self.options, self.like, self.header = options, like, table.header
        self.roles: dict[int, str] = {}
        self.of: dict[int, int] = {}
        self.notices: list[str] = []
        self._with_key: dict[str, list[int]] = {}
        for at, title in enumerate(table.header):
            self._with_key.setdefault(column_key(title), []).append(at)
        named = [*(re.split("[!<>=~]", rule)[0].strip(' "') for rule in options.where), options.person]
        self.filtered = {found for name in named if name and (found := self.find(name)) is not None}

    def find(self, name: str) -> int | None:
        if (at := column_at(name, self.header)) is not None:
            return at
        fitting = self._with_key.get(column_key(name), [])
        if len(fitting) > 1:
            raise InputError(
                f"{self.table.name}: the header names {quoted(name)} twice, as {self.named(fitting)}. "
                "Rename or remove one."
            )
        return fitting[0] if fitting else None

    def missing(self, name: str, option: str) -> InputError:
        titles = [title for title in self.header if title]
        close = near_misses(name, titles, 0.7)
        hint = f"Did you mean {quoted(close[0])}?" if close else f"Its columns are {examples(titles, 12)}."
        reason = f"it has no {quoted(name)} column"
        error = MissingColumnError(f"{self.table.name}: {reason}. {hint} Add it, or change `{option}`.")
        error.reason, error.header = reason, tuple(titles)
        return error

    def need(self, name: str, option: str) -> int:
        if (at := self.find(name)) is None:
            raise self.missing(name, option)
        return at

    def give(self, role: str, *columns: int | None) -> None:
        self.roles.update((at, role) for at in columns if at is not None)

    def having(self, *roles: str) -> list[int]:
        return [at for at, role in self.roles.items() if role in roles]

    def first(self, role: str) -> int | None:
        return next(iter(self.having(role)), None)

    def spare(self) -> list[int]:
        """The columns that have no role yet, and that no option explains."""
        return [
            at for at, title in enumerate(self.header) if title and at not in self.roles and at not in self.filtered
        ]

    def titled(self, keys: Sequence[str]) -> list[int]:
        """The columns with no role yet and one of these titles, the likeliest first."""
        present = (key for key in keys if any(at not in self.roles for at in self._with_key.get(key, ())))
        return [at for at in map(self.find, present) if at is not None and at not in self.roles]

    def choose(self, role: str, found: Sequence[int]) -> None:
        """Take the first. The total is the same with any of them."""
        if len(found) > 1:
            self.notices.append(
                f"used the column {self.named(found[:1])}, not {self.named(found[1:])}. Change it with `--{role}`."
            )
        self.give(role, *found[:1])

    def titles(self, columns: Iterable[int]) -> list[str]:
        return [self.header[at] for at in columns]

    def named(self, columns: Iterable[int]) -> str:
        return examples(self.titles(columns))

    def choices(self, option: str, columns: Sequence[int]) -> list[Choice]:
        written = (join_list([title]) if option == "type" else title for title in self.titles(columns[:8]))
        return [Choice({option: name}, ", ".join(self.shown(at))) for at, name in zip(columns, written, strict=False)]

    def question(self, asked: str, *choices: Choice) -> Question:
        return Question(f"{self.table.name}: {asked}", choices)
