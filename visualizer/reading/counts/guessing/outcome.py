"""The layout that the roles make, once every column has one."""

from visualizer.errors import InputError, with_value
from visualizer.model.reading import ColumnRole
from visualizer.reading.cells.bins import Bins, parse_bins
from visualizer.reading.cells.time_words import part_named
from visualizer.reading.counts.guessing.columns import Columns
from visualizer.reading.counts.guessing.wide import Labelled
from visualizer.reading.counts.layout import Layout

_SHOWN_AS = {"point": "coordinates", "detail": "unused"}


def layout_of(columns: Columns, dated: list[int], wide: Labelled, periods: Labelled) -> Layout:
    """`dated` are the time columns, with those that make the type."""
    region, time = columns.first("region"), columns.having("time")
    as_type = [at for at in dated if at not in time]
    # With year and month columns, --type month gives a pie over months for each year.
    if as_type and [part_named(title) for title in columns.titles(time)] != ["year"]:
        time, as_type = [], dated
    types = [at for at in columns.having("type") if at not in as_type]
    _place_the_rest(columns)
    name = next((at for at in columns.having("name") if columns.of.get(at, region) == region), None)
    unused = [
        at
        for at in columns.having("added over", "filtered", "detail")
        if columns.options.columns or not wide or at in columns.filtered
    ]
    return Layout(
        header=tuple(columns.header),
        epsilon=columns.first("epsilon"),
        region=region,
        point=tuple(columns.having("point")),
        time=tuple(time),
        types=tuple(types),
        time_as_type=tuple(as_type),
        values=tuple(columns.having("count")),
        person=columns.first("person"),
        bins=_bins(columns, types),
        unused=tuple(sorted(unused)),
        wide=bool(wide),
        notices=tuple(f"{columns.table.name}: {notice}" for notice in columns.notices),
        region_name=None if region is None else name,
        period_columns=bool(periods),
        value_labels=tuple((wide or periods).values()),
        roles=tuple(_described(columns, at) for at in range(len(columns.header))),
    )


def _place_the_rest(columns: Columns) -> None:
    counted = columns.having("count")
    columns.give("filtered", *(columns.filtered - {*columns.roles}))
    keys = columns.having("epsilon", "region", "time", "type", "filtered")
    keys += [at for at in columns.spare() if not columns.numeric(at)]
    for at in columns.spare():
        if not counted:
            columns.give("detail", at)
        elif columns.is_constant(at):
            columns.give("constant", at)
        else:
            # A rate or a margin tells no rows apart, so nothing is added over it.
            idle = columns.numeric(at) and (len(counted) > 1 or columns.follows(at, *keys))
            columns.give("unused" if idle else "added over", at)
    if len(counted) > 1 and (skipped := [at for at in columns.having("unused", "code") if columns.numeric(at)]):
        columns.notices.append(f"not counted: {columns.named(sorted(skipped))}. To choose, give `--columns`.")


def _described(columns: Columns, at: int) -> ColumnRole:
    role, of = columns.roles.get(at, "unused"), columns.header[columns.of[at]] if at in columns.of else ""
    examples = () if role == "count" else columns.shown(at)
    return ColumnRole(columns.header[at] or f"#{at + 1}", _SHOWN_AS.get(role, role), of, examples)


def _bins(columns: Columns, types: list[int]) -> dict[int, Bins]:
    bins = {}
    for name, rule in parse_bins(columns.options.bin).items():
        at = columns.find(name) if columns.like else columns.need(name, "--bin")
        if at is not None and at in types:
            bins[at] = rule
        elif not columns.like:
            raise InputError(
                f"`--bin {name}`: only a record type column can be binned. Add {with_value('--type', name)}."
            )
    return bins
