"""Which column is what, and so which shape a table has."""

from dataclasses import dataclass, field
from functools import cached_property

from visualizer.model.periods import WHOLE
from visualizer.model.reading import ColumnRole
from visualizer.reading.cells.bins import Bins


@dataclass(frozen=True)
class Layout:
    """The roles of a table's columns, by position.

    `values` are the columns that hold counts: none in records, one in long counts, many in wide counts.
    `value_labels` are the record types that they stand for or, with `period_columns`, the periods.
    `time_as_type` are time columns that make the record type instead of the period.
    `written` is what reading used of the encoding, separator, header row, date format and decimal mark.
    """

    header: tuple[str, ...]
    epsilon: int | None
    region: int | None
    point: tuple[int, ...]
    time: tuple[int, ...]
    types: tuple[int, ...]
    time_as_type: tuple[int, ...]
    values: tuple[int, ...]
    person: int | None
    bins: dict[int, Bins]
    unused: tuple[int, ...]
    wide: bool
    notices: tuple[str, ...]
    region_name: int | None = None
    period_columns: bool = False
    value_labels: tuple[str, ...] = ()
    written: dict[str, str | int] = field(default_factory=dict)
    roles: tuple[ColumnRole, ...] = ()

    @property
    def shape(self) -> str:
        if self.period_columns:
            return "periods as columns"
        return "wide counts" if self.wide else "long counts" if self.values else "records"

    @property
    def types_are_columns(self) -> bool:
        """Wide counts whose type is the time or the region are instead summed across their columns."""
        return self.wide and not self.types and not self.time_as_type

    @property
    def has_region(self) -> bool:
        return self.region is not None or bool(self.point)

    @property
    def has_time(self) -> bool:
        return bool(self.time) or (self.period_columns and WHOLE not in self.value_labels)

    @cached_property
    def is_counted(self) -> dict[str, bool]:
        """For each title and each of `value_labels`, whether it stands for a column of counts."""
        return dict.fromkeys(self.header, False) | dict.fromkeys(self.value_labels, True)

    def titles(self, *columns: int | None) -> tuple[str, ...]:
        return tuple(self.header[column] for column in columns if column is not None)
