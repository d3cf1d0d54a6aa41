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
    people, draws = truth.people, group_periods(truth.periods, every)
    draw_of = draws.group_of[truth.period_of].astype(np.min_scalar_type(len(draws.axis)))
    draw = np.repeat(draw_of, len(truth.types))[people.cell]
    # The new numbers go by person, then by draw. An index that stands twice is raised only once.
    held = np.zeros(people.person.max(initial=-1) + 1, np.int32)
    for each in range(len(draws.axis)):
        held[people.person[draw == each]] += 1
    number, person = held.cumsum(dtype=np.int32) - held, np.empty(len(draw), np.int32)
    for each in range(len(draws.axis)):
        owners = people.person[own := draw == each]
        person[own] = number[owners]
        number[owners] += 1
    return replace(truth, people=People(person, people.cell))
