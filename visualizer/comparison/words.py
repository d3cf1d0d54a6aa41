"""Which run is better, and where the gap lies, in words."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from visualizer.comparison import ranking
from visualizer.comparison.ranking import BY_PIE, RankingMeasure
from visualizer.findings.blank_pie_words import blank_submission_warning
from visualizer.findings.blank_pies import blank_submission
from visualizer.findings.measure_words import by_measure
from visualizer.measures.measure import PIE
from visualizer.measures.pie_chart.parameters import Parameters
from visualizer.measures.pie_chart.scorecard import COMPONENTS, ScoredRun
from visualizer.model.counts import GroundTruth
from visualizer.wording import WordedTable, counted, listed, signed

if TYPE_CHECKING:
    from visualizer.comparison.pair import Pair

INTERVAL = f"{ranking.LEVEL:.0%} interval"
_ADVANTAGES = {
    "jsd": "pies that are closer to the true ones (JSD)",
    "mpp": "fewer points lost to invented slices (MPP)",
    "bp": "fewer points lost to totals that are far off (BP)",
}
PARTS = (
    "The gap is the sum of its parts: " + "; ".join(f"{key.upper()}, {why}" for key, why in COMPONENTS.items()) + "."
)


def interval_name(level: float) -> str:
    return f"{level * 100:.3g}% interval"


def pair_headline(pair: "Pair") -> str:
    first, second, outcome, ranked_by = pair.first, pair.second, pair.outcome, pair.ranked_by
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


def pair_explanation(pair: "Pair") -> str:
    first, second, outcome, ranked_by = pair.first, pair.second, pair.outcome, pair.ranked_by
    record, better = pair.record, ranking.best_first((first, second))[0]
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
        gains = {name: part if better is first else -part for name, part in pair.by_component.items()}
        sentences.append(
            f"The lead of {better.title} comes most from {_ADVANTAGES[max(gains, key=gains.__getitem__)]}."
        )
    return " ".join(filter(None, [*sentences, _fairness(first, second)]))


def _fairness(first: ScoredRun, second: ScoredRun) -> str:
    if first.epsilon == second.epsilon:
        return ""
    if first.epsilon is None or second.epsilon is None:
        silent = first if first.epsilon is None else second
        return f"{silent.title} states no epsilon, so this may not be a fair match."
    stricter = first if first.epsilon < second.epsilon else second
    return f"This is not an even match: {stricter.title} promises more privacy."


def gap_note(pair: "Pair") -> str:
    """What the three parts of the gap in score come to."""
    if not ranking.tied(pair.first, pair.second):
        return "The three parts add up to the gap in mean Pie Chart score."
    if any(round(part, 3) for part in pair.by_component.values()):
        return "There is no gap in mean Pie Chart score: the parts cancel out."
    return "There is no gap in mean Pie Chart score, nor in any of its parts."


def ranking_headline(ranked: Sequence[ScoredRun], against_next: str, ranked_by: RankingMeasure = BY_PIE) -> str:
    leaders, among = ranking.leaders(ranked, ranked_by), f"{len(ranked)} runs{by_measure(ranked_by.measure)}"
    if len(leaders) > 1:
        return f"{listed(leaders, 3)} tie for first of {among}"
    close = ", but its lead could be chance" if against_next == "unclear" else ""
    return f"{leaders[0]} ranks first of {among}{close}"


def total_name(parameters: Parameters) -> str:
    """What to call the sum over a submission's runs. It is the challenge's only with the challenge's parameters."""
    return "The challenge's total" if parameters == Parameters() else "The total with your parameters"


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


def _sizes(pair: "Pair", sizes: list[str]) -> str:
    small, middling, large = (item.size for item in pair.by_size)
    joined = {(small, middling): "under 500", (middling, large): "100 or more"}
    return f"{joined.get((sizes[0], sizes[-1])) or listed(sizes, last='or')} records"


def where_sentence(pair: "Pair") -> str:
    """In which sizes of segment the first run has the higher mean score, and in which the lower."""
    gaps = {item.size: round(item.gap, 3) for item in pair.by_size if item.gap is not None}
    sides = {
        "higher": [size for size, gap in gaps.items() if gap > 0],
        "lower": [size for size, gap in gaps.items() if gap < 0],
    }
    said = [
        f"{side} in segments of {'every size' if len(sizes) == len(gaps) > 1 else _sizes(pair, sizes)}"
        for side, sizes in sides.items()
        if sizes
    ]
    return f"{pair.first.title} scores {', but '.join(said) or 'the same in segments of every size'}"


def means_disagreement(pair: "Pair") -> str:
    """Empty unless the plain and the weighted mean favour different runs, by enough to show in three decimals."""
    first, second = pair.first, pair.second
    plain, weighted = round(first.mean - second.mean, 3), round(pair.weighted_gap or 0, 3)
    if plain * weighted >= 0:
        return ""
    by_segments, by_records = (first, second) if plain > 0 else (second, first)
    return (
        f"The plain and the weighted mean disagree. With every segment counted alike, {by_segments.title} leads by "
        f"{abs(plain):.3f}. With segments weighted by their true records, {by_records.title} leads by "
        f"{abs(weighted):.3f}."
    )


def size_rows(pair: "Pair") -> list[dict[str, Any]]:
    """A row for each size that has segments, and one for all of them, unrounded."""
    whole = ("All", pair.first.maximum, pair.first.mean - pair.second.mean, pair.by_component)
    return [
        {"True records": size.capitalize(), "Segments": segments, "Gap in score": gap}
        | {name.upper(): part for name, part in parts.items()}
        for size, segments, gap, parts in (*pair.by_size, whole)
        if parts
    ]


def size_table(pair: "Pair") -> WordedTable:
    rows = size_rows(pair)
    cells = [[size, f"{segments:,}", *map(signed, gaps)] for size, segments, *gaps in (row.values() for row in rows)]
    return WordedTable(list(rows[0]), cells)
