"""Reading a published table with no ground truth, and giving it back in its own shape with other counts.

What is given back is meant for publishing, and any row or column that was not read may be the ground truth's. So only
the keys and the counts that were read come out.
"""

from dataclasses import dataclass, replace
from typing import Any, cast

import numpy as np

from visualizer.errors import InputError, with_value
from visualizer.model.arrays import Array
from visualizer.model.periods import GRAINS, grain_of
from visualizer.questions import Choice, Question
from visualizer.reading.cells.column_names import REGION_NAMES, TYPE_NAMES
from visualizer.reading.cells.labels import column_key
from visualizer.reading.counts.both_sides import paired_endings
from visualizer.reading.counts.counting import CountingRules, count_table
from visualizer.reading.counts.guessing.profile import holds_numbers
from visualizer.reading.counts.layout import Layout
from visualizer.reading.counts.tally import Tally
from visualizer.reading.counts.where import KeptRows
from visualizer.reading.options import NONE, DataOptions
from visualizer.reading.tables.changes import unchanged
from visualizer.reading.tables.formats import Data, Location, open_submission
from visualizer.reading.tables.locations import sources_of
from visualizer.reading.tables.table import InputTable
from visualizer.wording import examples, quoted

Columns = dict[str, Array]


@dataclass(frozen=True, eq=False)
class _Placed:
    """Some rows by their numbers, their count columns, and each row's run, region, period and perhaps type."""

    rows: Array
    columns: list[int]
    places: list[Array]


@dataclass(frozen=True, eq=False)
class PublishedTable:
    table: InputTable
    tally: Tally
    placed: list[_Placed]

    @classmethod
    def read(cls, data: Data, options: DataOptions) -> "PublishedTable":
        if options.plan:
            from visualizer.reading.plans.pins import without_pins

            options = replace(without_pins(options), date_format=options.date_format)
        with unchanged(data, options.accept) as changes:
            published = cls._read(data, options)
        published.tally.notices += changes
        return published

    @classmethod
    def _read(cls, data: Data, options: DataOptions) -> "PublishedTable":
        table = _only_table(data, options)
        own = _own_options(table, options)
        if own.suffixes or own.point:
            option = "--suffixes" if own.suffixes else "--point"
            raise InputError(f"improve takes a table of published counts alone, by region. Leave out `{option}`.")
        published = cls._counted(table, own)
        _check_no_guessed_numbers(table, published.tally.layout, own)
        _check_one_side(table, published.tally.layout, own)
        # Noise is added to the counts as they are written, so days are not added up into months.
        written = {grain_of(moment) for moment in published.tally.moments}
        if len(written) == 1 and (grain := written.pop()) in GRAINS and grain != grain_of(published.tally.periods[0]):
            published = cls._counted(table, replace(own, period=grain))
        both_sides = options.submission_count and published.tally.layout.shape == "long counts"
        return published._without_telling_zeros() if both_sides else published

    def _without_telling_zeros(self) -> "PublishedTable":
        """Beside true counts, a row with a published 0 may be there only because its true count is not 0."""
        counts = self.tally.counts
        full = sum(len(part.rows) for part in self.placed) == counts.size
        if full and all(counts.any(axis=others).all() for others in ((0, 2, 3), (0, 1, 3), (0, 1, 2))):
            return self
        placed = []
        for part in self.placed:
            kept = counts[tuple(part.places)] != 0
            placed.append(_Placed(part.rows[kept], part.columns, [place[kept] for place in part.places]))
        return replace(self, tally=replace(self.tally, present=np.asarray(counts.any(axis=3))), placed=placed)

    @classmethod
    def _counted(cls, table: InputTable, options: DataOptions) -> "PublishedTable":
        placed: list[_Placed] = []
        kept = KeptRows(table, options)
        if table.sample and not kept.sample:
            raise InputError(f"{table.name}: no row is left by `--where`. Keep more rows.")
        tally = count_table(kept, CountingRules(options, on_rows=lambda *told: placed.append(_Placed(*told))))
        if not placed:
            raise InputError(f"{table.name}: no row was counted. Check `--region`, `--time`, `--since` and `--until`.")
        return cls(table, replace(tally, rows=kept.sifting.rows), placed)

    @property
    def rows_read(self) -> int:
        return len(np.unique(np.concatenate([part.rows for part in self.placed])))

    def with_counts(self, counts: Array, changed: Array) -> tuple[Columns, list[str]]:
        """The table's columns, with new `counts` for the `changed` runs, and notices of what was left out."""
        layout, (numbers, cells) = self.tally.layout, self._cells()
        if len(set(layout.header)) < len(layout.header):
            raise InputError(f"{self.table.name}: two of its columns have one title. Rename one of them.")
        read = np.unique(np.concatenate([part.rows for part in self.placed]))
        cells = [column[np.searchsorted(numbers, read)] for column in cells]
        placed = [replace(part, rows=np.searchsorted(read, part.rows)) for part in self.placed]
        if changed.any():
            cells = (self._recounted if layout.values else self._new_records)(cells, placed, counts, changed)
        keys = (layout.epsilon, layout.region, layout.region_name, *layout.time, *layout.types, *layout.time_as_type)
        kept = {*keys, *layout.values}
        columns = {title: cells[at] for at, title in enumerate(layout.header) if at in kept}
        # No notice counts the rows: Python keeps notices with the table, and the number may be a true count.
        notices = []
        if len(read) < len(numbers):
            notices.append("the rows that were not read as published counts, such as totals, are left out.")
        if others := [title for title in layout.header if title not in columns]:
            notices.append(f"left out {examples(others)}, since only the keys and the published counts are written.")
        return columns, [f"{self.table.name}: {text}" for text in notices]

    def _cells(self) -> tuple[Array, list[Array]]:
        """The rows' numbers, and every column as the text that it has."""
        columns = range(len(self.table.header))
        batches = list(self.table.batches(columns))
        return np.concatenate([batch.rows for batch in batches]), [
            np.concatenate([np.array(part.texts, object)[part.codes] for part in (b.labels[at] for b in batches)])
            for at in columns
        ]

    def _recounted(self, cells: list[Array], placed: list[_Placed], counts: Array, changed: Array) -> list[Array]:
        spots = []
        for part in placed:
            for position, column in enumerate(part.columns):
                indices: list[Any] = [*part.places] if len(part.places) == counts.ndim else [*part.places, position]
                mended = changed[part.places[0]]
                spots.append(
                    (column, part.rows[mended], np.asarray(np.ravel_multi_index(indices, counts.shape))[mended])
                )
        sharing = np.bincount(np.concatenate([flat for *_, flat in spots]), minlength=counts.size)
        if sharing.max() > 1:
            raise InputError(
                f"{self.table.name}: several of its rows or columns add up to one count, so a mended count has no one "
                "place. Name every column that tells them apart with `--type`."
            )
        for column, rows, flat in spots:
            cells[column][rows] = _texts(counts.ravel()[flat])
        lacking = (sharing.reshape(counts.shape) == 0) & (counts > 0) & changed[:, None, None, None]
        if not lacking.any():
            return cells
        # A table that leaves out its zeros needs a row for each count that is no longer 0.
        layout, places = self.tally.layout, np.nonzero(lacking)
        if layout.shape != "long counts":
            raise InputError(f"{self.table.name}: it leaves out rows of zeros. Add them, or give it as long counts.")
        added = self._rows_for(cells, placed, places)
        added[layout.values[0]] = _texts(counts[places])
        return [np.concatenate(pair) for pair in zip(cells, added, strict=True)]

    def _new_records(self, cells: list[Array], placed: list[_Placed], counts: Array, changed: Array) -> list[Array]:
        # Rounding the running sum keeps the totals and the rare types.
        running = np.rint((counts * changed[:, None, None, None]).cumsum()).astype(np.int64)
        flat = np.repeat(np.arange(counts.size), np.diff(running, prepend=0))
        added = self._rows_for(cells, placed, np.unravel_index(flat, counts.shape))
        replaced = np.concatenate([part.rows[changed[part.places[0]]] for part in placed])
        return [np.concatenate([np.delete(old, replaced), new]) for old, new in zip(cells, added, strict=True)]

    def _rows_for(self, cells: list[Array], placed: list[_Placed], places: tuple[Array, ...]) -> list[Array]:
        """New rows, which spell each run, region, period and type as one of the table's own rows does."""
        layout = self.tally.layout
        added = [np.full(len(places[0]), "", object) for _ in cells]
        roles = [layout.epsilon], [layout.region, layout.region_name], layout.time, layout.types + layout.time_as_type
        for axis, columns in enumerate(roles):
            example = np.zeros(self.tally.counts.shape[axis], int)
            for part in placed:
                example[part.places[axis]] = part.rows
            for column in columns:
                if column is not None:
                    added[column] = cells[column][example[places[axis]]]
        return added


def _own_options(table: InputTable, options: DataOptions) -> DataOptions:
    """The options without the columns that only the ground truth has, so that its config fits any submission."""
    titles = set(map(column_key, table.header))
    own = replace(options, count=options.submission_count or options.count, submission_count=None, person=None)
    if options.submission_count not in (None, NONE) and column_key(str(own.count)) not in titles:
        # A guess at another column could take the true counts.
        if options.count in (None, NONE) or column_key(str(options.count)) in titles:
            raise InputError(
                f"{table.name}: it has no column {quoted(str(own.count))}, so it may be the ground truth. "
                "Give the published file, or change `--submission-count`."
            )
    elif options.submission_count:
        # Named as the other side's, the true column cannot be guessed to be a region or a type.
        own = replace(own, submission_count=options.count)
    for option in ("type", "time", "point", "count"):
        named = np.atleast_1d(getattr(own, option) or ()).tolist()
        if named and named != [NONE] and titles.isdisjoint(map(column_key, named)):
            table.notices.append(f"{table.name}: it has no column {examples(named)}, so --{option} was not used.")
            unset: dict[str, Any] = dict.fromkeys([option, "bin"] if option == "type" else [option])
            own = DataOptions(**own.given() | unset)
    # 'Each row is one record' was said of the ground truth too, if this table lacks its type.
    return replace(own, count=None) if own.count == NONE and own.type != options.type else own


def _check_one_side(table: InputTable, layout: Layout, options: DataOptions) -> None:
    """Of columns that come in pairs, as owner_sf and owner_dp do, half may be the ground truth."""
    if options.columns or layout.period_columns or not (pairs := paired_endings(layout.titles(*layout.values))):
        return
    choices = [Choice({"columns": f"*{end}"}, f"only those that end in {quoted(end)}") for end in reversed(pairs[0])]
    raise Question(
        f"{table.name}: its count columns come in pairs, so some may hold true counts. Which are published?",
        [*choices, Choice({"columns": "*"}, "all of them")],
    )


def _check_no_guessed_numbers(table: InputTable, layout: Layout, options: DataOptions) -> None:
    """Refuse a column of numbers that became a key only by being left over: it may hold the true counts."""
    guessed = [("--type", column) for column in layout.types if not options.type]
    guessed += [("--region", layout.region)] if layout.region is not None and not options.region else []
    for option, column in guessed if layout.shape == "long counts" else ():
        title = layout.header[column]
        is_titled = column_key(title) in REGION_NAMES + TYPE_NAMES
        if not is_titled and holds_numbers([row[column] for row in table.sample if row[column]]):
            raise InputError(
                f"{table.name}: {quoted(title)} may hold true counts, and would be written as a label. "
                f"If it is one, give {with_value(option, title)}. Otherwise delete that column."
            )


def _texts(counts: Array) -> Array:
    values, codes = np.unique(counts, return_inverse=True)
    return np.array([f"{value:.15g}" for value in values.tolist()], object)[codes]


def _only_table(data: Data, options: DataOptions) -> InputTable:
    if hasattr(data, "columns"):
        from visualizer.reading.tables.typed_table import frame_table

        return frame_table("the submission", data, options)
    first, *others = sources_of(cast(Location, data))
    if others:
        raise InputError(f"{data}: this is {len(others) + 1} files, and improve mends one. Join them, or name one.")
    return open_submission(first, options, ())
