"""How one file was read, so that the user can check every guess."""

from dataclasses import asdict, dataclass
from typing import Any

from visualizer.wording import counted, examples


@dataclass(frozen=True)
class FileReading:
    """The columns that were used, by their titles.

    `rows` counts all the rows of data. `records` is the sum of the counts that were used, over all runs.
    """

    file: str
    shape: str
    region: str | None
    time: tuple[str, ...]
    type: tuple[str, ...]
    count: str | None
    rows: int
    records: float

    @property
    def sentence(self) -> str:
        roles = {"region": [self.region], "time": self.time, "type": self.type, "count": [self.count]}
        used = [f"{role} {examples(titles)}" for role, given in roles.items() if (titles := list(filter(None, given)))]
        size = f"{counted(self.rows, 'row')}, {counted(self.records, 'record')}"
        return f"{self.file}: {'; '.join([self.shape, *used, size])}."

    def to_dict(self) -> dict[str, Any]:
        return asdict(self) | {"time": list(self.time), "type": list(self.type)}
