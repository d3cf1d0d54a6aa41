"""The groups of --group-regions and --group-types: from a table of two columns, or from a field of the map."""

from collections.abc import Mapping
from dataclasses import replace

from visualizer.errors import InputError
from visualizer.model.axes import Axis
from visualizer.model.grouping import Grouping, Pairs
from visualizer.reading.cells.labels import look_alikes, match_axis
from visualizer.reading.counts.aligning import noun_of
from visualizer.reading.loader import Loader
from visualizer.reading.options import DataOptions, names_file
from visualizer.reading.tables.small_table import label_rows
from visualizer.wording import counted, examples, quoted

# A row's number in the file, its member and its group.
Row = tuple[int, str, str]


def with_groups(loader: Loader, map_key: str | None = None) -> Loader:
    """The loader with the grouping that its options ask for. `map_key` is the field that the shapes matched by."""
    options, truth, notices = loader.options, loader.truth, list[str]()
    grouping = loader.plan.grouping if loader.plan else Grouping()
    if source := options.group_regions:
        if names_file("group_regions", source):
            title, groups = _from_table(source, truth.regions, options.encoding, notices)
        else:
            title, groups = source, _from_map(source, truth.regions, options, map_key)
        pairs = _checked(source, truth.regions, groups, notices)
        noun = noun_of([title], "group")
        grouping = replace(grouping, regions=pairs, region_noun="group" if noun == truth.regions.noun else noun)
    if source := options.group_types:
        _, groups = _from_table(source, truth.types, options.encoding, notices)
        grouping = replace(grouping, types=_checked(source, truth.types, groups, notices))
    return replace(loader, grouping=grouping, group_notices=tuple(notices))


def _from_map(field: str, regions: Axis, options: DataOptions, map_key: str | None) -> dict[str, str]:
    if not options.boundaries:
        raise InputError(
            f"There is no map to have a field {quoted(field)}. Add `--boundaries`, or give `--group-regions` a CSV "
            f"file of two columns: each {regions.noun} and its group."
        )
    from visualizer.reading.geo.aliases import read_aliases
    from visualizer.reading.geo.boundaries import given_boundaries
    from visualizer.reading.geo.matching import match_shapes

    boundaries = given_boundaries(options)
    aliases = read_aliases(options.aliases, options.encoding) if options.aliases else None
    shapes = match_shapes(boundaries, regions, map_key or options.boundary_key, aliases)
    values = shapes.of_regions(boundaries.fields[boundaries.field(field, "--group-regions", beside=shapes.key)])
    if not any(values):
        raise InputError(
            f"{boundaries.name}: no {regions.noun} has one value in the field {quoted(field)}. "
            "Check the match with the map, or change `--group-regions`."
        )
    return {label: value for label, value in zip(regions.labels, values, strict=True) if value}


def _rows(path: str, noun: str, encoding: str | None, notices: list[str]) -> list[Row]:
    lines = label_rows(path, encoding, notices)
    # Titles above the table and notes under it fill one cell.
    full = [at for at, (_, cells) in enumerate(lines) if sum(map(bool, cells)) > 1 and cells[0].casefold() != "sep="]
    lines = lines[full[0] : full[-1] + 1] if full else []
    used = sorted({column for _, cells in lines for column, cell in enumerate(cells) if cell})
    if len(used) != 2:
        raise InputError(f"{path}: a table of groups has just two columns. Write a {noun} and its group on each row.")
    first, second = used
    return [(number, (padded := cells + [""] * (second + 1))[first], padded[second]) for number, cells in lines]


def _from_table(path: str, axis: Axis, encoding: str | None, notices: list[str]) -> tuple[str, dict[str, str]]:
    """The title of the groups' column, if there is a header, and each member's group. Either column may be first."""
    rows = _rows(path, axis.noun, encoding, notices)

    def members_found(candidate: list[Row]) -> int:
        return match_axis(list({member for _, member, _ in candidate}), axis).found

    rows = max(rows, [(number, second, first) for number, first, second in rows], key=members_found)
    match = match_axis([member for _, member, _ in rows], axis)
    if not match.found:
        raise InputError(
            f"{path}: it names none of the ground truth's {axis.nouns} ({examples(axis.labels, 3)}). "
            f"Write a {axis.noun} and its group on each row."
        )
    has_header = match.positions[0] < 0 and all(group != rows[0][2] for _, _, group in rows[1:])
    groups: dict[str, str] = {}
    for (number, member, group), at in list(zip(rows, match.positions, strict=True))[has_header:]:
        if not member:
            raise InputError(f"{path}, row {number}: the group {quoted(group)} has no {axis.noun}. Write one.")
        # One that the ground truth lacks is kept, since a submission may have that type.
        if group and groups.setdefault(axis.labels[at] if at >= 0 else member, group) != group:
            raise InputError(f"{path}, row {number}: {quoted(member)} is already in another group. Keep one.")
    notices += match.notices(path)
    if strangers := [member for member in groups if member not in axis.position]:
        notices.append(f"{path}: the ground truth has no {axis.noun} {examples(strangers)}.")
    return rows[0][2] if has_header else "", groups


def _checked(source: str, axis: Axis, groups: Mapping[str, str], notices: list[str]) -> Pairs:
    alone = [label for label in axis.labels if label not in groups]
    if clash := sorted(set(alone) & set(groups.values())):
        raise InputError(
            f"{source}: {quoted(clash[0])} is a group, and also a {axis.noun} that is in no group. "
            "Put it in one, or rename the group."
        )
    for one, other in look_alikes(list(dict.fromkeys(groups.values())))[:3]:
        notices.append(f"{source}: the groups {quoted(one)} and {quoted(other)} look alike and were kept apart.")
    if alone:
        names = [axis.names[axis.position[label]] for label in alone]
        notices.append(f"{source}: no group for {counted(len(alone), axis.noun)}, left alone: {examples(names)}.")
    return tuple(groups.items())
