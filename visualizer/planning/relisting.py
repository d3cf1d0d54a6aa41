"""A ground truth laid out on the labels that stay, as a release by its plan will read it."""

from dataclasses import replace

import numpy as np

from visualizer import limits
from visualizer.model.arrays import Array
from visualizer.model.axes import Axis
from visualizer.model.counts import GroundTruth
from visualizer.model.regrouping import sum_rows
from visualizer.planning.held_back import Sifted


def with_places(truth: GroundTruth, axis_name: str, sifted: Sifted) -> GroundTruth:
    """Without the "regions" or the "periods" that have no place."""
    axis = getattr(truth, axis_name)
    if len(sifted.kept) == len(axis):
        return truth
    region_of, period_of = truth.region_of, truth.period_of
    if axis_name == "regions":
        truth, region_of = replace(truth, regions=_only(axis, sifted.kept)), sifted.place_of[region_of]
    else:
        truth, period_of = replace(truth, periods=_only(axis, sifted.kept)), sifted.place_of[period_of]
    inside, width = (region_of >= 0) & (period_of >= 0), len(truth.periods)
    places, segment_of = np.unique((region_of.astype(np.int64) * width + period_of)[inside], return_inverse=True)
    moved, types = np.full(len(inside), -1), len(truth.types)
    moved[inside] = segment_of
    return replace(
        truth,
        region_of=(places // width).astype(np.int32),
        period_of=(places % width).astype(np.int32),
        counts=sum_rows(truth.counts[inside], segment_of),
        people=truth.people and truth.people.moved(moved, np.arange(types), types),
    )


def widened(truth: GroundTruth, regions: Axis, types: Axis) -> GroundTruth:
    """On axes that have all of the truth's labels, and more. Every region has every period, as in a release."""
    region_at, type_at = (
        np.array([axis.position[label] for label in own.labels], np.int64)
        for axis, own in ((regions, truth.regions), (types, truth.types))
    )
    limits.check_cells(truth.name, (1, len(regions), len(truth.periods), len(types)))
    region_of, period_of = np.indices((len(regions), len(truth.periods)), np.int32).reshape(2, -1)
    segment_at = region_at[truth.region_of] * len(truth.periods) + truth.period_of
    counts = np.zeros((len(region_of), len(types)), truth.counts.dtype)
    counts[np.ix_(segment_at, type_at)] = truth.counts
    people = truth.people and truth.people.moved(segment_at, type_at, len(types))
    return replace(
        truth, regions=regions, types=types, region_of=region_of, period_of=period_of, counts=counts, people=people
    )


def with_catch_all(truth: GroundTruth, sifted: Sifted, catch_all: str) -> GroundTruth:
    """The types that have no place are counted under `catch_all`, which comes last."""
    own, kept = truth.types, _only(truth.types, sifted.kept)
    types = Axis(own.noun, (*kept.labels, catch_all), (*kept.names, catch_all), (*kept.codes, catch_all))
    types = replace(types, value_names=own.value_names).from_columns(tuple(own.column_values))
    people = truth.people and truth.people.moved(np.arange(len(truth.counts)), _columns(sifted)[:-1], len(types))
    return replace(truth, types=types, counts=_by_kept_types(truth.counts, sifted), people=people)


def relisted_table(counts: Array, regions: Sifted, types: Sifted | None) -> Array:
    """Counts by region and type, moved in the same way."""
    inside = regions.place_of >= 0
    counts = sum_rows(counts[inside], regions.place_of[inside])
    return (_by_kept_types(counts, types) if types else counts).astype(np.float64)


def _columns(types: Sifted) -> Array:
    """Each type's new column, and then that of an empty one, so that the catch-all is there with no records too."""
    return np.append(np.where(types.place_of < 0, len(types.kept), types.place_of), len(types.kept))


def _by_kept_types(counts: Array, types: Sifted) -> Array:
    return np.ascontiguousarray(sum_rows(np.pad(counts, ((0, 0), (0, 1))).T, _columns(types)).T)


def _only(axis: Axis, kept: list[int]) -> Axis:
    labels, names, codes = (tuple(side[at] for at in kept) for side in (axis.labels, axis.names, axis.codes))
    return Axis(axis.noun, labels, names, codes)
