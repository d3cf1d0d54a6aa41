"""The ways of numbering a year's weeks."""

from datetime import date, timedelta
from typing import NamedTuple

# As date.weekday() numbers them.
MONDAY, SUNDAY = 0, 6


class Weeks(NamedTuple):
    """Week 1 is the first that has `least_days` in the year.

    With 4, a week across New Year stays whole. With 7, as in strftime, it is cut there, and its second part is week 0.
    """

    first_weekday: int
    least_days: int

    @property
    def has_week_zero(self) -> bool:
        return self.least_days == 7

    def holding(self, day: date) -> tuple[int, int]:
        """The year and the number of this day's week."""
        year = day.year if self.has_week_zero else (self._start(day) + timedelta(days=3)).year
        return year, (day - self._start(date(year, 1, self.least_days))).days // 7 + 1

    def days(self, year: int, number: int) -> tuple[date, date]:
        """A week's first and last day."""
        first = self._start(date(year, 1, self.least_days)) + timedelta(weeks=number - 1)
        last = first + timedelta(days=6)
        return (max(first, date(year, 1, 1)), min(last, date(year, 12, 31))) if self.has_week_zero else (first, last)

    def _start(self, day: date) -> date:
        return day - timedelta(days=(day.weekday() - self.first_weekday) % 7)


ISO_WEEKS, MMWR_WEEKS = Weeks(MONDAY, 4), Weeks(SUNDAY, 4)
MONDAY_WEEKS, SUNDAY_WEEKS = Weeks(MONDAY, 7), Weeks(SUNDAY, 7)
