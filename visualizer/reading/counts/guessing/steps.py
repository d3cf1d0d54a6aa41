"""Laying out a table, step by step. Each role goes by the options, then like the ground truth, then by evidence.

A guess never silently drops a column that may hold counts or time, and never takes coordinates, codes or rates for
counts. What is clear is read, with a notice. What is not is refused, with the options that settle it.
"""

from dataclasses import dataclass, field

from visualizer.errors import InputError, with_value
from visualizer.model.reading import ColumnRole
from visualizer.reading.cells import column_names as names
from visualizer.reading.cells.bins import Bins, parse_bins
from visualizer.reading.cells.dates import part_named
from visualizer.reading.counts.guessing import count_column, regions, times, value_columns
from visualizer.reading.counts.guessing.columns import Columns
from visualizer.reading.counts.guessing.value_columns import Labelled
from visualizer.reading.counts.layout import Layout
from visualizer.reading.options import NONE, DataOptions
from visualizer.reading.tables.table import InputTable


@dataclass
class _Roles:
    """The layout so far. `typed` are the columns that were asked for as the type, and `chosen` those of --columns."""

    wanted_types: tuple[str, ...]
    typed: list[int]
    epsilon: int | None = None
    person: int | None = None
    point: tuple[int, ...] = ()
    region: int | None = None
    region_name: int | None = None
    time: tuple[int, ...] = ()
    time_as_type: tuple[int, ...] = ()
    types: list[int] = field(default_factory=list)
    count: int | None = None
    chosen: Labelled = field(default_factory=dict)
    periods: Labelled = field(default_factory=dict)
    wide: Labelled = field(default_factory=dict)

    @property
    def has_type(self) -> bool:
        return bool(self.types or self.time_as_type)

    @property
    def has_region(self) -> bool:
        return self.region is not None or bool(self.point)

    @property
    def values(self) -> tuple[int, ...]:
        return tuple(self.wide or self.periods) if self.count is None else (self.count,)


def find_layout(
    table: InputTable, options: DataOptions, like: Layout | None = None, *, with_people: bool = True
) -> Layout:
    """Lay out a table. `like` is the ground truth's layout, when the table is a submission."""
    if not table.sample:
        raise InputError(f"{table.name}: there is a header and no rows. Export the table again with its data.")
    columns = Columns(table, options, like)
    roles = _named_roles(columns, with_people=with_people and not like)
    _find_keys(columns, roles)
    _find_counts(columns, roles)
    _check_complete(columns, roles)
    return Layout(
        header=tuple(table.header),
        epsilon=roles.epsilon,
        region=roles.region,
        point=roles.point,
        time=roles.time,
        types=tuple(roles.types),
        time_as_type=roles.time_as_type,
        values=roles.values,
        person=roles.person,
        bins=_bins(columns, roles.types),
        unused=tuple(sorted({*columns.spare(), *columns.explained.intersection(columns.free)})),
        wide=bool(roles.wide),
        notices=tuple(f"{table.name}: {notice}" for notice in columns.notices),
        region_name=roles.region_name,
        period_columns=bool(roles.periods),
        value_labels=tuple((roles.wide or roles.periods).values()),
        roles=_described(columns, roles),
    )


def _described(columns: Columns, roles: _Roles) -> tuple[ColumnRole, ...]:
    given = dict.fromkeys(columns.explained, "filtered") | dict.fromkeys(roles.values, "count")
    given |= dict.fromkeys(roles.time, "time") | dict.fromkeys([*roles.types, *roles.time_as_type], "type")
    named = given | {roles.region: "region", roles.person: "person", roles.epsilon: "epsilon"}
    other = "added over" if roles.values else "unused"
    return tuple(
        ColumnRole(title or f"#{at + 1}", named.get(at, other), examples=tuple(dict.fromkeys(columns.values(at)))[:3])
        for at, title in enumerate(columns.table.header)
    )


def _named_roles(columns: Columns, *, with_people: bool) -> _Roles:
    """The columns that the options or the ground truth name are taken first, so that no guess can have them."""
    options, like = columns.options, columns.like
    wanted = options.type or (like.titles(*like.types, *like.time_as_type) if like else ())
    roles = _Roles(wanted, [index for index in map(columns.find, wanted) if index is not None])
    roles.person = columns.need(options.person, "--person") if options.person and with_people else None
    roles.epsilon = columns.guess(names.EPSILON_NAMES)
    roles.count = count_column.count_by_option(columns)
    columns.take(roles.person, *roles.typed)
    roles.point = regions.point_columns(columns)
    return roles


def _find_keys(columns: Columns, roles: _Roles) -> None:
    """Where, when and what."""
    roles.region = None if roles.point else regions.region_by_name(columns, roles.typed)
    roles.time, roles.time_as_type = times.split_by_role(columns, times.time_columns(columns, roles.typed), roles.typed)
    roles.types = [index for index in roles.typed if index not in roles.time_as_type]
    if roles.count is None:
        roles.chosen = value_columns.chosen_by_options(columns)
    if not roles.typed and len(roles.wanted_types) < 2 and not roles.chosen:
        kind = columns.guess(names.TYPE_NAMES, "--type")
        roles.types = [] if kind is None else [kind]
    roles.region_name = regions.region_name_column(columns, roles.region)


def _find_counts(columns: Columns, roles: _Roles) -> None:
    """The counts are in one column, in a column for each period or for each type, or nowhere: these are records."""
    if roles.count is None and not _said_to_be_records(columns, roles):
        if not roles.chosen:
            roles.count = count_column.count_by_title(columns, has_type=roles.has_type)
        if roles.count is None:
            _find_period_columns(columns, roles)
    if not roles.values and _is_wide(columns, roles):
        _find_type_columns(columns, roles)
        return
    if not roles.time and not roles.time_as_type and not roles.periods:
        times.check_no_time_is_dropped(columns, counts=bool(roles.values))
    if not roles.values and roles.has_type and not _said_to_be_records(columns, roles):
        roles.count = count_column.count_by_evidence(columns)
    if roles.values:
        _find_last_labels(columns, roles)


def _said_to_be_records(columns: Columns, roles: _Roles) -> bool:
    """--count none speaks for a submission too, as long as that has the ground truth's columns."""
    if count_column.count_option(columns) != NONE:
        return False
    like = columns.like
    if like is None or columns.options.submission_count:
        return True
    return roles.has_type and set(columns.titles(columns.spare())) <= set(like.header)


def _find_period_columns(columns: Columns, roles: _Roles) -> None:
    """With nothing else to be the type, the periods are the types of wide counts."""
    if roles.time_as_type or [part_named(title) for title in columns.titles(roles.time)] not in ([], ["year"]):
        return
    labels = len(columns.words()) - (not roles.has_region and columns.options.region != NONE)
    if not roles.types and labels < 1:
        return
    periods = value_columns.period_columns(columns, roles.chosen)
    others = [index for index in roles.chosen or columns.spare() if index not in periods and columns.numeric(index)]
    if len(periods) > (1 if roles.types and others else len(others)):
        roles.periods = periods
        value_columns.take_periods(columns, periods)


def _keys_are_type(columns: Columns, roles: _Roles) -> bool:
    return bool(roles.typed) and all(i in roles.time_as_type or regions.names_region(columns, i) for i in roles.typed)


def _is_wide(columns: Columns, roles: _Roles) -> bool:
    if _said_to_be_records(columns, roles):
        return False
    if not roles.has_type:
        return True
    if not _keys_are_type(columns, roles):
        return False
    # The type is the time or the region: are these counts, and not records with other details?
    plain = not columns.known(names.TYPE_NAMES + names.PERSON_NAMES) and not columns.words()
    return bool(roles.chosen) or (plain and len(columns.spare()) > 1 and columns.distinct_share() == 1)


def _find_type_columns(columns: Columns, roles: _Roles) -> None:
    options = columns.options
    if not roles.typed:
        _find_region_of_counts(columns, roles, wide=True)
    words = len(columns.words())
    if options.type and not roles.typed and (words > 1 or len(columns.spare()) - words < 2 or not columns.like):
        raise columns.missing(options.type[0], "--type")
    if not roles.time and not roles.time_as_type and not roles.chosen:
        times.check_no_time_is_dropped(columns, counts=True)
    roles.wide = value_columns.type_columns(columns, roles.chosen)


def _find_region_of_counts(columns: Columns, roles: _Roles, *, wide: bool) -> None:
    if not roles.has_region:
        roles.region = regions.region_by_evidence(columns, wide=wide)
        roles.region_name = regions.region_name_column(columns, roles.region)


def _find_last_labels(columns: Columns, roles: _Roles) -> None:
    """Counts have few other columns, so the only one that is left is the type."""
    if not _keys_are_type(columns, roles) and (roles.has_type or len(columns.free) > 1):
        _find_region_of_counts(columns, roles, wide=False)
    if roles.has_type:
        return
    spare = columns.spare()
    explained = [index for index in columns.free if index in columns.explained]
    left = spare if len(spare) == 1 else columns.words() or explained
    if len(left) == 1:
        roles.types = left
        columns.take(*left)


def _check_complete(columns: Columns, roles: _Roles) -> None:
    options, like = columns.options, columns.like
    if not roles.wide:
        _check_type(columns, roles)
    if like is None:
        if not roles.has_region and not options.region and not _keys_are_type(columns, roles):
            columns.notices.append(
                "no region column was recognised, so all rows are one region. Name one with `--region`."
            )
        return
    if like.has_time and not (roles.time or roles.time_as_type or roles.periods):
        raise columns.missing(("period", *(options.time or like.titles(*like.time, *like.time_as_type)))[-1], "--time")
    if like.has_region and not roles.has_region:
        raise columns.missing(options.region or (*like.titles(like.region), "region")[0], "--region")
    if options.submission_count not in (None, NONE) and not roles.wide:
        columns.need(str(options.submission_count), "--submission-count")


def _check_type(columns: Columns, roles: _Roles) -> None:
    absent = [name for name in roles.wanted_types if columns.find(name) is None]
    if absent and (roles.typed or not roles.types or not columns.like):
        raise columns.missing(absent[0], "--type")
    if not roles.has_type:
        raise columns.no_type()


def _bins(columns: Columns, types: list[int]) -> dict[int, Bins]:
    bins = {}
    for name, rule in parse_bins(columns.options.bin).items():
        index = columns.find(name) if columns.like else columns.need(name, "--bin")
        if index in types and index is not None:
            bins[index] = rule
        elif not columns.like:
            raise InputError(
                f"`--bin {name}`: only a record type column can be binned. Add {with_value('--type', name)}."
            )
    return bins
