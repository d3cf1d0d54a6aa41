"""A run as a whole, in words: its total, why it loses points, and where a region stands."""

from itertools import pairwise

from visualizer.findings.blank_pie_words import threshold_text
from visualizer.findings.causes import main_cause_of
from visualizer.findings.close_calls import find_close_calls
from visualizer.findings.loss_by_size import LossBySize
from visualizer.findings.overview import RegionRanking, TypeSummary
from visualizer.measures.pie_chart.scorecard import Scorecard, ScoredRun
from visualizer.wording import amount, counted, percent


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
    if cause.key == "invented" and run.segments.mpp.any():
        sentence += " That is the MPP and a part of the JSD."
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


def close_call_cost(run: ScoredRun) -> str:
    """How many segments are close calls, and what that costs in all. Empty when there is none."""
    calls = find_close_calls(run)
    if not calls.count:
        return ""
    lead = "1 segment is a close call" if calls.count == 1 else f"{calls.count:,} segments are close calls"
    points = f"{calls.points:,.0f}" if calls.points >= 10 else f"{calls.points:.2f}"
    share = percent(calls.points / (run.maximum - run.total))
    return (
        f"{lead}, where slices cross the {threshold_text(run.parameters.frequency_threshold)} threshold only by a "
        f"hair: one percentage point at most. That costs {points} points, {share} of the loss."
    )


def size_classes(sizes: LossBySize) -> list[str]:
    starts = sizes.starts.tolist()
    names = [f"{start:,} to {end - 1:,}" if start else f"Under {end:,}" for start, end in pairwise(starts)]
    return [*names, f"{starts[-1]:,} or more"]


def lost_by_size(sizes: LossBySize) -> str:
    """A sentence on the sizes of segment that lose most of the points: the smallest ones, or else the largest."""
    count = min(int((2 * sizes.lost.cumsum() <= sizes.lost.sum()).sum()) + 1, len(sizes.starts))
    if count < len(sizes.starts):
        chosen, which = slice(count), f"under {amount(sizes.starts[count])} records"
    else:
        chosen, which = slice(-1, None), f"of {amount(sizes.starts[-1])} records or more"
    lost, segments, records = (
        percent(each[chosen].sum() / each.sum()) for each in (sizes.lost, sizes.segments, sizes.records)
    )
    return (
        f"{lost} of the lost points are in segments {which}. "
        f"Those are {segments} of the segments, and hold {records} of the records."
    )


def region_standing(ranking: RegionRanking, region: int, *, one_period: bool = False) -> str:
    mean = f"{'Score' if one_period else 'Mean score'} {ranking.means[region]:.3f}"
    others = int(ranking.sharing[region]) - 1
    if len(ranking.order) == 1:
        return mean
    if others + 1 == len(ranking.order):
        return f"{mean}; all {len(ranking.order):,} are tied"
    tie = f", tied with {counted(others, 'other')}" if others else ""
    return f"{mean}, rank {ranking.ranks[region]:,} of {len(ranking.order):,}{tie}"


def rank_text(ranking: RegionRanking, region: int) -> str:
    return f"{ranking.ranks[region]:,}" + (" (tied)" if ranking.sharing[region] > 1 else "")


def published_on_zeros(summary: TypeSummary) -> str:
    """A sentence on the records published where the true count is 0. It is empty if there are none."""
    if not (misplaced := summary.on_true_zeros.sum()):
        return ""
    share = percent(misplaced / summary.private_records.sum())
    return f"{share} of the published records fall where the truth has none."
