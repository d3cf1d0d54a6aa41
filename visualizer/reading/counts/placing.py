"""The region, time and type that each row belongs to."""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import cache, lru_cache

import numpy as np

from visualizer.errors import InputError
from visualizer.model.arrays import Array
from visualizer.model.axes import type_label
from visualizer.model.periods import WHOLE, coarsen, dated, grain_of, period_name, year_of
from visualizer.reading.cells.date_styles import weeks_given_by
from visualizer.reading.cells.dates import NO_DATE
from visualizer.reading.cells.labels import BLANK, canonical
from visualizer.reading.cells.numbers import is_number
from visualizer.reading.counts.cell_reader import CellReader, combine
from visualizer.reading.counts.entries import Key
from visualizer.reading.counts.layout import Layout
from visualizer.reading.counts.times import TimeReader
from visualizer.reading.tables.table import Batch, Cells
from visualizer.wording import examples, quoted

Locator = Callable[[str, Array, Array], Cells]


def key_columns(layout: Layout) -> dict[Key, int]:
    """The columns whose labels tell rows of counts apart."""
    time = layout.time if len(layout.time) == 1 and not layout.period_columns else ()
    types = [column for column in layout.types if column not in layout.bins]
    roles: dict[str, Sequence[int | None]]
    roles = {"region": [layout.region], "time": time, "type": types, "added over": layout.unused}
    return {Key(role, layout.header[at] or f"#{at + 1}"): at for role in roles for at in roles[role] if at is not None}


class Placer:
    def __init__(
        self, cells: CellReader, layout: Layout, like: Layout | None, grain: str | None, locate: Locator | None
    ) -> None:
        options = cells.options
        self._cells, self._layout, self._locate, self._grain = cells, layout, locate, options.period or grain
        self._readers: dict[tuple[int, ...], TimeReader] = {}
        if layout.time:
            # Beside other times, in the titles or as the type, a time column has the year.
            grain = "year" if layout.period_columns or layout.time_as_type else self._grain
            own = replace(options, period=None) if layout.period_columns else options
            self._readers[layout.time] = TimeReader(cells, layout.time, own, grain)
        if layout.time_as_type:
            grain = options.period if layout.time else self._grain
            self._readers[layout.time_as_type] = TimeReader(cells, layout.time_as_type, options, grain)
        like = like if like and len(like.types) == len(layout.types) else layout
        self._type_titles, self._type = like.titles(*like.types), lru_cache(2**16)(self._read_type)
        self._unbinned: set[str] = set()

    @property
    def date_format(self) -> str | None:
        return next((reader.date_format for reader in self._readers.values() if reader.date_format), None)

    @property
    def notices(self) -> list[str]:
        notices = [notice for reader in self._readers.values() for notice in reader.notices]
        if self._unbinned:
            notices.append(f"not numbers, so kept as types beside the bins: {examples(sorted(self._unbinned))}.")
        return notices

    def split(self, batch: Batch) -> Iterator[Batch]:
        """Where periods are columns, each is read as if it were a table of long counts, all in one period."""
        if not self._layout.period_columns:
            return iter([batch])
        kept = ((column, *self._layout.point) for column in self._layout.values)
        return (replace(batch, numbers={at: batch.numbers[at] for at in columns}) for columns in kept)

    def place(self, batch: Batch) -> tuple[Cells, Cells, Cells, Cells]:
        """Each row's region, its time as written, its period, and the period that is part of its type."""
        layout, whole = self._layout, Cells([WHOLE], np.zeros(len(batch.rows), np.int32))
        regions = self._regions(batch) or whole
        moments, periods = self._times(batch, layout.time) if layout.time else (whole, whole)
        if layout.period_columns:
            moments, periods = self._times_of_column(next(iter(batch.numbers)), periods)
        if not layout.time_as_type:
            return regions, moments, periods, whole
        type_moments, type_periods = self._times(batch, layout.time_as_type)
        return regions, moments if layout.time else type_moments, periods, type_periods

    def _regions(self, batch: Batch) -> Cells | None:
        layout = self._layout
        if layout.point:
            if self._locate is None:
                raise InputError("`--point` needs `--boundaries`, to find the region of each record.")
            x, y = (self._cells.values(batch, column, self._coordinate) for column in layout.point)
            return self._locate(self._cells.table.name, x, y)
        if layout.region is None:
            return None
        cells = batch.labels[layout.region]
        return Cells([canonical(text) for text in cells.texts], cells.codes)

    def _coordinate(self, text: str) -> float:
        return math.nan if text.strip().casefold() in NO_DATE else self._cells.numbers.read(text)

    def _times(self, batch: Batch, columns: tuple[int, ...]) -> tuple[Cells, Cells]:
        """The times as written, and the periods that they fall in."""
        reader = self._readers[columns]
        period = cache(reader.period)
        pairs, codes = self._cells.each(batch, columns, lambda texts: (moment := reader.moment(texts), period(moment)))
        return Cells([pair[0] for pair in pairs], codes), Cells([pair[1] for pair in pairs], codes)

    def _times_of_column(self, column: int, years: Cells) -> tuple[Cells, Cells]:
        """A year column completes a title such as 'Jan'."""
        layout, weeks = self._layout, weeks_given_by(self._cells.options.date_format)
        title, own = layout.value_labels[layout.values.index(column)], grain_of(layout.value_labels[0])
        grain = self._grain or ("month" if own == "day" else own)

        def period(moment: str) -> str:
            if found := (coarsen(moment, grain, weeks) if grain and moment != WHOLE else moment):
                return found
            raise InputError(
                f"{self._cells.table.name}, column {quoted(layout.header[column])}: {period_name(moment)} cannot be "
                f"put in one {grain}. Give `--period {grain_of(moment)}`, or choose the columns with `--columns`."
            )

        moments = [year and dated(title, year_of(year)) for year in years.texts]
        # With no time, the columns are still different rows of long counts, and no repeats.
        written = Cells([str(column)], np.zeros_like(years.codes)) if title == WHOLE else Cells(moments, years.codes)
        return written, Cells([moment and period(moment) for moment in moments], years.codes)

    def types(self, batch: Batch, periods: Cells) -> Cells:
        if not self._layout.types:
            return periods
        types = Cells(*self._cells.each(batch, self._layout.types, self._type))
        if not self._layout.time_as_type:
            return types
        pairs, codes = combine([types, periods])
        return Cells([", ".join(pair) for pair in pairs], codes)

    def _read_type(self, texts: tuple[str, ...]) -> str:
        """One label from a row's type columns, binning those that --bin names."""
        parts = []
        for text, bins in zip(texts, map(self._layout.bins.get, self._layout.types), strict=True):
            label = canonical(text) or BLANK
            if bins and is_number(text) and math.isfinite(value := self._cells.numbers.read(text)):
                label = bins.label(value)
            elif bins and not label.startswith("["):
                self._unbinned.add(label)
            parts.append(label)
        return type_label(self._type_titles, parts)
