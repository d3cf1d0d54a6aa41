"""What a whole column, or a whole header, shows about the way that it writes time."""

import re
from collections.abc import Callable, Iterable, Sequence
from typing import Literal

from visualizer.errors import CellError
from visualizer.model.periods import year_of
from visualizer.questions import Question
from visualizer.reading.cells.date_order import order_choices, readings
from visualizer.reading.cells.dates import (
    NO_DATE,
    YEAR_AND_NUMBER,
    DateReader,
    Style,
    looks_like_time,
    order_shown_by,
    part_named,
)
from visualizer.reading.cells.fiscal import fiscal_year
from visualizer.reading.cells.labels import TOTALS, canonical
from visualizer.reading.cells.time_words import FOOTNOTE_NUMBER, MONTH_NUMBERS, without_note, words_in
from visualizer.wording import examples

_LIKELY_YEARS = range(1900, 2101)
_YEAR_TITLE = re.compile(r"year|yr|fiscal|financial|fy|jahr|jaar|ann[ée]e|anno|año|season|exerci", re.IGNORECASE)
_MONTH_TITLE = re.compile(r"month|monat|mois|maand|mes\b|mm", re.IGNORECASE)


def column_style(
    title: str,
    sample: Sequence[str],
    whole: Callable[[], Iterable[str]],
    grain: str | None = None,
    asked: str | None = None,
) -> Style:
    """Decide what 2010-11 means in this column: a month, a week or a fiscal year.

    `whole` reads all of the column, where the sample leaves a doubt. `grain` is that of the data already read,
    and `asked` is --period.
    """
    sample = [canonical(text) for text in sample]
    footnotes = not all(map(FOOTNOTE_NUMBER.search, sample))

    def pairs(texts: Iterable[str]) -> Iterable[str]:
        bare = (without_note(FOOTNOTE_NUMBER.sub("", canonical(text))) for text in texts)
        return (text for text in bare if YEAR_AND_NUMBER.fullmatch(text))

    if part_named(title) == "week":
        return Style("week", footnotes)
    seen = set(pairs(sample))
    if not seen or not all(map(fiscal_year, seen)):
        return Style("month", footnotes)
    for text in pairs(whole()):
        if not fiscal_year(text):
            return Style("month", footnotes)
        seen.add(text)
    if not all(1 <= int(text[-2:]) <= 12 for text in seen):
        return Style("fiscal year", footnotes)
    yearly = grain == "year" or (asked == "year" and len(seen) > 1) or _YEAR_TITLE.search(title)
    if grain == "month" or _MONTH_TITLE.search(title) or (asked in ("month", "quarter") and not yearly):
        return Style("month", footnotes)
    return Style("fiscal year", footnotes, doubtful=not yearly)


def _periods(texts: Sequence[str], order: str | None, date_format: str | None = None) -> list[str | None]:
    reader = DateReader([""], date_format, lambda: order, column_style("", texts, lambda: texts))

    def read(text: str) -> str | None:
        # Serial numbers and Unix times look like any other count or code.
        if re.fullmatch(r"(\d{5}|\d{10}|\d{13})(\.\d+)?", text):
            return None
        try:
            return reader.read([text]) or None
        except CellError:
            return None

    return [read(text) for text in texts]


def time_evidence(values: Sequence[str]) -> Literal["sure", "maybe", "no"]:
    """Whether a column holds time, from its values alone.

    'maybe' is for what could as well be counts, codes or names: 2019, 202101, 2019.10, May, Q1.
    """
    texts = [text for text in dict.fromkeys(map(str.strip, values)) if text.casefold() not in NO_DATE | TOTALS][:60]
    signs = []
    for text, period in zip(texts, _periods(texts, "mdy"), strict=True):
        numeric = re.fullmatch(r"[\d.,]+", text) and text.count(".") < 2
        year = year_of(period or "")
        if period and (year in _LIKELY_YEARS or not year):
            signs.append("sure" if year and not numeric else "maybe")
        elif not period and not numeric and looks_like_time("", text):
            signs.append("maybe")
        elif not period and re.fullmatch(r"(\d\d?\.){2}\d{4}|(19|20)\d\d-[0-5]\d", text):
            signs.append("sure")
    # One value in ten may be a slip or a footer.
    if not signs or len(signs) < 0.9 * len(texts):
        return "no"
    dated = "sure" in signs or all(re.match(r"\d\d?/\d\d?/\d\d|\d\d?-[A-Za-z]{3}-\d\d", text) for text in texts)
    return "sure" if dated else "maybe"


def header_periods(titles: Sequence[str], date_format: str | None = None) -> list[str | None]:
    """The period that each title names, or None. They are read together, as a column's values are."""
    # R and SAS put a letter before a title that starts with a digit.
    texts = [re.sub(r"^[XxYy_](?=\d{4})", "", title.strip()) for title in titles]
    order = order_shown_by(texts)
    doubtful = [text for text in texts if len(set(readings(text).values())) > 1]
    if len(doubtful) > 1 and not (order or date_format):
        asked = f"The columns {examples(doubtful, 3)} are dates whose order is not settled. Which is the first?"
        raise Question(asked, order_choices(readings(doubtful[0])))
    periods = _periods(texts, order, date_format)
    return [
        period if period and (year_of(period) in _LIKELY_YEARS or "".join(words_in(text)) in MONTH_NUMBERS) else None
        for text, period in zip(texts, periods, strict=True)
    ]
