"""Reading a published table with no ground truth, and giving it back in its own shape with other counts."""

from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any, cast

import numpy as np

from visualizer.errors import InputError
from visualizer.model.arrays import Array
from visualizer.model.periods import GRAINS, grain_of
from visualizer.reading.cells.labels import column_key
from visualizer.reading.counts.counting import CountingRules, count_table
from visualizer.reading.counts.tally import Tally
from visualizer.reading.counts.where import Condition, KeptRows
from visualizer.reading.options import NONE, DataOptions
from visualizer.reading.tables.changes import unchanged
from visualizer.reading.tables.formats import Data, Location, open_submission, sources_of
from visualizer.reading.tables.table import InputTable
from visualizer.wording import counted, examples

if TYPE_CHECKING:
    import pandas as pd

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
            from visualizer.reading.plans.scoring import without_pins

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
            raise InputError(f"improve takes a table of published counts alone, by region. Leave out {option}.")
        published = cls._counted(table, own)
        # Noise is added to the counts as they are written, so days are not added up into months.
        written = {grain_of(moment) for moment in published.tally.moments}
        if len(written) == 1 and (grain := written.pop()) in GRAINS and grain != grain_of(published.tally.periods[0]):
            return cls._counted(table, replace(own, period=grain))
        return published

    @classmethod
    def _counted(cls, table: InputTable, options: DataOptions) -> "PublishedTable":
        placed: list[_Placed] = []
        kept = KeptRows(table, [Condition.parse(text) for text in options.where])
        if table.sample and not kept.sample:
            raise InputError(f"{table.name}: no row is left by --where. Keep more rows.")
        tally = count_table(kept, CountingRules(options, on_rows=lambda *told: placed.append(_Placed(*told))))
        if not placed:
            raise InputError(f"{table.name}: no row was counted. Check --region, --time, --since and --until.")
        return cls(table, replace(tally, rows=kept.sifting.rows), placed)

    def with_counts(self, counts: Array, changed: Array) -> tuple[Columns, list[str]]:
        """The table's columns, with `counts` for the runs that are `changed`, and notices of what else differs."""
        layout, (numbers, cells) = self.tally.layout, self._cells()
        if len(set(layout.header)) < len(layout.header):
            raise InputError(f"{self.table.name}: two of its columns have one title. Rename one of them.")
        notices = []
        placed = [replace(part, rows=np.searchsorted(numbers, part.rows)) for part in self.placed]
        read = np.zeros(len(numbers), bool)
        read[np.concatenate([part.rows for part in placed])] = True
        if changed.any():
            if unread := int((~read).sum()):
                notices.append(f"copied {counted(unread, 'row')} unchanged, such as totals or rows that were left out.")
            if layout.unused:
                fate = "copied unchanged, and blank in any new row" if layout.values else "blank in the mended records"
                notices.append(f"{examples(layout.titles(*layout.unused))} is no part of the counts, and is {fate}.")
            cells = (self._recounted if layout.values else self._new_records)(cells, placed, counts, changed)
        return dict(zip(layout.header, cells, strict=True)), [f"{self.table.name}: {text}" for text in notices]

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
                "place. Name every column that tells them apart with --type."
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
    """Without the columns that only the ground truth has, so that its config serves for any submission."""
    titles = set(map(column_key, table.header))
    own = replace(options, count=options.submission_count or options.count, submission_count=None, person=None)
    for option in ("type", "time", "point", "count"):
        named = np.atleast_1d(getattr(own, option) or ()).tolist()
        if named and named != [NONE] and titles.isdisjoint(map(column_key, named)):
            table.notices.append(f"{table.name}: it has no column {examples(named)}, so --{option} was not used.")
            unset: dict[str, Any] = dict.fromkeys([option, "bin"] if option == "type" else [option])
            own = DataOptions(**own.given() | unset)
    # 'Each row is one record' was said of the ground truth too, if this table lacks its type.
    return replace(own, count=None) if own.count == NONE and own.type != options.type else own


def _texts(counts: Array) -> Array:
    values, codes = np.unique(counts, return_inverse=True)
    return np.array([f"{value:.15g}" for value in values.tolist()], object)[codes]


def _only_table(data: Data, options: DataOptions) -> InputTable:
    if hasattr(data, "columns"):
        from visualizer.reading.tables.typed_table import frame_table

        return frame_table("the submission", cast("pd.DataFrame", data), options)
    first, *others = sources_of(cast(Location, data))
    if others:
        raise InputError(f"{data}: this is {len(others) + 1} files, and improve mends one. Join them, or name one.")
    return open_submission(first, options, ())
