"""The periods to release: those after the ones that a plan was made on, and not released yet."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date, timedelta
from functools import partial

from visualizer.model.axes import natural_order
from visualizer.model.periods import WHOLE, coarsen, days_of, grain_of
from visualizer.model.weeks import ISO_WEEKS, Weeks
from visualizer.reading.plans.periods import period_on
from visualizer.reading.plans.plan import Plan

# The first and the last period of each earlier release.
Released = tuple[tuple[str, str], ...]
_DAY = timedelta(days=1)


@dataclass(frozen=True)
class ReleaseSpan:
    """The first and the last period to release. `at_hand` says that the open data reaches to their end.

    `passed_over` is the period before them, if planning saw only a part of it. `after_a_release` says that
    released periods were left out.
    """

    since: str
    until: str
    at_hand: bool
    passed_over: str | None = None
    after_a_release: bool = False


def days_covered(span: Sequence[str], weeks: Weeks = ISO_WEEKS) -> tuple[date, date]:
    """The first and the last day. Periods with no dates may be of any time."""
    first, last = days_of(span[0], weeks), days_of(span[-1], weeks)
    return (first[0], last[1]) if first and last else (date.min, date.max)


def is_spent(plan: Plan, released: Released) -> bool:
    """Whether any release by the plan would repeat one of these."""
    if plan.takes_bounds:
        return any(days_covered(span)[1] == date.max for span in released)
    return any(
        WHOLE in (since, period) or natural_order(since) <= natural_order(period) <= natural_order(until)
        for since, until in released
        for period in plan.periods or (WHOLE,)
    )


def release_span(plan: Plan, last_at_hand: str, released: Released = ()) -> ReleaseSpan | None:
    """The first run of whole, unreleased periods that the data has after the planned ones, or the next one to come.

    None for a plan that settles its own periods. The plan must not be spent.
    """
    seen, held = days_of(plan.planned_on[-1], plan.weeks), days_of(last_at_hand, plan.weeks)
    if not plan.takes_bounds or not (seen and held):
        return None
    grain = (grain_of(last_at_hand) or "") if plan.period == WHOLE else plan.every or plan.period
    holding = partial(_period_with_days, grain=grain, weeks=plan.weeks)
    last_seen, _, its_end = holding(seen[1])
    passed_over = last_seen if seen[1] < its_end else None
    since, start, first_end = holding(its_end + _DAY)
    later = sorted(days for span in released if (days := days_covered(span, plan.weeks))[1] >= start)
    last_day = held[1]
    for begins, ends in later:
        if begins > first_end:
            last_day = min(last_day, begins - _DAY)
        elif ends >= start:
            since, start, first_end = holding(holding(ends)[2] + _DAY)
    unfinished_start = holding(last_day + _DAY)[1]
    at_hand = first_end <= held[1]
    until = holding(unfinished_start - _DAY)[0] if at_hand else since
    return ReleaseSpan(since, until, at_hand, passed_over, after_a_release=bool(later))


def span_to_add(plan: Plan, series_end: str, last_at_hand: str, released: Released) -> ReleaseSpan | None:
    """What follows the last period of a series. None if that was released elsewhere, so that it cannot go on."""
    span = release_span(replace(plan, planned_on=(series_end, series_end)), last_at_hand, released)
    return span if span and days_covered([span.since])[0] == days_covered([series_end])[1] + _DAY else None


def step_after(span: ReleaseSpan, every: str) -> str:
    return period_on(days_covered([span.until])[1] + _DAY, every)


def planned_span(plan: Plan) -> tuple[str, str]:
    """The first and the last of the plan's own periods that planning saw any of."""
    grain = plan.every or plan.period
    first, last = (coarsen(label, grain, plan.weeks) if grain != WHOLE else label for label in plan.planned_on)
    return first or plan.planned_on[0], last or plan.planned_on[-1]


def _period_with_days(day: date, grain: str, weeks: Weeks) -> tuple[str, date, date]:
    """The period that holds a day: its label, first day and last day."""
    label = period_on(day, grain, weeks)
    return label, *(days_of(label, weeks) or (day, day))
