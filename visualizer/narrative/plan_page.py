"""What the Plan page says around its questions and its release command."""

from visualizer.analysis.verdicts import AssessmentSettings
from visualizer.model.axes import Axis
from visualizer.model.periods import period_name
from visualizer.wording import percent


def span_name(first: str, last: str) -> str:
    return period_name(first) if first == last else f"{period_name(first)} to {period_name(last)}"


def public_help(periods: Axis, until: str, *, simulated: bool) -> str:
    advice = "Planning reads true counts, so give it data that is public already, such as an earlier year."
    if simulated:
        advice += " The sample is simulated, so any part will do."
    if until == periods.labels[-1]:
        return f"{advice} It will read all of this data. A release of the same data then says so in its statement."
    later = span_name(periods.labels[periods.position[until] + 1], periods.labels[-1])
    return f"{advice} It will leave out {later}, for you to release."


def goal_help(goal: float, settings: AssessmentSettings) -> str:
    return (
        "A segment is one area in one period. It is faithful when its published mix of records is like the "
        f"true one, and its total is within {percent(settings.total_tolerance)}. The planner looks for the least "
        f"epsilon at which {percent(goal)} are, and then for the most detail."
    )


def span_sentence(since: str, until: str, passed_over: str | None, *, at_hand: bool) -> str:
    part = f" It passes over {period_name(passed_over)}, since planning saw a part of that." if passed_over else ""
    if at_hand:
        return f"It releases {span_name(since, until)}, which planning did not see.{part}"
    return (
        f"It releases {span_name(since, until)}, the first whole period that planning did not see. The open data does "
        f"not cover that: run it once your file does, or you spend privacy on missing records.{part}"
    )
