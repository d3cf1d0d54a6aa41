"""One file's counts under its own labels, and adding up several files."""

from collections import Counter
from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np

from visualizer.errors import InputError
from visualizer.model.arrays import Array
from visualizer.model.periods import WHOLE
from visualizer.model.reading import FileReading
from visualizer.reading.counts.cube import Cube
from visualizer.reading.counts.entries import Entries
from visualizer.reading.counts.layout import Layout
from visualizer.reading.counts.people import Owners
from visualizer.wording import counted, epsilon_label, listed


class Vocabulary(dict[Any, int]):
    """Numbers labels in the order that they arrive."""

    def add(self, labels: Iterable[Hashable]) -> Array:
        return np.array([self.setdefault(label, len(self)) for label in labels], dtype=np.int32)


@dataclass(eq=False)
class Tally:
    """`counts` has shape (epsilons, regions, periods, types).

    For wide counts, `present` marks the segments that have a row. `left_out` counts records by the reason.
    `moments` are the times of a counts file before grouping.
    """

    name: str
    layout: Layout
    epsilons: list[float | None]
    regions: list[str]
    periods: list[str]
    types: list[str]
    counts: Array
    present: Array | None = None
    notices: list[str] = field(default_factory=list)
    left_out: Counter[str] = field(default_factory=Counter)
    moments: frozenset[str] = frozenset()
    people: Owners | None = None
    # The rows in the file, and those of them that --since and --until leave out.
    rows: int = 0
    outside_span: int = 0
    # For a release, which checks that the data fills its periods: the rows at each time as written, in the span or not.
    rows_by_time: Counter[str] = field(default_factory=Counter)
    region_names: dict[str, str] = field(default_factory=dict)
    # What a second header row calls the columns.
    descriptions: dict[str, str] = field(default_factory=dict)
    entries: list[Entries] = field(default_factory=list)

    def note(self, notice: str) -> None:
        self.notices.append(f"{self.name}: {notice}")

    def reading(self, used: Iterable[Array]) -> FileReading:
        """How the file was read, given the counts that were taken from it."""
        layout = self.layout
        types, counts = layout.titles(*layout.types, *layout.time_as_type), layout.titles(*layout.values)
        records = float(sum(block.sum(dtype=np.float64) for block in used))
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
        if not self.layout.types_are_columns or len(self.types) < 2:
            return None
        totals = self.counts.sum(axis=(0, 1, 2), dtype=np.float64)
        return (self.types[totals.argmax()], float(totals.max() / totals.sum())) if totals.sum() > 0 else None

    def all_notices(self) -> tuple[str, ...]:
        left_out = (f"left out {counted(number, 'record')} {why}." for why, number in self.left_out.items() if number)
        return (*dict.fromkeys(self.notices), *(f"{self.name}: {notice}" for notice in left_out))


def segment_text(epsilon: float | None, region: str, period: str) -> str:
    parts = [] if epsilon is None else [f"epsilon {epsilon_label(epsilon)}"]
    parts += [f"{noun} {label!r}" for noun, label in (("region", region), ("period", period)) if label != WHOLE]
    return "(" + (", ".join(parts) or "the only segment") + ")"


class Tallier:
    """A tally in the making. Its four `axes` grow as new labels arrive."""

    def __init__(self, name: str, layout: Layout) -> None:
        self.axes, self.cube = [Vocabulary() for _ in range(4)], Cube(name)
        self.tally = Tally(name, layout, [], [], [], [], self.cube.counts)
        self.tally.people = None if layout.person is None else Owners()

    def finished(self) -> Tally:
        tally = self.tally
        tally.epsilons, tally.regions, tally.periods, tally.types = map(list, self.axes)
        tally.counts = self.cube.counts
        return tally


def merge_tallies(name: str, tallies: Iterable[Tally]) -> Tally | None:
    """Add up the parts of one table, holding one part at a time. A part with no counts only tells what it left out."""
    whole, present = None, []
    left_out, rows_by_time, outside = Counter[str](), Counter[str](), 0
    for part in tallies:
        left_out, rows_by_time = left_out + part.left_out, rows_by_time + part.rows_by_time
        outside += part.outside_span
        if not (whole and whole.cube.counts.size):
            whole = Tallier(name, part.layout)
        if part.counts.size:
            present.append((np.ix_(*_add_part(whole, part)[:3]), part.present))
    if not whole:
        return None
    total = replace(whole.finished(), left_out=left_out, rows_by_time=rows_by_time, outside_span=outside)
    if total.layout.types_are_columns:
        total.present = np.zeros(total.counts.shape[:3], dtype=bool)
        for places, rows in present:
            total.present[places] |= rows
    return total


def _add_part(whole: Tallier, part: Tally) -> list[Array]:
    """Gives the places of the part's labels on each of the whole's axes."""
    total, cube = whole.tally, whole.cube
    _check_alike(total, part, list(whole.axes[3]))
    labels: tuple[list[Any], ...] = (part.epsilons, part.regions, part.periods, part.types)
    ids = list(map(Vocabulary.add, whole.axes, labels))
    cube.grow(tuple(map(len, whole.axes)))
    for run, block in enumerate(part.counts):
        cells = np.nonzero(block)
        places = [np.full(len(cells[0]), ids[0][run]), *map(np.take, ids[1:], cells)]
        may_repeat = part.layout.values and not part.layout.unused and total.moments >= part.moments
        if may_repeat and (repeated := cube.counts[tuple(places)] > 0).any():
            pairs = dict.fromkeys(zip(cells[0][repeated].tolist(), cells[1][repeated].tolist(), strict=True))
            twice = [segment_text(part.epsilons[run], part.regions[r], part.periods[p]) for r, p in pairs]
            raise InputError(f"{part.name}: another file also has counts for {listed(twice, 3)}. Remove one of them.")
        cube.add(places, block[cells])
    if total.people and part.people:
        total.people.add_part(part.people, ids[1:])
    total.layout = replace(total.layout, written=part.layout.written | total.layout.written)
    total.notices += part.notices
    # The parts of wide counts may have their columns in another order.
    order = np.argsort(ids[3])
    total.entries += [e._replace(counts=e.counts[:, order]) if e.counts.shape[1] > 1 else e for e in part.entries]
    total.region_names = part.region_names | total.region_names
    total.descriptions = part.descriptions | total.descriptions
    total.moments |= part.moments
    return ids


def _check_alike(total: Tally, part: Tally, types: Sequence[str]) -> None:
    first, other = total.layout, part.layout
    if first.header == other.header and (first.region, first.types) != (other.region, other.types):
        raise InputError(
            f"{part.name}: its values suggest other roles than in the other files. Give `--region` and `--type`."
        )
    shapes = {(each.shape, each.has_region, each.has_time, each.epsilon is None) for each in (first, other)}
    if len(shapes) > 1 or (other.types_are_columns and types and set(types) != set(part.types)):
        raise InputError(
            f"{part.name}: its columns differ from those of the other files in {total.name}. "
            "Files that are read together must be parts of one table."
        )
