"""Dates such as 03/04/21, whose day, month and year could stand in several orders."""

import re
from collections.abc import Iterable
from contextlib import suppress
from datetime import date

from visualizer.model.periods import period_name
from visualizer.questions import Choice
from visualizer.reading.cells.clocks import without_clock
from visualizer.reading.cells.date_styles import WORD_OF_ORDER
from visualizer.reading.cells.fiscal import full_year
from visualizer.reading.cells.labels import canonical
from visualizer.reading.cells.time_words import MONTH_NUMBERS

THREE_NUMBERS = re.compile(r"(\d{1,2})[-/. ]+(\d{1,2})[-/. ]+(\d{4}|\d\d)\.?", re.ASCII)
_AROUND_A_MONTH = re.compile(r"(\d{1,2})[-/. ]+([^\W\d]+)[-/. ]+(\d\d)")


def readings(text: str) -> dict[str, date]:
    """The day that the text is in each order that fits it: 'dmy', 'mdy' or 'ymd'."""
    if not (match := THREE_NUMBERS.fullmatch(text) or _AROUND_A_MONTH.fullmatch(text.casefold())):
        return {}
    found = {}
    for order in ("dmy", "mdy", "ymd"):
        part = dict(zip(order, match.groups(), strict=True))
        with suppress(ValueError):
            if len(part["y"]) in (2, 4):
                found[order] = date(
                    full_year(part["y"]), MONTH_NUMBERS.get(part["m"]) or int(part["m"]), int(part["d"])
                )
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
