"""Period labels: ISO style for files (2019-01, 2019-Q1, 2019-W03, 2019/20), and their names for people."""

import re
from collections.abc import Sequence
from datetime import date, timedelta
from functools import lru_cache

from visualizer.model.weeks import ISO_WEEKS, Weeks

GRAINS = ("day", "week", "month", "quarter", "year")
MONTHS = (
    *("January", "February", "March", "April", "May", "June"),
    *("July", "August", "September", "October", "November", "December"),
)
WHOLE = "all"

# A label with no year, such as M01, comes from a file with a month column and no year column.
_PATTERNS = {
    "day": re.compile(r"(\d{4})-(\d\d)-(\d\d)"),
    "week": re.compile(r"(?:(\d{4})-)?W(\d\d)"),
    "month": re.compile(r"(?:(\d{4})-|M)(0[1-9]|1[0-2])"),
    "quarter": re.compile(r"(?:(\d{4})-)?Q([1-4])"),
    "year": re.compile(r"(\d{4})"),
}
# A fiscal year is 2010/11 or FY2011, and may have quarters. Its first day is unknown, so it has no months or days.
_FISCAL = re.compile(r"(?P<name>FY\d{4}|\d{4}/\d\d)(?:-Q(?P<quarter>[1-4]))?")


@lru_cache(2**12)
def _parts(label: str) -> tuple[str | None, tuple[int, ...]]:
    """The label's grain and numbers, the year first (0 for none). Other labels have no grain."""
    for grain, pattern in _PATTERNS.items():
        if match := pattern.fullmatch(label):
            return grain, tuple(int(part or 0) for part in match.groups())
    if match := _FISCAL.fullmatch(label):
        year = int(label.removeprefix("FY")[:4])
        return ("quarter", (year, int(match["quarter"]))) if match["quarter"] else ("year", (year,))
    return None, (0,)


def is_fiscal(label: str) -> bool:
    return bool(_FISCAL.fullmatch(label))


def grain_of(label: str) -> str | None:
    return _parts(label)[0]


def year_of(label: str) -> int:
    return _parts(label)[1][0]


def only_year(labels: Sequence[str]) -> int:
    """The year of all these periods, or 0 if they have several or none."""
    years = set(map(year_of, labels))
    return years.pop() if len(years) == 1 else 0


def period_label(grain: str, year: int, number: int = 0) -> str:
    """The label of a week, month, quarter or year. Year 0 stands for none."""
    if grain == "year":
        return f"{year:04}"
    if grain == "month":
        return f"{year:04}-{number:02}" if year else f"M{number:02}"
    return (f"{year:04}-" if year else "") + (f"W{number:02}" if grain == "week" else f"Q{number}")


def with_year(label: str, year: int) -> str:
    grain, numbers = _parts(label)
    return period_label(grain, year, numbers[1]) if grain in ("week", "month", "quarter") else label


def dated(label: str, year: int) -> str:
    """A period that names no year gets this one."""
    return label if year_of(label) else with_year(label, year)


def coarsen(label: str, grain: str, weeks: Weeks = ISO_WEEKS) -> str | None:
    """The period of `grain` that holds this one, or None if no single one does."""
    own, (year, *numbers) = _parts(label)
    if own == grain:
        return label
    if fiscal := _FISCAL.fullmatch(label):
        return fiscal["name"] if grain == "year" else None
    if own == "day" and grain == "week":
        return period_label(grain, *weeks.holding(date(year, *numbers)))
    if own in ("day", "month") and grain in ("month", "quarter"):
        return period_label(grain, year, numbers[0] if grain == "month" else (numbers[0] + 2) // 3)
    return period_label(grain, year) if grain == "year" and year else None


def days_of(label: str, weeks: Weeks = ISO_WEEKS) -> tuple[date, date] | None:
    """A period's first and last day, where its label tells them."""
    grain, (year, *numbers) = _parts(label)
    if not year or is_fiscal(label):
        return None
    if grain == "day":
        return date(year, *numbers), date(year, *numbers)
    if grain == "week":
        return weeks.days(year, numbers[0])
    length = {"month": 1, "quarter": 3}.get(grain or "", 12)
    last = length * (numbers[0] if numbers else 1)
    end = date(year, 12, 31) if last == 12 else date(year, last + 1, 1) - timedelta(days=1)
    return date(year, last - length + 1, 1), end


def period_name(label: str) -> str:
    if (fiscal := _FISCAL.fullmatch(label)) and fiscal["quarter"]:
        return f"Q{fiscal['quarter']} {fiscal['name']}"
    grain, (year, *numbers) = _parts(label)
    suffix = f" {year}" if year else ""
    if grain == "day" and 1 <= numbers[0] <= 12:
        return f"{numbers[1]} {MONTHS[numbers[0] - 1][:3]}{suffix}"
    if grain == "month":
        return MONTHS[numbers[0] - 1] + suffix
    if grain in ("week", "quarter"):
        return f"{'Week ' if grain == 'week' else 'Q'}{numbers[0]}{suffix}"
    return "All records" if label == WHOLE else label


def span_name(first: str, last: str) -> str:
    return period_name(first) if first == last else f"{period_name(first)} to {period_name(last)}"


def short_names(labels: Sequence[str]) -> list[str]:
    """Names for a table or an axis: three-letter months, and no year when all share one."""
    one_year = len({year_of(label) for label in labels}) == 1
    names = []
    for label in labels:
        name = period_name(with_year(label, 0) if one_year else label)
        names.append(re.sub(r"^(\w{3})[a-z]*", r"\1", name) if grain_of(label) == "month" else name)
    return names
