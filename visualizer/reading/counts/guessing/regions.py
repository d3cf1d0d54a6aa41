"""The columns that say where: a region, a point, and the regions' names."""

import re

from visualizer.reading.cells import column_names as names
from visualizer.reading.cells.labels import column_key
from visualizer.reading.counts.guessing import signs
from visualizer.reading.counts.guessing.columns import Columns
from visualizer.reading.options import NONE
from visualizer.wording import quoted

_CODE = re.compile(r"\S*\d\S*")


def names_region(columns: Columns, index: int) -> bool:
    return column_key(columns.title(index)) in (*names.REGION_NAMES, column_key(columns.options.region or NONE))


def point_columns(columns: Columns) -> tuple[int, ...]:
    if columns.like and None in map(columns.find, columns.options.point):
        return ()
    point = tuple(columns.need(name, "--point") for name in columns.options.point)
    columns.take(*point)
    return point


def region_by_name(columns: Columns, typed: list[int]) -> int | None:
    options, like = columns.options, columns.like
    is_type = any(names_region(columns, index) for index in typed)
    if options.region == NONE or (is_type and (not options.region or columns.find(options.region) in typed)):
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


def region_by_evidence(columns: Columns, *, wide: bool) -> int | None:
    """In a table of counts: a less usual title, codes beside their names, or a wide table's only labels."""
    if not (columns.like.has_region if columns.like else not columns.options.region):
        return None
    words = columns.words()
    if wide and len(words) == 1 and not _codes_with_names(columns, wide=False):
        columns.take(*words)
        return words[0]
    found = columns.known(names.WEAK_REGION_NAMES) or _codes_with_names(columns, wide=wide)
    if not found:
        return None
    columns.notices.append(f"took {quoted(columns.title(found[0]))} as the region. Change it with `--region`.")
    columns.take(found[0])
    return found[0]


def _codes_with_names(columns: Columns, *, wide: bool) -> list[int]:
    """In long counts, codes with names are as likely to be record types, unless the title is a bare 'code'."""
    words = columns.words()
    codes = columns.known(names.REGION_CODE_NAMES) + (words if wide else [])
    return [code for code in codes if any(_names_codes(columns, word, code) for word in words)]


def _names_codes(columns: Columns, name: int, code: int) -> bool:
    def coded(index: int) -> bool:
        return all(map(_CODE.fullmatch, columns.values(index)))

    return coded(code) and not coded(name) and columns.paired(code, name)


def region_name_column(columns: Columns, region: int | None) -> int | None:
    """The column that --region-name gives, or else one that pairs one to one with the regions' codes."""
    options = columns.options
    if options.region_name:
        # With boundaries, it may be a field of the shapes.
        optional = columns.like or options.boundaries
        found = columns.find(options.region_name) if optional else columns.need(options.region_name, "--region-name")
    elif region is None:
        return None
    else:
        paired = [index for index in columns.words() if _names_codes(columns, index, region)]
        titled = [index for index in paired if _titled_as_name(columns.title(index))]
        # Any two columns pair in a sample of one region, or of one row for each.
        recurring = 1 < columns.distinct([region]) <= len(columns.table.sample) / 2
        found = next(iter(titled or (paired if recurring else [])), None)
    columns.take(found)
    return None if region is None else found


def _titled_as_name(title: str) -> bool:
    return bool(signs.words_of(title) & names.NAME_WORDS) or column_key(title) in names.REGION_NAMES
