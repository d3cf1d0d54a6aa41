"""The two privacy choices of a plan, in words for someone who is no statistician."""

import math

from visualizer.planning.people import RecordsSpread
from visualizer.wording import counted, percent

# From these epsilons on, the bound is worded as moderate, and then as weak.
_MODERATE, WEAK = 1.0, 3.0


def epsilon_sentence(epsilon: float) -> str:
    """A release multiplies the odds of any guess about one person's records by at most e to the epsilon."""
    # Rounded up, since it is a bound.
    sure = math.ceil(100 / (1 + math.exp(-epsilon)))
    reach = f"at most {sure}% sure" if sure < 100 else "all but certain"
    strength = "strong" if epsilon <= _MODERATE else "moderate" if epsilon <= WEAK else "weak"
    return (
        f"At ε {epsilon:g}, someone who thinks it 50-50 that a resident's records are in the data can become {reach} "
        f"from the release, even if they know everyone else's. That is a {strength} guarantee."
    )


def records_help(spread: RecordsSpread | None, max_records: int) -> str:
    limit = counted(max_records, "record")
    if spread is None:
        return (
            f"No column says whose each record is, so the limit of {limit} a person cannot be checked or enforced. "
            "Anyone with more is protected less. The noise grows in step with the limit."
        )
    if over := spread.people_over(max_records):
        effect = (
            f"A limit of {limit} cuts down {over:,} of the {spread.people:,} people, and keeps "
            f"{percent(spread.share_kept(max_records))} of the records."
        )
    else:
        effect = f"No one has more than {counted(spread.most, 'record')}, so a limit of {max_records:,} keeps them all."
    suggested = spread.suggested
    advice = f"A limit of {suggested:,} would keep {percent(spread.share_kept(suggested))}"
    if suggested < max_records:
        return f"{effect} {advice}, with {percent(suggested / max_records)} of the noise."
    if suggested > max_records:
        return f"{effect} {advice}, with {suggested / max_records:.3g} times the noise."
    return effect
