"""What a plan fixes about reading, so that no record of other data can change how the rest are read."""

from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from visualizer.reading.cells.numbers import POINT_ASSUMED
from visualizer.reading.counts.layout import Layout
from visualizer.reading.options import NONE, DataOptions

if TYPE_CHECKING:
    from visualizer.reading.loader import Loader

# The data options that a plan may hold. The others concern a submission, or do what the plan's own lists do.
# --suppressed is left out too: one record can move a withheld count by more than 1.
READING_OPTIONS = (
    *("region", "time", "type", "count", "person", "bin", "columns", "where", "clip_negatives"),
    *("date_format", "time_zone", "decimal", "encoding", "sheet"),
    *("boundaries", "boundary_key", "layer", "aliases", "point", "crs"),
)


def planned_reading(loader: "Loader") -> DataOptions:
    """The options for a plan to read other data as the loader read its ground truth."""
    reading = pinned(loader.options, loader.layout)
    # A release assumes no decimal mark, so the plan keeps the one that planning did.
    if any(POINT_ASSUMED in notice for notice in loader.truth.notices):
        reading = replace(reading, decimal="point")
    return reading


def pinned(options: DataOptions, layout: Layout | None) -> DataOptions:
    """The options with every guessed column named, so that other data cannot lead to another guess."""
    given: dict[str, Any] = {name: value for name, value in options.given().items() if name in READING_OPTIONS}
    given |= {name: str(Path(path).absolute()) for name, path in options.files().items() if name in given}
    if layout is None:
        return DataOptions(**given)
    # --count may name a column that only a submission has.
    given.pop("count", None)
    found: dict[str, Any] = {"type": layout.titles(*layout.types)}
    if not layout.point:
        found["region"] = layout.header[layout.region] if layout.region is not None else NONE
    if not layout.period_columns:
        found["time"] = layout.titles(*layout.time) or NONE
        if not layout.wide:
            found["count"] = layout.header[layout.values[0]] if layout.values else NONE
    return replace(DataOptions(**found), **given)
