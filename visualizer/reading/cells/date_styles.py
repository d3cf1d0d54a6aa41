"""What a single date leaves open: the order of 03/04/21, the numbering of weeks, whether 2010-11 is a fiscal year.

Dates are written in too many ways for one strptime pattern, so --date-format also takes words that settle just that.
"""

import re
from collections.abc import Iterable
from contextlib import suppress
from datetime import date

from visualizer.model.periods import period_name
from visualizer.model.weeks import ISO_WEEKS, MMWR_WEEKS, MONDAY_WEEKS, SUNDAY_WEEKS, Weeks
from visualizer.questions import Choice
from visualizer.reading.cells.clocks import without_clock
from visualizer.reading.cells.labels import canonical
from visualizer.reading.cells.time_words import MONTH_NUMBERS

ISO, WEEKS, FISCAL_YEARS, LABELS = "iso", "weeks", "fiscal-years", "labels"
WORD_OF_ORDER = {"dmy": "day-first", "mdy": "month-first", "ymd": "year-first"}
WEEK_WORDS = {WEEKS: ISO_WEEKS, "mmwr-weeks": MMWR_WEEKS, "monday-weeks": MONDAY_WEEKS, "sunday-weeks": SUNDAY_WEEKS}
STYLE_WORDS = (ISO, FISCAL_YEARS, LABELS, *WORD_OF_ORDER.values(), *WEEK_WORDS)
WEEK_CHOICES = (
    Choice({"date_format": WEEKS}, "ISO weeks, from Monday. Week 1 holds 4 January"),
    Choice({"date_format": "mmwr-weeks"}, "MMWR or epidemiological weeks, from Sunday. Week 1 holds 4 January"),
    Choice({"date_format": "monday-weeks"}, "week 1 starts on the year's first Monday, as with %W"),
    Choice({"date_format": "sunday-weeks"}, "week 1 starts on the year's first Sunday, as with %U"),
)

THREE_NUMBERS = re.compile(r"(\d{1,2})[-/. ]+(\d{1,2})[-/. ]+(\d{4}|\d\d)\.?", re.ASCII)
_AROUND_A_MONTH = re.compile(r"(\d{1,2})[-/. ]+([^\W\d]+)[-/. ]+(\d\d)")
_TWO_YEARS = r"(?i)(?:[fsa]y ?)?(\d{4}) ?[-/–_] ?(\d\d|\d{4})"
_NAMED = r"(?i)(?:fy|fiscal(?: year)?)[ '-]?(\d{4}|\d\d)"
_QUARTER_AT_AN_END = r"(?i)^q([1-4])[ ,:-]+|[ ,:-]*q([1-4])$"


def order_given_by(date_format: str) -> str | None:
    written = "".join(re.findall("%([dmY])", date_format)).lower()
    return next((order for order, word in WORD_OF_ORDER.items() if date_format == word or written == order), None)


def weeks_given_by(date_format: str | None) -> Weeks:
    """Dates are grouped into the same weeks that the format numbers."""
    form = date_format or ""
    return WEEK_WORDS.get(form) or (MONDAY_WEEKS if "%W" in form else SUNDAY_WEEKS if "%U" in form else ISO_WEEKS)


def readings(text: str) -> dict[str, date]:
    """The day that the text is in each order that fits it: 'dmy', 'mdy' or 'ymd'."""
    if not (match := THREE_NUMBERS.fullmatch(text) or _AROUND_A_MONTH.fullmatch(text.casefold())):
        return {}
    found = {}
    for order in ("dmy", "mdy", "ymd"):
        part = dict(zip(order, match.groups(), strict=True))
        with suppress(ValueError):
            if len(part["y"]) in (2, 4):
                month = MONTH_NUMBERS.get(part["m"]) or int(part["m"])
                found[order] = date(full_year(part["y"]), month, int(part["d"]))
    return found


def order_choices(days: dict[str, date]) -> list[Choice]:
    return [Choice({"date_format": WORD_OF_ORDER[order]}, period_name(str(day))) for order, day in days.items()]


def order_shown_by(texts: Iterable[str]) -> str | None:
    """The one order that is left once the dates, from the first on, have ruled out the others."""
    left = {"dmy", "mdy", "ymd"}
    for text in texts:
        left = left & readings(without_clock(canonical(text))).keys() or left
        if len(left) == 1:
            return left.pop()
    return None


def full_year(text: str) -> int:
    return int(text) if len(text) == 4 else int(text) + (2000 if int(text) < 69 else 1900)


def fiscal_year(text: str) -> str | None:
    """The label of the fiscal year that this text could be: 2010/11 for 2010-11 or 2010-2011, FY2011 for FY11."""
    if match := re.fullmatch(_TWO_YEARS, text):
        following = str(int(match[1]) + 1)
        return f"{match[1]}/{following[2:]}" if following.endswith(match[2]) else None
    match = re.fullmatch(_NAMED, text)
    return f"FY{full_year(match[1])}" if match else None


def fiscal_period(text: str) -> str | None:
    """As `fiscal_year`, and 2010/11-Q3 for a quarter of one."""
    year = fiscal_year(re.sub(_QUARTER_AT_AN_END, "", text, count=1))
    quarter = re.search(_QUARTER_AT_AN_END, text)
    return f"{year}-Q{quarter[1] or quarter[2]}" if year and quarter else year
