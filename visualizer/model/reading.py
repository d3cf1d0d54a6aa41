"""How one file was read, so that the user can check every guess."""

from dataclasses import dataclass
from typing import Any, NamedTuple

from visualizer.wording import counted, examples


class ColumnRole(NamedTuple):
    """What one column is for, with a few values unless it has counts. `of` is what a code or a name stands for.

    The roles are region, time, type, count, person, epsilon, coordinates, code, name, constant, filtered, added over
    and unused. A column with no title goes by its position, as in '#2'.
    """

    title: str
    role: str
    of: str = ""
    examples: tuple[str, ...] = ()


@dataclass(frozen=True)
class FileReading:
    """The columns that were used, by their titles.

    `rows` counts all the rows of data. `records` is the sum of the counts that were used, over all runs.
    `largest` is the column of wide counts that has the most records, with its share: one that is no count shows here.
    """

    file: str
    shape: str
    region: str | None
    time: tuple[str, ...]
    type: tuple[str, ...]
    count: str | None
    rows: int
    records: float
    roles: tuple[ColumnRole, ...] = ()
    largest: tuple[str, float] | None = None

    @property
    def sentence(self) -> str:
        roles = {"region": [self.region], "time": self.time, "type": self.type, "count": [self.count]}
        used = [f"{role} {examples(titles)}" for role, given in roles.items() if (titles := list(filter(None, given)))]
        size = f"{counted(self.rows, 'row')}, {counted(self.records, 'record')}"
        if self.largest and self.largest[1] > 0.5:
            used.append(f"{self.largest[1]:.0%} of the records in {examples(self.largest[:1])}")
        return f"{self.file}: {'; '.join([self.shape, *used, size])}."

    def to_dict(self) -> dict[str, Any]:
        """Without the columns' examples, which may be a person's own details."""
        roles = [{"title": role.title, "role": role.role, "of": role.of} for role in self.roles]
        lists = {"time": list(self.time), "type": list(self.type), "largest": self.largest and list(self.largest)}
        return vars(self) | lists | {"roles": roles}
