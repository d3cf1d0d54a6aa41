"""Which column is what, and so which of the three shapes a table has."""

import difflib
import re
from collections.abc import Sequence
from dataclasses import dataclass

from visualizer.errors import InputError
from visualizer.reading.cells import column_names as names
from visualizer.reading.cells.bins import Bins, parse_bins
from visualizer.reading.cells.dates import PARTS, looks_like_time, part_named
from visualizer.reading.cells.labels import TOTALS, column_key
from visualizer.reading.cells.numbers import is_number
from visualizer.reading.options import NONE, DataOptions
from visualizer.reading.tables.table import InputTable
from visualizer.wording import examples, listed, quoted

_PART_SETS = ({"year", "month"}, {"year", "month", "day"}, {"year", "quarter"}, {"year", "week"})
_IDENTIFIER = re.compile(r"(^|[\W_])(id|index|row|no|delta)$|^id[\W_]", re.IGNORECASE)


@dataclass(frozen=True)
class Layout:
    """The roles of a table's columns, by position.

    `values` are the columns that hold counts: none in records, one in long counts, many in wide counts.
    `time_as_type` are time columns that make the record type instead of the period.
    """

    header: tuple[str, ...]
    epsilon: int | None
    region: int | None
    point: tuple[int, ...]
    time: tuple[int, ...]
    types: tuple[int, ...]
    time_as_type: tuple[int, ...]
    values: tuple[int, ...]
    person: int | None
    bins: dict[int, Bins]
    unused: tuple[int, ...]
    wide: bool
    notices: tuple[str, ...]

    @property
    def shape(self) -> str:
        return "wide counts" if self.wide else "long counts" if self.values else "records"

    @property
    def has_region(self) -> bool:
        return self.region is not None or bool(self.point)

    def titles(self, *columns: int | None) -> tuple[str, ...]:
        return tuple(self.header[column] for column in columns if column is not None)


class _Columns:
    """A header from which roles take their columns."""

    def __init__(self, table: InputTable) -> None:
        self.table = table
        self.free = [index for index, title in enumerate(table.header) if title]
        self.notices: list[str] = []

    def find(self, name: str) -> int | None:
        header = self.table.header
        if name in header:
            return header.index(name)
        fitting = [index for index, title in enumerate(header) if column_key(title) == column_key(name)]
        if len(fitting) > 1:
            raise InputError(
                f"{self.table.name}: the header names {quoted(name)} twice, as "
                f"{examples([header[index] for index in fitting])}. Rename or remove one."
            )
        return fitting[0] if fitting else None

    def missing(self, name: str, option: str) -> InputError:
        titles = [title for title in self.table.header if title]
        close = difflib.get_close_matches(name, titles, 1, 0.7)
        hint = f"Did you mean {quoted(close[0])}?" if close else f"Its columns are {examples(titles, 12)}."
        return InputError(f"{self.table.name}: it has no {quoted(name)} column. {hint} Add it, or change {option}.")

    def need(self, name: str, option: str) -> int:
        if (index := self.find(name)) is None:
            raise self.missing(name, option)
        return index

    def take(self, *columns: int | None) -> None:
        self.free = [index for index in self.free if index not in columns]

    def known(self, keys: Sequence[str]) -> list[int]:
        """The free columns with one of these names, the likeliest first."""
        present = {column_key(self.table.header[index]) for index in self.free}
        found = [self.find(key) for key in keys if key in present]
        return [index for index in found if index in self.free and index is not None]

    def guess(self, keys: Sequence[str], option: str = "") -> int | None:
        found = self.known(keys)
        if len(found) > 1 and option:
            first, *others = (self.table.header[index] for index in found)
            self.notices.append(f"used the column {quoted(first)}, not {examples(others)}. Change it with {option}.")
        self.take(*found[:1])
        return found[0] if found else None

    def values(self, index: int) -> list[str]:
        return [row[index] for row in self.table.sample[:40] if row[index].strip()]

    def numeric(self, index: int) -> bool:
        return any(map(is_number, self.values(index)))

    def distinct_keys(self) -> float:
        """The share of sampled rows that the columns taken so far tell apart."""
        keys = [index for index, title in enumerate(self.table.header) if title and index not in self.free]
        return len({tuple(row[index] for index in keys) for row in self.table.sample}) / len(self.table.sample)

    def titles(self, columns: Sequence[int]) -> list[str]:
        return [self.table.header[index] for index in columns]


def find_layout(table: InputTable, options: DataOptions, like: Layout | None = None) -> Layout:
    """Lay out a table by the options, then by `like` (the ground truth's layout), then by guessing."""
    if not table.sample:
        raise InputError(f"{table.name}: there is a header and no rows. Export the table again with its data.")
    columns = _Columns(table)
    wanted_types = options.type or (like.titles(*like.types, *like.time_as_type) if like else ())
    found_types = [columns.find(name) for name in wanted_types]
    typed = [index for index in found_types if index is not None]
    count = columns.find(options.count) if options.count and options.count != NONE else None
    person = columns.need(options.person, "--person") if options.person and not like else None
    epsilon = columns.guess(names.EPSILON_NAMES)
    columns.take(count, person, *typed)

    point = _point_columns(columns, options, like)
    region = None if point else _region_column(columns, options, like, typed)
    time, time_as_type = _time_columns(columns, options, like, typed)
    types = [index for index in typed if index not in time_as_type]

    if not typed:
        kind = columns.guess(names.TYPE_NAMES, "--type") if len(wanted_types) < 2 else None
        types = [] if kind is None else [kind]
    if count is None and options.count != NONE:
        count = _count_column(columns, has_type=bool(types or time_as_type))
    spare = [index for index in columns.free if not _IDENTIFIER.search(table.header[index])]
    words = [index for index in spare if not columns.numeric(index) and columns.values(index)]
    if count is not None and not types and not time_as_type and len(spare) == 1:
        types, words = spare, []
        columns.take(*types)

    # Wide counts have a number in every column that has no other role.
    keys_as_type = bool(typed) and all(index in time_as_type or _names_region(table, index, options) for index in typed)
    numbers = [index for index in spare if index not in words]
    wide = count is None and options.count != NONE and not types and not time_as_type
    wide |= count is None and options.count != NONE and keys_as_type and _plainly_wide(columns, numbers, words)
    if wide:
        asked = like.has_region if like else not options.region
        if region is None and not point and not typed and asked and len(words) == 1:
            region = words.pop()
            columns.take(region)
        if options.type and not typed and (len(words) > 1 or len(numbers) < 2 or not like):
            raise columns.missing(options.type[0], "--type")
        values = _wide_values(columns, numbers, words)
    else:
        values = [] if count is None else [count]
        if None in found_types and (typed or not types or (options.type and not like)):
            raise columns.missing(wanted_types[found_types.index(None)], "--type")
        if not types and not time_as_type:
            raise _no_type(columns)
    if like and like.has_region and region is None and not point:
        raise columns.missing(options.region or (*like.titles(like.region), "region")[0], "--region")
    if not like and region is None and not point and not options.region and not keys_as_type:
        columns.notices.append("no region column was recognised, so all rows are one region. Name one with --region.")

    return Layout(
        header=tuple(table.header),
        epsilon=epsilon,
        region=region,
        point=point,
        time=time,
        types=tuple(types),
        time_as_type=time_as_type,
        values=tuple(values),
        person=person,
        bins=_bins(columns, options, types, required=not like),
        unused=tuple(index for index in spare if index in columns.free and index not in values),
        wide=wide,
        notices=tuple(f"{table.name}: {notice}" for notice in columns.notices),
    )


def _names_region(table: InputTable, index: int, options: DataOptions) -> bool:
    return column_key(table.header[index]) in (*names.REGION_NAMES, column_key(options.region or NONE))


def _plainly_wide(columns: _Columns, numbers: list[int], words: list[int]) -> bool:
    """Whether a table whose type is its time or region holds counts, and not records with other details."""
    untyped = not columns.known(names.TYPE_NAMES + names.PERSON_NAMES)
    return untyped and len(numbers) > 1 and not words and columns.distinct_keys() == 1


def _point_columns(columns: _Columns, options: DataOptions, like: Layout | None) -> tuple[int, ...]:
    if like and None in map(columns.find, options.point):
        return ()
    point = tuple(columns.need(name, "--point") for name in options.point)
    columns.take(*point)
    return point


def _region_column(columns: _Columns, options: DataOptions, like: Layout | None, typed: list[int]) -> int | None:
    if options.region == NONE or (
        any(_names_region(columns.table, index, options) for index in typed)
        and (not options.region or columns.find(options.region) in typed)
    ):
        return None
    if options.region and not like:
        region: int | None = columns.need(options.region, "--region")
    else:
        named = options.region or (like and "".join(like.titles(like.region)))
        region = columns.find(named) if named else None
        if region is None:
            region = columns.guess(names.REGION_NAMES, "--region")
    columns.take(region)
    return region


def _time_columns(
    columns: _Columns, options: DataOptions, like: Layout | None, typed: list[int]
) -> tuple[tuple[int, ...], tuple[int, ...]]:
    """The columns that make the period, and those that make the type."""
    header = columns.table.header
    if options.time == (NONE,):
        return (), ()
    wanted = options.time or (like.titles(*like.time, *like.time_as_type) if like else ())
    found = [columns.find(name) for name in wanted]
    if options.time and not like:
        time = [columns.need(name, "--time") for name in wanted]
    elif wanted and None not in found:
        time = [index for index in found if index is not None]
    else:
        time = _guess_time(columns, options, typed) or [index for index in found if index is not None]
    parts = [part_named(header[index]) for index in time]
    if len(time) == 2 and not any(parts) and options.time:
        # A date column with a time-of-day column beside it.
        dated = [i for i in time if any(looks_like_time(header[i], text) for text in columns.values(i))]
        time = dated if len(dated) == 1 else time
    if set(parts) == {"year", "month"}:
        days = columns.known(PARTS["day"]) if options.period in ("day", "week") else []
        time += days[:1]
    elif parts in (["month"], ["quarter"], ["week"]) and like and all(map(str.isdecimal, columns.values(time[0]))):
        time = columns.known(PARTS["year"])[:1] + time
    if len(time) > 1 and {part_named(header[index]) for index in time} not in _PART_SETS:
        raise InputError(
            f"{columns.table.name}: cannot make a period from {examples(columns.titles(time))}. Give --time one "
            "date column, or columns named year and month (and day), year and quarter, or year and week."
        )
    if like and like.time and not time:
        raise columns.missing(wanted[-1], "--time")
    columns.take(*time)
    as_type = tuple(index for index in time if index in typed)
    rest = tuple(index for index in time if index not in typed)
    # With year and month columns, --type month gives a pie over months for each year.
    if as_type and [part_named(header[index]) for index in rest] != ["year"]:
        return (), tuple(time)
    return rest, as_type


def _guess_time(columns: _Columns, options: DataOptions, typed: list[int]) -> list[int]:
    header, free = columns.table.header, columns.free
    columns.free = sorted(free + typed)
    parts = {part: found[0] for part, keys in PARTS.items() if (found := columns.known(keys))}
    dated = columns.known(names.DATE_NAMES) + [
        index
        for index in columns.free
        if re.search("date|time|day|week|month|datum|fecha", header[index], re.IGNORECASE)
        and not re.search("birth|update", header[index], re.IGNORECASE)
        and any(len(text) > 5 and not is_number(text) and looks_like_time("", text) for text in columns.values(index))
    ]
    dated = list(dict.fromkeys(dated))
    columns.free = free
    finer: str | None = next((part for part in ("month", "quarter", "week") if part in parts), None)
    finer = options.period if options.period in parts and options.period in ("quarter", "week") else finer
    daily = options.period in ("day", "week") and options.period not in parts and "day" not in parts
    if "year" in parts and finer and parts[finer] not in dated and not (daily and dated):
        return [parts["year"], parts[finer]]
    if len(dated) > 1:
        first, *others = columns.titles(dated)
        columns.notices.append(f"used the column {quoted(first)}, not {examples(others)}. Change it with --time.")
    return dated[:1] or [parts[part] for part in (finer, "year") if part in parts][:1]


def _count_column(columns: _Columns, *, has_type: bool) -> int | None:
    spare = [index for index in columns.free if not _IDENTIFIER.search(columns.table.header[index])]
    # Without a type column, one of many columns called 'n' is a type in wide counts.
    if (has_type or len(spare) == 2) and (count := columns.guess(names.COUNT_NAMES, "--count")) is not None:
        return count
    if len(spare) == (1 if has_type else 2) and (has_type or not all(map(columns.numeric, spare))):
        weak = [index for index in columns.known(names.WEAK_COUNT_NAMES) if columns.numeric(index)]
        if weak:
            title = quoted(columns.table.header[weak[0]])
            columns.notices.append(f"took {title} as the count. If each row is one record, give --count none.")
            columns.take(weak[0])
            return weak[0]
    return None


def _wide_values(columns: _Columns, numbers: list[int], words: list[int]) -> list[int]:
    header = columns.table.header
    totals = [index for index in numbers if header[index].casefold() in TOTALS | {"sum"}]
    values = [index for index in numbers if index not in totals]
    if not values or len(words) >= max(len(values), 2) or columns.distinct_keys() < 0.45:
        raise _no_type(columns)
    for index, title in enumerate(header[1:], 1):
        if not title and columns.numeric(index):
            raise InputError(f"{columns.table.name}: column {index + 1} has numbers and no name. Name or remove it.")
    if skipped := [index for index in columns.free if index not in values]:
        columns.notices.append(f"not counted as record types: {examples(columns.titles(skipped))}.")
    columns.take(*columns.free)
    return values


def _no_type(columns: _Columns) -> InputError:
    titles = listed([quoted(title) for title in columns.table.header if title], 12)
    return InputError(
        f"{columns.table.name}: no record type column was recognised among {titles}. Name it with --type. If each "
        "type has a column of its own, name the --region and the --time."
    )


def _bins(columns: _Columns, options: DataOptions, types: list[int], *, required: bool) -> dict[int, Bins]:
    bins = {}
    for name, rule in parse_bins(options.bin).items():
        index = columns.need(name, "--bin") if required else columns.find(name)
        if index in types and index is not None:
            bins[index] = rule
        elif required:
            raise InputError(f"--bin {name}: only a record type column can be binned. Add --type {name}.")
    return bins
