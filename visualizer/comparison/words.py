"""Which run is better, in words."""

from collections.abc import Sequence

from visualizer.comparison import ranking
from visualizer.comparison.ranking_measure import BY_PIE, RankingMeasure
from visualizer.findings.blank_pie_words import blank_submission_warning
from visualizer.findings.blank_pies import blank_submission
from visualizer.findings.measure_words import by_measure
from visualizer.measures.measure import PIE
from visualizer.measures.pie_chart.parameters import Parameters
from visualizer.measures.pie_chart.scorecard import ScoredRun
from visualizer.model.counts import GroundTruth
from visualizer.wording import counted, listed

INTERVAL = f"{ranking.LEVEL:.0%} interval"
_ADVANTAGES = {
    "jsd": "pies that are closer to the true ones (JSD)",
    "mpp": "fewer points lost to invented slices (MPP)",
    "bp": "fewer points lost to totals that are far off (BP)",
}


def interval_name(level: float) -> str:
    return f"{level * 100:.3g}% interval"


def pair_headline(first: ScoredRun, second: ScoredRun, outcome: ranking.Outcome, ranked_by: RankingMeasure) -> str:
    if first is second:
        return f"{first.title} is on both sides: pick another run to compare it with"
    better, worse = ranking.best_first((first, second), ranked_by)
    gap = f"{gap:,.3f}" if round(gap := ranked_by.lead(better, worse), 3) else "less than 0.001"
    ahead = f"scores {gap} more" if ranked_by.measure is PIE else f"does {gap} better"
    return {
        "tie": f"{first.title} and {second.title} tie at {ranked_by.measure.text(ranked_by.value(first))}",
        "clear": f"{better.title} beats {worse.title} by {gap}",
        "untested": f"{better.title} {ahead} than {worse.title}",
        "unclear": f"{first.title} and {second.title} cannot be told apart",
    }[outcome] + by_measure(ranked_by.measure)


def pair_explanation(first: ScoredRun, second: ScoredRun, outcome: ranking.Outcome, ranked_by: RankingMeasure) -> str:
    record, better = ranking.segment_record(first, second, ranked_by), ranking.best_first((first, second))[0]
    alike = "the same" if outcome == "tie" else "almost the same"
    sentences = [
        f"They score {alike} in every segment."
        if record["ties"] == first.maximum
        else f"{first.title} wins {counted(record['wins'], 'segment')}, loses {record['losses']:,} and ties "
        f"{record['ties']:,}."
    ]
    if outcome == "unclear":
        sentences.append("The gap is small enough to be chance.")
    elif outcome != "tie" and ranked_by.measure is PIE:
        sentences.append(f"The lead of {better.title} comes most from {_ADVANTAGES[ranking.main_part(first, second)]}.")
    return " ".join(filter(None, [*sentences, _fairness(first, second)]))


def _fairness(first: ScoredRun, second: ScoredRun) -> str:
    if first.epsilon == second.epsilon:
        return ""
    if first.epsilon is None or second.epsilon is None:
        silent = first if first.epsilon is None else second
        return f"{silent.title} states no epsilon, so this may not be a fair match."
    stricter = first if first.epsilon < second.epsilon else second
    return f"This is not an even match: {stricter.title} promises more privacy."


def gap_note(first: ScoredRun, second: ScoredRun) -> str:
    """What the three parts of the gap in score come to."""
    if not ranking.tied(first, second):
        return "The three parts add up to the gap in mean Pie Chart score."
    if any(round(part, 3) for part in ranking.gap_parts(first, second).values()):
        return "There is no gap in mean Pie Chart score: the parts cancel out."
    return "There is no gap in mean Pie Chart score, nor in any of its parts."


def ranking_headline(
    ranked: Sequence[ScoredRun], against_next: ranking.Outcome, ranked_by: RankingMeasure = BY_PIE
) -> str:
    leaders, among = ranking.leaders(ranked, ranked_by), f"{len(ranked)} runs{by_measure(ranked_by.measure)}"
    if len(leaders) > 1:
        return f"{listed(leaders, 3)} tie for first of {among}"
    close = ", but its lead could be chance" if against_next == "unclear" else ""
    return f"{leaders[0]} ranks first of {among}{close}"


def total_name(parameters: Parameters) -> str:
    """What to call the sum over a submission's runs. It is the challenge's only with the challenge's parameters."""
    return "The challenge's total" if parameters == Parameters() else "The total with your parameters"


def totals_sentence(totals: Sequence[ranking.Total], parameters: Parameters) -> str:
    scores = "; ".join(f"{total.submission} {total.score:,.2f} of {total.max_score:,}" for total in totals)
    return f"{total_name(parameters)}, over all of a submission's runs: {scores}."


def interval_caveat(truth: GroundTruth) -> str:
    regions = truth.regions
    if len(regions) < 2:
        return f"There is only one {regions.noun}, so there are no intervals to say whether a gap is chance."
    return (
        f"A {INTERVAL} shows how far a result could move with another draw of {regions.nouns}. To see how far it "
        "moves with fresh noise, run a benchmark."
    )


def types_caveat(runs: Sequence[ScoredRun], ranked_by: RankingMeasure) -> list[str]:
    if ranked_by.types is None or all(len(run.truth.types) == ranked_by.types for run in runs):
        return []
    return [
        f"The submissions have different record types, so each one's errors are averaged over all {ranked_by.types:,}. "
        "Scored alone, one with fewer types shows a larger error."
    ]


def blank_run_caveats(runs: Sequence[ScoredRun]) -> list[str]:
    """A sentence for each run that earns its score by publishing blank pies."""
    return [f"{run.title}. {blank_submission_warning(fact)}" for run in runs if (fact := blank_submission(run))]
