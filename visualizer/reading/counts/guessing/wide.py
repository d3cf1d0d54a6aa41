"""Tables with many columns of counts: one for each record type, or one for each period."""

import glob
import re
from fnmatch import fnmatchcase

from visualizer.errors import InputError
from visualizer.model.periods import WHOLE
from visualizer.questions import Choice
from visualizer.reading.cells.column_names import POPULATION_NAMES
from visualizer.reading.cells.dates import looks_like_time
from visualizer.reading.cells.time_signs import header_periods
from visualizer.reading.counts.guessing.columns import Columns, is_total
from visualizer.reading.counts.guessing.labels import at_the_ends
from visualizer.reading.options import NONE, join_list
from visualizer.wording import examples, quoted

# Columns of counts by position, each with the record type or the period that it stands for.
Labelled = dict[int, str]
_SHORT_DATE = re.compile(r"\d\d?([-/.])\d\d?\1\d\d")


def chosen_by_options(columns: Columns) -> Labelled:
    """What --suffixes and --columns choose. They may be meant for the other file alone, and then choose nothing."""
    options = columns.options
    if not options.suffixes and not options.columns:
        return {}
    chosen = {index: title for index, title in enumerate(columns.header) if title and index not in columns.roles}
    if options.suffixes:
        # Of the endings '_n' and '_dp_n', a title has the longer one that fits.
        endings = sorted(options.suffixes, key=len, reverse=True)
        own = options.suffixes[1 if columns.like else 0]
        ending = {index: next(filter(title.endswith, endings), None) for index, title in chosen.items()}
        if own in ending.values():
            chosen = {index: title.removesuffix(own) for index, title in chosen.items() if ending[index] == own}
            columns.give("unused", *(index for index in ending if ending[index] not in (own, None)))
        elif not columns.like or any(ending.values()):
            raise InputError(f"{columns.table.name}: no column's name ends in {quoted(own)}. Change `--suffixes`.")
        elif not options.columns:
            return {}
    return _matching(columns, chosen) if options.columns else chosen


def _matching(columns: Columns, labels: Labelled) -> Labelled:
    def fitting(pattern: str) -> set[int]:
        exact = {index for index, label in labels.items() if label == pattern or fnmatchcase(label, pattern)}
        return exact or {index for index, label in labels.items() if fnmatchcase(label.casefold(), pattern.casefold())}

    found = {pattern: fitting(pattern) for pattern in columns.options.columns}
    unmatched = [pattern for pattern, fits in found.items() if not fits]
    if unmatched and not columns.like and (len(unmatched) < len(found) or not columns.options.type):
        raise InputError(
            f"{columns.table.name}: no column fits {quoted(unmatched[0])}. "
            f"Change `--columns` to fit some of {examples(list(labels.values()), 12)}."
        )
    wanted = set().union(*found.values())
    return {index: label for index, label in labels.items() if index in wanted}


def as_choice(columns: Columns, counted: list[int], meaning: str = "") -> Choice:
    patterns = join_list([glob.escape(title) for title in columns.titles(counted)])
    return Choice({"columns": patterns}, meaning or f"count {columns.named(counted)}")


def period_columns(columns: Columns, chosen: Labelled) -> Labelled:
    """The columns that are named for periods."""
    titles = chosen or {at: columns.header[at] for at in columns.spare()}
    # The challenge's types are the numbers up to 173, which are no periods.
    texts = {at: title for at, title in titles.items() if not title.isdecimal() or len(title) > 3}
    date_format = columns.options.date_format or _short_date_format(columns, list(texts.values()))
    # Reading a date is slow, and a table may have thousands of columns.
    ends = (texts[at] for at in at_the_ends(list(texts)))
    if not any(looks_like_time("", title) or header_periods([title], date_format)[0] for title in ends):
        return {}
    found = zip(texts, header_periods(list(texts.values()), date_format), strict=True)
    return {at: WHOLE if columns.options.time == (NONE,) else period for at, period in found if period}


def _short_date_format(columns: Columns, titles: list[str]) -> str | None:
    """For titles such as 1/22/20: the only order in which all of them are dates."""
    dates = [title for title in titles if _SHORT_DATE.fullmatch(title)]
    if len(dates) < 2:
        return None
    orders = (re.sub(r"\d", "", dates[0])[0].join(f"%{part}" for part in order) for order in ("mdy", "dmy", "ymd"))
    fitting = {order: days for order in orders if all(days := header_periods(dates, order))}
    if len(fitting) > 1:
        choices = (Choice({"date_format": order}, f"from {days[0]} to {days[-1]}") for order, days in fitting.items())
        raise columns.question(f"which days are {examples(dates)}?", *choices)
    return next(iter(fitting), None)


def check_all_are_periods(columns: Columns, periods: Labelled, numbers: list[int]) -> None:
    known = columns.titled(POPULATION_NAMES)
    doubtful = [at for at in numbers if at not in known and not is_total(columns.header[at])]
    if doubtful := [at for at in doubtful if not columns.has_fractions(at)]:
        patterns = dict.fromkeys(re.sub(r"\d", "[0-9]", glob.escape(title)) for title in columns.titles(periods))
        raise columns.question(
            f"{columns.named(doubtful)} may hold counts, and names no period. If it does, name it for its period.",
            Choice({"columns": join_list(list(patterns))}, "count only the columns that name a period"),
        )


def type_columns(columns: Columns, numbers: Labelled) -> Labelled:
    """Those of the columns of numbers that are record types."""
    like, keep = columns.like, columns.options.keep_sums
    if like:
        # Noisy counts look like anything, and a column that is no type of the truth's is reported later.
        counted = like.is_counted if like.wide else {}
        return {at: label for at, label in numbers.items() if counted.get(label, keep or not is_total(label))}
    known = columns.titled(POPULATION_NAMES)
    types = [at for at, label in numbers.items() if at not in known and (keep or not is_total(label))]
    if not columns.options.suffixes:
        _check_alike(columns, types)
    return {at: numbers[at] for at in types}


def _check_alike(columns: Columns, types: list[int]) -> None:
    """Ask about a few columns that do not behave as the counts beside them do: a rate, a status or a code."""
    time = columns.having("time")

    def is_odd(at: int) -> bool:
        values = columns.values(at)
        if len(values) < 4 or "0" in values:
            return False
        if columns.all_like(at, r"\d{4,}") and len(set(values)) == len(values):
            return max(map(int, values)) < 1.1 * min(map(int, values))
        return columns.rows >= max(8, 3 * columns.distinct(*time)) and columns.follows(at, *time)

    ends = at_the_ends(types)
    for odd in ([at for at in ends if columns.has_fractions(at)], [at for at in ends if is_odd(at)]):
        if 0 < len(odd) * 2 <= len(ends):
            others = as_choice(columns, [at for at in types if at not in odd], "leave it out")
            asked = f"{columns.named(odd)} ({', '.join(columns.shown(odd[0]))}) is unlike the other counts. Is it one?"
            raise columns.question(asked, others, as_choice(columns, types, "count it as a record type"))
