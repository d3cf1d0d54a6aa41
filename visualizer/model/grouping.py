"""Coarser axes from finer ones: longer periods, merged regions, fewer type columns and grouped types."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from visualizer.errors import InputError
from visualizer.model.arrays import Array
from visualizer.model.axes import Axis, axis_of_periods, natural_order, type_label
from visualizer.model.periods import GRAINS, WHOLE, coarsen
from visualizer.wording import examples, quoted

Pairs = tuple[tuple[str, str], ...]


@dataclass(frozen=True)
class Grouping:
    """For each region, period and record type, the group that it goes to. What is not mentioned stays as it is.

    `period` is a length such as "quarter", or "all" for a single period. `type_columns` keeps some of the columns
    that the types were made of. `regions` and `types` pair a label with its group; `types` applies after
    `type_columns`. `region_noun` is what to call a group of regions.
    """

    period: str | None = None
    regions: Pairs = ()
    type_columns: tuple[str, ...] = ()
    types: Pairs = ()
    region_noun: str = ""

    def __post_init__(self) -> None:
        if self.period not in (None, *GRAINS, WHOLE):
            raise InputError(f"`--period` must be one of {', '.join((*GRAINS, WHOLE))}, not {self.period!r}.")


@dataclass(frozen=True, eq=False)
class GroupedAxis:
    """The groups as an axis of their own, and for each member of the finer axis the position of its group."""

    axis: Axis
    group_of: Array

    @classmethod
    def onto(cls, axis: Axis, labels: Sequence[str]) -> "GroupedAxis":
        return cls(axis, np.array([axis.position[label] for label in labels], dtype=np.int64))


def group_periods(periods: Axis, grain: str | None) -> GroupedAxis:
    if grain is None:
        return GroupedAxis.onto(periods, periods.labels)
    labels = [WHOLE if grain == WHOLE else coarsen(label, grain) or "" for label in periods.labels]
    if not all(labels):
        raise InputError(
            f"{periods.names[labels.index('')]} cannot be put in one {grain}. Choose a longer `--period`, or read "
            "files that have shorter ones."
        )
    return GroupedAxis.onto(axis_of_periods(labels), labels)


def longer_periods(periods: Axis) -> list[str]:
    """The lengths that would make fewer periods of these, the shortest first."""
    lengths, fewest = [], len(periods)
    for grain in GRAINS:
        labels = {coarsen(label, grain) for label in periods.labels}
        if None not in labels and len(labels) < fewest:
            fewest = len(labels)
            lengths.append(grain)
    return lengths or ([WHOLE] if fewest > 1 else [])


def check_groups_differ(noun: str, alone: Iterable[str], groups: Iterable[str]) -> None:
    if clash := sorted(set(alone) & set(groups)):
        raise InputError(
            f"{quoted(clash[0])} is a group, and also a {noun} that is in no group. Put it in one, or rename the group."
        )


def group_labels(axis: Axis, groups: Mapping[str, str], noun: str = "") -> GroupedAxis:
    """A member that is in no group stays alone, under its own name."""
    if not groups:
        return GroupedAxis.onto(axis, axis.labels)
    labels = [groups.get(label, label) for label in axis.labels]
    ordered = tuple(sorted(set(labels), key=natural_order))
    alone = {label: name for label, name in zip(axis.labels, axis.names, strict=True) if label not in groups}
    names = tuple(alone.get(label, label) for label in ordered)
    return GroupedAxis.onto(Axis(noun or axis.noun, ordered, names), labels)


def keep_type_columns(types: Axis, columns: Sequence[str]) -> GroupedAxis:
    known = {column.casefold(): column for column in types.column_values}
    kept = [column if column in types.column_values else known.get(column.casefold(), "") for column in columns]
    if not all(kept):
        made_of = f"from {examples(list(types.column_values), 10)}" if known else "as they are, not from columns"
        raise InputError(
            f"The record types were read {made_of}, so they cannot be regrouped by {columns[kept.index('')]!r}. "
            "Open the files with that column in `--type`."
        )
    if kept in ([], list(types.column_values)):
        return GroupedAxis.onto(types, types.labels)
    labels = [type_label(kept, values) for values in zip(*map(types.column_values.__getitem__, kept), strict=True)]
    return GroupedAxis.onto(types.of_columns(kept, labels), labels)


def group_types(types: Axis, grouping: Grouping) -> GroupedAxis:
    by_columns = keep_type_columns(types, grouping.type_columns)
    by_labels = group_labels(by_columns.axis, dict(grouping.types))
    return GroupedAxis(by_labels.axis, by_labels.group_of[by_columns.group_of])
