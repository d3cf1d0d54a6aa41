"""What a row's time cells mean, and which times --since and --until keep."""

import re
from collections.abc import Callable
from functools import lru_cache

from visualizer.errors import CellError, InputError, errors_in
from visualizer.model.periods import GRAINS, WHOLE, coarsen, dated, grain_of, period_name
from visualizer.questions import Choice, Question
from visualizer.reading.cells import date_styles as words
from visualizer.reading.cells.clocks import find_zone, without_clock, zones_in
from visualizer.reading.cells.date_styles import fiscal_year, order_shown_by
from visualizer.reading.cells.dates import YEAR_AND_NUMBER, DateReader, Style, looks_like_time
from visualizer.reading.cells.labels import canonical
from visualizer.reading.cells.time_bounds import read_bounds
from visualizer.reading.cells.time_signs import column_style
from visualizer.reading.cells.time_words import part_named
from visualizer.reading.counts.cell_reader import CellReader
from visualizer.reading.options import DataOptions
from visualizer.wording import examples, listed, quoted

Texts = tuple[str, ...]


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


def _style_of(cells: CellReader, column: int, sample: list[str], options: DataOptions, grain: str | None) -> Style:
    """How the times in a single column are written."""
    title, given = cells.table.header[column], options.date_format
    if given in (*words.WEEK_WORDS, words.FISCAL_YEARS):
        return Style("fiscal year" if given == words.FISCAL_YEARS else "week", footnotes=True)
    if cells.planned or given in words.STYLE_WORDS:
        style = Style("week" if part_named(title) == "week" else "month", footnotes=True)
    else:
        known = None if options.period else grain
        style = column_style(title, sample, lambda: cells.texts([column]), known, options.period)
    if style.doubtful and not given:
        raise Question(
            f"{cells.table.name}, column {quoted(title)}: does it hold fiscal years or months? "
            f"It has {examples(list(dict.fromkeys(sample)), 3)}.",
            [
                Choice({"date_format": words.FISCAL_YEARS}, "2010-11 is the year from 2010 to 2011"),
                Choice({"date_format": words.ISO}, "2010-11 is November 2010"),
            ],
        )
    # A column of dates called week_ending keeps its name when it is written out by month.
    if style.pair == "week" and grain == "month" and not re.search("year|yr|jahr", title.casefold()):
        return style._replace(pair="month", doubtful=True)
    return Style(footnotes=style.footnotes) if style.doubtful else style


def _style_notices(title: str, sample: list[str], style: Style) -> list[str]:
    """Say how 2010-11 was read, where that was not plain."""
    example = next(filter(YEAR_AND_NUMBER.fullmatch, sample), None)
    if not example or (style.pair == "month" and not style.doubtful):
        return []
    said = f"read {quoted(title)} as {style.pair}s, such as {quoted(example)}."
    return [f"{said} If they are weeks, give `--date-format %Y{example[4]}%W`." if style.doubtful else said]


class TimeReader:
    """Reads time columns. `moment` gives the time as written, and `period` the group that it falls in."""

    def __init__(self, cells: CellReader, columns: tuple[int, ...], options: DataOptions, grain: str | None) -> None:
        table = cells.table
        titles = [table.header[column] for column in columns]
        sampled = [row[columns[0]] for row in table.sample if row[columns[0]].strip()]
        self.grain, self._notices = grain, list[str]()
        self._zone = find_zone(options.time_zone) if options.time_zone else None
        given, planned, style = options.date_format, cells.planned, Style(footnotes=True)
        if len(columns) == 1:
            style = _style_of(cells, columns[0], sampled, options, grain)
            self._notices += _zone_notices(titles[0], sampled, options.time_zone)
            self._notices += [] if given else _style_notices(titles[0], sampled, style)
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
            has_dates = self._weeks or any(looks_like_time(titles[0], text) for text in dict.fromkeys(sampled))
            self._plain = self._single and not has_dates
        if self._plain and sampled and (options.period or (grain and part_named(titles[0]))):
            raise InputError(
                f"{table.name}, column {quoted(titles[0])}: {quoted(sampled[0])} is not a date or a period. "
                "Name another column with `--time`, or say how dates are written with `--date-format`."
            )
        if self._plain and not planned and not given:
            self._notices.append(
                f"{quoted(titles[0])} holds no dates, so each value, such as {quoted(sampled[0])}, is a period. "
                "If they are dates, give `--date-format`."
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
        if self._weeks or self._dates.met_bare_week:
            return words.WEEKS
        return words.FISCAL_YEARS if self._style.pair == "fiscal year" else None

    @property
    def notices(self) -> list[str]:
        noted = [f"{quoted(text)} as {bare}" for text, bare in self._dates.noted.items()]
        return self._notices + sorted(self._dates.assumptions) + ([f"read {listed(noted, 3)}."] if noted else [])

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


def outside_text(options: DataOptions) -> str:
    """'before 2020 or after 2021-06'."""
    ends = (("before", options.since), ("after", options.until))
    return " or ".join(f"{side} {bound}" for side, bound in ends if bound)


class Span:
    """Keeps rows by their time as written. `year` is that of times which name none, or 0 if it is not known."""

    def __init__(self, name: str, options: DataOptions, year: int) -> None:
        self._name, self._year = name, year
        self._bounds = read_bounds(options.since, options.until, options.date_format)

    def holds(self, moment: str) -> bool:
        if self._bounds is None or not moment:
            return True
        if moment == WHOLE:
            raise InputError(f"{self._name}: it has no time column for `--since` or `--until`. Name one with `--time`.")
        with errors_in(self._name):
            return self._bounds.holds(dated(moment, self._year))

    def touches(self, period: str) -> bool:
        """Whether all of a period is kept, or a bound cuts through it."""
        try:
            return self.holds(period)
        except InputError:
            return True
