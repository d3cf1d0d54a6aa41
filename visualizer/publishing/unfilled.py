"""Whether the data fills the periods of a release. A file that ends early would publish a drop that never happened."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from datetime import date, timedelta
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from visualizer.model.periods import coarsen, days_of, grain_of, period_name
from visualizer.model.weeks import Weeks

_DAY = timedelta(days=1)
# A gap is put down to chance unless it is less likely than this.
_UNLIKELY = 1e-4
# A gap that the data goes on after must take this share of a period. Any gap counts at the data's start or end.
_INNER_SHARE = 0.2
# A day with under this share of a usual day's rows has only strays, such as mistyped dates.
_STRAY_SHARE = 0.05


class Days(NamedTuple):
    """A run of days, with both ends."""

    first: date
    last: date

    @property
    def length(self) -> int:
        return max((self.last - self.first).days + 1, 0)

    def within(self, other: "Days") -> "Days":
        return Days(max(self.first, other.first), min(self.last, other.last))


def unfilled_periods(rows_by_time: Mapping[str, int], periods: Mapping[str, Days], weeks: Weeks) -> Iterator[str]:
    """For each period that the data does not fill, a clause that says why. `periods` are by name, in order."""
    first, last = min(days.first for days in periods.values()), max(days.last for days in periods.values())
    nearby = Days(first - 366 * _DAY, last + 366 * _DAY)
    times = _standing_for(rows_by_time, periods, weeks)
    filled = {days: rows for days, rows in _without_strays(times).items() if days.within(nearby).length}
    if not filled:
        yield from (f"{name} has next to no records" for name in periods)
        return
    runs = sorted(filled)
    inner = [Days(before.last + _DAY, after.first - _DAY) for before, after in pairwise(runs)]
    # Weekends and holidays leave gaps too. The very longest may be the fault itself.
    usual = int(np.quantile([gap.length for gap in inner], 0.98, method="lower")) if len(inner) > 1 else 0
    start, end = runs[0].first, max(run.last for run in runs)
    gaps = {
        Days(first, start - _DAY): f"the data starts on {_named(start)}",
        Days(end + _DAY, last): f"the data ends on {_named(end)}",
    }
    edges = [gap for gap in gaps if gap.length > usual]
    holes = [gap for gap in inner if gap.length > 2 * usual]
    gaps |= {gap: f"there are next to no records from {_named(gap.first)} to {_named(gap.last)}" for gap in holes}
    daily_rate = sum(filled.values()) / Days(start, end).length
    for name, period in periods.items():
        for gap in (*edges, *holes):
            share = gap.within(period).length / period.length
            if not share or (gap in holes and share < _INNER_SHARE):
                continue
            if share < 1:
                rows = sum(rows for days, rows in filled.items() if days.within(period).length)
                chance = (1 - share) ** rows if runs[0].length == 1 else 0
            else:
                chance = 0 if gap in edges else np.exp(-daily_rate * gap.length)
            if chance < _UNLIKELY:
                yield f"{name} is {'empty' if share == 1 else 'not whole'}, since {gaps[gap]}"
                break
        else:
            # A count for a whole month does not show how much of the month had passed when it was made.
            if runs[0].length > 1 and date.today() < period.last:
                yield f"{name} is not over yet"


def _named(day: date) -> str:
    return period_name(day.isoformat())


def _standing_for(rows_by_time: Mapping[str, int], periods: Mapping[str, Days], weeks: Weeks) -> Counter[Days]:
    """The days that each time stands for. Dates that are all the 1st, or all the 15th, stand for their months."""
    times = {time: rows for time, rows in rows_by_time.items() if days_of(time)}
    shortest = min(days.length for days in periods.values())
    if all(grain_of(time) == "day" for time in times):
        dates = [date.fromisoformat(time) for time in times]
        for grain, length in (("year", 365), ("quarter", 90), ("month", 28), ("week", 7)):
            wholes = [coarsen(time, grain, weeks) or time for time in times]
            if length <= shortest and _at_one_place(dates, wholes, weeks):
                times = dict(zip(wholes, times.values(), strict=True))
                break
    return Counter({Days(*days): rows for time, rows in times.items() if (days := days_of(time, weeks))})


def _at_one_place(dates: list[date], wholes: list[str], weeks: Weeks) -> bool:
    """Whether each date is alone in its period, and all are at the same place in theirs."""
    if len(set(wholes)) < len(dates):
        return False
    pairs = [(day, Days(*days)) for day, whole in zip(dates, wholes, strict=True) if (days := days_of(whole, weeks))]
    if all(day == whole.first for day, whole in pairs) or all(day == whole.last for day, whole in pairs):
        return True
    places = {day.weekday() if whole.length == 7 else (day.month - whole.first.month, day.day) for day, whole in pairs}
    return len(dates) > 1 and len(places) == 1


def _without_strays(times: Counter[Days]) -> dict[Days, int]:
    """A day is judged against its own month, so that a quiet month keeps its days."""
    if not times or any(days.length > 1 for days in times):
        return dict(times)
    months: dict[tuple[int, int], dict[Days, int]] = defaultdict(dict)
    for days, rows in times.items():
        months[days.first.year, days.first.month][days] = rows
    usual_day = np.median(list(times.values()))
    kept: dict[Days, int] = {}
    for month in months.values():
        if sum(month.values()) >= min(3, _STRAY_SHARE * usual_day * 3):
            least = _STRAY_SHARE * np.median(list(month.values()))
            kept |= {days: rows for days, rows in month.items() if rows >= least}
    return kept
