"""A look at a table's first rows, and at what its columns would be taken for, before it is read."""

import re
from dataclasses import dataclass, replace

from visualizer.errors import InputError
from visualizer.reading.counts.guessing.steps import find_layout
from visualizer.reading.counts.layout import Layout
from visualizer.reading.options import DataOptions
from visualizer.reading.plans.scoring import without_pins
from visualizer.reading.tables.formats import open_submission, open_table, sources_of
from visualizer.reading.tables.table import InputTable
from visualizer.workspace.description import Description

# Likely regions that are too uncertain to take without a person's confirmation.
_SUGGESTED_REGIONS = re.compile(r"puma|neighbou?rhood|district|region|tract|county|ward|borough|area", re.IGNORECASE)


@dataclass(frozen=True)
class Preview:
    """A table's first rows and its layout; `problem` says why there is none, or why it is only a start."""

    table: InputTable | None
    layout: Layout | None
    problem: str = ""

    @property
    def titles(self) -> list[str]:
        return [title for title in self.table.header if title] if self.table else []


def preview(path: str, options: DataOptions, like: Layout | None = None) -> Preview:
    table = None
    try:
        source = sources_of(path)[0]
        table = open_submission(source, without_pins(options), like.header) if like else open_table(source, options)
        return Preview(table, find_layout(table, options, like))
    except InputError as error:
        return Preview(table, None if like or table is None else _partial_layout(table, options), error.with_flags)


def _partial_layout(table: InputTable, options: DataOptions) -> Layout | None:
    """The other guesses, when the type is all that is missing."""
    try:
        layout = find_layout(table, replace(options, type=(table.header[-1],), bin=()))
    except InputError:
        return None
    return replace(layout, types=(), time_as_type=(), notices=())


def _guessed(description: Description) -> Layout | None:
    return preview(description.truth, description.options).layout if description.truth else None


def with_suggested_region(description: Description) -> Description:
    layout = _guessed(description)
    if layout is None or layout.has_region or description.options.region:
        return description
    likely = [title for title in layout.titles(*layout.unused) if _SUGGESTED_REGIONS.search(title)]
    return description.with_choice("region", likely[0]) if likely else description


def without_guessed_type(description: Description) -> Description:
    """Once the last type column is removed, a guess must not bring one back."""
    layout = _guessed(description)
    return description.refusing("type", [], "Choose a column for --type.") if layout and layout.types else description
