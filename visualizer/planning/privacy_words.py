"""The two privacy choices of a plan, in words for someone who is no statistician."""

import math

from visualizer.planning.people import RecordsSpread
from visualizer.wording import counted, percent

# From these epsilons on, the bound is worded as moderate, and then as weak.
_MODERATE, WEAK = 1.0, 3.0
_STEPS_A_YEAR = {"month": 12, "quarter": 4}


def limit_a_person(max_records: int, every: str | None) -> str:
    """'3 records a person', or '3 records a person in a month'."""
    return f"{counted(max_records, 'record')} a person" + (f" in a {every}" if every else "")


def _bound(epsilon: float) -> tuple[str, str]:
    """How sure someone can become, and how strong that is. The odds grow by at most e to the epsilon."""
    # Rounded up, since it is a bound.
    sure = math.ceil(100 / (1 + math.exp(-epsilon)))
    strength = "strong" if epsilon <= _MODERATE else "moderate" if epsilon <= WEAK else "weak"
    return f"at most {sure}% sure" if sure < 100 else "all but certain", strength


def epsilon_sentence(epsilon: float, every: str | None = None) -> str:
    reach, strength = _bound(epsilon)
    each, of_one = (f" a {every}", f" of one {every}") if every else ("", "")
    said = (
        f"At ε {epsilon:g}{each}, someone who thinks it 50-50 that a resident's records{of_one} are in the data can "
        f"become {reach} from the release, even if they know everyone else's. That is a {strength} guarantee."
    )
    if not every:
        return said
    steps, span = (_STEPS_A_YEAR[every], "A year adds") if every != "year" else (2, "Two years add")
    return (
        f"{said} {span} up to ε {steps * epsilon:g} for someone with records in every {every}, which is "
        f"{_bound(steps * epsilon)[1]}."
    )


def records_help(spread: RecordsSpread | None, max_records: int, every: str | None = None) -> str:
    within = f" in a {every}" if every else ""
    if spread is None:
        return (
            f"No column says whose each record is, so the limit of {limit_a_person(max_records, every)} cannot be "
            "checked or enforced. Anyone with more is protected less. The noise grows in step with the limit."
        )
    if over := spread.people_over(max_records):
        whom = f"{over:,} of the {spread.people:,} people"
        if every:
            whom = f"{percent(over / spread.people)} of a {every}'s people"
        effect = (
            f"A limit of {counted(max_records, 'record')}{within} cuts down {whom}, and keeps "
            f"{percent(spread.share_kept(max_records))} of the records."
        )
    else:
        most = counted(spread.most, "record")
        effect = f"No one has more than {most}{within}, so a limit of {max_records:,} keeps them all."
    suggested = spread.suggested
    advice = f"A limit of {suggested:,} would keep {percent(spread.share_kept(suggested))}"
    if suggested < max_records:
        return f"{effect} {advice}, with {percent(suggested / max_records)} of the noise."
    if suggested > max_records:
        return f"{effect} {advice}, with {suggested / max_records:.3g} times the noise."
    return effect
