"""A release's periods. They come from the plan and from --since and --until, never from the data."""

from contextlib import suppress
from datetime import date, timedelta

from visualizer.errors import InputError
from visualizer.model.axes import Axis, axis_of_periods
from visualizer.model.periods import WHOLE, coarsen, days_of, period_name
from visualizer.model.weeks import ISO_WEEKS, Weeks
from visualizer.reading.cells.time_bounds import read_bounds
from visualizer.reading.options import DataOptions
from visualizer.reading.plans.plan import LISTED, Plan


def release_periods(plan: Plan, since: str | None, until: str | None) -> tuple[Axis, tuple[str, ...]]:
    """The periods, and the two bounds as period labels. A plan that settles its own periods takes no bounds."""
    if not plan.takes_bounds:
        if since or until:
            reason = "lists its periods" if plan.periods else "reads no time column"
            raise InputError(f"The plan {reason}. Leave `--since` and `--until` out.")
        return axis_of_periods(plan.periods or [WHOLE]), ()
    if not (since and until and (bounds := read_bounds(since, until, plan.reading.date_format))):
        raise InputError(
            "Give both `--since` and `--until`. Periods that were taken from the data would show when it has records."
        )
    span = tuple(end.period for end in bounds.ends)
    if plan.period == WHOLE:
        return axis_of_periods([WHOLE]), span
    weeks = bounds.ends[0].weeks
    first, last = (
        _edge(plan.every or plan.period, end.flag, end.period, side, weeks) for side, end in enumerate(bounds.ends)
    )
    days = (first + timedelta(days=number) for number in range((last - first).days + 1))
    return axis_of_periods([period_on(day, plan.period, weeks) for day in days]), span


def periods_to_score(plan: Plan, options: DataOptions) -> Axis | None:
    """Those that a release with these bounds has, records or none. None if the bounds are not a release's."""
    if plan.period in (WHOLE, LISTED):
        return axis_of_periods(plan.periods or [WHOLE])
    with suppress(InputError):
        if options.period == plan.period:
            return release_periods(plan, options.since, options.until)[0]
    return None


def period_on(day: date, grain: str, weeks: Weeks = ISO_WEEKS) -> str:
    return coarsen(day.isoformat(), grain, weeks) or ""


def _edge(grain: str, flag: str, bound: str, side: int, weeks: Weeks) -> date:
    """The bound's first day (side 0) or its last (side 1), which must be that of a whole period too."""
    if not (days := days_of(bound, weeks)):
        raise InputError(f"`{flag} {bound}` is not a time in the calendar. Write one such as 2021, 2021-Q1 or 2021-03.")
    period = period_on(days[side], grain, weeks)
    if (own := days_of(period, weeks)) is None or own[side] != days[side]:
        raise InputError(
            f"`{flag} {bound}` cuts through {period_name(period)}, and the plan publishes whole {grain}s. "
            f"Give one, as in `{flag} {period}`."
        )
    return days[side]
