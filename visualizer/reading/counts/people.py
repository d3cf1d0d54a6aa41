"""Whose each record is. Millions of identifiers take too much memory as Python's strings, so Arrow holds them."""

from collections.abc import Iterable, Iterator, Sequence

import numpy as np
import pyarrow as pa

from visualizer.model.arrays import Array
from visualizer.model.counts import People

# Records wait until there are this many, since numbering them takes a pass through all the known people.
_RECORDS_AT_ONCE = 2**18


def _identifiers(labels: Sequence[str]) -> pa.Table:
    """Each label as it is spelt and as it is compared, with a line end. `pa.array` would import pandas."""
    text, columns = "\n".join([*labels, ""]), {}
    for title, lines in (("spelling", text.encode()), ("key", text.casefold().encode())):
        offsets = np.append(0, np.flatnonzero(np.frombuffer(lines, np.uint8) == ord("\n")) + 1).astype(np.int32)
        columns[title] = pa.StringArray.from_buffers(len(labels), pa.py_buffer(offsets), pa.py_buffer(lines))
    return pa.table(columns)


def _as_numpy(numbers: pa.Array) -> Array:
    return np.from_dlpack(numbers)


class Owners:
    """Numbers people as they arrive. p1 and P1 are one person, who is known by the spelling that came first.

    After `laid_out`, all that is left is `busiest`: who has the most records in the periods that were kept, how many,
    and how many there are in all.
    """

    def __init__(self) -> None:
        self.busiest = ("", 0, 0)
        self._known = _identifiers([])
        self._waiting: list[tuple[pa.Table, Array]] = []
        # Each record's person, and its flat index in its batch's shape. Unlike arrays, these grow without a copy.
        self._numbers, self._indices = bytearray(), bytearray()
        self._batches: list[tuple[slice, list[int]]] = []

    @property
    def person(self) -> Array:
        self._number_the_waiting()
        return np.frombuffer(self._numbers, np.int32)

    def add(self, labels: Sequence[str], codes: Array, places: Sequence[Array]) -> None:
        self._add(_identifiers(labels), codes, [places])

    def add_part(self, part: "Owners", axes: Sequence[Array]) -> None:
        """`axes` lead from the part's regions, periods and types to the whole's."""
        codes = part.person
        self._add(part._known, codes, (list(map(np.take, axes, places)) for _, places in part._places()))

    def _add(self, identifiers: pa.Table, codes: Array, batches: Iterable[Sequence[Array]]) -> None:
        for places in batches:
            start, shape = len(self._indices) // 4, [int(place.max()) + 1 for place in places]
            self._batches.append((slice(start, start + len(places[0])), shape))
            self._indices += np.asarray(np.ravel_multi_index(places, shape), np.int32).data
        self._waiting.append((identifiers, codes))
        if sum(len(codes) for _, codes in self._waiting) > max(_RECORDS_AT_ONCE, len(self._known) // 4):
            self._number_the_waiting()

    def _number_the_waiting(self) -> None:
        """The known are looked up among the waiting, so that only those few need a hash table."""
        from pyarrow import compute  # Slow to load.

        if not self._waiting:
            return
        pa.default_memory_pool().release_unused()
        arrived = pa.concat_tables([identifiers for identifiers, _ in self._waiting])
        keys = arrived["key"].combine_chunks().dictionary_encode()
        numbers, key_of = np.full(len(keys.dictionary), -1, np.int32), _as_numpy(keys.indices)
        if len(self._known):
            found = compute.index_in(self._known["key"], keys.dictionary).combine_chunks()
            numbers[_as_numpy(found.drop_null())] = _as_numpy(compute.indices_nonzero(found.is_valid()))
        # Keys are numbered in the order of their first rows.
        firsts = np.flatnonzero(np.diff(np.maximum.accumulate(key_of), prepend=-1))[numbers < 0]
        numbers[numbers < 0] = len(self._known) + np.arange(len(firsts))
        rows = pa.Array.from_buffers(pa.int64(), len(firsts), [None, pa.py_buffer(firsts)])
        self._known = pa.concat_tables([self._known, arrived.take(rows)])
        for identifiers, codes in self._waiting:
            self._numbers += numbers[key_of[: len(identifiers)]][codes].data
            key_of = key_of[len(identifiers) :]
        self._waiting = []

    def _places(self) -> Iterator[tuple[slice, tuple[Array, ...]]]:
        """Each batch's records, with their regions, periods and types."""
        for rows, shape in self._batches:
            yield rows, np.unravel_index(np.frombuffer(self._indices, np.int32)[rows], shape)

    def laid_out(self, segments: Array, columns: Array, width: int) -> People:
        """`segments` is by region and period, and `columns` by type. Records with a -1 in either are left out."""
        person, cell = self.person, np.frombuffer(self._indices, np.int32)
        held, is_kept = np.zeros(len(self._known), np.int32), np.array((segments >= 0).any(axis=0), np.int32)
        for rows, (region, period, kind) in self._places():
            np.add.at(held, person[rows], is_kept[period])
            segment, column = segments[region, period], columns[kind]
            cell[rows] = np.where((segment < 0) | (column < 0), -1, segment * width + column)
        self.busiest = (self._known["spelling"][int(held.argmax())].as_py().rstrip(), int(held.max()), int(held.sum()))
        self._known, self._batches = _identifiers([]), []
        pa.default_memory_pool().release_unused()
        return People(person, cell).inside()
