"""What the user says of a submission that its file does not: its epsilon, and that it has another size."""

from dataclasses import replace

import numpy as np

from visualizer import limits
from visualizer.model.counts import Run, Submission, compact
from visualizer.wording import amount, counted, epsilon_label, examples


def with_stated_epsilon(submission: Submission, epsilon: float, file: str) -> Submission:
    runs = submission.runs
    if runs[0].epsilon is None:
        return replace(submission, runs=(Run(epsilon, runs[0].counts),))
    if [run.epsilon for run in runs] == [epsilon]:
        return submission
    own = examples([run.label for run in runs])
    notice = f"{file}: it has an epsilon column ({own}), so the stated epsilon {epsilon_label(epsilon)} was not used."
    return replace(submission, notices=(*submission.notices, notice))


def rescaled(submission: Submission, file: str) -> Submission:
    """Each run multiplied by one factor, so that it has as many records as the ground truth."""
    truth = submission.truth
    limits.check_cells(file, (len(submission.runs), *truth.grid.shape, len(truth.types)), fractional=True)
    wanted = float(truth.totals.sum())
    runs, notices = [], []
    for run in submission.runs:
        total = float(run.counts.sum(dtype=np.float64))
        which = f"{file}{'' if run.epsilon is None else f', epsilon {run.label}'}"
        if total:
            runs.append(Run(run.epsilon, compact(run.counts.astype(np.float64) * wanted / total)))
            notices.append(
                f"{which}: rescaled {counted(total, 'record')} to the ground truth's {amount(wanted)} "
                f"(×{wanted / total:.4g}), so the score does not judge the overall total."
            )
        else:
            runs.append(run)
            notices.append(f"{which}: it has no records, so it could not be rescaled.")
    return replace(submission, runs=tuple(runs), notices=(*submission.notices, *notices))
