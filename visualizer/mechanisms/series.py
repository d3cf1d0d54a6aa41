"""A series: a release for each month, quarter or year, with its own epsilon and its own limit on a person's records."""

from dataclasses import replace

import numpy as np

from visualizer.model.arrays import Array
from visualizer.model.axes import Axis
from visualizer.model.counts import GroundTruth, People
from visualizer.model.grouping import group_periods


def draw_starts(periods: Axis, every: str | None) -> Array:
    """The first period of each separate draw of noise. Without `every`, there is one draw."""
    if every is None:
        return np.array([0])
    return np.flatnonzero(np.diff(group_periods(periods, every).group_of, prepend=-1))


def with_people_by_draw(truth: GroundTruth, every: str | None) -> GroundTruth:
    """Each person becomes one for every draw that they are in, since the limit on records holds in each."""
    if every is None or truth.people is None:
        return truth
    draws = group_periods(truth.periods, every)
    draw = draws.group_of[truth.period_of[truth.people.cell // len(truth.types)]]
    _, person = np.unique(truth.people.person.astype(np.int64) * len(draws.axis) + draw, return_inverse=True)
    return replace(truth, people=People(person, truth.people.cell))
