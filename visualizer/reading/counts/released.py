"""A release's counts.csv. Its form is fixed, so the options that describe a ground truth do not apply to it."""

import os
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from visualizer.errors import InputError
from visualizer.model.counts import GroundTruth
from visualizer.model.periods import WHOLE
from visualizer.reading.cells.labels import column_key
from visualizer.reading.counts.tally import Tally
from visualizer.reading.options import NONE, DataOptions
from visualizer.reading.tables.formats import open_table
from visualizer.reading.tables.locations import sources_of
from visualizer.reading.tables.table import InputTable
from visualizer.wording import examples

COUNTS_HEADER = ("region", "period", "type", "count", "margin")
# What version 2 of a release has beside those.
_LATER_COLUMNS = ("low", "high", "measured", "regionname", "typename")


def needs_its_plan(name: str) -> InputError:
    """Counts alone show neither the plan's filters and groups, nor the span of a single period."""
    return InputError(
        f"{name}: these are a release's counts, which cannot be scored without its plan. Give the release's whole "
        "folder in their place, or give its plan with `--plan`. If this is no release, remove the column 'margin'."
    )


def has_released_columns(header: Sequence[str]) -> bool:
    """Perhaps among others."""
    return {*map(column_key, header)} >= {*COUNTS_HEADER}


def is_released(header: Sequence[str]) -> bool:
    return {*map(column_key, header)} - {"", *_LATER_COLUMNS} == {*COUNTS_HEADER}


def _period_column(table: InputTable) -> int:
    return [*map(column_key, table.header)].index("period")


def released_periods(data: object) -> list[str]:
    """The periods of a release's counts, in order. Empty for any other file, and for whatever cannot be read."""
    with suppress(InputError, OSError):
        if isinstance(data, str | os.PathLike):
            table = open_table(sources_of(data)[0], DataOptions())
            if has_released_columns(table.header):
                at = _period_column(table)
                return sorted({text.strip() for batch in table.batches([at]) for text in batch.labels[at].texts})
    return []


def released_options(table: InputTable, options: DataOptions) -> DataOptions:
    columns = DataOptions(region="region", time=(NONE,), type=("type",), count="count")
    if table.sample and table.sample[0][_period_column(table)] == WHOLE:
        return columns
    return replace(columns, time=("period",), period=options.period, since=options.since, until=options.until)


def note_unreleased(tally: Tally, truth: GroundTruth) -> None:
    """A release has a row for every cell, so a period that it lacks was never published."""
    if tally.periods != [WHOLE] and (absent := [label for label in truth.periods.labels if label not in tally.periods]):
        tally.note(
            f"the release does not cover {examples(absent, 3)}, where it counts as 0. "
            "Keep to its periods with `--since` and `--until`."
        )
