"""The region, time and type that each row belongs to."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import lru_cache

import numpy as np

from visualizer.errors import InputError
from visualizer.model.arrays import Array
from visualizer.model.periods import WHOLE
from visualizer.reading.cells.dates import NO_DATE
from visualizer.reading.cells.labels import canonical
from visualizer.reading.counts.cell_reader import CellReader, combine
from visualizer.reading.counts.column_periods import ColumnPeriods
from visualizer.reading.counts.entries import Key
from visualizer.reading.counts.keys import TimeReader, TypeReader
from visualizer.reading.counts.layout import Layout
from visualizer.reading.options import DataOptions
from visualizer.reading.tables.table import Batch, Cells

Locator = Callable[[str, Array, Array], Cells]


def key_columns(layout: Layout) -> dict[Key, int]:
    """The columns whose labels tell rows of counts apart."""
    time = layout.time if len(layout.time) == 1 and not layout.period_columns else ()
    types = [column for column in layout.types if column not in layout.bins]
    roles: dict[str, Sequence[int | None]] = {
        "region": [layout.region],
        "time": time,
        "type": types,
        "added over": layout.unused,
    }
    return {Key(role, layout.header[at] or f"#{at + 1}"): at for role in roles for at in roles[role] if at is not None}


class Placer:
    def __init__(
        self,
        cells: CellReader,
        layout: Layout,
        options: DataOptions,
        *,
        like: Layout | None,
        grain: str | None,
        locate: Locator | None,
    ) -> None:
        self.cells, self.layout, self.locate = cells, layout, locate
        time = layout.time or layout.time_as_type
        self.time_reader = TimeReader(self.cells, time, options, options.period or grain) if time else None
        self.type_time_reader = self.time_reader
        if layout.time and layout.time_as_type:
            self.time_reader = TimeReader(self.cells, layout.time, options, "year")
            self.type_time_reader = TimeReader(self.cells, layout.time_as_type, options, options.period)
        self.column_periods = None
        if layout.period_columns:
            self.column_periods = ColumnPeriods(cells.table.name, layout, options.period or grain, options.date_format)
            self.time_reader = TimeReader(self.cells, time, replace(options, period=None), "year") if time else None
        like = like if like and len(like.types) == len(layout.types) else layout
        self.type_reader = TypeReader(layout, self.cells, like.titles(*like.types))
        self.read_type = lru_cache(2**16)(self.type_reader.read)

    def place(self, batch: Batch) -> tuple[Cells, Cells, Cells, Cells]:
        """Each row's region, its time as written, its period, and the period that is part of its type."""
        layout, zeros = self.layout, np.zeros(len(batch.rows), np.int32)
        regions = self._regions(batch) or Cells([WHOLE], zeros)
        moments, periods = self._times(batch, layout.time, self.time_reader, zeros)
        if self.column_periods:
            moments, periods = self.column_periods.times(batch, periods)
        type_moments, type_periods = self._times(batch, layout.time_as_type, self.type_time_reader, zeros)
        written = type_moments if layout.time_as_type and not layout.time else moments
        return regions, written, periods, type_periods

    def _regions(self, batch: Batch) -> Cells | None:
        layout = self.layout
        if layout.point:
            if self.locate is None:
                raise InputError("`--point` needs `--boundaries`, to find the region of each record.")
            x, y = (self.cells.values(batch, column, NO_DATE) for column in layout.point)
            return self.locate(self.cells.table.name, x, y)
        if layout.region is None:
            return None
        cells = batch.labels[layout.region]
        return Cells([canonical(text) for text in cells.texts], cells.codes)

    def _times(
        self, batch: Batch, columns: tuple[int, ...], time_reader: TimeReader | None, zeros: Array
    ) -> tuple[Cells, Cells]:
        """The times as written, and the periods that they fall in."""
        if not columns or time_reader is None:
            return Cells([WHOLE], zeros), Cells([WHOLE], zeros)
        period = lru_cache(None)(time_reader.period)
        pairs, codes = self.cells.each(
            batch, columns, lambda texts: (moment := time_reader.moment(texts), period(moment))
        )
        return Cells([pair[0] for pair in pairs], codes), Cells([pair[1] for pair in pairs], codes)

    def types(self, batch: Batch, periods: Cells) -> Cells:
        layout = self.layout
        if not layout.types:
            return periods
        types = Cells(*self.cells.each(batch, layout.types, self.read_type))
        if not layout.time_as_type:
            return types
        pairs, codes = combine([types, periods])
        return Cells([", ".join(pair) for pair in pairs], codes)
