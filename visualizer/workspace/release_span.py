"""The periods to release: those after the ones that a plan was made on."""

from dataclasses import dataclass
from datetime import date, timedelta

from visualizer.model.periods import WHOLE, days_of, grain_of
from visualizer.reading.plans.periods import period_on
from visualizer.reading.plans.plan import Plan

_DAY = timedelta(days=1)


@dataclass(frozen=True)
class ReleaseSpan:
    """The first and the last period to release. `at_hand` says that the open data reaches to their end.

    `passed_over` is the period before them, if planning saw only a part of it.
    """

    since: str
    until: str
    at_hand: bool
    passed_over: str | None = None


def release_span(plan: Plan, last_at_hand: str) -> ReleaseSpan | None:
    """The whole periods that the data has after the planned ones or, with none, the next one to come.

    None for a plan that settles its own periods.
    """
    seen, held = days_of(plan.planned_on[-1]), days_of(last_at_hand)
    if not plan.takes_bounds or not (seen and held):
        return None
    grain = (grain_of(last_at_hand) or "") if plan.period == WHOLE else plan.period
    last_seen, _, its_end = _period_with_days(seen[1], grain)
    passed_over = last_seen if seen[1] < its_end else None
    since, _, first_end = _period_with_days(its_end + _DAY, grain)
    if first_end > held[1]:
        return ReleaseSpan(since, since, at_hand=False, passed_over=passed_over)
    unfinished_start = _period_with_days(held[1] + _DAY, grain)[1]
    return ReleaseSpan(
        since, _period_with_days(unfinished_start - _DAY, grain)[0], at_hand=True, passed_over=passed_over
    )


def _period_with_days(day: date, grain: str) -> tuple[str, date, date]:
    """The period that holds a day: its label, first day and last day."""
    label = period_on(day, grain)
    return label, *(days_of(label) or (day, day))
