"""The columns that say when."""

import re

from visualizer.errors import InputError, with_value
from visualizer.reading.cells import column_names as names
from visualizer.reading.cells.dates import PARTS, looks_like_time, part_named
from visualizer.reading.cells.numbers import is_number
from visualizer.reading.cells.time_signs import time_evidence
from visualizer.reading.counts.guessing import signs
from visualizer.reading.counts.guessing.columns import Columns
from visualizer.reading.options import NONE, join_list
from visualizer.wording import examples, quoted

_PART_SETS = ({"year", "month"}, {"year", "month", "day"}, {"year", "quarter"}, {"year", "week"})
_SMALL_NUMBER = re.compile(r"-?\d{1,3}([.,]\d{1,3}|[.,]\d{5,})?")
_TIME_LIKE = re.compile(r"(19|20)\d\d|\d[-/. ]\w+[-/. ]\d|[^\W\d_].*\d|\d.*[^\W\d_]|^[^\W\d_]{3,}\.?$")
_UNIX_TIME = re.compile(r"1\d{9}(\d{3})?")
_DATE_TITLE = re.compile("date|time|day|week|month|datum|fecha", re.IGNORECASE)
_OTHER_DATE_TITLE = re.compile(r"birth|update|\bdob\b|geburt|naissance|nacimiento", re.IGNORECASE)


def time_columns(columns: Columns, typed: list[int]) -> list[int]:
    options, like = columns.options, columns.like
    if options.time == (NONE,):
        return []
    wanted = options.time or (like.titles(*like.time, *like.time_as_type) if like else ())
    found = [index for index in map(columns.find, wanted) if index is not None]
    if options.time and not like:
        time = [columns.need(name, "--time") for name in wanted]
    elif wanted and len(found) == len(wanted):
        time = found
    else:
        time = _by_title(columns, typed) or found or _by_values(columns)
    time = _completed(columns, time)
    if len(time) > 1 and {part_named(title) for title in columns.titles(time)} not in _PART_SETS:
        raise InputError(
            f"{columns.table.name}: cannot make a period from {examples(columns.titles(time))}. Give `--time` one "
            "date column, or columns named year and month (and day), year and quarter, or year and week."
        )
    columns.take(*time)
    return time


def split_by_role(columns: Columns, time: list[int], typed: list[int]) -> tuple[tuple[int, ...], tuple[int, ...]]:
    """The time columns that make the period, and those that make the type."""
    as_type = tuple(index for index in time if index in typed)
    rest = tuple(index for index in time if index not in typed)
    # With year and month columns, --type month gives a pie over months for each year.
    if as_type and [part_named(title) for title in columns.titles(rest)] != ["year"]:
        return (), tuple(time)
    return rest, as_type


def _completed(columns: Columns, time: list[int]) -> list[int]:
    """Without a time of day, and with the day or the year that the other parts need."""
    parts = [part_named(title) for title in columns.titles(time)]
    if len(time) == 2 and not any(parts) and columns.options.time:
        dated = [i for i in time if any(looks_like_time(columns.title(i), text) for text in columns.values(i)[:40])]
        return dated if len(dated) == 1 else time
    if set(parts) == {"year", "month"} and columns.options.period in ("day", "week"):
        return time + columns.known(PARTS["day"])[:1]
    if (
        parts in (["month"], ["quarter"], ["week"])
        and columns.like
        and all(map(str.isdecimal, columns.values(time[0])))
    ):
        return columns.known(PARTS["year"])[:1] + time
    return time


def _by_title(columns: Columns, typed: list[int]) -> list[int]:
    period, free = columns.options.period, columns.free
    columns.free = sorted(free + typed)
    parts = {part: found[0] for part, keys in PARTS.items() if (found := columns.known(keys))}
    dated = list(dict.fromkeys(columns.known(names.DATE_NAMES) + [i for i in columns.free if _is_date(columns, i)]))
    columns.free = free
    finer: str | None = next((part for part in ("month", "quarter", "week") if part in parts), None)
    finer = period if period in parts and period in ("quarter", "week") else finer
    daily = period in ("day", "week") and period not in parts and "day" not in parts
    if "year" in parts and finer and parts[finer] not in dated and not (daily and dated):
        whole = _evidence(columns, parts[finer]) == "sure"
        return [parts[finer]] if whole else [parts["year"], parts[finer]]
    chosen = dated[:1] or [parts[part] for part in (finer, "year") if part in parts][:1]
    if chosen and len(rivals := list(dict.fromkeys(chosen + dated + _showing(columns, "sure")))) > 1:
        columns.say_chosen(rivals, "--time")
    return chosen


def _is_date(columns: Columns, index: int) -> bool:
    title = columns.title(index)
    if not _DATE_TITLE.search(title) or _OTHER_DATE_TITLE.search(title):
        return False
    if (values := columns.values(index)[:40]) and all(map(_UNIX_TIME.fullmatch, values)):
        return True
    return any(len(text) > 5 and not is_number(text) and looks_like_time("", text) for text in values)


def _evidence(columns: Columns, index: int) -> str:
    # Most columns hold small numbers and need no closer look.
    if _SMALL_NUMBER.fullmatch(columns.table.sample[0][index]):
        return "no"
    distinct = list(dict.fromkeys(columns.values(index)))[:20]
    # Whole seconds written in milliseconds, as ArcGIS does, are like no code or count.
    if len(distinct) > 2 and all(re.fullmatch(r"1\d{9}000", text) for text in distinct):
        return "sure"
    plausible = sum(bool(_TIME_LIKE.search(text)) for text in distinct) * 2 >= len(distinct)
    return time_evidence(distinct) if plausible else "no"


def _showing(columns: Columns, evidence: str) -> list[int]:
    showing = (index for index in columns.spare() if _evidence(columns, index) == evidence)
    return [index for index in showing if not _OTHER_DATE_TITLE.search(columns.title(index))]


def _by_values(columns: Columns) -> list[int]:
    if columns.like and not columns.like.has_time:
        return []
    found = _showing(columns, "sure") or [
        index
        for index in _showing(columns, "maybe")
        if signs.words_of(columns.title(index)) & names.TIME_WORDS or not columns.numeric(index)
    ]
    if len(found) > 1:
        columns.say_chosen(found, "--time")
    elif found:
        columns.notices.append(f"took {quoted(columns.title(found[0]))} as the time. Change it with `--time`.")
    return found[:1]


def check_no_time_is_dropped(columns: Columns, *, counts: bool) -> None:
    """For a table with no time so far. Numbers such as 2020 that recur may be years, or codes."""
    if columns.options.time or columns.like:
        return
    for index in _showing(columns, "maybe"):
        title = columns.title(index)
        recurring = 1 < columns.distinct([index]) <= len(columns.table.sample) / 2
        if recurring and not signs.is_code(title, columns.values(index)):
            option = with_value("--time", join_list([title]))
            doubt = f"{quoted(title)} may hold the time. Give {option}, or `--time none`."
            if counts:
                raise InputError(f"{columns.table.name}: {doubt}")
            columns.notices.append(doubt)
