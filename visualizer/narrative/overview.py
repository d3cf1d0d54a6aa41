"""A run as a whole, in words: its total, why it loses points, and where a region stands."""

from visualizer.analysis.causes import main_cause_of
from visualizer.analysis.overview import RegionRanking, TypeSummary
from visualizer.measures.pie_chart.scorecard import Scorecard, ScoredRun
from visualizer.narrative.blank_pies import threshold_text
from visualizer.wording import counted, percent


def challenge_total(card: Scorecard) -> str:
    """The sum over all the runs, which is what the challenge ranked by."""
    return f"{card.total:,.2f} of {card.maximum:,}"


def main_cause(run: ScoredRun) -> str:
    """Why the run loses its points, in a sentence."""
    cause = main_cause_of(run)
    if cause is None:
        return "No points are lost."
    vanish = f"{counted(cause.vanished, 'real slice')} {'vanishes' if cause.vanished == 1 else 'vanish'}"
    reason = {
        "resized": "slices change size",
        "vanished": vanish,
        "invented": f"{counted(cause.invented, 'slice')} {'is' if cause.invented == 1 else 'are'} invented",
        "total_off": f"totals are off by more than {counted(run.parameters.bias_threshold, 'record')}",
    }[cause.key]
    share = f"{percent(cause.share)} of the loss"
    if cause.share > 0.5:
        sentence = f"Most is lost because {reason} ({share})."
    else:
        sentence = f"The main cause is that {reason} ({share})."
    if cause.key == "vanished" and cause.inflated:
        pushed = "it" if cause.vanished == 1 else "most of them"
        sentence += f" Inflated totals push {pushed} under {threshold_text(run.parameters.frequency_threshold)}."
    return sentence


def segment_cause(run: ScoredRun, segment: int) -> str:
    """What costs a segment most, in a few words."""
    cause = main_cause_of(run, segment)
    if cause is None:
        return "Nothing is lost"
    if cause.key == "vanished" and not run.segments.submission_slices[segment]:
        return "Published pie is blank"
    return {
        "resized": "Slices change size",
        "vanished": f"{counted(cause.vanished, 'slice')} vanished",
        "invented": f"{counted(cause.invented, 'slice')} invented",
        "total_off": "Total is off",
    }[cause.key]


def region_standing(ranking: RegionRanking, region: int) -> str:
    mean, others = f"Mean score {ranking.means[region]:.3f}", int(ranking.sharing[region]) - 1
    if len(ranking.order) == 1:
        return mean
    if others + 1 == len(ranking.order):
        return f"{mean}; all {len(ranking.order):,} are tied"
    tie = f", tied with {counted(others, 'other')}" if others else ""
    return f"{mean}, rank {ranking.ranks[region]:,} of {len(ranking.order):,}{tie}"


def rank_text(ranking: RegionRanking, region: int) -> str:
    return f"{ranking.ranks[region]:,}" + (" (tied)" if ranking.sharing[region] > 1 else "")


def published_on_zeros(summary: TypeSummary) -> str:
    """Empty when no record was published where there is none."""
    if not (misplaced := summary.on_true_zeros.sum()):
        return ""
    share = percent(misplaced / summary.private_records.sum())
    return f"{share} of the published records fall where the truth has none."
