"""What a table's values show, from its first rows. Nothing here looks at a title."""

import math
import re
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from functools import cached_property
from itertools import islice

from visualizer.errors import InputError
from visualizer.reading.cells.numbers import is_number
from visualizer.reading.cells.withheld import is_withheld
from visualizer.reading.tables.table import SAMPLE_ROWS, InputTable

_DEEP_ROWS, _DEEP_COLUMNS = 20_000, 40
_FRACTION = re.compile(r"[.,](?!0*$)(\d\d?|\d{4,})$|%", re.MULTILINE)
_PRECISE = re.compile(r"-?\d+[.,]\d{4,}")


def holds_numbers(values: Sequence[str]) -> bool:
    """Numbers, perhaps with a few words for missing ones. Labels that include a number or two are not."""
    texts = {text for text in set(values) if not is_number(text)}
    others = [text for text in values if text in texts]
    words = {text for text in texts if not is_withheld(text)}
    if len(others) == len(values):
        return not words and len(texts) == 1 and others[0][0] in "<≤"
    return len(words) <= 1 or sum(text in words for text in others) * 4 <= len(values)


class Profile:
    def __init__(self, table: InputTable) -> None:
        self.table = table
        self._sample: list[Sequence[str]] = list(zip(*table.sample, strict=False))
        # Titles, the header and empty rows take some of the sample's room.
        self._may_be_longer = len(table.sample) > SAMPLE_ROWS // 4
        self._numeric: dict[int, bool] = {}
        self._distinct: dict[tuple[int, ...], int] = {}

    @cached_property
    def _cells(self) -> list[Sequence[str]]:
        """More rows, for how columns go together: the first few of a sorted table may all be of one region."""
        if self._may_be_longer and len(self._sample) <= _DEEP_COLUMNS:
            # A fault in a column that is never used must not stop the reading. Counting reports the others.
            with suppress(InputError):
                for batch in self.table.batches(range(len(self._sample))):
                    columns = (batch.labels[at] for at in range(len(self._sample)))
                    if len(batch.rows) >= len(self.table.sample):
                        return [[one.texts[code] for code in one.codes[:_DEEP_ROWS].tolist()] for one in columns]
        return self._sample

    @property
    def rows(self) -> int:
        return len(self._cells[0])

    def values(self, at: int) -> list[str]:
        """The sampled cells that are not blank."""
        return list(filter(None, map(str.strip, self._sample[at])))

    def is_blank(self, at: int) -> bool:
        return not any(map(str.strip, self._sample[at]))

    def shown(self, at: int) -> tuple[str, ...]:
        return tuple(islice(filter(None, map(str.strip, dict.fromkeys(self._sample[at]))), 3))

    def numeric(self, at: int) -> bool:
        if at not in self._numeric:
            # The first few settle most columns, which matters in a table that has thousands.
            first = self._sample[at][:8]
            plain = (all(first) and "".join(first).isdecimal()) or all(map(is_number, set(first)))
            self._numeric[at] = plain or holds_numbers(self.values(at))
        return self._numeric[at]

    def has_fractions(self, at: int) -> bool:
        return bool(_FRACTION.search("\n".join(self._sample[at])))

    def all_like(self, at: int, pattern: str) -> bool:
        return bool(values := self.values(at)) and all(re.fullmatch(pattern, text) for text in values)

    def is_degrees(self, at: int) -> bool:
        """Precise numbers that lie close together, as the places in one town do."""
        if not self.has_fractions(at):
            return False
        values = self.values(at)
        degrees = [float(text.replace(",", ".")) for text in values if _PRECISE.fullmatch(text)]
        return len(degrees) > max(3, 0.7 * len(values)) and max(degrees) - min(degrees) < 2 < abs(degrees[0]) <= 180

    def numbers_the_rows(self, at: int) -> bool:
        values = self.values(at)
        return any(all(text == str(number) for number, text in enumerate(values, start)) for start in (0, 1))

    def counts_off(self, at: int) -> bool:
        """Whether it has the numbers from 1 up, each about as often, as months do and small counts do not."""
        times = Counter(text.strip().lstrip("0") for text in self._cells[at])
        return times.keys() == {*map(str, range(1, len(times) + 1))} and max(times.values()) <= 3 * min(times.values())

    def combinations(self, columns: Sequence[int]) -> list[tuple[str, ...]]:
        return list(zip(*(self._cells[at] for at in columns), strict=True)) or [()] * self.rows

    def distinct(self, *columns: int) -> int:
        """How many of the rows these columns tell apart."""
        if columns not in self._distinct:
            self._distinct[columns] = len(set(self.combinations(columns)))
        return self._distinct[columns]

    def is_constant(self, at: int) -> bool:
        """In every row. A long table is not read through to find that out."""
        seen, rows = set(self._sample[at]), 0
        if len(seen) == 1 and self._may_be_longer:
            for batch in self.table.batches([at]):
                cells, rows = batch.labels[at], rows + len(batch.rows)
                if rows > 10 * _DEEP_ROWS or {cells.texts[code] for code in set(cells.codes.tolist())} - seen:
                    return False
        return len(seen) == 1

    def recurs(self, at: int) -> bool:
        return self.distinct(at) * 2 <= self.rows

    def follows(self, at: int, *others: int) -> bool:
        """Whether the other columns' values settle this one's."""
        return self.distinct(*others) == self.distinct(*others, at)

    def paired(self, first: int, second: int) -> bool:
        return self.follows(first, second) and self.follows(second, first)

    def sizes(self, keys: Sequence[int]) -> list[int]:
        """The sides of the grid that these keys span. A key that follows from a finer one adds none."""
        free: list[int] = []
        for at in sorted(keys, key=lambda at: -self.distinct(at)):
            if not any(self.follows(at, finer) for finer in free):
                free.append(at)
        return [self.distinct(at) for at in free]

    def is_grid(self, keys: Sequence[int]) -> bool:
        """Whether no two rows share their keys, where among records two almost surely would."""
        sizes, rows = self.sizes(keys), self.rows
        if self.distinct(*keys) < rows or max(sizes, default=1) * 2 > rows:
            return False
        cells = math.prod(sizes)
        return math.prod(1 - taken / cells for taken in range(rows)) < 0.02
