"""A table of counts that grows as new labels arrive."""

from collections.abc import Sequence

import numpy as np

from visualizer import limits
from visualizer.model.arrays import Array
from visualizer.model.counts import smallest_type


class Cube:
    """Counts by (run, region, period, type), in the smallest type that holds them."""

    def __init__(self, name: str) -> None:
        self._name = name
        self._shape: tuple[int, ...] = (0, 0, 0, 0)
        self._store: Array = np.zeros(self._shape, np.uint8)

    @property
    def counts(self) -> Array:
        return self._store[tuple(map(slice, self._shape))]

    def grow(self, shape: tuple[int, ...]) -> None:
        limits.check_cells(self._name, shape, fractional=self._store.dtype.kind == "f")
        room = self._store.shape
        if any(size > available for size, available in zip(shape, room, strict=True)):
            # Spare room keeps a sorted file, which brings new labels in every batch, from being copied each time.
            room = tuple(
                available if size <= available else max(size, available + available // 4)
                for size, available in zip(shape, room, strict=True)
            )
            self._move(room, self._store.dtype)
        self._shape = shape

    def add(self, places: Sequence[Array], values: Array | None) -> None:
        """Add one record, one count or one row of counts (when `places` leaves out the type) at each place."""
        room = self._store.shape
        index: Array = places[0].astype(np.int32 if self._store.size < 2**31 else np.int64)
        for size, place in zip(room[1:], places[1:], strict=False):
            index *= size
            index += place
        if not len(index):
            return
        if values is None:
            index, values = np.unique(index, return_counts=True)
            index = index.astype(np.intp)
        elif (index[1:] <= index[:-1]).any():
            order = np.argsort(index, kind="stable")
            index, starts = np.unique(index[order], return_index=True)
            values = values[order]
            if len(index) < len(values):
                values = np.add.reduceat(values, starts, dtype=np.float64)
        shape = (-1,) if len(places) == 4 else (-1, room[3])
        before = self._store.reshape(shape)[index]
        sums = np.add(before, values, dtype=np.float64) if before.any() else values
        needed = np.promote_types(self._store.dtype, smallest_type(sums))
        if needed != self._store.dtype:
            limits.check_cells(self._name, self._shape, fractional=needed.kind == "f")
            self._move(room, needed)
        self._store.reshape(shape)[index] = sums

    def _move(self, room: tuple[int, ...], dtype: np.dtype[np.generic]) -> None:
        counts = self.counts
        self._store = np.zeros(room, dtype)
        self.counts[...] = counts
