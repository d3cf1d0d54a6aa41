"""Whether rows are records or counts, and which one column holds the counts."""

import math
import re
from collections import Counter
from itertools import combinations

from visualizer.questions import Choice, Question
from visualizer.reading.cells import column_names as names
from visualizer.reading.counts.guessing.columns import Columns
from visualizer.reading.options import NONE

_MINUTES = re.compile(r"\d:(\d\d)")
# More columns of numbers than this, beside keys that form no grid, are the answers of a survey.
_SURVEY = 8


def are_events(columns: Columns) -> bool:
    """Nobody counts by the minute, or by the person."""
    person = columns.options.person
    if (person and columns.find(person) is not None) or columns.titled((*names.PERSON_NAMES, "minute")):
        return True
    clocks = (at for at, cell in enumerate(columns.table.sample[0]) if ":" in cell)
    minutes = ({found[1] for text in columns.values(at) if (found := _MINUTES.search(text))} for at in clocks)
    return any(len(seen - {"00", "15", "30", "45"}) > 2 for seen in minutes)


def numeric_keys(columns: Columns, keys: list[int], numbers: list[int]) -> tuple[list[int], float]:
    """The numbers, such as a district's, that best complete a grid of the keys, and the share of it that is filled."""
    if len(numbers) < 2 or columns.distinct(*keys) == columns.rows:
        return [], 0
    few = [at for at in numbers[:_SURVEY] if columns.distinct(at) > 1 and columns.recurs(at)]
    sets = (list(more) for size in (1, 2) if size < len(numbers) for more in combinations(few, size))
    unique = (more for more in sets if columns.distinct(*keys, *more) == columns.rows)
    filled = ((more, columns.rows / math.prod(columns.sizes(keys + more))) for more in unique)
    return max(filled, key=lambda found: found[1], default=([], 0))


def are_records(columns: Columns, keys: list[int], numbers: list[int]) -> bool:
    """Counts have one row for each key, or nearly, or equally many. Records repeat unevenly, or are told apart."""
    if sum(title[0].isdigit() for title in columns.titles(numbers)) > 2:
        return False
    if columns.is_grid(keys) or numeric_keys(columns, keys, numbers)[1] >= 1 / 3:
        return False
    rows, repeats = columns.rows, Counter(columns.combinations(keys)).values()
    if columns.having("type") or len(keys) > len(columns.having("region", "time", "epsilon")) + 1:
        own = [at for at in keys if at not in columns.roles and rows >= 20 and _tells_people_apart(columns, at)]
        own += [at for at in columns.having("unused") if len(columns.header[at]) > 5 and not columns.recurs(at)]
        is_listed = columns.having("region", "point") and (own or (columns.having("coordinates") and rows >= 20))
        is_survey = len(numbers) > _SURVEY and all(map(columns.recurs, keys)) and math.prod(columns.sizes(keys)) > rows
        if is_survey or (is_listed and not columns.is_grid([at for at in keys if at not in own])):
            return True
    even = min(repeats) == max(repeats) and len(repeats) >= 4
    return not even and len(repeats) < (0.85 if columns.having("type") else 0.45) * rows


def _tells_people_apart(columns: Columns, at: int) -> bool:
    """Nearly every row has its own value. Over many rows people come back, but unevenly, as no grid's labels do."""
    first, times = columns.values(at), Counter(columns.combinations([at])).values()
    comes_back_by_chance = len(set(first)) > 0.8 * len(first) and max(times) > 2 * min(times)
    return len(times) > 0.8 * columns.rows or comes_back_by_chance


def count_by_values(columns: Columns, keys: list[int], numbers: list[int]) -> int | None:
    """The only column of whole numbers beside a grid. A title settles it where the grid is too small to tell."""
    whole = [at for at in numbers if not columns.has_fractions(at)]
    titled = [at for at in columns.titled(names.WEAK_COUNT_NAMES) if at in numbers]
    if titled == numbers and columns.distinct(*keys) == columns.rows:
        return titled[0]
    return whole[0] if len(whole) == 1 and columns.is_grid(keys) else None


def which_count(columns: Columns, numbers: list[int], *others: Choice) -> Question:
    option = "submission_count" if columns.like else "count"
    return columns.question(
        f"{columns.named(numbers)} may hold counts. What is counted? Rates and averages cannot be scored.",
        *columns.choices(option, numbers),
        *others,
        Choice({option: NONE}, "each row is one record"),
    )
