"""A run as a whole: where its points went, by segment and by record type."""

from dataclasses import dataclass

import numpy as np

from visualizer.measures.pie_chart.kernel import slices
from visualizer.measures.pie_chart.scorecard import ScoredRun
from visualizer.model.arrays import Array, chunks
from visualizer.wording import counted, percent


@dataclass(frozen=True, eq=False)
class TypeSummary:
    """For each record type: its records in both files, and in how many segments it is each kind of slice."""

    true_records: Array
    private_records: Array
    true_slices: Array
    invented: Array
    vanished: Array
    on_true_zeros: Array


def summarize_types(run: ScoredRun) -> TypeSummary:
    sums = np.zeros((6, len(run.truth.types)))
    threshold = run.parameters.frequency_threshold
    for rows in chunks(run.truth.counts):
        true, private = run.truth.counts[rows], run.counts[rows]
        in_truth, in_private = slices(true, threshold), slices(private, threshold)
        parts = true, private, in_truth, in_private & ~in_truth, in_truth & ~in_private, private * (true == 0)
        sums += [part.sum(axis=0, dtype=np.float64) for part in parts]
    return TypeSummary(*sums)


def segment_costs(run: ScoredRun) -> Array:
    """Points lost × true records. Ranking by score alone would tie thousands of segments at 0."""
    return np.asarray((1 - run.segments.score) * run.truth.totals)


def worst_segments(run: ScoredRun, most: int = 10) -> list[int]:
    costs = segment_costs(run)
    order = np.lexsort((run.segments.score, -costs))[:most]
    return [segment for segment in order.tolist() if run.segments.score[segment] < 1 - 1e-6]


def default_region(run: ScoredRun) -> int:
    """A region to open on. Its costliest segment has, if possible, an invented and a vanished slice."""
    segments = run.segments
    costs, region_of = segment_costs(run), run.truth.region_of
    worst = np.zeros(len(run.truth.regions))
    np.maximum.at(worst, region_of, costs)
    visible = (costs == worst[region_of]) & (segments.submission_slices > 2) & (segments.truth_slices > 2)
    rich = visible & (segments.invented > 0) & (segments.vanished > 0)
    chosen = rich if rich.any() else visible if visible.any() else True
    return int(region_of[np.argmax(costs * chosen)])


def main_cause(run: ScoredRun) -> str:
    """Why the run loses its points, in a sentence."""
    lost = run.lost()
    if sum(lost.values()) < 1e-6 * run.maximum:
        return "Every pie matches."
    largest = max(lost, key=lambda name: lost[name])
    vanished, invented = int(run.segments.vanished.sum()), int(run.segments.invented.sum())
    if largest == "bp":
        return f"Most is lost to totals that are off by more than {counted(run.parameters.bias_threshold, 'record')}."
    if largest == "mpp" or invented > vanished:
        return f"Most is lost because {counted(invented, 'slice')} {'is' if invented == 1 else 'are'} invented."
    reshaped = (run.segments.vanished + run.segments.invented) > 0
    if run.segments.jsd[reshaped].sum() < run.segments.jsd[~reshaped].sum():
        return "Most is lost because slices change size."
    vanish = f"{counted(vanished, 'real slice')} {'vanishes' if vanished == 1 else 'vanish'}"
    if (run.total_ratio or 0) > 1.1:
        threshold = percent(run.parameters.frequency_threshold)
        return f"Most is lost because noise inflates the totals, and {vanish} under the {threshold} threshold."
    return f"Most is lost because {vanish}."


def segment_cause(run: ScoredRun, segment: int) -> str:
    """What costs a segment most, in a few words."""
    scores = run.segments
    jsd, mpp, bp = scores.jsd[segment], scores.mpp[segment], scores.bp[segment]
    invented = scores.invented[segment]
    vanished = scores.truth_slices[segment] - scores.submission_slices[segment] + invented
    if bp > jsd + mpp:
        return "Total is off"
    if scores.truth_slices[segment] and not scores.submission_slices[segment]:
        return "Blank pie"
    if invented or vanished:
        return f"{invented} invented" if invented >= vanished else f"{vanished} vanished"
    return "Slices resized"
