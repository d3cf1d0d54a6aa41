"""--since and --until: which rows are kept, by their time as written."""

import numpy as np

from visualizer.errors import InputError
from visualizer.model.arrays import Array
from visualizer.model.periods import WHOLE, with_year, year_of
from visualizer.reading.cells.time_bounds import read_bounds
from visualizer.reading.options import DataOptions
from visualizer.reading.tables.table import Cells


def outside_text(options: DataOptions) -> str:
    """'before 2020 or after 2021-06'."""
    ends = (("before", options.since), ("after", options.until))
    return " or ".join(f"{side} {bound}" for side, bound in ends if bound)


class Span:
    """`year` is that of times which name none, or 0 if it is not known."""

    def __init__(self, name: str, options: DataOptions, year: int) -> None:
        self._name, self._year = name, year
        self._bounds = read_bounds(options.since, options.until, options.date_format)
        self.rows_outside = 0

    def holds(self, moment: str) -> bool:
        if self._bounds is None or not moment:
            return True
        if moment == WHOLE:
            raise InputError(f"{self._name}: it has no time column for `--since` or `--until`. Name one with `--time`.")
        try:
            return self._bounds.holds(moment if year_of(moment) else with_year(moment, self._year))
        except InputError as error:
            raise InputError(f"{self._name}: {error.marked}") from None

    def outside(self, moments: Cells) -> Array | None:
        """The rows to leave out, if there are any."""
        outside = [not self.holds(moment) for moment in moments.texts] if self._bounds else []
        if not any(outside):
            return None
        rows: Array = np.array(outside)[moments.codes]
        self.rows_outside += int(np.count_nonzero(rows))
        return rows

    def touches(self, period: str) -> bool:
        """Whether all of a period is kept, or a bound cuts through it."""
        try:
            return self.holds(period)
        except InputError:
            return True
