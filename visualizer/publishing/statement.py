"""What a release guarantees and assumes. It is worded from the plan alone, since it is published."""

from collections.abc import Sequence

from visualizer.model.periods import days_of
from visualizer.reading.plans.plan import Plan
from visualizer.wording import counted


def overlap(one: Sequence[str], other: Sequence[str]) -> bool:
    """Whether two runs of periods share a day. Where their labels cannot rule that out, they are taken to."""
    ours, theirs = ([day for label in side for day in days_of(label) or ()] for side in (one, other))
    if len(ours) + len(theirs) < 2 * (len(one) + len(other)):
        return True
    return min(ours) <= max(theirs) and min(theirs) <= max(ours)


def overlaps_planning(plan: Plan, periods: Sequence[str]) -> bool:
    return bool(plan.planned_on) and overlap(plan.planned_on, periods)


def unit_of_privacy(plan: Plan) -> str:
    most = counted(plan.max_records, "record")
    return "one person, with all of their records" if plan.reading.person else f"one person with at most {most}"


def total_sentence(epsilon: float, total_epsilon: float) -> str:
    if total_epsilon > epsilon:
        return (
            f"With the earlier releases of this data in the publisher's ledger, the total epsilon is {total_epsilon:g}."
        )
    return f"The publisher's ledger has no earlier release of this data, so the total epsilon is {total_epsilon:g} too."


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


def statement(plan: Plan, total_epsilon: float, *, overlapping: bool) -> list[str]:
    most = counted(plan.max_records, "record")
    sentences = [
        f"These counts are differentially private, with epsilon {plan.epsilon:g}, for adding or removing "
        f"{unit_of_privacy(plan)}.",
        total_sentence(plan.epsilon, total_epsilon),
    ]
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
