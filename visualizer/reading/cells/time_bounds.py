"""The periods that --since and --until keep."""

from typing import NamedTuple

from visualizer.errors import CellError, InputError
from visualizer.model.periods import coarsen, days_of, grain_of, is_fiscal, period_name, year_of
from visualizer.model.weeks import Weeks
from visualizer.reading.cells.date_styles import fiscal_year, order_shown_by, weeks_given_by
from visualizer.reading.cells.dates import YEAR_AND_NUMBER, DateReader
from visualizer.wording import quoted


class _Bound(NamedTuple):
    flag: str
    text: str
    period: str
    weeks: Weeks

    def keeps(self, label: str) -> bool:
        since = self.flag == "--since"
        bound = (fiscal_year(self.text) if is_fiscal(label) else None) or self.period
        # Beside weeks, 2021-05 could be May or week 5.
        unclear = grain_of(label) == "week" and grain_of(bound) == "month" and YEAR_AND_NUMBER.fullmatch(self.text)
        if not grain_of(label) or _calendar(label) != _calendar(bound) or unclear:
            raise self._refusal(f"cannot be compared with {quoted(period_name(label))}", label)
        if alike := coarsen(label, grain_of(bound) or "", self.weeks):
            return alike >= bound if since else alike <= bound
        own, limit = days_of(label, self.weeks), days_of(bound, self.weeks)
        if own and limit:
            if own[0] >= limit[0] if since else own[1] <= limit[1]:
                return True
            if own[1] < limit[0] if since else own[0] > limit[1]:
                return False
        raise self._refusal(f"would keep only a part of {period_name(label)}", label)

    def _refusal(self, problem: str, label: str) -> InputError:
        fix = f"Write it as the data's periods are, as in `{self.flag} {label}`."
        if not grain_of(label):
            fix = "The data's periods are not dates, so choose them with `--where`."
        return InputError(f"`{self.flag} {self.text}` {problem}. {fix}")


def _calendar(label: str) -> tuple[bool, bool, bool]:
    """Periods can be put in order only if they agree in this."""
    return bool(year_of(label)), is_fiscal(label), label.startswith("FY")


class Bounds(NamedTuple):
    ends: tuple[_Bound, ...]

    def holds(self, label: str) -> bool:
        """Whether this period is kept. A period that a bound cuts through is refused."""
        return all(end.keeps(label) for end in self.ends)


def _read_bound(flag: str, text: str, date_format: str | None) -> _Bound:
    try:
        period = DateReader([""], date_format, lambda: order_shown_by([text])).read([text])
    except CellError:
        period = fiscal_year(text) or ""
    if not period:
        raise InputError(
            f"`{flag}`: {quoted(text)} is not a period. Write one such as 2021, 2021-03, 2021-Q1, 2021-W05, "
            "2021-03-15 or 2010/11."
        )
    return _Bound(flag, text, period, weeks_given_by(date_format))


def read_bounds(since: str | None, until: str | None, date_format: str | None = None) -> Bounds | None:
    """Both ends are included. None if there is neither."""
    given = (("--since", since), ("--until", until))
    ends = tuple(_read_bound(flag, text.strip(), date_format) for flag, text in given if text)
    if len(ends) == 2:
        first, last = (days_of(end.period, end.weeks) for end in ends)
        years = [year_of(end.period) for end in ends]
        if first[0] > last[1] if first and last else years[0] > years[1] > 0:
            raise InputError(f"`--since {since}` is after `--until {until}`. Swap them.")
    return Bounds(ends) if ends else None
