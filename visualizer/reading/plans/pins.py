"""What a plan fixes about reading, so that no record of other data can change how the rest are read."""

import glob
from dataclasses import replace
from pathlib import Path
from typing import Any

from visualizer.reading.cells.date_styles import ISO
from visualizer.reading.counts.guessing.columns import is_identifier, is_total
from visualizer.reading.counts.layout import Layout
from visualizer.reading.options import NONE, DataOptions
from visualizer.reading.plans.plan import READING_OPTIONS


def planned_reading(options: DataOptions, layout: Layout | None) -> DataOptions:
    """The options for a plan to read other data as this ground truth was read."""
    reading = pinned(options, layout)
    if layout is None:
        return reading
    # Where the data left something open, the usual is pinned. Files with semicolons mostly have decimal commas.
    pins: dict[str, Any] = {"decimal": "comma" if layout.written.get("separator") == ";" else "point"}
    if "separator" in layout.written:
        pins["encoding"] = "utf-8"
    if 1 in (len(layout.time), len(layout.time_as_type)):
        pins["date_format"] = ISO
    pins |= layout.written | reading.given()
    return DataOptions(**pins)


def pinned(options: DataOptions, layout: Layout | None) -> DataOptions:
    """The options with every guessed column named, so that other data cannot lead to another guess."""
    given: dict[str, Any] = {name: value for name, value in options.given().items() if name in READING_OPTIONS}
    given |= {name: str(Path(path).absolute()) for name, path in options.files().items() if name in given}
    if layout is None:
        return DataOptions(**given)
    # --count may name a column that only a submission has.
    given.pop("count", None)
    found: dict[str, Any] = {"type": layout.titles(*layout.types)}
    if not (layout.types or layout.time_as_type or layout.wide):
        found["type"] = NONE
    if not layout.point:
        found["region"] = layout.header[layout.region] if layout.region is not None else NONE
    if not layout.period_columns:
        found["time"] = layout.titles(*layout.time) or NONE
        if not layout.wide:
            found["count"] = layout.header[layout.values[0]] if layout.values else NONE
    if layout.wide and _has_uncounted_columns(layout):
        found["columns"] = [glob.escape(title) for title in layout.titles(*layout.values)]
    return replace(DataOptions(**found), **given)


def _has_uncounted_columns(layout: Layout) -> bool:
    """Whether wide counts have a column that is no type, and whose title alone does not say so."""
    read = ("epsilon", "region", "time", "type", "count", "filtered")
    others = (title for title, one in zip(layout.header, layout.roles, strict=True) if title and one.role not in read)
    return any(
        title not in layout.titles(*layout.point) and not is_total(title) and not is_identifier(title)
        for title in others
    )
