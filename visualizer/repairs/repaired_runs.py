"""Repairing the runs of an open submission.

The noise was added to the counts as their file has them, and shows only there. So a run that was added up, as by year,
is repaired at its file's level and then added up again.
"""

import numpy as np

from visualizer import limits
from visualizer.model.counts import FinerCounts, GroundTruth, RepairOf, Run, Submission, compact
from visualizer.model.regrouping import sum_cells
from visualizer.repairs.methods import AUTO, PublishedCounts


def as_published(run: Run, truth: GroundTruth) -> FinerCounts:
    return run.finer or FinerCounts(run.counts, truth.grid, *map(np.arange, run.counts.shape))


def published_counts(run: Run, truth: GroundTruth, max_records: int | None) -> PublishedCounts:
    own = as_published(run, truth)
    present = own.grid >= 0
    if present.all():
        cube = own.counts.reshape(*present.shape, -1)
    else:
        cube = np.zeros((*present.shape, own.counts.shape[1]), own.counts.dtype)
        cube[present] = own.counts
    return PublishedCounts.at(cube, present, run.epsilon, max_records)


def repaired_submission(source: Submission, repair: str, max_records: int | None) -> Submission:
    """Every run repaired. One that cannot take the repair stays as it is."""
    truth, runs = source.truth, []
    limits.check_cells(source.name, (len(source.runs), *truth.grid.shape, len(truth.types)), fractional=True)
    for run in source.runs:
        published, own = published_counts(run, truth, max_records), as_published(run, truth)
        chosen = published.default if repair == AUTO else repair
        if published.can_take(chosen):
            mended = published.repaired(chosen)[published.present]
            runs.append(Run(run.epsilon, compact(sum_cells(mended, own.segment_of, own.type_of))))
        else:
            runs.append(run)
    name = f"{source.name} ({'repaired' if repair == AUTO else repair})"
    made = RepairOf(source.name, repair, max_records)
    return Submission(name, truth, tuple(runs), own_types=source.own_types, repair_of=made)
