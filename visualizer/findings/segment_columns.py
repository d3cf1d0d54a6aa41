"""The numbers behind a region's table and a segment's pies, unrounded, as columns."""

from collections.abc import Sequence

import numpy as np

from visualizer.measures.pie_chart.kernel import slices
from visualizer.measures.pie_chart.scorecard import COMPONENTS, ScoredRun
from visualizer.model.arrays import Array


def _sides(runs: Sequence[ScoredRun]) -> dict[str, ScoredRun]:
    """The runs, keyed by the ending of their columns' names: empty for one run, and its title for several."""
    return {f" ({run.title})" if len(runs) > 1 else "": run for run in runs}


def region_columns(runs: Sequence[ScoredRun], region: int) -> dict[str, Array]:
    truth = runs[0].truth
    own = np.flatnonzero(truth.region_of == region)
    own = own[np.argsort(truth.period_of[own])]
    columns = {
        "Region": np.full(len(own), truth.regions.names[region], dtype=object),
        "Period": np.array(truth.periods.labels, dtype=object)[truth.period_of[own]],
        "True records": truth.totals[own],
    }
    for side, run in _sides(runs).items():
        columns[f"Published records{side}"] = run.segments.submission_total[own]
        columns[f"Score{side}"] = run.segments.score[own]
        columns |= {name.upper() + side: getattr(run.segments, name)[own] for name in COMPONENTS}
    if len(runs) == 2:
        columns["Gap in score (A − B)"] = runs[0].segments.score[own] - runs[1].segments.score[own]
    return columns


def slice_columns(runs: Sequence[ScoredRun], segment: int) -> dict[str, Array]:
    """A row for every record type. One that is under the threshold has no share of the pie."""
    truth = runs[0].truth
    region, period = truth.region_of[segment], truth.period_of[segment]
    columns: dict[str, Array] = {
        "Region": np.full(len(truth.types), truth.regions.names[region], dtype=object),
        "Period": np.full(len(truth.types), truth.periods.labels[period], dtype=object),
        "Record type": np.array(truth.types.names, dtype=object),
    }
    published = [("Published", side, run.counts[segment]) for side, run in _sides(runs).items()]
    for whose, side, counts in [("True", "", truth.counts[segment]), *published]:
        in_pie = np.where(slices(counts[np.newaxis], runs[0].parameters.frequency_threshold)[0], counts, 0.0)
        columns[f"{whose} records{side}"] = counts
        columns[f"{whose} share of pie{side}"] = in_pie / (in_pie.sum() or 1)
    return columns
