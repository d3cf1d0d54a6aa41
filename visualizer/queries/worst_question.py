"""The question that a run gets most wrong, among those that someone would ask."""

import numpy as np

from visualizer.measures.pie_chart.scorecard import ScoredRun
from visualizer.model.arrays import chunks
from visualizer.queries.question import Paired, Query, QueryAnswer

# Noise multiplies a count near zero by any factor, which would surprise nobody.
_FEWEST_RECORDS, _SMALLEST_SHARE = 10, 1e-4
_GRAVE_FACTORS = (10, 2)
_NOTABLE_FACTOR = 1.01


def worst_query(run: ScoredRun) -> Query:
    """The total of one type, region or period.

    It is the largest that is tenfold off; else the largest that is twofold off; else the one furthest off. When all
    those totals are nearly right, it is the single count with the largest error.
    """
    truth, whole = run.truth, QueryAnswer(run, Query())
    totals = Paired(*map(np.concatenate, zip(whole.by_type, whole.by_region, whole.by_period, strict=True)))
    asked = np.flatnonzero(totals.true >= max(_FEWEST_RECORDS, _SMALLEST_SHARE * whole.true))
    true, published = totals.true[asked], totals.published[asked]
    with np.errstate(divide="ignore"):
        factor = np.maximum(true, published) / np.minimum(true, published)
    if not (factor > _NOTABLE_FACTOR).any():
        return _worst_count(run)
    grave = next((factor >= least for least in _GRAVE_FACTORS if factor.max() >= least), factor == factor.max())
    at = int(asked[np.argmax(true * grave)])
    if at < len(truth.types):
        return Query.of(truth, types=[at])
    if (region := at - len(truth.types)) < len(truth.regions):
        return Query.of(truth, regions=[region])
    period = region - len(truth.regions)
    return Query.of(truth, periods=(period, period))


def _worst_count(run: ScoredRun) -> Query:
    truth, worst, largest = run.truth, Query(), 0.0
    for rows in chunks(truth.counts):
        errors = np.abs(np.subtract(run.counts[rows], truth.counts[rows], dtype=np.float64))
        row, kind = divmod(int(errors.argmax()), len(truth.types))
        if errors[row, kind] > largest:
            period, region = truth.period_of[rows][row], truth.region_of[rows][row]
            worst, largest = Query.of(truth, [kind], (period, period), [region]), errors[row, kind]
    return worst
