"""What a release costs in privacy, and which segments a rule on published totals would keep."""

from collections.abc import Sequence
from dataclasses import dataclass

from visualizer.measures.pie_chart.scorecard import Scorecard, ScoredRun
from visualizer.model.arrays import Array


def total_epsilon(card: Scorecard) -> float | None:
    epsilons = [run.epsilon for run in card.runs if run.epsilon is not None]
    return sum(epsilons) if len(epsilons) == len(card.runs) else None


@dataclass(frozen=True)
class Cutoff:
    """What is kept by publishing only the segments whose published total is `least` or more.

    `share_faithful` leaves out the segments that are empty in both files.
    """

    least: float
    segments: int
    share_of_segments: float
    share_of_records: float
    share_faithful: float


def publishing_curve(run: ScoredRun, faithful: Array) -> tuple[Cutoff, ...]:
    published, true = run.segments.submission_total, run.truth.totals
    has_records = (published > 0) | (true > 0)
    round_numbers = (step * 10.0**power for power in range(16) for step in (1, 1.5, 2, 3, 4, 5, 6, 8))
    cutoffs: dict[int, Cutoff] = {}
    for least in (0.0, *(number for number in round_numbers if published.min() < number <= published.max())):
        kept = published >= least
        records = float(true[kept].sum() / (true.sum() or 1))
        share_faithful = float(faithful[kept].sum() / max((kept & has_records).sum(), 1))
        cutoff = Cutoff(least, int(kept.sum()), float(kept.mean()), records, share_faithful)
        cutoffs.setdefault(cutoff.segments, cutoff)
    return tuple(cutoffs.values())


def useful_cutoff(curve: Sequence[Cutoff]) -> Cutoff | None:
    return next((cutoff for cutoff in curve if cutoff.share_faithful >= 0.8 and cutoff.share_of_records >= 0.1), None)
