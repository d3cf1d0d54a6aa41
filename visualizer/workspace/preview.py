"""A look at a table before it is read: its first rows, what each column is taken for, and how to change that."""

import glob
from collections import Counter
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property

from visualizer.errors import InputError
from visualizer.questions import Question
from visualizer.reading.counts.guessing.file_dates import with_file_date
from visualizer.reading.counts.guessing.steps import find_layout
from visualizer.reading.counts.layout import Layout
from visualizer.reading.counts.released import is_released, released_options
from visualizer.reading.counts.where import Condition
from visualizer.reading.options import NONE, DataOptions, join_list, split_list
from visualizer.reading.plans.pins import without_pins
from visualizer.reading.tables.formats import open_submission, open_table
from visualizer.reading.tables.locations import sources_of
from visualizer.reading.tables.table import InputTable
from visualizer.workspace.description import Description
from visualizer.workspace.releases import with_releases

_MOST_QUESTIONS = 4
REGION, TIME, TYPE, COUNT, PERSON, ADDED_OVER = "region", "time", "type", "count", "person", "added over"
CHOOSABLE = (REGION, TIME, TYPE, COUNT, PERSON, ADDED_OVER)
FILTERED, UNSETTLED = "filtered", "unsettled"
# Followed by a value, this is the role of a column by which only that value's rows are kept.
ONLY = "="


@dataclass(frozen=True)
class Preview:
    """A table's first rows and its layout; `problem` says why there is none.

    If the problem is a `question`, both are those of the likeliest answers. The options that the answers would set,
    and the columns that they name, are doubted.
    """

    table: InputTable | None
    layout: Layout | None
    problem: str = ""
    question: Question | None = None
    doubted_options: frozenset[str] = frozenset()
    doubted_columns: frozenset[str] = frozenset()

    @property
    def titles(self) -> list[str]:
        return [title for title in self.table.header if title] if self.table else []


def preview(path: str, options: DataOptions, like: Layout | None = None) -> Preview:
    table = None
    try:
        source = with_file_date(sources_of(path)[0], options)
        table = open_submission(source, without_pins(options), like.header) if like else open_table(source, options)
        if like and is_released(table.header) and not is_released(like.header):
            return Preview(table, find_layout(table, released_options(table, options), None))
        return Preview(table, find_layout(table, options, like))
    except Question as question:
        asked = Preview(table, None, question.marked, question)
        return asked if like else _with_likeliest_answers(asked, path, options, question)
    except InputError as error:
        return Preview(table, None, error.marked)


def _with_likeliest_answers(asked: Preview, path: str, options: DataOptions, question: Question) -> Preview:
    description, answers = Description(options=options), list[tuple[str, str | bool]]()
    for _ in range(_MOST_QUESTIONS):
        answers += [item for choice in question.choices for item in choice.options.items()]
        try:
            description = description.with_answer(question.choices[0].options)
            table = open_table(with_file_date(sources_of(path)[0], description.options), description.options)
            asked = replace(asked, table=table)
            layout = find_layout(table, description.options)
        except Question as further:
            question = further
        except InputError:
            break
        else:
            named = frozenset(column for _, value in answers if isinstance(value, str) for column in split_list(value))
            return replace(asked, layout=layout, doubted_options=frozenset(dict(answers)), doubted_columns=named)
    return asked


def as_it_is_read(description: Description) -> Description:
    """With the options that its releases bring. If they cannot be used, opening says why."""
    with suppress(InputError):
        options, _ = with_releases(description.options, description.truth, description.submissions.values())
        return replace(description, options=options)
    return description


def following_releases(old: Description, new: Description, is_open: DataOptions) -> Description:
    """Clears the dates when a release is added or removed, as its plan sets them."""
    if old.submissions == new.submissions or (before := old.releases()) == (after := new.releases()):
        return new
    # Dates that nothing was opened with yet are meant for the release that comes.
    if before - after or (new.options.since, new.options.until) == (is_open.since, is_open.until):
        new = new.with_choice("since", None).with_choice("until", None)
    return new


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
        for at, (name, role) in enumerate(zip(self.names, roles, strict=True)):
            if role in self.seen.doubted_options or name in self.seen.doubted_columns:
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
