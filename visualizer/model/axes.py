"""The three axes of the counts: regions, periods and record types."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

from visualizer.errors import InputError
from visualizer.model.periods import WHOLE, grain_of, period_name
from visualizer.wording import examples, plural

_NUMBER = re.compile(r"((?:(?<![\w.])-)?[0-9]+(?:\.[0-9]+)?)")


@dataclass(frozen=True, eq=False)
class Axis:
    """Regions, periods or record types.

    `labels` are the ground truth's own. `names` are for people and `codes` are a codebook's; both repeat
    the labels where nothing better is known. `noun` is what the data calls one of them.

    Record types that were read from columns keep them apart: `column_values` has, for each column, its value in
    each type. `value_names` has, for a column, names for its values.
    """

    noun: str
    labels: tuple[str, ...]
    names: tuple[str, ...] = ()
    codes: tuple[str, ...] = ()
    column_values: dict[str, tuple[str, ...]] = field(default_factory=dict, repr=False)
    value_names: dict[str, dict[str, str]] = field(default_factory=dict, repr=False)

    def __post_init__(self) -> None:
        object.__setattr__(self, "names", self.names or self.labels)
        object.__setattr__(self, "codes", self.codes or self.labels)

    def __len__(self) -> int:
        return len(self.labels)

    @property
    def nouns(self) -> str:
        return plural(self.noun)

    @cached_property
    def position(self) -> dict[str, int]:
        return {label: index for index, label in enumerate(self.labels)}

    def index(self, wanted: object) -> int:
        """The position of a label or, failing that, of a name."""
        if str(wanted) in self.position:
            return self.position[str(wanted)]
        if str(wanted) in self.names:
            return self.names.index(str(wanted))
        raise InputError(f"There is no {self.noun} {wanted!r}. There are {examples(self.labels)}.")

    def title(self, index: int) -> str:
        """'Remington (213)', or the name alone when the label adds nothing."""
        name, label = self.names[index], self.labels[index]
        return name if label in (name, WHOLE) or name.endswith(f" ({label})") else f"{name} ({label})"

    def extended(self, labels: tuple[str, ...], names: tuple[str, ...]) -> "Axis":
        added = split_type_labels(tuple(self.column_values), labels)
        values = {column: own + added[column] for column, own in self.column_values.items()}
        names = self.names_of(labels) if any(self.value_names.values()) else names
        return Axis(self.noun, self.labels + labels, self.names + names, self.codes + labels, values, self.value_names)

    def names_of(self, labels: Sequence[str]) -> tuple[str, ...]:
        """Names for types of these columns: 'SEX=Female, EDU=4' for 'SEX=2, EDU=4'."""
        parts = split_type_labels(tuple(self.column_values), labels)
        if not parts or not any(map(self.value_names.get, parts)):
            return tuple(labels)
        named = [[self.value_names.get(column, {}).get(value, value) for value in parts[column]] for column in parts]
        return tuple(type_label(tuple(parts), row) for row in zip(*named, strict=True))

    def of_columns(self, columns: Sequence[str], labels: Sequence[str]) -> "Axis":
        """The record types that some of the columns make alone."""
        ordered = tuple(sorted(set(labels), key=natural_order))
        axis = Axis(self.noun, ordered, value_names=self.value_names).from_columns(columns)
        return replace(axis, names=axis.names_of(ordered))

    def from_columns(self, columns: Sequence[str]) -> "Axis":
        """The same record types, knowing which columns they were made of."""
        return replace(self, column_values=split_type_labels(columns, self.labels))


def axis_of_periods(labels: Sequence[str]) -> Axis:
    ordered = tuple(sorted(set(labels), key=natural_order))
    return Axis(grain_of(ordered[0]) or "period", ordered, tuple(map(period_name, ordered)))


def type_label(columns: Sequence[str], values: Sequence[str]) -> str:
    """'Theft' for a type made of one column, and 'SEX=1, EDU=4' for one made of several."""
    if len(values) == 1:
        return values[0]
    return ", ".join(f"{column}={value}" for column, value in zip(columns, values, strict=True))


def split_type_labels(columns: Sequence[str], labels: Sequence[str]) -> dict[str, tuple[str, ...]]:
    """The reverse of `type_label`. A label of another form, from a wide file's header, stands for every column."""
    if len(columns) < 2:
        return dict.fromkeys(columns, tuple(labels))
    pattern = re.compile(type_label([re.escape(column) for column in columns], ["(.*?)"] * len(columns)))
    rows = [match.groups() if (match := pattern.fullmatch(label)) else (label,) * len(columns) for label in labels]
    return {column: tuple(row[at] for row in rows) for at, column in enumerate(columns)}


def natural_order(label: str) -> tuple[tuple[int, float, str], ...]:
    """A sort key that puts 2 before 10."""
    parts = _NUMBER.split(label.casefold())
    words = [(0, float(part), "") if odd % 2 else (1, 0.0, part) for odd, part in enumerate(parts) if part]
    return (*words, (-1, 0.0, label))
