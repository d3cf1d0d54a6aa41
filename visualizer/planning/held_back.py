"""Which labels of confidential data may enter a plan, which is published whole."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import asdict, dataclass, field
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np

from visualizer.model.arrays import Array
from visualizer.model.axes import Axis
from visualizer.model.counts import GroundTruth
from visualizer.model.periods import WHOLE, days_of, grain_of
from visualizer.reading.cells.labels import match_labels

# A rule of thumb, and no part of the guarantee.
FEWEST_PEOPLE = 30
# Records lie apart from the others when more days than this, with none, lie between them.
_GAP_DAYS = 31
_PEOPLE_AT_ONCE = 2**18


@dataclass(frozen=True)
class RareLabels:
    """A region, type or period that too few people have. `people` is None with no person column."""

    kind: str
    label: str
    name: str
    records: float
    people: int | None


@dataclass(frozen=True)
class HeldBack:
    """What a plan leaves out because its data is confidential. It tells of that data, so it is never published.

    Attributes:
        public: Whether the user said that the data is public. Nothing is then held back.
        labels: The regions, types and periods, each with its `kind`, `label`, `name`, `records` and `people`.
        names_column: The data's column of region names, if names from it were left out.
        share: The share of the records whose region or type the plan does not list.
        catch_all: The type that the records of unlisted types are counted under.
        records_each: How many records one person was taken to have, where no column says whose they are.
        unseen: The names of the labels that have no records, and are listed since a public list has them.
    """

    public: bool = False
    labels: tuple[RareLabels, ...] = ()
    names_column: str = ""
    share: float = 0.0
    catch_all: str = ""
    records_each: int = 1
    unseen: tuple[str, ...] = ()

    def of_kind(self, kind: str) -> list[RareLabels]:
        return [rare for rare in self.labels if rare.kind == kind]

    def to_dict(self) -> dict[str, Any]:
        labels = [asdict(rare) for rare in self.labels]
        return {"labels": labels, "names_column": self.names_column or None, "share": self.share}


class Sifted(NamedTuple):
    """The positions on an axis that stay, and for every position its place among those, or -1."""

    kept: list[int]
    place_of: Array
    rare: tuple[RareLabels, ...] = ()

    @classmethod
    def keeping(cls, stays: Array, rare: tuple[RareLabels, ...] = ()) -> "Sifted":
        return cls(np.flatnonzero(stays).tolist(), np.where(stays, np.cumsum(stays) - 1, -1), rare)


@dataclass(frozen=True, eq=False)
class Sieve:
    """Sifts the axes of `truth`. `allowed` has, by kind, the labels that are public or that the user added."""

    truth: GroundTruth = field(repr=False)
    max_records: int
    allowed: Mapping[str, Collection[str]]

    def common(self, kind: str, axis: Axis) -> Array:
        """Which labels enough people have."""
        return self._is_common(*self._holders(kind, np.arange(len(axis))))

    def labels(self, kind: str, axis: Axis) -> Sifted:
        """A rare spelling of a common label goes to that label, as it will in a release."""
        records, people = self._holders(kind, np.arange(len(axis)))
        common = self._is_common(records, people) | (axis.labels == (WHOLE,))
        homes = np.array(match_labels(axis.labels, [axis.labels[at] for at in np.flatnonzero(common)]).positions)
        allowed = self.allowed.get(kind, ())
        stays = common | (np.array([label in allowed for label in axis.labels]) & (homes < 0))
        kept = np.flatnonzero(stays).tolist()
        place_of = np.array(match_labels(axis.labels, [axis.labels[at] for at in kept]).positions)
        return Sifted(kept, place_of, _rare(kind, axis, place_of < 0, records, people))

    def periods(self) -> Sifted:
        """A plan lists periods that are not the calendar's. Of the calendar's it gives the first and the last."""
        axis = self.truth.periods
        if not all(map(days_of, axis.labels)):
            return Sifted.keeping(np.ones(len(axis), bool)) if grain_of(axis.labels[0]) else self.labels("period", axis)
        records, people = self._holders("period", np.arange(len(axis)))
        run_of = _runs(axis, records)
        run_records, run_people = self._holders("period", run_of)
        sound = self._is_common(run_records, run_people)
        sound[run_records.argmax()] = True
        sound[run_of[[label in self.allowed.get("period", ()) for label in axis.labels]]] = True
        first, last = np.flatnonzero(sound)[[0, -1]]
        stays = (first <= run_of) & (run_of <= last)
        if not stays.all():
            # Empty periods that lead up to a stray record would give its date away too.
            start, end = np.flatnonzero(stays & (records > 0))[[0, -1]]
            stays[:start] = stays[end + 1 :] = False
        return Sifted.keeping(stays, _rare("period", axis, ~stays & (records > 0), records, people))

    def _is_common(self, records: Array, people: Array | None) -> Array:
        return records >= FEWEST_PEOPLE * self.max_records if people is None else people >= FEWEST_PEOPLE

    def _holders(self, kind: str, group_of: Array) -> tuple[Array, Array | None]:
        """The records of each group of an axis's labels and, where it is known, how many people have them."""
        truth, size = self.truth, int(group_of.max()) + 1
        of_segment = group_of if kind == "type" else group_of[truth.region_of if kind == "region" else truth.period_of]
        volumes = truth.counts.sum(axis=0, dtype=np.float64) if kind == "type" else truth.totals
        records = np.bincount(of_segment, volumes, size)
        if truth.people is None:
            return records, None
        person, people = truth.people.person, np.zeros(size, np.int64)
        # Some of the people at a time, since sorting all their records at once would take three times the memory.
        for first in range(0, person.max(initial=-1) + 1, _PEOPLE_AT_ONCE):
            own = (first <= person) & (person < first + _PEOPLE_AT_ONCE)
            segment, column = np.divmod(truth.people.cell[own], len(truth.types))
            pairs = person[own].astype(np.int64) * size + of_segment[column if kind == "type" else segment]
            pairs.sort()
            people += np.bincount(pairs[np.diff(pairs, prepend=-1) > 0] % size, minlength=size)
        return records, people


def _runs(periods: Axis, records: Array) -> Array:
    """A number for each period. It goes up after each long gap in the records."""
    starts = np.zeros(len(periods), np.int64)
    days: Sequence[Any] = [days_of(label) for label in periods.labels]
    for before, at in pairwise(np.flatnonzero(records).tolist()):
        starts[at] = (days[at][0] - days[before][1]).days - 1 > _GAP_DAYS
    return starts.cumsum()


def _rare(kind: str, axis: Axis, held: Array, records: Array, people: Array | None) -> tuple[RareLabels, ...]:
    """The one with the most records first."""
    return tuple(
        RareLabels(
            kind, axis.labels[at], axis.names[at], float(records[at]), None if people is None else int(people[at])
        )
        for at in np.argsort(-records, kind="stable")
        if held[at]
    )
