"""Labels of a plan that are sums of others, such as 'Citywide'. A release stops at them, so planning says so first."""

from collections.abc import Sequence

import numpy as np

from visualizer.model.arrays import Array
from visualizer.model.counts import GroundTruth
from visualizer.model.regrouping import sum_rows
from visualizer.reading.counts.summed_rows import find_sums


def subtotals(truth: GroundTruth) -> tuple[str, ...]:
    """Regions and types. Of a type that is made of several columns, it is the value in one."""
    by_region = np.zeros((*truth.grid.shape, len(truth.types)), truth.counts.dtype)
    by_region[truth.region_of, truth.period_of] = truth.counts
    tables = [by_value(by_region, truth.regions.labels)]
    tables += [
        by_value(truth.counts.T, values) for values in truth.types.column_values.values() or [truth.types.labels]
    ]
    return tuple(dict.fromkeys(labels[each.row] for labels, table in tables for each in find_sums(table, labels)))


def by_value(counts: Array, values: Sequence[str]) -> tuple[list[str], Array]:
    """The different values and a row of counts for each. `values` has one for each place on the first axis."""
    labels, group_of = np.unique(np.array(values, dtype=object), return_inverse=True)
    return labels.tolist(), sum_rows(counts.reshape(len(values), -1), group_of)
