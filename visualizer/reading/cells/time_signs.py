"""What a whole column, or a whole header, shows about the way that it writes time."""

import re
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from typing import Literal

from visualizer.errors import CellError
from visualizer.model.periods import year_of
from visualizer.questions import Question
from visualizer.reading.cells.date_styles import fiscal_year, order_choices, order_shown_by, readings
from visualizer.reading.cells.dates import NO_DATE, YEAR_AND_NUMBER, DateReader, Style, looks_like_time
from visualizer.reading.cells.labels import TOTALS, canonical
from visualizer.reading.cells.time_words import FOOTNOTE_NUMBER, MONTH_NUMBERS, part_named, without_note, words_in
from visualizer.wording import examples

_LIKELY_YEARS = range(1900, 2101)
# In full, or short as in 1/22/20 and FY11.
_MAY_HAVE_A_YEAR = re.compile(r"(?<!\d)(19|2[01])(\d\d)+(?!\d)|\d\D+\d|^ *[Ff]")
_YEAR_TITLE = r"(?i)year|yr|fiscal|financial|fy|jahr|jaar|ann[ée]e|anno|año|season|exerci"
_MONTH_TITLE = r"(?i)month|monat|mois|maand|mes\b|mm"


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
    footnotes = not all(FOOTNOTE_NUMBER.search(canonical(text)) for text in sample)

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
    yearly = grain == "year" or (asked == "year" and len(seen) > 1) or re.search(_YEAR_TITLE, title)
    if grain == "month" or re.search(_MONTH_TITLE, title) or (asked in ("month", "quarter") and not yearly):
        return Style("month", footnotes)
    return Style("fiscal year", footnotes, doubtful=not yearly)


def _periods(texts: Iterable[str], order: str | None, date_format: str | None = None) -> dict[str, str]:
    """The period of each text, or '' if it names none."""
    periods = dict.fromkeys(texts, "")
    reader = DateReader([""], date_format, lambda: order, column_style("", list(periods), lambda: periods))
    for text in periods:
        # Serial numbers and Unix times look like any other count or code.
        if not re.fullmatch(r"(\d{5}|\d{10}|\d{13})(\.\d+)?", text):
            with suppress(CellError):
                periods[text] = reader.read([text])
    return periods


def time_evidence(values: Sequence[str]) -> Literal["sure", "maybe", "no"]:
    """Whether a column holds time, from its values alone.

    'maybe' is for what could as well be counts, codes or names: 2019, 202101, 2019.10, May, Q1.
    """
    texts = [text for text in dict.fromkeys(map(str.strip, values)) if text.casefold() not in NO_DATE | TOTALS][:60]
    signs = []
    for text, period in _periods(texts, "mdy").items():
        numeric = re.fullmatch(r"[\d.,]+", text) and text.count(".") < 2
        year = year_of(period)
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
    # A table may have thousands of titles, and few of them are worth reading.
    possible = (title for title in titles if date_format or _MAY_HAVE_A_YEAR.search(title) or _is_month(title))
    # R and SAS put a letter before a title that starts with a digit.
    texts = {title: re.sub(r"^[XxYy_](?=\d{4})", "", title.strip()) for title in possible}
    order = order_shown_by(texts.values())
    doubtful = [text for text in texts.values() if len(set(readings(text).values())) > 1]
    if len(doubtful) > 1 and not (order or date_format):
        asked = f"The columns {examples(doubtful, 3)} are dates whose order is not settled. Which is the first?"
        raise Question(asked, order_choices(readings(doubtful[0])))
    periods = _periods((texts.get(title, "") for title in titles), order, date_format)
    likely = {title for title, text in texts.items() if year_of(periods[text]) in _LIKELY_YEARS or _is_month(text)}
    return [(title in likely and periods[texts[title]]) or None for title in titles]


def _is_month(text: str) -> bool:
    return not text[-1:].isdecimal() and "".join(words_in(text)) in MONTH_NUMBERS
