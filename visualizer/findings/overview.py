"""A run as a whole: where its points went, by segment, by region and by record type."""

from dataclasses import dataclass

import numpy as np

from visualizer.findings.close_calls import find_close_calls
from visualizer.measures.pie_chart.close_calls import hair_crossings
from visualizer.measures.pie_chart.kernel import slices
from visualizer.measures.pie_chart.scorecard import ScoredRun
from visualizer.model.arrays import Array, chunks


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
    """Each segment's real damage times its true records. Scores alone would tie thousands of segments at 0."""
    return np.asarray(find_close_calls(run).damage * run.truth.totals)


def worst_segments(run: ScoredRun, most: int = 10) -> list[int]:
    damage = find_close_calls(run).damage
    order = np.lexsort((-damage, -damage * run.truth.totals))
    return [int(segment) for segment in order[damage[order] > 1e-6][:most]]


def default_region(run: ScoredRun) -> int:
    """The region to show first: if possible, one whose costliest segment clearly invents a slice and loses one."""
    segments = run.segments
    costs, region_of = segment_costs(run), run.truth.region_of
    worst = np.zeros(len(run.truth.regions))
    np.maximum.at(worst, region_of, costs)
    costliest = (costs == worst[region_of]) & (costs > 0)
    visible = costliest & (segments.submission_slices > 2) & (segments.truth_slices > 2)
    rich = visible & (segments.invented > 0) & (segments.vanished > 0)
    plain = rich & (hair_crossings(run.truth.counts, run.counts, segments, run.parameters.frequency_threshold) == 0)
    chosen = next((each for each in (plain, rich, visible) if each.any()), True)
    return int(region_of[np.argmax(costs * chosen)])


@dataclass(frozen=True, eq=False)
class RegionRanking:
    """Each region's mean score and rank, and how many regions hold that rank. `order` has the best first.

    Regions that tie share the best of their ranks. A region with no segment is not in `order`.
    """

    means: Array
    ranks: Array
    sharing: Array
    order: Array


def rank_regions(run: ScoredRun, period: int | None = None) -> RegionRanking:
    means = run.truth.by_region(run.segments.score, period)
    # Scores hold to six decimals, so a smaller gap is a tie.
    losses = -means.round(6)
    order = np.argsort(losses, kind="stable")[: np.count_nonzero(~np.isnan(means))]
    better, no_worse = (np.searchsorted(losses[order], losses, side) for side in ("left", "right"))
    return RegionRanking(means, better + 1, no_worse - better, order)
