"""Counting a table that has a column for each period."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from visualizer.errors import InputError
from visualizer.model.periods import WHOLE, coarsen, grain_of, period_name, with_year, year_of
from visualizer.reading.cells.date_styles import weeks_given_by
from visualizer.reading.counts.layout import Layout
from visualizer.reading.tables.table import Batch, Cells
from visualizer.wording import quoted


class ColumnPeriods:
    """Each column of counts is read as if it were a table of long counts, all in one period."""

    def __init__(self, name: str, layout: Layout, grain: str | None, date_format: str | None) -> None:
        self._name, self._layout, self._weeks = name, layout, weeks_given_by(date_format)
        self._moments = dict(zip(layout.values, layout.value_labels, strict=True))
        own = grain_of(layout.value_labels[0])
        self._grain = grain or ("month" if own == "day" else own)

    def split(self, batch: Batch) -> Iterator[Batch]:
        for column in self._moments:
            yield replace(batch, numbers={index: batch.numbers[index] for index in (column, *self._layout.point)})

    def times(self, batch: Batch, years: Cells) -> tuple[Cells, Cells]:
        """The time and the period of one of `split`'s batches. A year column completes a title such as 'Jan'."""
        column = next(iter(batch.numbers))
        moment, moments = self._moments[column], []
        for year in years.texts:
            moments.append(year and (moment if year_of(moment) else with_year(moment, year_of(year))))
        periods = [moment and self._period(column, moment) for moment in moments]
        # With no time, the columns are still different rows of long counts, and no repeats.
        written = Cells([str(column)], np.zeros_like(years.codes)) if moment == WHOLE else Cells(moments, years.codes)
        return written, Cells(periods, years.codes)

    def _period(self, column: int, moment: str) -> str:
        period = coarsen(moment, self._grain, self._weeks) if self._grain and moment != WHOLE else moment
        if period is None:
            raise InputError(
                f"{self._name}, column {quoted(self._layout.header[column])}: {period_name(moment)} cannot be put in "
                f"one {self._grain}. Give `--period {grain_of(moment)}`, or choose the columns with `--columns`."
            )
        return period
