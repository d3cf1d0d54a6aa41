"""A ground truth's first periods alone."""

from dataclasses import replace

import numpy as np

from visualizer.model.axes import Axis
from visualizer.model.counts import GroundTruth


def first_periods(truth: GroundTruth, number: int) -> GroundTruth:
    """Every region and type stays listed, also one that has records only later."""
    periods, types = truth.periods, len(truth.types)
    if number >= len(periods):
        return truth
    kept = truth.period_of < number
    return replace(
        truth,
        periods=Axis(periods.noun, periods.labels[:number], periods.names[:number]),
        region_of=truth.region_of[kept],
        period_of=truth.period_of[kept],
        counts=truth.counts[kept],
        people=truth.people and truth.people.moved(np.where(kept, np.cumsum(kept) - 1, -1), np.arange(types), types),
    )
