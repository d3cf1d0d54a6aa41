"""A table as the counting sees it."""

from collections.abc import Iterator, Sequence

from visualizer.reading.tables.table import Batch, InputTable


class KeptRows:
    """A table that knows how many rows it gave."""

    def __init__(self, table: InputTable) -> None:
        self._table = table
        self.name, self.header, self.sample = table.name, table.header, table.sample
        self.notices, self.usual_mark = table.notices, table.usual_mark
        self.rows = 0

    def batches(self, labels: Sequence[int], numbers: Sequence[int] = (), *, points: bool = False) -> Iterator[Batch]:
        rows = 0
        for batch in self._table.batches(labels, numbers, points=points):
            rows += len(batch.rows)
            yield batch
        self.rows = rows
