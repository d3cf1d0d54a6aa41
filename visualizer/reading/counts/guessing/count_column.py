"""The one column that holds counts, and the guard against reading counts as one record a row."""

import math
import re
from collections import Counter
from collections.abc import Sequence

import numpy as np

from visualizer.errors import InputError, with_value
from visualizer.model.arrays import Array
from visualizer.reading.cells import column_names as names
from visualizer.reading.cells.labels import column_key
from visualizer.reading.counts.cell_reader import combine
from visualizer.reading.counts.guessing import signs
from visualizer.reading.counts.guessing.columns import Columns
from visualizer.reading.options import NONE
from visualizer.reading.tables.table import SAMPLE_ROWS
from visualizer.wording import examples, quoted

_MINUTES = re.compile(r"\d:(\d\d)")
_CASE_NUMBER = re.compile(r"(case|incident|report|event|call|record)[\W_]*(number|num|nr|id)$", re.IGNORECASE)
# More columns of numbers than this are the answers of a survey, unless the rows form a grid.
_SURVEY = 8
_FEW = 4


def count_option(columns: Columns) -> str | None:
    return (columns.options.submission_count if columns.like else None) or columns.options.count


def _flag(columns: Columns) -> str:
    return "--submission-count" if columns.like else "--count"


def count_by_option(columns: Columns) -> int | None:
    """The named column. One file may hold both sides, and then the other side's column is explained too."""
    options, name = columns.options, count_option(columns)
    count = columns.find(name) if name and name != NONE else None
    other = options.count if columns.like else options.submission_count
    columns.take(count, columns.find(other) if other and other != NONE else None)
    return count


def count_by_title(columns: Columns, *, has_type: bool) -> int | None:
    """A column called as the truth's is, or 'count' or the like, or 'value' when nothing else is left."""
    like = columns.like
    filled = [i for i in columns.spare() if columns.is_filled(i) and not signs.is_remark(columns.title(i))]
    labelled = len(filled) - len(columns.words()) == 1 < len(filled)
    # Without a type column, one of many columns called 'n' is a type in wide counts.
    if not (has_type or len(filled) == 2 or labelled):
        return None
    truths = like.titles(*like.values) if like and like.shape == "long counts" and (has_type or labelled) else ()
    count = columns.guess([column_key(title) for title in truths])
    if count is None:
        count = columns.guess(names.COUNT_NAMES, _flag(columns))
    if count is None and (len(filled) == 1 if has_type else labelled and len(filled) == 2):
        weak = [index for index in columns.known(names.WEAK_COUNT_NAMES) if columns.numeric(index)]
        return _take(columns, weak[0]) if weak else None
    return count


def count_by_evidence(columns: Columns) -> int | None:
    """For a table that would otherwise be records: the count if it is clear, None if they are records, or an error."""
    numbers = [i for i in columns.spare() if signs.may_be_count(columns.title(i), columns.values(i))]
    suspects = _not_in_true_records(columns, numbers)
    if not suspects:
        _check_no_table_of_rates(columns)
        return None
    titled = [index for index in suspects if signs.names_a_count(columns.title(index))]
    keys = _keys(columns, suspects)
    grid = _is_grid(columns, keys)
    if _are_events(columns) or (len(numbers) > _SURVEY and not titled and not grid):
        _say_ignored(columns, titled or (suspects if len(suspects) <= _FEW else []))
        return None
    repeats = _rows_for_each_key(columns, keys)
    once = repeats.max() == 1
    if len(titled) == 1 and once and grid and not signs.has_fractions(columns.values(titled[0])):
        return _take(columns, titled[0])
    listed_records = not grid and _has_record_ids(columns) and not (titled and once)
    doubtful = titled or _differs_from_truth(columns, suspects) or _is_tabulated(columns, keys, suspects, repeats)
    if doubtful and not listed_records:
        raise _may_hold_counts(columns, titled + [index for index in suspects if index not in titled])
    _say_ignored(columns, suspects if len(suspects) <= _SURVEY else [])
    return None


def _not_in_true_records(columns: Columns, numbers: list[int]) -> list[int]:
    """What the ground truth's records also have is a detail of them here too."""
    like = columns.like
    settled = {column_key(title) for title in like.header} if like and not like.values else set()
    return [index for index in numbers if column_key(columns.title(index)) not in settled]


def _check_no_table_of_rates(columns: Columns) -> None:
    """One row for each region, period and type, with a rate or a price: neither counts nor records."""
    numbers = _not_in_true_records(columns, [index for index in columns.spare() if columns.numeric(index)])
    rates = [index for index in numbers if signs.is_measure(columns.title(index))]
    if not rates or len(columns.table.sample) < 2 or _are_events(columns) or _has_record_ids(columns):
        return
    keys = _keys(columns, rates)
    if _is_grid(columns, keys) and _rows_for_each_key(columns, keys).max() == 1:
        title, flag = columns.title(rates[0]), _flag(columns)
        raise InputError(
            f"{columns.table.name}: no two rows share their labels, as in a table of counts, but {quoted(title)} "
            f"does not sound like a count. Give {with_value(flag, title)} if it is one, or `{flag} none` if each row "
            "is one record. Rates and averages cannot be scored."
        )


def _are_events(columns: Columns) -> bool:
    """Nobody counts by the minute, or by the person."""
    if columns.options.person and columns.find(columns.options.person) is not None:
        return True
    if columns.known((*names.PERSON_NAMES, "minute")):
        return True
    clocks = (index for index, cell in enumerate(columns.table.sample[0]) if _MINUTES.search(cell))
    minutes = ({found[1] for text in columns.values(i) if (found := _MINUTES.search(text))} for i in clocks)
    return any(len(seen - {"00", "15", "30", "45"}) > 2 for seen in minutes)


def _keys(columns: Columns, suspects: list[int]) -> list[int]:
    """The columns by which the rows may have been counted: labels, codes, and details such as an age."""

    def is_key(index: int) -> bool:
        title, values = columns.title(index), columns.values(index)
        if signs.is_identifier(title) or signs.is_code(title, values) or signs.is_row_number(values):
            return len(set(values)) < len(values)
        return index not in suspects and not signs.is_rate(title) and not signs.has_fractions(values)

    return columns.taken() + [index for index in columns.free if index not in columns.explained and is_key(index)]


def _rows_for_each_key(columns: Columns, keys: list[int]) -> Array:
    sample = columns.table.sample
    if len(sample) >= SAMPLE_ROWS and columns.distinct(keys) > 0.9 * len(sample):
        # Records may well not repeat as early as the sample.
        for batch in columns.table.batches(keys):
            repeats = np.bincount(combine([batch.labels[index] for index in keys])[1])
            return repeats[repeats > 0]
    return np.array(list(Counter(tuple(row[index] for index in keys) for row in sample).values()))


def _is_grid(columns: Columns, keys: Sequence[int]) -> bool:
    """Whether the rows fill much of the combinations of their keys. A key that follows from a finer one adds none."""
    free: list[int] = []
    for index in sorted(keys, key=lambda index: -columns.distinct([index])):
        if all(columns.distinct([finer, index]) > columns.distinct([finer]) for finer in free):
            free.append(index)
    sizes, rows = [columns.distinct([index]) for index in free], len(columns.table.sample)
    return (rows < 10 or max(sizes, default=1) < rows) and rows / 3 <= columns.distinct(keys) >= math.prod(sizes) / 3


def _has_record_ids(columns: Columns) -> bool:
    """A case number, an address or a point that differs from row to row. A portal's row numbers prove nothing."""
    rows, words = len(columns.table.sample), set(columns.words())
    for index in columns.free:
        title = columns.title(index)
        named = signs.is_identifier(title) or _CASE_NUMBER.search(title)
        if named and column_key(title) not in names.ROW_NUMBER_NAMES and columns.distinct([index]) == rows:
            return True
        place = index in words or signs.is_coordinate(title, columns.values(index))
        if place and rows >= 20 and _rows_for_each_key(columns, [index]).mean() < 1.25:
            return True
    return False


def _differs_from_truth(columns: Columns, suspects: list[int]) -> bool:
    """A submission with a column of numbers, where the truth has one of counts; or with one of zeros."""
    like = columns.like
    if like is None:
        return False
    return like.shape == "long counts" or any(set(columns.values(index)) == {"0"} for index in suspects)


def _is_tabulated(columns: Columns, keys: list[int], suspects: list[int], repeats: Array) -> bool:
    """Counts have one row for each key, or nearly, or equally many. Records repeat unevenly."""
    even = repeats.min() == repeats.max() and (repeats.max() == 1 or len(repeats) >= 4)
    if even or (len(repeats) >= 0.85 * repeats.sum() and _is_grid(columns, keys)):
        return True
    # One of the suspects may be a key written as a number.
    rows = len(columns.table.sample)
    wider = ([*keys, index] for index in suspects if len(suspects) > 1)
    return any(columns.distinct(more) == rows and _is_grid(columns, more) for more in wider)


def _take(columns: Columns, count: int) -> int:
    title = quoted(columns.title(count))
    columns.notices.append(f"took {title} as the count. If each row is one record, give `{_flag(columns)} none`.")
    columns.take(count)
    return count


def _say_ignored(columns: Columns, suspects: list[int]) -> None:
    if suspects:
        titles = columns.titles(suspects)
        columns.notices.append(
            f"read each row as one record, and did not use the numbers in {examples(titles)}. "
            f"If they are counts, give {with_value(_flag(columns), titles[0])}."
        )


def _may_hold_counts(columns: Columns, suspects: list[int]) -> InputError:
    titles, flag = columns.titles(suspects), _flag(columns)
    return InputError(
        f"{columns.table.name}: {examples(titles)} may hold counts. "
        f"Give {with_value(flag, titles[0])}, or `{flag} none` if each row is one record."
    )
