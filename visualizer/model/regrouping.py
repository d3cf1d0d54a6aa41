"""Adding counts up under a grouping."""

from dataclasses import replace

import numpy as np

from visualizer.model.arrays import Array, sum_consecutive_rows
from visualizer.model.counts import FinerCounts, GroundTruth, Run, Submission, compact
from visualizer.model.grouping import GroupedAxis, Grouping, group_labels, group_periods, group_types

_CELLS_AT_ONCE = 4_000_000


def sum_rows(counts: Array, group_of: Array) -> Array:
    """A row for each group, in the smallest type that holds the sums. No group may be empty."""
    if np.array_equal(group_of, np.arange(len(counts))):
        return counts
    order = np.argsort(group_of, kind="stable")
    starts = np.flatnonzero(np.diff(group_of[order], prepend=-1))
    # A few columns at a time, so that the wide sums of a large cube are never held together.
    columns = np.array_split(counts, min(counts.size // _CELLS_AT_ONCE + 1, counts.shape[1]), axis=1)
    return np.hstack([compact(sum_consecutive_rows(part[order], starts)) for part in columns])


def sum_cells(counts: Array, segment_of: Array, type_of: Array) -> Array:
    return np.ascontiguousarray(sum_rows(sum_rows(counts, segment_of).T, type_of).T)


class Regrouper:
    """A grouping laid out on one ground truth. `truth` is the regrouped one, and `segment_of` leads to its segments."""

    def __init__(self, fine: GroundTruth, grouping: Grouping) -> None:
        self._fine, self.grouping = fine, grouping
        self.regions = group_labels(fine.regions, dict(grouping.regions), grouping.region_noun)
        self.periods = group_periods(fine.periods, grouping.period)
        self.types = group_types(fine.types, grouping)
        width = len(self.periods.axis)
        places = self.regions.group_of[fine.region_of] * width + self.periods.group_of[fine.period_of]
        places, self.segment_of = np.unique(places, return_inverse=True)
        self.truth = replace(
            fine,
            regions=self.regions.axis,
            periods=self.periods.axis,
            types=self.types.axis,
            region_of=(places // width).astype(np.int32),
            period_of=(places % width).astype(np.int32),
            counts=self.counts(fine.counts),
            people=fine.people and fine.people.moved(self.segment_of, self.types.group_of, len(self.types.axis)),
            grouping=grouping,
        )

    def counts(self, counts: Array) -> Array:
        """Counts in the shape of the finer ground truth's, added up."""
        return self._summed(counts, self.types.group_of)

    def by_region_and_type(self, counts: Array) -> Array:
        """A table of the finer regions and types, added up."""
        return sum_rows(sum_rows(counts, self.regions.group_of).T, self.types.group_of).T.astype(np.float64)

    def _summed(self, counts: Array, type_of: Array) -> Array:
        return sum_cells(counts, self.segment_of, type_of)

    def submission(self, submission: Submission) -> Submission:
        truth, type_of = self.truth, self.types.group_of
        if len(submission.truth.types) > len(self._fine.types):
            # The types that only this submission has may make groups that the ground truth lacks. Those go last.
            own = group_types(submission.truth.types, self.grouping)
            extra = [at for at, label in enumerate(own.axis.labels) if label not in truth.types.position]
            if extra:
                truth = truth.with_types(
                    *(tuple(side[at] for at in extra) for side in (own.axis.labels, own.axis.names))
                )
            type_of = GroupedAxis.onto(truth.types, own.axis.labels).group_of[own.group_of]
        return replace(submission, truth=truth, runs=tuple(self._run(run, type_of) for run in submission.runs))

    def _run(self, run: Run, type_of: Array) -> Run:
        if finer := run.finer:
            finer = replace(finer, segment_of=self.segment_of[finer.segment_of], type_of=type_of[finer.type_of])
        else:
            finer = FinerCounts(run.counts, self._fine.grid, self.segment_of, type_of)
        return Run(run.epsilon, self._summed(run.counts, type_of), finer)
