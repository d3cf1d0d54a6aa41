"""A plan: everything about a release that is fixed before its data is read."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace

from visualizer.errors import InputError
from visualizer.model.axes import Axis
from visualizer.model.grouping import GroupedAxis, Grouping, Pairs, check_groups_differ, group_labels
from visualizer.model.periods import GRAINS, WHOLE, grain_of
from visualizer.model.weeks import Weeks
from visualizer.reading.cells.date_styles import weeks_given_by
from visualizer.reading.cells.labels import canonical, match_labels
from visualizer.reading.options import NONE, WRITING_OPTIONS, DataOptions
from visualizer.settings import checked_max_records, checked_number
from visualizer.wording import quoted

# The data options that a plan may hold. The others concern a submission, or do what the plan's own lists do.
# --suppressed is left out too: one record can move a withheld count by more than 1.
READING_OPTIONS = (
    *("region", "time", "type", "count", "person", "bin", "columns", "where", "clip_negatives"),
    *(*WRITING_OPTIONS, "time_zone", "sheet"),
    *("boundaries", "boundary_key", "layer", "aliases", "point", "crs"),
)
LISTED = "listed"
# How often a series may grow, and the periods that then lie wholly inside each step. Weeks cut across them all.
PERIODS_OF_A_SERIES = {
    "month": ("day", "month"),
    "quarter": ("day", "month", "quarter"),
    "year": ("day", "month", "quarter", "year"),
}
CATCH_ALL = "Unlisted types"


def catch_all_label(taken: Sequence[str]) -> str:
    label = CATCH_ALL
    while match_labels([label], taken).found:
        label += " (new)"
    return label


@dataclass(frozen=True)
class Entry:
    """A region or a record type. `label` is what the data calls it; one with no `group` is published on its own."""

    label: str
    name: str = ""
    code: str = ""
    group: str = ""


@dataclass(frozen=True)
class Listing:
    """All the regions, or all the record types, that a release counts. `group_noun` is what to call a group.

    `catch_all` is the label under which whatever is not listed is counted. It is one of the entries, and is added
    to them if need be. With none, such records are left out.
    """

    noun: str
    entries: tuple[Entry, ...]
    group_noun: str = ""
    catch_all: str = ""

    def __post_init__(self) -> None:
        if not self.entries:
            raise InputError(f"The plan lists no {self.noun}. List at least one.")
        if self.catch_all and all(entry.label != self.catch_all for entry in self.entries):
            object.__setattr__(self, "entries", (*self.entries, Entry(self.catch_all)))
        if twice := [label for label, times in Counter(entry.label for entry in self.entries).items() if times > 1]:
            raise InputError(f"The {self.noun} {quoted(twice[0])} is listed twice. Remove one.")
        alone = {entry.label for entry in self.entries if not entry.group}
        check_groups_differ(self.noun, alone, (entry.group for entry in self.entries))

    @classmethod
    def of(cls, members: Axis, groups: GroupedAxis) -> "Listing":
        sizes = Counter(groups.group_of.tolist())
        entries = []
        for label, name, code, at in zip(members.labels, members.names, members.codes, groups.group_of, strict=True):
            alone = sizes[at] == 1 and groups.axis.labels[at] == label
            name, code = ("" if text == label else text for text in (name, code))
            entries.append(Entry(label, name, code, "" if alone else groups.axis.labels[at]))
        return cls(members.noun, tuple(entries), "" if groups.axis.noun == members.noun else groups.axis.noun)

    def with_catch_all(self, label: str = "") -> "Listing":
        """The same, and a type for all that it does not list. With no `label`, that gets one which is free."""
        if self.members.labels == (WHOLE,):
            return self
        return replace(self, catch_all=label or catch_all_label([*self.members.labels, *self.grouped.axis.names]))

    @property
    def members(self) -> Axis:
        """The entries before any grouping."""
        rows = [(entry.label, entry.name or entry.label, entry.code or entry.label) for entry in self.entries]
        labels, names, codes = zip(*rows, strict=True)
        return Axis(self.noun, labels, names, codes)

    @property
    def pairs(self) -> Pairs:
        return tuple((entry.label, entry.group) for entry in self.entries if entry.group)

    @property
    def grouped(self) -> GroupedAxis:
        """What is published, and where each entry goes in it."""
        return group_labels(self.members, dict(self.pairs), self.group_noun)


@dataclass(frozen=True)
class Wording:
    """What the public page says in the publisher's own words."""

    title: str = ""
    publisher: str = ""
    description: str = ""

    def __post_init__(self) -> None:
        for name, text in vars(self).items():
            if not isinstance(text, str):
                raise InputError(f"--{name} must be text, not {text!r}.")


@dataclass(frozen=True)
class Plan:
    """Everything about a release but its noise and its first and last period.

    Attributes:
        reading: What the data's columns mean, and where the map is.
        regions: The regions that are counted, with their groups.
        types: The record types that are counted, with their groups.
        period: The length of a period, "all" for a single one, or "listed" for those in `periods`.
        mechanism: The name of a built-in map mechanism.
        epsilon: The privacy that one release spends.
        max_records: The most records that one person may have in a release.
        planned_on: The first and the last period whose true counts planning saw. Empty if it saw none.
        title: The heading of the public page.
        public_data: The file that the mechanism public-prior needs.
        periods: The periods, for data whose periods are not the calendar's.
        planned_on_public: Whether the user said that the data seen in planning is public. None if the plan does not
            say: it is of version 1, or planning saw no data.
        every: For a series, "month", "quarter" or "year". `epsilon` and `max_records` then hold for each.
        publisher: Who publishes the release, for the public page.
        description: What is counted, in the publisher's own words, for the public page.
    """

    reading: DataOptions
    regions: Listing
    types: Listing
    period: str
    mechanism: str
    epsilon: float
    max_records: int
    planned_on: tuple[str, ...] = ()
    title: str = ""
    public_data: str | None = None
    periods: tuple[str, ...] = ()
    planned_on_public: bool | None = None
    every: str | None = None
    publisher: str = ""
    description: str = ""

    def __post_init__(self) -> None:
        object.__setattr__(self, "epsilon", checked_number("epsilon", self.epsilon, 1e-6, 1e9))
        object.__setattr__(self, "max_records", checked_max_records(self.max_records))
        if self.period not in (lengths := (*GRAINS, WHOLE, LISTED)):
            raise InputError(f"'period' must be one of {', '.join(lengths)}, not {self.period!r}.")
        if (self.period == LISTED) != bool(self.periods):
            raise InputError(f"'periods' and period = \"{LISTED}\" go together. Give both or neither.")
        if self.reading.time == (NONE,) and self.period != WHOLE:
            raise InputError(f'With no time column there is a single period. Write period = "{WHOLE}".')
        if self.every is not None and self.every not in PERIODS_OF_A_SERIES:
            raise InputError(f"'every' must be one of {', '.join(PERIODS_OF_A_SERIES)}, not {self.every!r}.")
        if self.every and self.period not in (fitting := PERIODS_OF_A_SERIES[self.every]):
            raise InputError(
                f"A series that grows every {self.every} needs periods that fit into one: 'period' must be one of "
                f"{', '.join(fitting)}, not {self.period!r}."
            )
        if len(set(self.periods)) < len(self.periods):
            raise InputError("A period stands twice in 'periods'. Remove one.")
        if len(self.planned_on) not in (0, 2):
            raise InputError("'planned_on' takes the first and the last period that planning saw, or none at all.")
        if self.lacks_public_answer and (self.types.catch_all or self.every or self.publisher or self.description):
            raise InputError("The plan must say whether its data was public. Add public = true or public = false.")
        if strangers := [name for name in self.reading.given() if name not in READING_OPTIONS]:
            raise InputError(f"A plan cannot hold the option {strangers[0]!r}. Remove it.")

    def worded(self, wording: Wording) -> "Plan":
        """The same plan with these texts. A blank one changes nothing."""
        return replace(self, **{name: text.strip() for name, text in vars(wording).items() if canonical(text)})

    @property
    def lacks_public_answer(self) -> bool:
        """Planning saw data, and the plan does not say whether that is public. Only version 1 allows it."""
        return bool(self.planned_on) and self.planned_on_public is None

    @property
    def takes_bounds(self) -> bool:
        """Whether a release is told its first and last period. A plan that lists them, or reads no time, is not."""
        return self.period != LISTED and self.reading.time != (NONE,)

    @property
    def weeks(self) -> Weeks:
        """Which days the label of a week stands for."""
        return weeks_given_by(self.reading.date_format)

    @property
    def data_options(self) -> DataOptions:
        """All that it takes to read the data by the plan's periods."""
        grain = grain_of(self.periods[0]) if self.periods else self.period
        return replace(self.reading, period=grain if grain in GRAINS else None)

    @property
    def grouping(self) -> Grouping:
        """The groups of regions and of types. The periods are made while reading."""
        return Grouping(regions=self.regions.pairs, types=self.types.pairs, region_noun=self.regions.group_noun)
