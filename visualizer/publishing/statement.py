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


def statement(plan: Plan, *, overlapping: bool) -> list[str]:
    most = counted(plan.max_records, "record")
    sentences = [
        f"These counts are differentially private, with epsilon {plan.epsilon:g}, for adding or removing "
        f"{unit_of_privacy(plan)}."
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
    if overlapping:
        sentences.append(
            "The plan was made by looking at true counts that overlap these periods, or may do. Its choices, such as "
            f"which {plan.regions.members.nouns} and types are listed and how they are grouped, were made outside "
            "the guarantee."
        )
    else:
        sentences.append(
            "The plan is taken to be public, with its lists and groups. The guarantee does not cover the data that it "
            "was made from."
        )
    if plan.mechanism == "public-prior":
        sentences.append("The mix of types comes from other data, which is taken to be public and is not protected.")
    return [
        *sentences,
        "Any other release about the same people spends more privacy: the epsilons add up.",
        "The noise was drawn by OpenDP. The accounting and the bound on each person are Slicewise's own, and have "
        "not been audited.",
    ]
