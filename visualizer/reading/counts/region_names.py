"""Collecting the regions' names from a column of their own."""

from visualizer.reading.cells.labels import canonical
from visualizer.reading.counts.cell_reader import combine
from visualizer.reading.counts.layout import Layout
from visualizer.reading.tables.table import Batch


class RegionNames:
    """A column that was not asked for only paired with the regions in a sample, so the whole table must agree."""

    def __init__(self, layout: Layout, *, asked: bool) -> None:
        self.columns = (
            () if layout.region is None or layout.region_name is None else (layout.region, layout.region_name)
        )
        self._asked = asked
        self._pairs: dict[tuple[str, str], None] = {}

    def add(self, batch: Batch) -> None:
        if self.columns and len(batch.rows):
            for label, name in combine([batch.labels[column] for column in self.columns])[0]:
                if label.strip() and name.strip():
                    self._pairs[canonical(label), canonical(name)] = None

    def by_label(self) -> dict[str, str]:
        names = dict(reversed(self._pairs))
        # A few regions may share a name, as counties in different states do, or have been renamed.
        paired = min(len(names), len(set(names.values())) * 1.8) >= 0.95 * len(self._pairs)
        return names if self._asked or paired else {}
