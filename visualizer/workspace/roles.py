"""What each column of the ground truth is taken for, and the options that give it another role."""

import glob
from collections import Counter
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property

from visualizer.errors import InputError
from visualizer.reading.counts.where import Condition
from visualizer.reading.options import NONE, join_list
from visualizer.workspace.description import Description
from visualizer.workspace.preview import Preview, as_it_is_read, preview

REGION, TIME, TYPE, COUNT, PERSON, ADDED_OVER = "region", "time", "type", "count", "person", "added over"
CHOOSABLE = (REGION, TIME, TYPE, COUNT, PERSON, ADDED_OVER)
FILTERED, UNSETTLED = "filtered", "unsettled"
# Followed by a value, this is the role of a column by which only that value's rows are kept.
ONLY = "="


@dataclass(frozen=True)
class TruthColumns:
    """The ground truth's columns, by position, as `description` reads them."""

    description: Description

    @cached_property
    def _as_read(self) -> Description:
        return as_it_is_read(self.description)

    @cached_property
    def seen(self) -> Preview:
        return preview(str(self.description.truth), self._as_read.options)

    @cached_property
    def names(self) -> list[str]:
        """What an option calls each: its title or, where that would not do, its position."""
        header = self.seen.table.header if self.seen.table else []
        times = Counter(header)
        return [title if title and times[title] == 1 else f"#{at}" for at, title in enumerate(header, 1)]

    def values(self, column: int) -> list[str]:
        """The different values in its first rows."""
        rows = self.seen.table.sample if self.seen.table else []
        return list(dict.fromkeys(value for row in rows if column < len(row) and (value := row[column].strip())))

    @cached_property
    def rules(self) -> dict[int, list[str]]:
        """The rules of `where`, by the column that they are about."""
        rules: dict[int, list[str]] = {}
        for rule in self._as_read.options.where:
            with suppress(InputError):
                if (column := Condition.parse(rule).column_in(self.names)) is not None:
                    rules.setdefault(column, []).append(rule)
        return rules

    @cached_property
    def roles(self) -> list[str]:
        """While there is a question or a problem, only what is beyond doubt has a role."""
        layout, options = self.seen.layout, self._as_read.options
        roles = [column.role for column in layout.roles] if layout else [UNSETTLED] * len(self.names)
        if layout and layout.shape == "records":
            # Each row counts as one, whatever such a column holds.
            roles = [ADDED_OVER if role == "unused" else role for role in roles]
        doubts = self.seen.doubts
        for at, (name, role) in enumerate(zip(self.names, roles, strict=True)):
            if role in doubts.options or name in doubts.columns:
                roles[at] = UNSETTLED
        for at in self.rules:
            roles[at] = FILTERED if roles[at] == UNSETTLED else roles[at]
        for role in (REGION, TIME, TYPE, COUNT, PERSON):
            given = getattr(options, role) or ()
            for name in {*([given] if isinstance(given, str) else given)}.intersection(self.names):
                if roles[at := self.names.index(name)] in (UNSETTLED, FILTERED):
                    roles[at] = role
        return roles

    def _having(self, role: str, but: int) -> list[str]:
        return [self.names[at] for at, held in enumerate(self.roles) if held == role and at != but]

    @property
    def _has_many_counts(self) -> bool:
        layout = self.seen.layout
        return bool(layout and not self.seen.problem and (layout.wide or layout.period_columns))

    def with_role(self, name: str, role: str) -> Description:
        if name not in self.names or not (role in CHOOSABLE or role.startswith(ONLY)):
            raise InputError("The table has changed, so that role cannot be set. Reload the page.")
        column = self.names.index(name)
        if role == self.roles[column]:
            return self.description
        freed = self._without_role(column)
        if role in (REGION, PERSON):
            return freed.with_choice(role, name)
        if role == COUNT and self._has_many_counts:
            return freed.with_choice("columns", [glob.escape(title) for title in (*self._having(COUNT, column), name)])
        if role == COUNT:
            return freed.with_choice(COUNT, name)
        if role in (TIME, TYPE):
            together, alone = (freed.with_choice(role, [*others, name]) for others in (self._having(role, column), []))
            # A year and a month make one time, but a second date takes the place of the first.
            clash = role == TIME and TruthColumns(together).seen.problem and not TruthColumns(alone).seen.problem
            return alone if clash else together
        if role.startswith(ONLY):
            rule = f"{name}={join_list([role.removeprefix(ONLY)])}"
            freed = freed.with_choice("where", [*self._other_rules(column), rule])
        # A guess may take a column that was set free for something else.
        for _ in CHOOSABLE:
            now = TruthColumns(freed)
            if now.names != self.names or now.roles[column] not in (REGION, TIME, TYPE, COUNT):
                break
            freed = now._without_role(column)
        return freed

    def _other_rules(self, column: int) -> list[str]:
        return [rule for rule in self._as_read.options.where if rule not in self.rules.get(column, ())]

    def _without_role(self, column: int) -> Description:
        description, role = self.description, self.roles[column]
        others = self._having(role, column)
        if role == FILTERED:
            return description.with_choice("where", self._other_rules(column))
        if role == COUNT and others:
            return description.with_choice("columns", [glob.escape(title) for title in others])
        if role == COUNT:
            return replace(description, options=replace(description.options, columns=(), count=NONE))
        if role in (TIME, TYPE):
            return description.with_choice(role, others or [NONE])
        if role in (REGION, PERSON):
            return description.with_choice(role, NONE if role == REGION else None)
        return description
