"""Small releases whose measurements hold no noise, so that a test knows every range on their page."""

from dataclasses import replace

import numpy as np

from visualizer.mechanisms.measurements import Measurements
from visualizer.model.atlas import Atlas
from visualizer.model.axes import axis_of_periods
from visualizer.publishing.release import Release
from visualizer.reading.options import DataOptions
from visualizer.reading.plans.plan import Entry, Listing, Plan

WARDS = ("Harbour", "Mill Park", "Old Town")
TYPES = ("Fire", "Noise", "Theft")
COUNTS = [
    [[10, 20, 70], [0, 150, 50]],
    [[0, 0, 0], [0, 1, 0]],
    [[400, 300, 500], [400, 300, 505]],
]


def release_of(counts=COUNTS, regions=WARDS, types=TYPES, atlas=None, *, periods=(), yearly=(), noise=None, **changes):
    """A range reaches 3 either way for one measurement, 4 for two, 6 for three, 8 for six and 10 for nine.

    The types at the positions in `yearly` are measured a year at a time. `noise` changes fields of the measurements.
    """
    counts = np.array(counts)
    listings = [
        Listing(noun, tuple(entry if isinstance(entry, Entry) else Entry(entry) for entry in entries))
        for noun, entries in (("ward", regions), ("type", types))
    ]
    plan = replace(Plan(DataOptions(), *listings, "month", "adaptive", 1, 2), **changes)
    periods = periods or [f"2024-{month + 1:02}" for month in range(counts.shape[1])]
    values, starts = counts.astype(float), np.ones(counts.shape, bool)
    _, years = np.unique([label[:4] for label in periods], return_index=True)
    for kind in yearly:
        values[:, :, kind], starts[:, :, kind] = 0, False
        values[:, years, kind], starts[:, years, kind] = np.add.reduceat(counts[:, :, kind], years, axis=1), True
    measured = replace(Measurements(values, starts, 1.5), **(noise or {}))
    axes = plan.regions.grouped.axis, axis_of_periods(periods), plan.types.grouped.axis
    return Release(plan, *axes, counts, (measured,), plan.epsilon, atlas or Atlas())
