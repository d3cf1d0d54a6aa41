"""A look at a table's first rows, and at what its columns would be taken for, before it is read."""

from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from visualizer.errors import InputError
from visualizer.questions import Question
from visualizer.reading.counts.guessing.file_dates import with_file_date
from visualizer.reading.counts.guessing.steps import find_layout
from visualizer.reading.counts.layout import Layout
from visualizer.reading.counts.released import is_released, released_options
from visualizer.reading.options import DataOptions, split_list
from visualizer.reading.plans.pins import without_pins
from visualizer.reading.tables.formats import open_submission, open_table
from visualizer.reading.tables.locations import sources_of
from visualizer.reading.tables.table import InputTable
from visualizer.workspace.description import Description
from visualizer.workspace.releases import with_releases

_MOST_QUESTIONS = 4


class Doubts(NamedTuple):
    """The options that open questions would set, and the columns that their answers name."""

    options: frozenset[str] = frozenset()
    columns: frozenset[str] = frozenset()


@dataclass(frozen=True)
class Preview:
    """A table's first rows and its layout; `problem` says why there is none.

    If the problem is a `question`, both are those of the likeliest answers, and `doubts` says what hangs on them.
    """

    table: InputTable | None
    layout: Layout | None
    problem: str = ""
    question: Question | None = None
    doubts: Doubts = field(default_factory=Doubts)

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
            named = (column for _, value in answers if isinstance(value, str) for column in split_list(value))
            return replace(asked, layout=layout, doubts=Doubts(frozenset(dict(answers)), frozenset(named)))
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
