"""What a plan fixes about reading, so that no record of other data can change how the rest are read."""

import glob
from dataclasses import replace
from pathlib import Path
from typing import Any

from visualizer.reading.cells.date_styles import ISO
from visualizer.reading.counts.guessing.columns import is_identifier, is_total
from visualizer.reading.counts.layout import Layout
from visualizer.reading.options import NONE, WRITING_OPTIONS, DataOptions
from visualizer.reading.plans.plan import READING_OPTIONS
from visualizer.reading.plans.record import plan_at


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
    # Wide counts may have a column that is no type, and whose title alone does not say so.
    read = ("epsilon", "region", "time", "type", "count", "filtered")
    others = {title for title, one in zip(layout.header, layout.roles, strict=True) if title and one.role not in read}
    others -= set(layout.titles(*layout.point))
    if layout.wide and not all(is_total(title) or is_identifier(title) for title in others):
        found["columns"] = [glob.escape(title) for title in layout.titles(*layout.values)]
    return replace(DataOptions(**found), **given)


def with_plan(options: DataOptions, *, with_files: bool) -> DataOptions:
    """The options, over those of their plan. Only `with_files` are its paths followed, as an upload's must not be."""
    if not options.plan:
        return options
    plan = plan_at(options.plan)
    planned = plan.data_options.given()
    # A coordinate system can name a file too.
    passed_over = set() if with_files else {"crs", *plan.reading.files()}
    # Each of these pairs is two ways to say one thing, so the one that was given must not meet the plan's other.
    passed_over |= {"region"} if options.point else {"point"} if options.region else set()
    return replace(options, **{name: planned[name] for name in planned.keys() - passed_over - options.given().keys()})


def without_pins(options: DataOptions) -> DataOptions:
    """The options for a submission, without what their plan says of how the ground truth is written.

    A code page stays, since a file cannot show which one it has.
    """
    if not options.plan:
        return options
    pins = plan_at(options.plan).reading.given()
    if not pins.get("encoding", "").lower().startswith("utf"):
        pins.pop("encoding", None)
    dropped: dict[str, Any] = {name: None for name in WRITING_OPTIONS if getattr(options, name) == pins.get(name)}
    return replace(options, **dropped)
