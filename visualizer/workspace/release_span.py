"""The periods to release: those after the ones that a plan was made on."""

from dataclasses import dataclass
from datetime import date, timedelta

from visualizer.model.periods import WHOLE, days_of, grain_of
from visualizer.reading.plans.periods import period_on
from visualizer.reading.plans.plan import Plan

_DAY = timedelta(days=1)


@dataclass(frozen=True)
class ReleaseSpan:
    """The first and the last period to release. `at_hand` says that the open data reaches to their end."""

    since: str
    until: str
    at_hand: bool


def release_span(plan: Plan, last_at_hand: str) -> ReleaseSpan | None:
    """The whole periods that the data has after the planned ones or, with none, the next one to come.

    None for a plan that settles its own periods.
    """
    seen, held = days_of(plan.planned_on[-1]), days_of(last_at_hand)
    if not plan.takes_bounds or not (seen and held):
        return None
    grain = (grain_of(last_at_hand) or "") if plan.period == WHOLE else plan.period
    # A period that planning saw a part of is passed over.
    since, _, first_end = _period_with_days(_period_with_days(seen[1], grain)[2] + _DAY, grain)
    if first_end > held[1]:
        return ReleaseSpan(since, since, at_hand=False)
    unfinished_start = _period_with_days(held[1] + _DAY, grain)[1]
    return ReleaseSpan(since, _period_with_days(unfinished_start - _DAY, grain)[0], at_hand=True)


def _period_with_days(day: date, grain: str) -> tuple[str, date, date]:
    """The period that holds a day: its label, first day and last day."""
    label = period_on(day, grain)
    return label, *(days_of(label) or (day, day))
