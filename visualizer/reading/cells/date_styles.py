"""The words that --date-format takes besides strptime codes.

Dates are written in too many ways for one pattern: with a time or without, as 1/2 or 01.02. Nearly all can be read on
their own, so each word settles only what a single date leaves open.
"""

import re

ISO, DAY_FIRST, MONTH_FIRST = "iso", "day-first", "month-first"
WEEKS, FISCAL_YEARS, LABELS = "weeks", "fiscal-years", "labels"
STYLE_WORDS = (ISO, DAY_FIRST, MONTH_FIRST, WEEKS, FISCAL_YEARS, LABELS)
WORD_OF_ORDER = {"dmy": DAY_FIRST, "mdy": MONTH_FIRST}


def order_given_by(date_format: str) -> str | None:
    if date_format == DAY_FIRST or re.search("%d.*%m.*%Y", date_format):
        return "dmy"
    return "mdy" if date_format == MONTH_FIRST or re.search("%m.*%d.*%Y", date_format) else None
