"""The groups of --group-regions and --group-types: from a table, or from a field of the map."""

from collections.abc import Mapping
from dataclasses import replace
from itertools import zip_longest
from typing import TYPE_CHECKING

from visualizer.errors import InputError, errors_in
from visualizer.model.axes import Axis
from visualizer.model.grouping import Grouping, Pairs, check_groups_differ
from visualizer.reading.cells.labels import look_alikes, match_axis
from visualizer.reading.counts.aligning import noun_of
from visualizer.reading.geo.fields import are_codes
from visualizer.reading.loader import Loader
from visualizer.reading.options import DataOptions, names_file
from visualizer.reading.tables.small_table import label_rows
from visualizer.wording import counted, examples, quoted

if TYPE_CHECKING:
    from visualizer.reading.geo.matching import ShapeMatch

Column = tuple[str, ...]


def groups_by_field(options: DataOptions) -> bool:
    return bool(options.group_regions) and not names_file("group_regions", options.group_regions)


def with_groups(loader: Loader, shapes: "ShapeMatch | None") -> Loader:
    """The loader with the grouping that its options ask for."""
    options, truth, notices = loader.options, loader.truth, list[str]()
    grouping = loader.plan.grouping if loader.plan else Grouping()
    if source := options.group_regions:
        if names_file("group_regions", source):
            title, groups = _from_table(source, truth.regions, options.encoding, notices)
        else:
            title, groups = source, _from_map(source, truth.regions, shapes)
        pairs = _checked(source, truth.regions, groups, notices)
        noun = noun_of([title], "group")
        grouping = replace(grouping, regions=pairs, region_noun="group" if noun == truth.regions.noun else noun)
    if source := options.group_types:
        _, groups = _from_table(source, truth.types, options.encoding, notices)
        grouping = replace(grouping, types=_checked(source, truth.types, groups, notices))
    return replace(loader, grouping=grouping, group_notices=tuple(notices))


def _from_map(field: str, regions: Axis, shapes: "ShapeMatch | None") -> dict[str, str]:
    if not shapes:
        raise InputError(
            f"There is no map to have a field {quoted(field)}. Add `--boundaries`, or give `--group-regions` a CSV "
            f"file of two columns: each {regions.noun} and its group."
        )
    values = shapes.of_regions(field, "--group-regions")
    if not any(values):
        raise InputError(
            f"{shapes.boundaries.name}: no {regions.noun} has one value in the field {quoted(field)}. "
            "Check the match with the map, or change `--group-regions`."
        )
    return {label: value for label, value in zip(regions.labels, values, strict=True) if value}


def _groups_column(path: str, noun: str, members: Column, others: list[Column]) -> Column:
    """Names, codes, notes and constants may stand beside it. A constant may have a title above it."""

    def merges(column: Column) -> bool:
        return len(set(column[1:])) > 1 and len(set(column)) < len(set(members)) and column.count("") * 2 < len(column)

    first, *rivals = sorted(list(filter(merges, others)) or others, key=are_codes)
    # A group's code and its name part the members alike.
    if any(not len(set(first)) == len(set(rival)) == len(set(zip(first, rival, strict=True))) for rival in rivals):
        starts = examples([column[0] for column in (first, *rivals)])
        raise InputError(f"{path}: the columns that start with {starts} could each be a {noun}'s group. Keep one.")
    return first


def _from_table(path: str, axis: Axis, encoding: str | None, notices: list[str]) -> tuple[str, dict[str, str]]:
    """The title of the groups' column, if there is a header, and each member's group. Columns may be in any order."""
    lines = label_rows(path, encoding, notices)
    # Titles above the table and notes under it fill one cell.
    full = [at for at, (_, cells) in enumerate(lines) if sum(map(bool, cells)) > 1 and cells[0].casefold() != "sep="]
    if not full:
        raise InputError(f"{path}: a table of groups needs two columns. Write a {axis.noun} and its group on each row.")
    numbers, rows = zip(*lines[full[0] : full[-1] + 1], strict=True)
    columns = filter(any, zip_longest(*rows, fillvalue=""))
    members, *others = sorted(columns, key=lambda column: -match_axis(list(set(column)), axis).found)
    match = match_axis(members, axis)
    if not match.found:
        raise InputError(
            f"{path}: it names none of the ground truth's {axis.nouns} ({examples(axis.labels, 3)}). "
            f"Write a {axis.noun} and its group on each row."
        )
    column = _groups_column(path, axis.noun, members, others)
    has_header = match.positions[0] < 0 and column[0] not in column[1:]
    groups: dict[str, str] = {}
    for number, member, group, at in list(zip(numbers, members, column, match.positions, strict=True))[has_header:]:
        if not member:
            raise InputError(f"{path}, row {number}: the group {quoted(group)} has no {axis.noun}. Write one.")
        # One that the ground truth lacks is kept, since a submission may have that type.
        if group and groups.setdefault(axis.labels[at] if at >= 0 else member, group) != group:
            raise InputError(f"{path}, row {number}: {quoted(member)} is already in another group. Keep one.")
    notices += match.notices(path)
    if strangers := [member for member in groups if member not in axis.position]:
        notices.append(f"{path}: the ground truth has no {axis.noun} {examples(strangers)}.")
    return column[0] if has_header else "", groups


def _checked(source: str, axis: Axis, groups: Mapping[str, str], notices: list[str]) -> Pairs:
    alone = [label for label in axis.labels if label not in groups]
    with errors_in(source):
        check_groups_differ(axis.noun, alone, groups.values())
    for one, other in look_alikes(list(dict.fromkeys(groups.values())))[:3]:
        notices.append(f"{source}: the groups {quoted(one)} and {quoted(other)} look alike and were kept apart.")
    if alone:
        names = [axis.names[axis.position[label]] for label in alone]
        notices.append(f"{source}: no group for {counted(len(alone), axis.noun)}, left alone: {examples(names)}.")
    return tuple(groups.items())
