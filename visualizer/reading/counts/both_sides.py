"""A table that holds both sides must neither be scored against itself nor be written out for publishing."""

import os
from collections.abc import Iterator
from contextlib import suppress
from fnmatch import fnmatchcase
from itertools import groupby
from pathlib import PurePath

import numpy as np

from visualizer.errors import CellError, InputError
from visualizer.model.arrays import Array
from visualizer.model.counts import Submission
from visualizer.questions import Choice, Question
from visualizer.reading.cells.labels import column_key
from visualizer.reading.cells.numbers import is_number
from visualizer.reading.counts.breakdowns import Breakdown, breakdowns
from visualizer.reading.counts.cell_reader import CellReader
from visualizer.reading.counts.entries import Entries, Key, label_of
from visualizer.reading.counts.guessing.file_dates import with_file_date
from visualizer.reading.counts.layout import Layout
from visualizer.reading.counts.released import has_released_columns
from visualizer.reading.counts.twins import Side, find_sides
from visualizer.reading.options import DataOptions, join_list
from visualizer.reading.tables.formats import Location, open_table
from visualizer.reading.tables.locations import sources_of
from visualizer.reading.tables.table import Cells, InputTable
from visualizer.wording import examples, quoted

COUNT = Key("count")


def check_sides_differ(submission: Submission, data: object, file: str, layout: Layout, options: DataOptions) -> None:
    """A file with no second side passes, since scoring it against itself is a fair way to try the metric."""
    truth = submission.truth
    if options.suffixes or options.submission_count or PurePath(file).name != PurePath(truth.name).name:
        return
    if not isinstance(data, str | os.PathLike) or any(
        not np.array_equal(r.counts, truth.counts) for r in submission.runs
    ):
        return
    problem = f"{file}: it is given as both sides, and the same counts would be scored against themselves."
    way_out = "To score it against itself, give a copy with another name."
    for found, sides in _sides_in(_parts(data, layout, options), layout, options):
        if np.array_equal(found.counts[sides[0].rows], found.counts[sides[-1].rows]):
            # Whichever is true, the score is the same.
            continue
        orders = [(sides[0], sides[-1]), (sides[-1], sides[0])]
        if found.key == COUNT:
            choices = [
                Choice({"count": true, "submission_count": other}, f"{quoted(true)} is true, {quoted(other)} is scored")
                for true, other in (found.at(side.rows[0] for side in order) for order in orders)
            ]
        elif not found.key.title and all(side.pattern[1:] and side.pattern[0] == "*" for side in sides):
            choices = [
                Choice({"suffixes": join_list(endings)}, f"columns that end in {quoted(endings[0])} are true")
                for endings in ([side.pattern[1:] for side in order] for order in orders)
            ]
        else:
            raise InputError(f"{problem} Since {_pairing(found, sides)}, save each side as a file. {way_out}")
        raise Question(f"{problem} Which are the true counts, and which the submission's? {way_out}", choices)


def check_one_side(table: InputTable, layout: Layout, options: DataOptions) -> None:
    """For a table that will be published. Columns or labels that the user has named one by one are trusted."""
    for found, sides in _sides_in([table], layout, options):
        if found.key == COUNT and not options.count:
            named = found.at(side.rows[0] for side in reversed(sides))
            choices = [Choice({"count": title}, f"only {quoted(title)}") for title in named]
        elif found.key != COUNT and not found.is_chosen(options) and not _are_named_types(found, options):
            choices = [_only(found, side, sides) for side in reversed(sides)]
            choices.append(found.choice(found.labels, "all of them", pattern="" if options.columns else "*"))
        else:
            continue
        asked = f"{table.name}: {_pairing(found, sides)}, so some may be true counts. Which are published?"
        raise Question(asked, choices)


def _only(found: Breakdown, side: Side, sides: list[Side]) -> Choice:
    """A side with no mark has all that lacks the other's."""
    own, other = (each.pattern.replace("[", "[[]") for each in (side, sides[side == sides[0]]))
    if own != "*":
        return found.choice(found.at(side.rows), pattern=own)
    return found.choice([label for label in found.labels if not fnmatchcase(label, other)])


def _are_named_types(found: Breakdown, options: DataOptions) -> bool:
    return len(found.labels) <= 3 and column_key(found.key.title) in map(column_key, options.type)


def _pairing(found: Breakdown, sides: list[Side]) -> str:
    first, *others = (examples(found.at(side.rows), 2) for side in sides)
    return f"the counts of {first} pair up with those of {others[-1]} {found.place}"


def _parts(data: Location, layout: Layout, options: DataOptions) -> list[InputTable]:
    """All of the rows, since --where may have hidden a side."""
    tables = []
    for source in sources_of(data):
        with suppress(InputError):
            tables.append(open_table(with_file_date(source, options), options))
    return [table for table in tables if tuple(table.header) == layout.header and table.sample]


def _sides_in(parts: list[InputTable], layout: Layout, options: DataOptions) -> Iterator[tuple[Breakdown, list[Side]]]:
    if parts and not has_released_columns(layout.header):
        for found in _breakdowns(parts, layout, options):
            if sides := find_sides(found.counts, found.labels):
                yield found, sides


def _breakdowns(parts: list[InputTable], layout: Layout, options: DataOptions) -> Iterator[Breakdown]:
    """The counts beside each unread column of numbers, by the columns of wide counts, and by each column of labels."""
    keys = {at for at, column in enumerate(layout.roles) if column.role in ("epsilon", "region", "time", "type")}
    unread = [at for at, column in enumerate(layout.roles) if column.role in ("unused", "added over")]
    unread = [at for at in unread if layout.shape == "long counts" and _may_be_counts(layout, at)]
    # A workbook's formulas that were never calculated have no values to search.
    formulas = [at for at in layout.unused if any(text.startswith("=") for text in layout.roles[at].examples)]
    searched = {*layout.types, *layout.unused} - {*unread, *formulas}
    if not layout.values:
        # Records have many details. Two sides would stand one after the other, and share no exact times.
        searched = {at for at in searched if len(list(groupby(row[at] for row in parts[0].sample))) <= 2}
        keys -= {*layout.time}
    if not (searched or layout.values):
        return
    # A column that would not be written is the likeliest to mark the sides, so it comes first.
    roles = {at: "added over" if at in searched else "fixed" for at in [*searched - keys, *keys]}
    columns = {Key(role, layout.roles[at].title): at for at, role in roles.items()}
    entries = Entries.joined(
        [one for part in parts for one in _entries(part, columns, [*layout.values, *unread], options)]
    )
    titles = layout.titles(*layout.values, *unread)
    for at in range(1, len(titles) if unread else 0):
        yield Breakdown(COUNT, [titles[0], titles[at]], entries.counts[:, [0, at]].T, np.arange(len(entries.counts)))
    entries = entries._replace(counts=entries.counts[:, : len(layout.values) or 1])
    yield from breakdowns(entries, titles if layout.wide else (), [key for key in columns if columns[key] in searched])


def _may_be_counts(layout: Layout, at: int) -> bool:
    """A column with no title is an index, and one with two values may mark the sides."""
    column = layout.roles[at]
    varies = len(column.examples) > (0 if column.role == "unused" else 2)
    return varies and all(map(is_number, column.examples)) and not column.title.startswith("#")


def _entries(table: InputTable, keys: dict[Key, int], numbers: list[int], options: DataOptions) -> Iterator[Entries]:
    """All rows, with 0 for what is no count, since those of another side have passed no check."""
    reader = CellReader(table, options, numbers, planned=False).numbers

    def number(text: str) -> float:
        with suppress(CellError):
            return reader.read(text)
        return 0

    def counts(cells: Cells | Array) -> Array:
        return np.array(list(map(number, cells.texts)))[cells.codes] if isinstance(cells, Cells) else cells

    for batch in table.batches(list(keys.values()), numbers, points=reader.mark == "."):
        labels = {key: batch.labels[at] for key, at in keys.items()}
        labels = {key: Cells(list(map(label_of, cells.texts)), cells.codes) for key, cells in labels.items()}
        values = np.column_stack([counts(batch.numbers[at]) for at in numbers] or [np.ones(len(batch.rows))])
        yield Entries.of(labels, np.nan_to_num(values, posinf=0).clip(0))
