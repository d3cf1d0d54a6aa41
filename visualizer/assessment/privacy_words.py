"""What a release costs in privacy, and what may be done with its scores."""

from collections.abc import Sequence

from visualizer.assessment.privacy_cost import Cutoff, total_epsilon, useful_cutoff
from visualizer.measures.pie_chart.scorecard import Scorecard
from visualizer.wording import amount, counted, listed, percent

CONFIDENTIAL = (
    "Scores, verdicts and true pies come from the confidential ground truth. The privacy guarantee does not cover "
    "publishing them, or using them to choose an algorithm or the segments to withhold."
)
SAFE_RULE = (
    "Withholding segments by their published totals costs no privacy, as long as you choose the cutoff on public or "
    "simulated data, such as an earlier year."
)
NO_PROOF = (
    "A verdict covers only the pie and the total, not rare record types. These checks cannot prove that a "
    "submission is private, even when they find nothing."
)


def cost_sentence(card: Scorecard) -> str:
    total, name = total_epsilon(card), card.submission.name
    if total is None:
        return f"{name} states no epsilon, so its cost in privacy is unknown."
    if len(card.runs) == 1:
        return f"{name} states a privacy cost of ε {total:g}. Each further release of the same data adds to that."
    epsilons = listed([run.epsilon_label for run in card.runs])
    return f"Privacy costs add up: releasing all the runs of {name} (ε {epsilons}) costs ε {total:g}."


def rule_sentence(curve: Sequence[Cutoff]) -> str:
    good = useful_cutoff(curve)
    if good is None:
        return (
            "Withholding small totals is not enough: at every cutoff that keeps a tenth of the records, fewer than "
            "80% of the kept segments are faithful."
        )
    if not good.least:
        return f"No cutoff is needed: {percent(good.share_faithful)} of the segments with records are faithful."
    return (
        f"Publishing only totals of {amount(good.least)} or more keeps {counted(good.segments, 'segment')}, with "
        f"{percent(good.share_of_records)} of the records. Of those segments, {percent(good.share_faithful)} are "
        "faithful."
    )
