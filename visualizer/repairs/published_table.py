"""Reading a published table with no ground truth, and giving it back in its own shape with other counts.

What is given back is meant for publishing, and any row or column that was not read may be the ground truth's. So only
the keys and the counts that were read come out.
"""

from dataclasses import dataclass, replace
from typing import Any, cast

import numpy as np

from visualizer.errors import InputError, with_value
from visualizer.model.arrays import Array, Columns
from visualizer.model.periods import GRAINS, grain_of
from visualizer.reading.cells.column_names import REGION_NAMES, TYPE_NAMES
from visualizer.reading.cells.labels import column_key
from visualizer.reading.counts.both_sides import check_one_side
from visualizer.reading.counts.counting import CountingRules, count_table
from visualizer.reading.counts.entries import TYPE
from visualizer.reading.counts.guessing.profile import holds_numbers
from visualizer.reading.counts.layout import Layout
from visualizer.reading.counts.summed_rows import find_sums
from visualizer.reading.counts.tally import Tally
from visualizer.reading.counts.totals import LeftOut
from visualizer.reading.counts.where import KeptRows
from visualizer.reading.options import NONE, DataOptions
from visualizer.reading.tables.changes import unchanged
from visualizer.reading.tables.formats import Data, Location, open_submission
from visualizer.reading.tables.locations import sources_of
from visualizer.reading.tables.table import SAMPLE_ROWS, InputTable
from visualizer.wording import examples, quoted


@dataclass(frozen=True, eq=False)
class PublishedTable:
    """For each count or record that was read, `spots` has its row's number, its column and its cell in the tally."""

    table: InputTable
    tally: Tally
    spots: Array

    @classmethod
    def read(cls, data: Data, options: DataOptions) -> "PublishedTable":
        if options.plan:
            from visualizer.reading.plans.pins import without_pins

            options = replace(without_pins(options), date_format=options.date_format)
        with unchanged(data, options.accept) as changes:
            published = cls._read(_only_table(data, options), options)
        published.tally.notices += changes
        return published

    @classmethod
    def _read(cls, table: InputTable, options: DataOptions) -> "PublishedTable":
        rules = CountingRules(own := _own_options(table, options))
        if own.suffixes or own.point:
            option = "--suffixes" if own.suffixes else "--point"
            raise InputError(f"improve takes a table of published counts alone, by region. Leave out `{option}`.")
        tally = (published := cls._counted(table, rules)).tally
        _check_no_guessed_numbers(table, tally.layout, own)
        check_one_side(KeptRows(table, own), tally.layout, own)
        # Noise is added to the counts as they are written, so days are not added up into months.
        written = {grain_of(moment) for moment in tally.moments}
        if len(written) == 1 and (grain := written.pop()) in GRAINS and grain != grain_of(tally.periods[0]):
            rules = replace(rules, options=replace(own, period=grain))
        if tally.present is not None and not (own.columns or own.keep_sums):
            sums = find_sums(tally.counts[tally.present][:SAMPLE_ROWS].T, tally.types, are_columns=True)
            if totals := tuple(tally.types[each.row] for each in sums if each.sure):
                rules = replace(rules, sums=(LeftOut(*TYPE, totals),))
        if rules != CountingRules(own):
            published = cls._counted(table, rules)
        both_sides = options.submission_count and tally.layout.shape == "long counts"
        return published._without_telling_zeros() if both_sides else published

    def _without_telling_zeros(self) -> "PublishedTable":
        """Beside true counts, a row with a published 0 may be there only because its true count is not 0."""
        counts, (*_, cells) = self.tally.counts, self.spots
        if len(cells) == counts.size and all(counts.any(axis=rest).all() for rest in ((0, 2, 3), (0, 1, 3), (0, 1, 2))):
            return self
        tally = replace(self.tally, present=np.asarray(counts.any(axis=3)))
        return replace(self, tally=tally, spots=self.spots[:, counts.ravel()[cells] != 0])

    @classmethod
    def _counted(cls, table: InputTable, rules: CountingRules) -> "PublishedTable":
        told: list[tuple[Array, list[int], list[Array]]] = []
        kept = KeptRows(table, rules.options)
        if table.sample and not kept.sample:
            raise InputError(f"{table.name}: no row is left by `--where`. Keep more rows.")
        tally = count_table(kept, replace(rules, on_rows=lambda *part: told.append(part)))
        if not told:
            raise InputError(f"{table.name}: no row was counted. Check `--region`, `--time`, `--since` and `--until`.")
        spots = []
        for rows, columns, places in told:
            # The types of wide counts are their columns, and records have no column.
            axes = [*(place[:, None] for place in places), np.arange(len(columns))][:4]
            spread = np.broadcast_arrays(rows[:, None], columns or 0, np.ravel_multi_index(axes, tally.counts.shape))
            spots.append(np.stack(spread, dtype=np.int32).reshape(3, -1))
        return cls(table, replace(tally, rows=kept.sifting.rows), np.hstack(spots))

    @property
    def rows_read(self) -> int:
        return len(np.unique(self.spots[0]))

    def with_counts(self, counts: Array, changed: Array) -> tuple[Columns, list[str]]:
        """The table's columns, with new `counts` for the `changed` runs, and notices of what was left out."""
        layout, (read, rows) = self.tally.layout, np.unique(self.spots[0], return_inverse=True)
        if len(set(layout.header)) < len(layout.header):
            raise InputError(f"{self.table.name}: two of its columns have one title. Rename one of them.")
        mended = np.broadcast_to(changed[:, None, None, None], counts.shape)
        texts = (self._recounted if layout.values else self._new_records)(self._texts(read), rows, counts, mended)
        kept = {*(at for columns in _key_columns(layout) for at in columns), *layout.values}
        columns = {title: texts[:, at] for at, title in enumerate(layout.header) if at in kept}
        # No notice counts the rows: Python keeps notices with the table, and the number may be a true count.
        notices = []
        if len(read) < self.tally.rows:
            notices.append("the rows that were not read as published counts, such as totals, are left out.")
        if others := [title for title in layout.header if title not in columns]:
            notices.append(f"left out {examples(others)}, since only the keys and the published counts are written.")
        return columns, [f"{self.table.name}: {text}" for text in notices]

    def _texts(self, rows: Array) -> Array:
        """The rows with these numbers, as they are written."""
        columns, parts = range(len(self.table.header)), []
        for batch in self.table.batches(columns):
            kept, labels = np.isin(batch.rows, rows), map(batch.labels.__getitem__, columns)
            parts.append(np.column_stack([np.array(cells.texts, object)[cells.codes[kept]] for cells in labels]))
        return np.vstack(parts)

    def _recounted(self, texts: Array, rows: Array, counts: Array, mended: Array) -> Array:
        layout, (_, columns, cells) = self.tally.layout, self.spots
        sharing = np.bincount(cells, minlength=counts.size)
        # Even if nothing is mended: such rows may be of two sides, and what tells them apart is not written.
        if sharing.max() > 1:
            raise InputError(
                f"{self.table.name}: several of its rows or columns add up to one count. If some hold true counts, "
                "leave those out with `--where`. Otherwise name every column that tells them apart with `--type`."
            )
        new = mended.ravel()[cells]
        texts[rows[new], columns[new]] = _written(counts.ravel()[cells[new]])
        # A table that leaves out its zeros needs a row for each count that is no longer 0.
        lacking = np.flatnonzero((sharing == 0) & ((counts > 0) & mended).ravel())
        if not len(lacking):
            return texts
        if layout.shape != "long counts":
            raise InputError(f"{self.table.name}: it leaves out rows of zeros. Add them, or give it as long counts.")
        added = self._rows_for(lacking, texts, rows)
        added[:, layout.values[0]] = _written(counts.ravel()[lacking])
        return np.vstack([texts, added])

    def _new_records(self, texts: Array, rows: Array, counts: Array, mended: Array) -> Array:
        # Rounding the running sum keeps the totals and the rare types.
        running = np.rint((counts * mended).cumsum()).astype(np.int64)
        added = self._rows_for(np.repeat(np.arange(counts.size), np.diff(running, prepend=0)), texts, rows)
        return np.vstack([np.delete(texts, rows[mended.ravel()[self.spots[2]]], axis=0), added])

    def _rows_for(self, cells: Array, texts: Array, rows: Array) -> Array:
        """New rows, which spell each run, region, period and type as one of the table's own rows does."""
        shape, added = self.tally.counts.shape, np.full((len(cells), texts.shape[1]), "", object)
        own, wanted = np.unravel_index(self.spots[2], shape), np.unravel_index(cells, shape)
        for axis, columns in enumerate(_key_columns(self.tally.layout)):
            example = np.zeros(shape[axis], int)
            example[own[axis]] = rows
            added[:, columns] = texts[:, columns][example[wanted[axis]]]
        return added


def _key_columns(layout: Layout) -> list[list[int]]:
    """Those of the run, the region, the period and the type."""
    roles = [layout.epsilon], [layout.region, layout.region_name], layout.time, layout.types + layout.time_as_type
    return [[at for at in columns if at is not None] for columns in roles]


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


def _written(counts: Array) -> Array:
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
