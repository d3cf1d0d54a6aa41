"""What a row's epsilon, region, time and type cells mean."""

import math
from collections.abc import Callable
from functools import lru_cache

from visualizer.errors import InputError
from visualizer.model.axes import type_label
from visualizer.model.periods import GRAINS, coarsen, grain_of, period_name
from visualizer.reading.cells.dates import DateReader, looks_like_time, order_shown_by, part_named, without_clock
from visualizer.reading.cells.labels import BLANK, canonical
from visualizer.reading.cells.numbers import is_number
from visualizer.reading.counts.cell_reader import CellReader
from visualizer.reading.counts.layout import Layout
from visualizer.reading.options import DataOptions
from visualizer.reading.tables.table import CellError
from visualizer.wording import quoted

Texts = tuple[str, ...]


def read_epsilon(texts: Texts) -> float:
    try:
        epsilon = float(texts[0].strip().replace(",", "."))
    except ValueError:
        epsilon = math.nan
    if not 0 < epsilon < math.inf:
        raise CellError("is not an epsilon. Write a number above 0, or remove the column.")
    return epsilon


class TimeReader:
    """Reads time columns. `moment` gives the time as written, and `period` the group that it falls in."""

    def __init__(self, cells: CellReader, columns: tuple[int, ...], options: DataOptions, grain: str | None) -> None:
        table = cells.table
        titles = [table.header[column] for column in columns]
        sampled = [row[columns[0]] for row in table.sample if row[columns[0]].strip()]
        self.grain = grain
        self.notices: list[str] = []
        self._name = table.name
        self._dates = DateReader(titles, options.date_format, lambda: order_shown_by(cells.texts(columns)))
        self._read: Callable[[Texts], str] = lru_cache(2**16)(self._dates.read)
        dated = any(looks_like_time(titles[0], text) for text in sampled[:30])
        self._plain = len(columns) == 1 and bool(sampled) and not dated and not options.date_format
        if self._plain:
            if options.period or (grain and part_named(titles[0])):
                raise InputError(
                    f"{table.name}, column {quoted(titles[0])}: {quoted(sampled[0])} is not a date or a period. "
                    "Name another column with --time, or say how dates are written with --date-format."
                )
            self.notices.append(
                f"{table.name}: {quoted(titles[0])} holds no dates, so each value, such as {quoted(sampled[0])}, "
                "is a period. If they are dates, give --date-format."
            )

    @property
    def assumptions(self) -> list[str]:
        return self.notices + [f"{self._name}: {text}" for text in sorted(self._dates.assumptions)]

    def moment(self, texts: Texts) -> str:
        if self._plain:
            return canonical(texts[0])
        return self._read((without_clock(texts[0]),) if len(texts) == 1 else texts)

    def period(self, moment: str) -> str:
        if self._plain or not moment:
            return moment
        own = grain_of(moment) or "day"
        self.grain = self.grain or ("month" if own == "day" else own)
        if period := coarsen(moment, self.grain):
            return period
        fix = f"Give --period {own}" if GRAINS.index(own) > GRAINS.index(self.grain) else "Give full dates"
        raise CellError(
            f"is {period_name(moment)}, which cannot be put in one {self.grain}. {fix}, or write all times alike."
        )


class TypeReader:
    """Makes one label from a row's type columns, binning those that --bin names."""

    def __init__(self, layout: Layout, cells: CellReader, titles: tuple[str, ...]) -> None:
        self.unbinned: set[str] = set()
        self._bins = [layout.bins.get(column) for column in layout.types]
        self._numbers = cells.numbers
        self._titles = titles

    def read(self, texts: Texts) -> str:
        parts = []
        for text, bins in zip(texts, self._bins, strict=True):
            label = canonical(text) or BLANK
            if bins and is_number(text) and math.isfinite(value := self._numbers.read(text)):
                label = bins.label(value)
            elif bins and not label.startswith("["):
                self.unbinned.add(label)
            parts.append(label)
        return type_label(self._titles, parts)
