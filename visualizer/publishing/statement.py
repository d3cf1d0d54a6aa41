"""What a release guarantees and assumes. It is worded from the plan alone, since it is published."""

import math
from collections.abc import Iterable, Sequence

from visualizer.model.periods import days_of
from visualizer.model.weeks import Weeks
from visualizer.reading.plans.plan import Plan
from visualizer.wording import counted

RANGES = (
    "Each range holds the true number at least 9 times in 10, whatever that number is. This follows from how the noise "
    "is drawn."
)


def added_up(epsilons: Iterable[float]) -> float:
    """Three times 0.1 is 0.3, and not 0.30000000000000004."""
    return float(f"{math.fsum(epsilons):.12g}")


def spent_on(plan: Plan, draws: int) -> float:
    return added_up([plan.epsilon] * draws)


def overlap(one: Sequence[str], other: Sequence[str], weeks: Weeks) -> bool:
    """Whether two runs of periods share a day. Where their labels cannot rule that out, they are taken to."""
    ours, theirs = ([day for label in side for day in days_of(label, weeks) or ()] for side in (one, other))
    if len(ours) + len(theirs) < 2 * (len(one) + len(other)):
        return True
    return min(ours) <= max(theirs) and min(theirs) <= max(ours)


def limit_on_records(plan: Plan) -> str:
    """'3 records', or '3 records in a month'."""
    return counted(plan.max_records, "record") + (f" in a {plan.every}" if plan.every else "")


def unit_of_privacy(plan: Plan) -> str:
    if not plan.reading.person:
        whose = f"one person's records of one {plan.every}," if plan.every else "one person with"
        return f"{whose} at most {counted(plan.max_records, 'record')}"
    return f"all of one person's records of one {plan.every}" if plan.every else "one person, with all of their records"


def epsilon_sentences(plan: Plan, draws: int, total_epsilon: float) -> list[str]:
    """The guarantee, what it comes to over a series, and the total in the ledger."""
    own = spent_on(plan, draws)
    sentences = [
        f"These counts are differentially private, with epsilon {plan.epsilon:g}, for adding or removing "
        f"{unit_of_privacy(plan)}."
    ]
    if plan.every:
        so_far = f"Over the {counted(draws, plan.every)} so far, that adds up to epsilon {own:g} for one person."
        sentences.append(
            f"Each {plan.every} spends epsilon {plan.epsilon:g} anew. {so_far if draws > 1 else ''}".strip()
        )
    total = f"The publisher's ledger has no other release of this data, so the total epsilon is {total_epsilon:g} too."
    if total_epsilon > own:
        total = (
            f"With the other releases of this data in the publisher's ledger, the total epsilon is {total_epsilon:g}."
        )
    return [*sentences, total]


def _planning_sentence(plan: Plan, *, overlapping: bool) -> str:
    choices = f"Its choices, such as which {plan.regions.members.nouns} and types are listed and how they are grouped,"
    if not plan.planned_on:
        return (
            "The plan is taken to be public, with its lists and groups. It says that it was made from no true counts."
        )
    periods = " that overlap these periods, or may do" if overlapping else " of other periods"
    if plan.planned_on_public:
        but = f" {choices} were made outside the guarantee." if overlapping else ""
        return f"The plan was made from true counts{periods}. The publisher states that those were public already.{but}"
    if plan.planned_on_public is None:
        return (
            f"The plan was made from true counts{periods}, and does not say whether those were public. {choices} "
            "were made outside the guarantee."
        )
    return (
        f"The plan was made from confidential counts{periods}, with no noise. {choices} were made outside the "
        "guarantee. The planner holds back rare labels unless the publisher adds them, but that is a rule of thumb, "
        "and no part of the guarantee."
    )


def statement(plan: Plan, draws: int, total_epsilon: float, *, overlapping: bool) -> list[str]:
    most, sentences = limit_on_records(plan), epsilon_sentences(plan, draws, total_epsilon)
    if plan.reading.person:
        sentences.append(
            f"Anyone with more than {most} was cut down to {plan.max_records:,}, chosen at random, before anything was "
            "measured. This assumes that the data gives each person one identifier."
        )
    else:
        sentences.append(
            f"The guarantee holds for people with at most {most}, and that was not checked. "
            "Someone with more is protected less."
        )
    sentences.append(_planning_sentence(plan, overlapping=overlapping))
    if plan.mechanism == "public-prior":
        sentences.append("The mix of types comes from other data, which is taken to be public and is not protected.")
    return [
        *sentences,
        "A later release, or one of other data about the same people, adds its epsilon to that total.",
        "The noise was drawn by OpenDP. The accounting and the bound on each person are Slicewise's own, and have "
        "not been audited.",
    ]
