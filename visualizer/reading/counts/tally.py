"""One file's counts under its own labels, and adding up several files."""

from collections import Counter
from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass, field, replace
from typing import Generic, TypeVar

import numpy as np

from visualizer.errors import InputError
from visualizer.model.arrays import Array
from visualizer.model.periods import WHOLE
from visualizer.model.reading import FileReading
from visualizer.reading.counts.cube import Cube
from visualizer.reading.counts.entries import Entries
from visualizer.reading.counts.layout import Layout
from visualizer.wording import counted, epsilon_label, listed

Label = TypeVar("Label", bound=Hashable)


class Vocabulary(Generic[Label]):
    """Numbers labels in the order that they arrive."""

    def __init__(self) -> None:
        self.ids: dict[Label, int] = {}

    def __len__(self) -> int:
        return len(self.ids)

    def add(self, labels: Iterable[Label]) -> Array:
        return np.array([self.ids.setdefault(label, len(self.ids)) for label in labels], dtype=np.int32)


class Identifiers:
    """Numbers people. p1 and P1 are one person, who is known by the spelling that came first."""

    def __init__(self) -> None:
        self.spellings: list[str] = []
        self._ids: dict[str, int] = {}

    def add(self, identifiers: Iterable[str]) -> Array:
        numbers = []
        for identifier in identifiers:
            numbers.append(number := self._ids.setdefault(identifier.casefold(), len(self._ids)))
            if number == len(self.spellings):
                self.spellings.append(identifier)
        return np.array(numbers, dtype=np.int32)


@dataclass
class Tally:
    """`counts` has shape (epsilons, regions, periods, types).

    For wide counts, `present` marks the segments that have a row. `left_out` counts records by the reason.
    `moments` are the times of a counts file before grouping. `people` has the columns person, region, period
    and type for each record, when a person column was asked for.
    """

    name: str
    layout: Layout
    epsilons: list[float | None]
    regions: list[str]
    periods: list[str]
    types: list[str]
    counts: Array
    present: Array | None
    notices: list[str]
    left_out: Counter[str] = field(default_factory=Counter)
    moments: frozenset[str] = frozenset()
    people: tuple[list[str], Array] | None = None
    # The rows in the file, and those of them that --since and --until leave out.
    rows: int = 0
    outside_span: int = 0
    # For a release, which checks that the data fills its periods: the rows at each time as written, in the span or not.
    rows_by_time: Counter[str] = field(default_factory=Counter)
    region_names: dict[str, str] = field(default_factory=dict)
    # What a second header row calls the columns.
    descriptions: dict[str, str] = field(default_factory=dict)
    entries: list[Entries] = field(default_factory=list)

    def reading(self, used: Iterable[Array]) -> FileReading:
        """How the file was read, given the counts that were taken from it."""
        layout = self.layout
        types, counts = layout.titles(*layout.types, *layout.time_as_type), layout.titles(*layout.values)
        records = float(sum(float(block.sum(dtype=np.float64)) for block in used))
        return FileReading(
            file=self.name,
            shape=layout.shape,
            region=", ".join(layout.titles(layout.region, *layout.point)) or None,
            time=layout.titles(*layout.time) + (counts if layout.period_columns and layout.has_time else ()),
            type=types or (counts if layout.wide else ()),
            count=counts[0] if layout.shape == "long counts" else None,
            rows=self.rows,
            records=int(records) if records.is_integer() else records,
            roles=layout.roles,
            largest=self._largest_column(),
        )

    def _largest_column(self) -> tuple[str, float] | None:
        if not self.layout.wide or len(self.types) < 2 or self.layout.types or self.layout.time_as_type:
            return None
        totals = self.counts.sum(axis=(0, 1, 2), dtype=np.float64)
        return (self.types[totals.argmax()], float(totals.max() / totals.sum())) if totals.sum() > 0 else None

    def all_notices(self) -> list[str]:
        return list(dict.fromkeys(self.notices)) + [
            f"{self.name}: left out {counted(number, 'record')} {reason}."
            for reason, number in self.left_out.items()
            if number
        ]


def segment_text(epsilon: float | None, region: str, period: str) -> str:
    parts = [] if epsilon is None else [f"epsilon {epsilon_label(epsilon)}"]
    parts += [f"{noun} {label!r}" for noun, label in (("region", region), ("period", period)) if label != WHOLE]
    return "(" + (", ".join(parts) or "the only segment") + ")"


def merge_tallies(name: str, tallies: Iterable[Tally]) -> Tally:
    """Add up the parts of one table, holding one part at a time."""
    epsilons: Vocabulary[float | None] = Vocabulary()
    regions, periods, types = (Vocabulary[str]() for _ in range(3))
    persons = Identifiers()
    cube, filled = Cube(name), Cube(name)
    total: Tally | None = None
    people = []
    for part in tallies:
        if total is None:
            total = Tally(name, part.layout, [], [], [], [], part.counts, None, [])
        _check_alike(total, part, list(types.ids))
        ids = [epsilons.add(part.epsilons), regions.add(part.regions), periods.add(part.periods), types.add(part.types)]
        shape = (len(epsilons), len(regions), len(periods))
        cube.grow((*shape, len(types)))
        filled.grow((*shape, 1))
        for run, block in enumerate(part.counts):
            cells = np.nonzero(block)
            places = [axis[cell] for axis, cell in zip(ids[1:], cells, strict=True)]
            places.insert(0, np.full(len(cells[0]), ids[0][run]))
            if part.layout.values and not part.layout.unused and total.moments >= part.moments:
                _check_new(part, cube.counts[tuple(places)] > 0, run, cells)
            cube.add(places, block[cells])
        if part.present is not None:
            cells = np.nonzero(part.present)
            filled.add([axis[cell] for axis, cell in zip(ids, cells, strict=False)], np.ones((len(cells[0]), 1)))
        if part.people:
            axes = [persons.add(part.people[0]), *ids[1:]]
            people.append(np.stack([axis[column] for axis, column in zip(axes, part.people[1], strict=True)]))
        total.layout = replace(total.layout, written=part.layout.written | total.layout.written)
        total.notices += part.notices
        # The parts of wide counts may have their columns in another order.
        order = np.argsort(ids[3])
        total.entries += [e._replace(counts=e.counts[:, order]) if e.counts.shape[1] > 1 else e for e in part.entries]
        total.outside_span += part.outside_span
        total.region_names = part.region_names | total.region_names
        total.descriptions = part.descriptions | total.descriptions
        total.left_out += part.left_out
        total.rows_by_time += part.rows_by_time
        total.moments |= part.moments
    assert total is not None
    total.epsilons, total.regions, total.periods = list(epsilons.ids), list(regions.ids), list(periods.ids)
    total.types, total.counts = list(types.ids), cube.counts
    total.present = filled.counts[..., 0] > 0 if total.layout.wide else None
    total.people = (persons.spellings, np.concatenate(people, axis=1)) if people else None
    return total


def _check_alike(total: Tally, part: Tally, types: Sequence[str]) -> None:
    def roles(layout: Layout) -> tuple[object, ...]:
        return layout.shape, layout.has_region, layout.has_time, layout.epsilon is None

    other_types = part.layout.wide and not part.layout.types and types and set(types) != set(part.types)
    first, other = total.layout, part.layout
    if first.header == other.header and (first.region, first.types) != (other.region, other.types):
        raise InputError(
            f"{part.name}: its values suggest other roles than in the other files. Give `--region` and `--type`."
        )
    if roles(total.layout) != roles(part.layout) or (other_types and not part.layout.time_as_type):
        raise InputError(
            f"{part.name}: its columns differ from those of the other files in {total.name}. "
            "Files that are read together must be parts of one table."
        )


def _check_new(part: Tally, repeated: Array, run: int, cells: tuple[Array, ...]) -> None:
    if repeated.any():
        pairs = dict.fromkeys(zip(cells[0][repeated].tolist(), cells[1][repeated].tolist(), strict=True))
        places = [segment_text(part.epsilons[run], part.regions[r], part.periods[p]) for r, p in pairs]
        raise InputError(f"{part.name}: another file also has counts for {listed(places, 3)}. Remove one of them.")
