"""The columns that say when."""

import re

from visualizer.errors import InputError
from visualizer.questions import Choice
from visualizer.reading.cells.column_names import COUNT_NAMES, DATE_NAMES, REGION_NAMES, TYPE_NAMES
from visualizer.reading.cells.dates import looks_like_time
from visualizer.reading.cells.numbers import is_number
from visualizer.reading.cells.time_signs import time_evidence
from visualizer.reading.cells.time_words import MONTH_NUMBERS, PARTS, part_named, parts_named, words_in
from visualizer.reading.counts.guessing.columns import Columns, is_identifier
from visualizer.reading.options import NONE, join_list

_PART_SETS = ({"year", "month"}, {"year", "month", "day"}, {"year", "quarter"}, {"year", "week"})
_TIME_LIKE = re.compile(r"(19|20)\d\d|\d[-/. ]\w+[-/. ]\d|[^\W\d_].*\d|\d.*[^\W\d_]|^[^\W\d_]{3,}\.?$")
_DATE_TITLE = re.compile("date|time|day|week|month|datum|fecha", re.IGNORECASE)
_OTHER_DATE_TITLE = re.compile(r"birth|update|\bdob\b|geburt|naissance|nacimiento", re.IGNORECASE)


def time_columns(columns: Columns) -> list[int]:
    options, like = columns.options, columns.like
    if options.time == (NONE,):
        return []
    wanted = options.time or (like.titles(*like.time, *like.time_as_type) if like else ())
    time = [at for at in map(columns.find, wanted) if at is not None]
    if options.time and not like:
        time = [columns.need(name, "--time") for name in wanted]
    elif not wanted or len(time) < len(wanted):
        time = _by_title(columns) or time or ([] if like and not like.has_time else _by_values(columns))
        time = _with_its_other_part(columns, time[0]) if len(time) == 1 and not like else time
    time = _completed(columns, time)
    dated = any(not part_named(columns.header[at]) and columns.all_like(at, r".*\d{4}.+|.+\d{4}") for at in time)
    if len(time) > 1 and (dated or {*parts_named(columns.titles(time))} not in _PART_SETS):
        raise InputError(
            f"{columns.table.name}: cannot make a period from {columns.named(time)}. Give `--time` one "
            "date column, the year and the month (and the day), or columns named year and quarter, or year and week."
        )
    return time


def _with_its_other_part(columns: Columns, found: int) -> list[int]:
    """A year and a month stand side by side, under any titles. A month's number looks like a code, so that is asked."""
    taken = {*columns.titled(REGION_NAMES + TYPE_NAMES + COUNT_NAMES), *map(columns.find, columns.options.type)}
    beside = [at for at in (found + 1, found - 1) if at in columns.spare() and at not in taken]
    for year, part in (pair for at in beside for pair in ((found, at), (at, found))):
        if not columns.all_like(year, r"(19|20)\d\d") or not _is_no_count(columns, year):
            continue
        texts = {"".join(words_in(text)) for text in columns.values(part)}
        is_titled = part == found and part_named(columns.header[part]) and columns.all_like(part, ".{1,3}")
        if is_titled or (texts and texts <= MONTH_NUMBERS.keys()):
            return [year, part]
        last = columns.distinct(part) if all(map(str.isdecimal, texts)) else 0
        # A table that calls its year 'year' would call its month 'month', unless it has just twelve.
        likely = last == 12 if part_named(columns.header[year]) else 3 <= last <= 53
        if likely and columns.counts_off(part):
            months = Choice({"time": join_list(columns.titles([year, part]))}, "they are months")
            raise columns.question(
                f"{columns.named([part])} runs from 1 to {last} beside the years. Is it part of the time? "
                "If it holds quarters or weeks, name the column 'quarter' or 'week'.",
                *([months] if last <= 12 else []),
                Choice({"time": join_list(columns.titles([year]))}, "no, the year is the whole time"),
            )
    return [found]


def _completed(columns: Columns, time: list[int]) -> list[int]:
    """Without a time of day, and with the day or the year that the other parts need."""
    parts = [part_named(title) for title in columns.titles(time)]
    if len(time) == 2 and not any(parts) and columns.options.time:
        dated = [at for at in time if any(text[4:] and looks_like_time("", text) for text in columns.values(at)[:40])]
        return dated if len(dated) == 1 else time
    if set(parts) == {"year", "month"} and columns.options.period in ("day", "week"):
        return time + columns.titled(PARTS["day"])[:1]
    if parts in (["month"], ["quarter"], ["week"]) and columns.like and columns.all_like(time[0], r"\d+"):
        return columns.titled(PARTS["year"])[:1] + time
    return time


def _by_title(columns: Columns) -> list[int]:
    period = columns.options.period
    parts = {part: found[0] for part, keys in PARTS.items() if (found := columns.titled(keys))}
    dates = (at for at in _candidates(columns) if _DATE_TITLE.search(columns.header[at]))
    dated = list(dict.fromkeys(columns.titled(DATE_NAMES) + [at for at in dates if _has_a_date(columns, at)]))
    finer: str | None = next((part for part in ("month", "quarter", "week") if part in parts), None)
    finer = period if period in parts and period in ("quarter", "week") else finer
    daily = period in ("day", "week") and period not in parts and "day" not in parts
    if "year" in parts and finer and parts[finer] not in dated and not (daily and dated):
        return [parts[finer]] if _evidence(columns, parts[finer]) == "sure" else [parts["year"], parts[finer]]
    chosen = dated[:1] or [parts[part] for part in (finer, "year") if part in parts][:1]
    if chosen:
        sure = [at for at in _candidates(columns) if at not in dated and _evidence(columns, at) == "sure"]
        columns.choose("time", list(dict.fromkeys(chosen + dated + sure)))
    return chosen


def _candidates(columns: Columns) -> list[int]:
    """Most columns hold small numbers, and need no closer look."""
    first = columns.table.sample[0]
    long = (at for at, text in enumerate(first) if at not in columns.roles and not (len(text) < 4 and text.isdecimal()))
    titles = ((at, columns.header[at]) for at in long)
    return [at for at, title in titles if title and not _OTHER_DATE_TITLE.search(title) and not is_identifier(title)]


def _has_a_date(columns: Columns, at: int) -> bool:
    texts = (text for text in columns.values(at)[:40] if len(text) > 5 and not is_number(text))
    return any(looks_like_time("", text) for text in texts) or columns.all_like(at, r"1\d{9}(\d{3})?")


def _evidence(columns: Columns, at: int) -> str:
    distinct = list(dict.fromkeys(columns.values(at)))[:20]
    # Whole seconds written in milliseconds, as ArcGIS does, are like no code or count.
    if len(distinct) > 2 and all(re.fullmatch(r"1\d{9}000", text) for text in distinct):
        return "sure"
    plausible = sum(bool(_TIME_LIKE.search(text)) for text in distinct) * 2 >= len(distinct)
    return time_evidence(distinct) if plausible else "no"


def _by_values(columns: Columns) -> list[int]:
    evidence = {
        at: _evidence(columns, at) for at in _candidates(columns) if columns.header[at] not in columns.options.type
    }
    found = [at for at, shown in evidence.items() if shown == "sure"]
    found = found or [at for at, shown in evidence.items() if shown == "maybe" and _is_no_count(columns, at)]
    if len(found) == 1:
        columns.notices.append(f"took {columns.named(found)} as the time. Change it with `--time`.")
    columns.choose("time", found)
    return found[:1]


def _is_no_count(columns: Columns, at: int) -> bool:
    """Counts near 2020 neither recur nor run on one by one, as years do."""
    if not columns.all_like(at, r"\d+"):
        return not columns.numeric(at) or columns.recurs(at)
    years = set(map(int, columns.values(at)))
    if len(years) == 1:
        return columns.rows > 1 and columns.header[at].casefold() not in COUNT_NAMES
    return columns.recurs(at) or max(years) - min(years) < len(years)
