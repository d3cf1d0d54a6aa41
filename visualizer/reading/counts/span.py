"""--since and --until: which periods are kept."""

from visualizer.model.arrays import Array
from visualizer.reading.options import DataOptions
from visualizer.reading.tables.table import Cells


class Span:
    def __init__(self, name: str, options: DataOptions) -> None:
        self.notices: list[str] = []

    def kept(self, periods: Cells) -> Array | None:
        """The rows to keep, or None for all."""
        return None
