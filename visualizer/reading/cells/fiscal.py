"""Fiscal years and their quarters, as they are written."""

import re

_TWO_YEARS = re.compile(r"(?:[fsa]y ?)?(\d{4}) ?[-/–_] ?(\d\d|\d{4})", re.IGNORECASE)
_NAMED = re.compile(r"(?:fy|fiscal(?: year)?)[ '-]?(\d{4}|\d\d)", re.IGNORECASE)
_QUARTER_AT_AN_END = re.compile(r"^q([1-4])[ ,:-]+|[ ,:-]*q([1-4])$", re.IGNORECASE)


def full_year(text: str) -> int:
    return int(text) if len(text) == 4 else int(text) + (2000 if int(text) < 69 else 1900)


def fiscal_year(text: str) -> str | None:
    """The label of the fiscal year that this text could be: 2010/11 for 2010-11 or 2010-2011, FY2011 for FY11."""
    if match := _TWO_YEARS.fullmatch(text):
        following = str(int(match[1]) + 1)
        return f"{match[1]}/{following[2:]}" if following.endswith(match[2]) else None
    match = _NAMED.fullmatch(text)
    return f"FY{full_year(match[1])}" if match else None


def fiscal_period(text: str) -> str | None:
    """As `fiscal_year`, and 2010/11-Q3 for a quarter of one."""
    year = fiscal_year(_QUARTER_AT_AN_END.sub("", text, count=1))
    quarter = _QUARTER_AT_AN_END.search(text)
    return f"{year}-Q{quarter[1] or quarter[2]}" if year and quarter else year
