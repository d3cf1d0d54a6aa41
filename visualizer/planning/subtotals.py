"""Labels of a plan that are sums of others, such as 'Citywide'. A release stops at them, so planning says so first."""

from collections.abc import Iterator

import numpy as np

from visualizer.model.counts import GroundTruth
from visualizer.model.regrouping import sum_rows
from visualizer.reading.counts.summed_rows import find_sums


def subtotals(truth: GroundTruth) -> tuple[str, ...]:
    """Regions and types. Of a type that is made of several columns, it is the value in one."""
    return tuple(dict.fromkeys(_sums(truth)))


def _sums(truth: GroundTruth) -> Iterator[str]:
    by_region = np.zeros((*truth.grid.shape, len(truth.types)), truth.counts.dtype)
    by_region[truth.region_of, truth.period_of] = truth.counts
    tables = [(truth.regions.labels, by_region.reshape(len(truth.regions), -1))]
    tables += [(values, truth.counts.T) for values in truth.types.column_values.values() or [truth.types.labels]]
    for values, counts in tables:
        labels, group_of = np.unique(np.array(values, dtype=object), return_inverse=True)
        yield from (labels[each.row] for each in find_sums(sum_rows(counts, group_of), labels.tolist()))
