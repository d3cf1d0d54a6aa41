"""The words that --date-format takes besides strptime codes.

Dates are written in too many ways for one pattern: with a time or without, as 1/2 or 01.02. Nearly all can be read on
their own, so each word settles only what a single date leaves open.
"""

import re

from visualizer.model.weeks import ISO_WEEKS, MMWR_WEEKS, MONDAY_WEEKS, SUNDAY_WEEKS, Weeks
from visualizer.questions import Choice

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


def order_given_by(date_format: str) -> str | None:
    written = "".join(re.findall("%([dmY])", date_format)).lower()
    return next((order for order, word in WORD_OF_ORDER.items() if date_format == word or written == order), None)


def weeks_given_by(date_format: str | None) -> Weeks:
    """Dates are grouped into the same weeks that the format numbers."""
    form = date_format or ""
    return WEEK_WORDS.get(form) or (MONDAY_WEEKS if "%W" in form else SUNDAY_WEEKS if "%U" in form else ISO_WEEKS)
