"""The columns of labels: the region, the record type, and the codes and names that stand beside them."""

import re

from visualizer.questions import Choice
from visualizer.reading.cells import column_names as names
from visualizer.reading.cells.labels import column_key
from visualizer.reading.cells.time_words import part_named
from visualizer.reading.counts.guessing.columns import Columns, is_identifier
from visualizer.reading.options import NONE

_MANY_PLACES = 20
_CODE = r"\S*\d\S*"
# Codes and coordinates stand at the ends of a table, however wide it is.
_END = 20


def at_the_ends(columns: list[int]) -> list[int]:
    return columns[:_END] + columns[_END:][-_END:]


def sort_columns(columns: Columns) -> tuple[list[int], list[int]]:
    """The spare columns of labels and those of numbers. Codes, coordinates and row numbers get their roles here."""
    spare, coded = columns.spare(), set(columns.titled(names.REGION_NAMES + names.TYPE_NAMES))
    numeric = list(filter(columns.numeric, spare))
    columns.give("unused", *(at for at in numeric if is_identifier(columns.header[at])))
    for at in at_the_ends([at for at in numeric if at not in columns.roles]):
        title, values = columns.header[at], columns.values(at)
        if columns.like and columns.like.is_counted.get(title):
            continue
        if columns.is_degrees(at) or _is_coordinate(columns, at):
            columns.give("coordinates", at)
        elif at == 0 and (len(values) > 9 or title == "#1") and columns.numbers_the_rows(at):
            columns.give("unused", at)
        elif re.search(r"(^|[\W_])code$", title.casefold()) or any(re.fullmatch(r"0\d+", text) for text in set(values)):
            coded.add(at)
    numbers = [at for at in numeric if at not in columns.roles and at not in coded]
    labels = [at for at in sorted({*columns.spare()} - {*numbers}) if not columns.is_blank(at)]
    return labels, numbers


def _is_coordinate(columns: Columns, at: int) -> bool:
    """A record type may well be called 'x' or 'Long', and have fractional counts."""
    key = column_key(columns.header[at])
    if key in ("x", "y", "long"):
        return sum(len(text) >= 6 for text in columns.values(at)) > 0.7 * len(columns.values(at))
    return key in names.COORDINATE_NAMES


def without_codes(columns: Columns, labels: list[int], numbers: list[int]) -> list[int]:
    """Numbers that pair one to one with a column of labels, too often for chance, are its codes."""
    if not numbers:
        return []
    keys = [*columns.having("region", "type"), *labels]

    def is_code(at: int, key: int) -> bool:
        long = columns.all_like(at, rf"\d{{{max(3, len(columns.shown(at)[0]))}}}")
        often = columns.rows - columns.distinct(key) >= (2 if long else 4) and columns.recurs(key)
        return often and columns.distinct(key) > 1 and columns.paired(at, key)

    codes = {at: key for at in at_the_ends(numbers) for key in reversed(keys) if is_code(at, key)}
    if len(codes) == len(numbers) and columns.distinct(*keys, *columns.having("time")) == columns.rows:
        return numbers
    columns.give("code", *codes)
    columns.of |= codes
    return [at for at in numbers if at not in codes]


def candidates(columns: Columns, labels: list[int]) -> list[int]:
    """The labels that could be a region or a type. Of two that pair one to one, a code stands for both."""
    filled = [
        at for at in labels if at not in columns.roles and len(columns.values(at)) * 2 > len(columns.table.sample)
    ]
    kept = columns.having("region", "type")
    for at in sorted(filled, key=lambda at: not columns.all_like(at, _CODE)):
        twin = next((key for key in kept if _stands_beside(columns, at, key)), None)
        if twin is not None:
            named = columns.all_like(twin, _CODE) and not columns.all_like(at, _CODE)
            columns.give("name" if named else "code", at)
            columns.of[at] = twin
        elif not columns.is_constant(at):
            kept.append(at)
    return [at for at in filled if at in kept]


def _stands_beside(columns: Columns, at: int, key: int) -> bool:
    """Any two columns pair in a table of one region, or of one row for each."""
    title = column_key(columns.header[at])
    titled = ("name" in title or title in names.REGION_NAMES) and columns.all_like(key, _CODE)
    # Among many places some share a name, as counties do. The names of their parents are far fewer.
    if titled and _MANY_PLACES <= columns.distinct(key) <= columns.distinct(at) * 1.8 and columns.follows(at, key):
        return True
    return (titled or (columns.distinct(key) > 1 and columns.recurs(key))) and columns.paired(at, key)


def may_have_name(columns: Columns, words: list[int]) -> bool:
    """From the sample alone, so that records with all their keys named need no closer look."""
    regions = [{*columns.values(at)} for at in columns.having("region")]
    return any(len(seen) in (1, len({*columns.values(at)})) for seen in regions for at in words)


def may_guess_region(columns: Columns) -> bool:
    if columns.having("region", "point") or columns.options.region == NONE or is_type_a_region(columns):
        return False
    return columns.like.has_region if columns.like else not columns.options.region


def is_type_a_region(columns: Columns) -> bool:
    keys = (column_key(columns.options.region),) if columns.options.region else names.REGION_NAMES
    return any(column_key(title) in keys for title in columns.titles(columns.having("type")))


def region_by_title(columns: Columns) -> None:
    found = columns.titled(names.REGION_NAMES)
    columns.choose("region", sorted(found, key=columns.is_constant) if len(found) > 1 else found)


def region_by_values(columns: Columns, free: list[int]) -> None:
    """The total is the same whichever is the region, so this takes the likeliest, and says so."""
    titled = columns.titled(names.WEAK_REGION_NAMES)
    region = max(free, key=lambda at: (at in titled, at in columns.of.values(), columns.distinct(at)))
    if len(free) > 1 or columns.having("type"):
        columns.notices.append(f"took {columns.named([region])} as the region. Change it with `--region`.")
    columns.give("region", region)
    free.remove(region)


def check_region_varies(columns: Columns, rivals: list[int]) -> None:
    region = columns.first("region")
    if (
        rivals
        and region is not None
        and not columns.options.region
        and not columns.like
        and columns.is_constant(region)
    ):
        asked = f"{columns.named([region])} is the same in every row. Which column has the regions?"
        raise columns.question(asked, *columns.choices("region", [*rivals[:7], region]))


def type_by_values(columns: Columns, free: list[int]) -> None:
    """A single candidate is taken. With none, the table has one type."""
    # A column that follows from the region is a larger area, or a trait of the place.
    regions = [at for at in columns.having("region") if columns.recurs(at) and columns.distinct(at) > 2]
    free = [at for at in free if not any(columns.follows(at, region) for region in regions)]
    free = [at for at in free if not part_named(columns.header[at])] or free
    if len(free) > 1:
        none = Choice({"type": NONE}, "all records are of one type")
        raise columns.question("which column has the record types?", *columns.choices("type", free), none)
    columns.give("type", *free)
