"""What one column's title and values say about it."""

import re
from collections.abc import Sequence
from functools import lru_cache

from visualizer.reading.cells import column_names as names
from visualizer.reading.cells.labels import column_key
from visualizer.reading.cells.numbers import is_number
from visualizer.reading.cells.withheld import is_withheld

_IDENTIFIER_ENDINGS = ("id", "index", "row", "no", "delta")
_BETWEEN_WORDS = re.compile(r"[\W_]+")
_HUMP = re.compile(r"(?<=[a-z])(?=[A-Z])")
_WORD = re.compile(r"[^\W\d_]+|[%#]")
_PADDED = re.compile(r"0\d+")
_PRECISE = re.compile(r"-?\d+[.,]\d{4,}")
_METRES = re.compile(r"-?\d{6,8}([.,]\d+)?")
_FRACTION = re.compile(r"[.,](?!0*$)(\d\d?|\d{4,})$|%")


@lru_cache(256)
def words_of(title: str) -> frozenset[str]:
    spaced = title if title[1:].islower() else _HUMP.sub(" ", title)
    return frozenset(_WORD.findall(spaced.casefold()))


@lru_cache(2**15)
def _parts_of(title: str) -> list[str]:
    return _BETWEEN_WORDS.split(title.casefold())


def is_identifier(title: str) -> bool:
    parts = _parts_of(title)
    return parts[-1] in _IDENTIFIER_ENDINGS or parts[0] == "id"


def is_remark(title: str) -> bool:
    return column_key(title) in names.REMARK_NAMES


def holds_numbers(values: Sequence[str]) -> bool:
    """Numbers, perhaps with a few words for missing ones. Labels that include a number or two are not."""
    if all(map(str.isdecimal, values)):
        return bool(values)
    texts = {text for text in set(values) if not text.isdecimal() and not is_number(text)}
    others = [text for text in values if text in texts]
    words = {text for text in texts if not is_withheld(text)}
    if len(others) == len(values):
        return not words and len(set(others)) == 1 and others[0][0] in "<≤"
    return len(words) <= 1 or sum(text in words for text in others) * 4 <= len(values)


def has_fractions(values: Sequence[str]) -> bool:
    return any(map(_FRACTION.search, set(values)))


def is_coordinate(title: str, values: Sequence[str]) -> bool:
    words = words_of(title)
    if words & {"latitude", "longitude", "easting", "northing"}:
        return True
    if not words & names.COORDINATE_WORDS:
        return False
    return has_fractions(values) or all(len(text) >= 6 for text in values)


def is_surely_coordinate(title: str, values: Sequence[str]) -> bool:
    """Among a wide table's columns, a record type may well be called 'x' or 'Long', and have fractional counts."""
    words = words_of(title)
    if words & {"x", "y", "long"} and "coord" not in words:
        return looks_like_degrees(values) or sum(map(bool, map(_METRES.fullmatch, values))) > 0.7 * len(values)
    return is_coordinate(title, values)


def looks_like_degrees(values: Sequence[str]) -> bool:
    """Precise numbers that lie close together, as the places in one town do."""
    if len(values) < 4 or not any(map(_PRECISE.fullmatch, values[:4])):
        return False
    degrees = [float(text.replace(",", ".")) for text in values if _PRECISE.fullmatch(text)]
    return len(degrees) > 0.7 * len(values) and max(degrees) - min(degrees) < 2 < abs(degrees[0]) <= 180


def is_rate(title: str) -> bool:
    return bool(words_of(title) & names.RATE_WORDS)


def is_code(title: str, values: Sequence[str]) -> bool:
    if column_key(title) in names.CODE_WORDS or _parts_of(title)[-1] in names.CODE_WORDS:
        return True
    padded = any(map(_PADDED.fullmatch, set(values)))
    return padded and not names_a_count(title)


def is_detail(title: str) -> bool:
    """A number that describes one record, such as an age, an hour or a price."""
    words = words_of(title) - {"of", "in", "at"}
    # A longer title, such as 'Arrests this month', only mentions the word.
    if len(words) > 2 or not (words & names.DETAIL_WORDS or words & names.MEASURE_WORDS):
        return False
    return not words & {*names.COUNTING_WORDS, *names.WEAK_COUNT_NAMES} - {"number"}


def is_measure(title: str) -> bool:
    return is_rate(title) or bool(words_of(title) & names.MEASURE_WORDS)


def is_population(title: str) -> bool:
    return column_key(title) in names.POPULATION_NAMES


def is_row_number(values: Sequence[str]) -> bool:
    return len(values) > 9 and any(
        all(text == str(number) for number, text in enumerate(values, start)) for start in (0, 1)
    )


def names_a_count(title: str) -> bool:
    """'Number of offences' and 'Anzahl' do. 'Case number' and 'Deaths per 1,000' do not."""
    if is_rate(title) or is_detail(title):
        return False
    return column_key(title) in names.WEAK_COUNT_NAMES or bool(
        words_of(title) & names.COUNTING_WORDS or re.match(r"(number|no\.?|num|n|nb)[ _]\w", title, re.IGNORECASE)
    )


def may_be_count(title: str, values: Sequence[str]) -> bool:
    if not holds_numbers(values) or is_coordinate(title, values) or looks_like_degrees(values):
        return False
    if is_rate(title) or is_detail(title) or is_code(title, values):
        return False
    return names_a_count(title) or not (is_row_number(values) or column_key(title) in names.KEY_NAMES)
