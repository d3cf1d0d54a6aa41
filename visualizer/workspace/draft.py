"""Files and choices that have been given but not yet opened."""

import re
from dataclasses import dataclass, field, fields, replace
from pathlib import Path
from typing import Any

from visualizer.errors import InputError
from visualizer.reading.counts.layout import Layout, find_layout
from visualizer.reading.options import FILE_OPTIONS, DataOptions
from visualizer.reading.tables.formats import open_table, sources_of
from visualizer.reading.tables.table import InputTable
from visualizer.wording import quoted

# Likely regions that are too uncertain to take without a person's confirmation.
_SUGGESTED_REGIONS = re.compile(r"puma|neighbou?rhood|district|region|tract|county|ward|borough|area", re.IGNORECASE)


@dataclass(frozen=True)
class Preview:
    """A table's first rows and its layout; `problem` says why there is none, or why it is only a start."""

    table: InputTable | None
    layout: Layout | None
    problem: str = ""


@dataclass(frozen=True)
class Draft:
    truth: Path | None = None
    submissions: tuple[Path, ...] = ()
    options: DataOptions = field(default_factory=DataOptions)

    def with_files(self, role: str, files: list[Path]) -> "Draft":
        if role == "truth":
            # Choices about one file's columns mean nothing for another, unless it is the same file, mended.
            again = self.truth is not None and self.truth.name == one_location(files).name
            kept = (
                self.options if again else DataOptions(**{name: getattr(self.options, name) for name in FILE_OPTIONS})
            )
            return replace(self, truth=one_location(files), options=kept)._with_suggested_region()
        if role == "submissions":
            return replace(self, submissions=tuple({path.name: path for path in (*self.submissions, *files)}.values()))
        if role in FILE_OPTIONS:
            return replace(self, options=with_file(self.options, role, files))
        raise InputError(f"{quoted(role)} is not a kind of file.")

    def without(self, role: str, name: str) -> "Draft":
        if role == "submissions":
            return replace(self, submissions=tuple(path for path in self.submissions if path.name != name))
        if role in FILE_OPTIONS:
            return replace(self, options=with_file(self.options, role, []))
        return replace(self, truth=None)

    def with_choice(self, name: str, value: Any) -> "Draft":
        """Set an option from the page. None of them may name a file, or a projection that could load one."""
        if name in FILE_OPTIONS or name not in {item.name for item in fields(DataOptions)}:
            raise InputError(f"{quoted(name)} cannot be set from the page.")
        if name == "crs" and value and not re.fullmatch(r"\s*((EPSG|ESRI):)?\d+\s*", str(value), re.IGNORECASE):
            raise InputError(f"--crs {quoted(str(value))}: give a code, such as EPSG:32610.")
        if name == "bin" and isinstance(value, str):
            value = value.split(";")
        return replace(self, options=replace(self.options, **{name: value}))

    def paths(self) -> list[object]:
        return [self.truth, *self.submissions, *(getattr(self.options, name) for name in FILE_OPTIONS)]

    def preview(self, path: Path, like: Layout | None = None) -> Preview:
        table = None
        try:
            table = open_table(sources_of(path)[0], self.options)
            return Preview(table, find_layout(table, self.options, like))
        except InputError as error:
            return Preview(table, None if like or table is None else self._partial_layout(table), error.with_flags)

    def _partial_layout(self, table: InputTable) -> Layout | None:
        """The other guesses, when the type is all that is missing."""
        try:
            layout = find_layout(table, replace(self.options, type=(table.header[-1],), bin=()))
        except InputError:
            return None
        return replace(layout, types=(), time_as_type=(), notices=())

    def _with_suggested_region(self) -> "Draft":
        layout = self.preview(self.truth).layout if self.truth else None
        if layout is None or layout.has_region or self.options.region:
            return self
        likely = [title for title in layout.titles(*layout.unused) if _SUGGESTED_REGIONS.search(title)]
        return self.with_choice("region", likely[0]) if likely else self


def one_location(files: list[Path]) -> Path:
    """A file, or the folder of several that belong together."""
    shapefiles = [path for path in files if path.suffix.lower() == ".shp"]
    return files[0] if len(files) == 1 else shapefiles[0] if len(shapefiles) == 1 else files[0].parent


def with_file(options: DataOptions, role: str, files: list[Path]) -> DataOptions:
    changes: dict[str, Any] = {role: str(one_location(files)) if files else None}
    if role == "boundaries":
        changes["boundary_key"] = None
    return replace(options, **changes)
