"""Scored runs made straight from arrays, for tests that need many of them."""

import numpy as np
import pandas as pd

import visualizer as sw
from visualizer.measures.pie_chart.scorecard import score_submission
from visualizer.model.counts import Run, Submission


def truth_of(counts):
    """A ground truth from counts by region, month and type. The regions are R0, R1... and the types T0, T1..."""
    regions, months, types = np.shape(counts)
    region, month = np.divmod(np.arange(regions * months), months)
    table = pd.DataFrame(np.reshape(counts, (-1, types)), columns=[f"T{kind}" for kind in range(types)])
    table = table.assign(region=[f"R{at}" for at in region], year=2017 + month // 12, month=1 + month % 12)
    return sw.score(
        table, table, region="region", time=["year", "month"], columns="T*", keep_sums=True, running_totals="no"
    ).truth


def runs_of(submission):
    return score_submission(submission, sw.Parameters()).runs


def run_of(truth, counts, epsilon=None, name="noisy"):
    return runs_of(Submission(name, truth, (Run(epsilon, np.reshape(counts, truth.counts.shape)),), ()))[0]
