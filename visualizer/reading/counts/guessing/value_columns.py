"""Tables with many columns of counts: one for each record type, or one for each period."""

import glob
import re
from fnmatch import fnmatchcase

from visualizer.errors import InputError, with_value
from visualizer.model.periods import WHOLE
from visualizer.reading.cells.labels import TOTALS
from visualizer.reading.cells.time_signs import header_periods
from visualizer.reading.counts.guessing import signs
from visualizer.reading.counts.guessing.columns import Columns
from visualizer.reading.counts.guessing.sums import sums_of_others
from visualizer.reading.options import NONE, join_list
from visualizer.wording import examples, quoted

# Columns of counts by position, each with the record type or the period that it stands for.
Labelled = dict[int, str]


def chosen_by_options(columns: Columns) -> Labelled:
    """What --suffixes and --columns choose. They may be meant for the other file alone, and then choose nothing."""
    options = columns.options
    if not options.suffixes and not options.columns:
        return {}
    chosen = {index: columns.title(index) for index in columns.free}
    if options.suffixes:
        # Of the endings '_n' and '_dp_n', a title has the longer one that fits.
        endings = sorted(options.suffixes, key=len, reverse=True)
        own = options.suffixes[1 if columns.like else 0]
        ending = {index: next(filter(title.endswith, endings), None) for index, title in chosen.items()}
        if own in ending.values():
            chosen = {index: title.removesuffix(own) for index, title in chosen.items() if ending[index] == own}
            columns.take(*(index for index in ending if ending[index] not in (own, None)))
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


def period_columns(columns: Columns, chosen: Labelled) -> Labelled:
    """The columns that are named for periods."""
    titles = chosen or {index: columns.title(index) for index in columns.spare()}
    # The challenge's types are the numbers up to 173, which are no periods.
    titles = {index: title for index, title in titles.items() if not title.isdecimal() or len(title) > 3}
    labels = header_periods(list(titles.values()), columns.options.date_format)
    periods = {index: period for index, period in zip(titles, labels, strict=True) if period}
    return dict.fromkeys(periods, WHOLE) if columns.options.time == (NONE,) else periods


def take_periods(columns: Columns, periods: Labelled) -> None:
    columns.take(*periods)
    _check_all_named(columns)
    skipped = [index for index in columns.spare() if columns.numeric(index)]
    for title, index in zip(columns.titles(skipped), skipped, strict=True):
        known = columns.options.columns or columns.options.suffixes or is_total(title) or signs.is_population(title)
        if not known and signs.may_be_count(title, columns.values(index)):
            raise InputError(
                f"{columns.table.name}: {quoted(title)} may hold counts, and names no period as the other columns do. "
                f"Give {with_value('--columns', _pattern(columns, periods))}, or name it for its period."
            )
    if skipped:
        columns.notices.append(f"not counted, as they name no period: {examples(columns.titles(skipped))}.")


def _pattern(columns: Columns, periods: Labelled) -> str:
    """A short value for --columns that chooses just these."""
    titles = columns.titles(list(periods))
    return join_list(list(dict.fromkeys(re.sub(r"\d", "[0-9]", glob.escape(title)) for title in titles)))


def is_total(title: str) -> bool:
    return title.casefold().strip(" :!") in TOTALS | {"sum"}


def type_columns(columns: Columns, chosen: Labelled) -> Labelled:
    """The columns of wide counts that are record types. All the others are taken too, with a notice."""
    if chosen and columns.options.columns:
        types = chosen
    else:
        words = set(columns.words())
        numbers = chosen or {
            index: columns.title(index)
            for index in columns.spare()
            if index not in words and not (signs.is_remark(columns.title(index)) and not columns.numeric(index))
        }
        types = _without_totals(columns, {i: label for i, label in numbers.items() if _is_type(columns, i, label)})
        if not chosen:
            _check_wide(columns, types, len(words))
    if skipped := [index for index in columns.free if index not in types and index not in columns.explained]:
        columns.notices.append(f"not counted as record types: {examples(columns.titles(skipped))}.")
    columns.take(*(index for index in columns.free if index not in columns.explained))
    return types


def _is_type(columns: Columns, index: int, label: str) -> bool:
    like = columns.like
    for name in (label, columns.title(index)):
        if like and like.wide and name in like.is_counted:
            return like.is_counted[name]
    if is_total(label):
        return False
    if like:
        # Noisy counts look like anything, and a column that is no type of the truth's is reported later.
        return True
    values = columns.values(index)
    if signs.is_surely_coordinate(label, values) or signs.looks_like_degrees(values) or signs.is_population(label):
        return False
    return not signs.is_code(label, values) and not (signs.is_rate(label) and signs.has_fractions(values))


def _without_totals(columns: Columns, types: Labelled) -> Labelled:
    if columns.like:
        return types
    totals = sums_of_others(columns.table.sample, list(types))
    if totals:
        titles = examples(columns.titles(sorted(totals)))
        columns.notices.append(f"took {titles} for the sum of other columns. To choose the types, give `--columns`.")
        columns.take(*totals)
    return {index: label for index, label in types.items() if index not in totals}


def _check_wide(columns: Columns, types: Labelled, words: int) -> None:
    """Records whose type column is not known must not pass for wide counts of their other numbers."""
    if not types or words >= max(len(types), 2) or columns.distinct_share() < 0.45:
        raise columns.no_type()
    # 'Age' is a detail of a record, and 'Age 0-17' a record type.
    details = sum(not any(map(str.isdigit, label)) and signs.is_detail(label) for label in types.values())
    if words and not columns.like and (len(types) == 1 or details * 2 >= len(types)):
        raise columns.no_type()
    _check_all_named(columns)


def _check_all_named(columns: Columns) -> None:
    for index, title in enumerate(columns.table.header[1:], 1):
        if not title and columns.numeric(index):
            raise InputError(f"{columns.table.name}: column {index + 1} has numbers and no name. Name or remove it.")
