"""What the noise does to the uses of the counts, in words. A sentence is empty where its use was not asked about."""

from visualizer.model.arrays import Array
from visualizer.queries.accuracy import NOTABLE, Group, extremes
from visualizer.queries.use_answer import UseAnswer
from visualizer.queries.words import some_of
from visualizer.wording import counted, listed

_NAMED = 3


def number(value: float) -> str:
    """A count, a rate or a sum of money: whole from 100 up, and else with three digits."""
    if abs(value) >= 100 or not value:
        return f"{value + 0:,.0f}"
    decimals = max(0, 2 - int(f"{value:.2e}".partition("e")[2]))
    return f"{value:.{decimals}f}".rstrip("0").rstrip(".") if decimals else f"{value:.0f}"


def in_percent(value: float) -> str:
    if 0 < abs(value) < 0.05:
        return f"{value:.1g}%" if abs(value) >= 1e-4 else "0.0%"
    return f"{value:,.0f}%" if abs(value) >= 100 or not value else f"{value:.1f}%"


def measure(use: UseAnswer) -> str:
    return "rate" if use.uses.per else "count"


def _verb(count: int, one: str, several: str) -> str:
    return one if count == 1 else several


def rate(use: UseAnswer) -> str:
    if not (per := use.uses.per):
        return ""
    regions, left_out = use.regions, use.without_rate
    if per.fact:
        divisor, reason = f"its {per.fact.name}", f"{per.fact.name} is 0 or not known"
    else:
        what = f"its records of {some_of(use.answer.truth.types, per.types)}" if per.types else "all its records"
        divisor, reason = f"{what}, true by true and published by published", "that is 0 on either side"
    said = f"The rate is each {regions.noun}'s count divided by {divisor}."
    if not left_out:
        return f"{said} No {regions.noun} is left out."
    return f"{said} {counted(left_out, regions.noun)} {_verb(left_out, 'is', 'are')} left out, where {reason}."


def accuracy(use: UseAnswer) -> str:
    found, noun, what = use.accuracy, use.regions.noun, measure(use)
    if found.mae is None:
        return f"No {noun} has a {what} to compare."
    if not found.mae:
        return f"The {what} is right in {'the one' if found.regions == 1 else 'every'} {noun}."
    lead = f"A {noun}'s {what} is off by {number(found.mae)} on average"
    if found.mape is None:
        return f"{lead}. Every true {what} is 0, so there is no percent error."
    among = counted(found.regions - found.true_zeros, noun)
    far = f"It is over 10% off in {f'{found.over_10:,}' if found.over_10 else 'none'} of {among}"
    if found.over_5 > found.over_10:
        far += f", {'and' if found.over_10 else 'but'} over 5% off in {found.over_5:,}"
    zeros = f" The percents leave out {counted(found.true_zeros, noun)} with a true 0." if found.true_zeros else ""
    return f"{lead}, and by {in_percent(found.mape)}. {far}.{zeros}"


def _where(use: UseAnswer, group: Group) -> str:
    by = use.uses.by
    if by and by.fact:
        return f"where {by.fact.name} is {group.name}"
    if by and by.what == "size":
        return f"in {use.regions.nouns} of size {group.name}"
    return f"for {group.name if any(map(str.isalpha, group.name)) else f'{use.answer.truth.types.noun} {group.name}'}"


def groups(use: UseAnswer) -> str:
    if not (by := use.uses.by):
        return ""
    if pair := extremes(use.groups):
        low, high = (group.accuracy.mape or 0 for group in pair)
        if in_percent(low) == in_percent(high):
            said = f"The mean percent error is {in_percent(low)} in every group."
        else:
            lead = "is" if high > NOTABLE * low else "is much the same in every group:"
            best, worst = (_where(use, group) for group in pair)
            ends = f"lowest {best} ({in_percent(low)}), and highest {worst} ({in_percent(high)})"
            said = f"The mean percent error {lead} {ends}."
    else:
        said = "Fewer than two groups have a percent error, so there is nothing to compare."
    lacking = use.without_fact
    left_out = ""
    if by.fact and lacking:
        left_out = f"The groups leave out {counted(lacking, use.regions.noun)} whose {by.fact.name} is not known."
    if pair and (empty := sum(group.accuracy.mape is None for group in use.groups)):
        said += f" That leaves out {counted(empty, 'group')} with no true {measure(use)} above 0."
    return " ".join(filter(None, [said, _at_equal_size(use), left_out]))


def _at_equal_size(use: UseAnswer) -> str:
    if not (found := use.at_equal_size):
        return ""
    nouns = use.regions.nouns
    if not found.mape:
        return f"These groups have too few {nouns} of like size to tell what part size plays."
    low, high = map(in_percent, found.mape)
    errors = f"{low} each" if low == high else f"{low} and {high}"
    ending = {
        "alike": "",
        "explained": ", so size explains the difference",
        "smaller_counts": ". The worse group has fewer of the records that you asked about, which could explain that",
        "remains": ", so size alone does not explain the difference",
        "unsure": ", a difference that chance or size could still explain",
    }[found.verdict]
    which = "the two groups'" if len(use.groups) == 2 else "the best and the worst group's"
    return f"Among {found.regions:,} {nouns} of like size, {which} errors are {errors}{ending}."


def _named(use: UseAnswer, regions: Array) -> str:
    names = [some_of(use.regions, (at,)) for at in regions[:_NAMED].tolist()]
    return listed(names, _NAMED, total=len(regions))


def cutoff(use: UseAnswer) -> str:
    if not (found := use.cutoff):
        return ""
    noun, lost, gained = use.regions.noun, found.lost, found.gained
    if not use.accuracy.regions:
        return f"No {noun} has a {measure(use)} to compare with the cutoff."
    who = counted(found.true, noun) if found.true else f"No {noun}"
    lead = f"{who} truly {'have' if found.true > 1 else 'has'} a {measure(use)} of {found.at:,.12g} or more."
    if not len(lost) and not len(gained):
        return f"{lead} The published data puts every {noun} on the right side of that cutoff."
    loses = f"{len(lost):,} ({_named(use, lost)})" if len(lost) else "none"
    adds = f"{len(gained):,} ({_named(use, gained)})" if len(gained) else "none"
    return f"{lead} The published data {f'loses {loses}, and ' if found.true else ''}wrongly adds {adds}."


def allocation(use: UseAnswer) -> str:
    if use.uses.allocate is None:
        return ""
    noun, amount, what = use.regions.noun, f"{use.uses.allocate:,.15g}", measure(use)
    if not (found := use.allocation):
        side = "published" if (use.values.true > 0).any() else "true"
        return f"{amount} cannot be shared in proportion: no {noun} has a {side} {what} above 0."
    lead = f"If {amount} is shared in proportion to the published {what}s"
    if not found.losers:
        return f"{lead}, every {noun} gets its true share."
    worst = found.largest_losses(1)
    return (
        f"{lead}, {number(found.moved)} ({in_percent(100 * found.moved / found.amount)}) goes to the wrong "
        f"{use.regions.nouns}. {counted(found.losers, noun)} {_verb(found.losers, 'loses', 'lose')}. The largest loss "
        f"is {number(-found.changes[worst[0]])} of a true {number(found.shares.true[worst[0]])}, "
        f"in {_named(use, worst)}."
    )


def sentences(use: UseAnswer) -> dict[str, str]:
    """By the use that each is about."""
    said = {
        "rate": rate(use),
        "accuracy": accuracy(use),
        "accuracy_by": groups(use),
        "cutoff": cutoff(use),
        "allocation": allocation(use),
    }
    return {name: sentence for name, sentence in said.items() if sentence}
