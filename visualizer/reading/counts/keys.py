"""What a row's epsilon, region, time and type cells mean."""

import math
import re
from collections.abc import Callable
from dataclasses import replace
from functools import lru_cache

from visualizer.errors import CellError, InputError
from visualizer.model.axes import type_label
from visualizer.model.periods import GRAINS, coarsen, grain_of, period_name
from visualizer.questions import Choice, Question
from visualizer.reading.cells import date_styles as words
from visualizer.reading.cells.clocks import find_zone, without_clock, zones_in
from visualizer.reading.cells.dates import (
    YEAR_AND_NUMBER,
    DateReader,
    Style,
    looks_like_time,
    order_shown_by,
    part_named,
)
from visualizer.reading.cells.fiscal import fiscal_year
from visualizer.reading.cells.labels import BLANK, canonical
from visualizer.reading.cells.numbers import is_number
from visualizer.reading.cells.time_signs import column_style
from visualizer.reading.counts.cell_reader import CellReader
from visualizer.reading.counts.layout import Layout
from visualizer.reading.options import DataOptions
from visualizer.wording import examples, listed, quoted

Texts = tuple[str, ...]


def read_epsilon(texts: Texts) -> float:
    try:
        epsilon = float(texts[0].strip().replace(",", "."))
    except ValueError:
        epsilon = math.nan
    if not 0 < epsilon < math.inf:
        raise CellError("is not an epsilon. Write a number above 0, or remove the column.")
    return epsilon


def _zone_notices(title: str, sample: list[str], asked: str | None) -> list[str]:
    zones = zones_in(sample)
    named = [zone for zone in zones if zone]
    if asked:
        moved = [f"the times in {quoted(title)} that carry a zone were grouped by their date in {asked}."]
        kept = [f"the times in {quoted(title)} that carry no zone were taken to be in {asked} already."]
        return (moved if named else []) + (kept if "" in zones else [])
    if not named:
        return []
    where = "UTC" if named == ["UTC"] else f"zones such as {examples(named, 3)}"
    return [
        f"{quoted(title)} has times in {where}, which were grouped by their date as written. For the days of one "
        "place, give `--time-zone`, as in `--time-zone America/New_York`."
    ]


def _style_notices(title: str, sample: list[str], style: Style) -> list[str]:
    """Say how 2010-11 was read, where that was not plain."""
    example = next(filter(YEAR_AND_NUMBER.fullmatch, sample), None)
    if not example or (style.pair == "month" and not style.doubtful):
        return []
    said = f"read {quoted(title)} as {style.pair}s, such as {quoted(example)}."
    return [f"{said} If they are weeks, give `--date-format %Y{example[4]}%W`." if style.doubtful else said]


def _months_or_years(name: str, title: str, sample: list[str]) -> Question:
    values = examples(list(dict.fromkeys(sample)), 3)
    return Question(
        f"{name}, column {quoted(title)}: does it hold fiscal years or months? It has {values}.",
        [
            Choice({"date_format": words.FISCAL_YEARS}, "2010-11 is the year from 2010 to 2011"),
            Choice({"date_format": words.ISO}, "2010-11 is November 2010"),
        ],
    )


class TimeReader:
    """Reads time columns. `moment` gives the time as written, and `period` the group that it falls in."""

    def __init__(self, cells: CellReader, columns: tuple[int, ...], options: DataOptions, grain: str | None) -> None:
        table = cells.table
        titles = [table.header[column] for column in columns]
        sampled = [row[columns[0]] for row in table.sample if row[columns[0]].strip()]
        self.grain = grain
        self.notices: list[str] = []
        self._name = table.name
        self._zone = find_zone(options.time_zone) if options.time_zone else None
        given, planned = options.date_format, cells.planned
        fixed = planned or given in words.STYLE_WORDS
        style = Style(footnotes=True)
        if len(columns) == 1:
            if fixed:
                style = Style("week" if part_named(titles[0]) == "week" else "month", footnotes=True)
            else:
                known = None if options.period else grain
                style = column_style(titles[0], sampled, lambda: cells.texts(columns), known, options.period)
            if style.doubtful:
                if not given:
                    raise _months_or_years(table.name, titles[0], sampled)
                style = Style(footnotes=style.footnotes)
            # A column of dates called week_ending keeps its name when it is written out by month.
            if style.pair == "week" and grain == "month" and not re.search("year|yr|jahr", titles[0].casefold()):
                style = replace(style, pair="month", doubtful=True)
            if given in (*words.WEEK_WORDS, words.FISCAL_YEARS):
                style = Style("fiscal year" if given == words.FISCAL_YEARS else "week", footnotes=True)
            said = _zone_notices(titles[0], sampled, options.time_zone)
            said += [] if given else _style_notices(titles[0], sampled, style)
            self.notices += [f"{table.name}: {text}" for text in said]
        self._dates = DateReader(
            titles,
            given,
            lambda: None if planned else order_shown_by(cells.texts(columns)),
            style,
            self._zone,
            table.day_zero,
        )
        self._read: Callable[[Texts], str] = lru_cache(2**16)(self._dates.read)
        self._single, self._style = len(columns) == 1 and bool(sampled), style
        self._weeks = style.pair == "week" and any(map(YEAR_AND_NUMBER.fullmatch, sampled))
        self._may_be_fiscal = planned and not given and grain == "year" and style.pair == "month"
        if given:
            self._plain = len(columns) == 1 and given == words.LABELS
        elif planned:
            # A plan with neither a length of period nor bounds only compares the times with its list.
            self._plain = len(columns) == 1 and not (grain or options.since or options.until)
        else:
            dated = self._weeks or any(looks_like_time(titles[0], text) for text in dict.fromkeys(sampled))
            self._plain = self._single and not dated
        if self._plain and sampled and (options.period or (grain and part_named(titles[0]))):
            raise InputError(
                f"{table.name}, column {quoted(titles[0])}: {quoted(sampled[0])} is not a date or a period. "
                "Name another column with `--time`, or say how dates are written with `--date-format`."
            )
        if self._plain and not fixed:
            self.notices.append(
                f"{table.name}: {quoted(titles[0])} holds no dates, so each value, such as {quoted(sampled[0])}, "
                "is a period. If they are dates, give `--date-format`."
            )

    @property
    def date_format(self) -> str | None:
        """The --date-format that reads other rows as these were read. None if each time could be read on its own."""
        if self._plain:
            return words.LABELS
        if self._dates.order:
            return words.WORD_OF_ORDER[self._dates.order]
        if self._single and not self._style.footnotes:
            return "%Y (%W)" if self._style.pair == "week" else "%Y (%m)"
        return (
            words.WEEKS
            if self._weeks or self._dates.met_bare_week
            else words.FISCAL_YEARS
            if self._style.pair == "fiscal year"
            else None
        )

    @property
    def assumptions(self) -> list[str]:
        said = sorted(self._dates.assumptions)
        if noted := [f"{quoted(text)} as {bare}" for text, bare in self._dates.noted.items()]:
            said.append(f"read {listed(noted, 3)}.")
        return self.notices + [f"{self._name}: {text}" for text in said]

    def moment(self, texts: Texts) -> str:
        if self._plain:
            return canonical(texts[0])
        if len(texts) > 1:
            return self._read(texts)
        if self._may_be_fiscal and YEAR_AND_NUMBER.fullmatch(text := canonical(texts[0])) and fiscal_year(text):
            raise CellError(
                f"may be a fiscal year. If it is, give `--date-format {words.FISCAL_YEARS}`, "
                f"and for months `--date-format {words.ISO}`."
            )
        written = self._read((without_clock(texts[0]),))
        return self._dates.in_zone(written, texts[0]) if self._zone else written

    def period(self, moment: str) -> str:
        if self._plain or not moment:
            return moment
        own = grain_of(moment) or "day"
        self.grain = self.grain or ("month" if own == "day" else own)
        if period := coarsen(moment, self.grain, self._dates.weeks):
            return period
        fix = f"Give `--period {own}`" if GRAINS.index(own) > GRAINS.index(self.grain) else "Give full dates"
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
