"""The levels of detail that a search tries: lengths of period, merged regions and grouped types."""

from collections import defaultdict
from dataclasses import dataclass, field, replace
from itertools import product

import numpy as np

from visualizer.errors import InputError
from visualizer.model.arrays import Array
from visualizer.model.axes import Axis
from visualizer.model.counts import GroundTruth
from visualizer.model.grouping import (
    GroupedAxis,
    Grouping,
    Pairs,
    group_labels,
    group_periods,
    keep_type_columns,
    longer_periods,
)
from visualizer.model.merging import Neighbours, merged_areas
from visualizer.model.periods import WHOLE, coarsen, days_of
from visualizer.planning.space import Space
from visualizer.reading.plans.plan import PERIODS_OF_A_SERIES

# Regions are merged until an area has this many times the records of the mean region.
AREA_SIZES = (1, 4)
# With fewer, there is hardly a map or a pie left, and being faithful is no achievement.
FEWEST_AREAS = FEWEST_TYPES = 3
# Half of the usual threshold: the group of rare types should not become a slice that flatters every pie.
RARE_SHARE = 0.025
_USUAL_GRAINS = ("month", "quarter", "year")
# A period counts as whole with this share of its days, since records seldom start on its very first.
_WHOLE_ENOUGH = 0.9

Members = dict[str, tuple[str, ...]]


@dataclass(frozen=True, eq=False)
class Level:
    """A level of detail, with how many regions, periods, types and segments it leaves.

    `areas` and `type_groups` give the names of each group's members. `grouped_share` is the share of the records
    whose type is in a group. `partial_periods` names the periods of which the data has only a part. `catch_all`
    is what unlisted types are published as. It is among the `published_types`, but not among the `types`, nor among a
    group's members.
    """

    grouping: Grouping = field(repr=False)
    period: str
    regions: int
    periods: int
    types: int
    published_types: int
    segments: int
    region_noun: str
    member_noun: str
    areas: Members = field(repr=False)
    type_groups: Members = field(repr=False)
    grouped_share: float
    partial_periods: tuple[str, ...]
    catch_all: str = ""

    @property
    def key(self) -> str:
        return f"{self.period}-{self.regions}-{self.types}"

    @property
    def detail(self) -> tuple[int, ...]:
        """Segments come before types, since the types that get grouped hold few records."""
        return self.segments, self.types, self.regions

    @property
    def cells(self) -> int:
        return self.regions * self.periods * self.types


def levels_to_try(
    truth: GroundTruth, neighbours: Neighbours, space: Space, asked: Grouping, catch_all: str = ""
) -> tuple[Level, ...]:
    """The most detailed first. Groups that were `asked` for are kept as they are."""
    regions, types = [asked.regions], [asked.types]
    if space.merges("regions") and not asked.regions:
        merges = (merged_areas(truth, neighbours, size) for size in AREA_SIZES)
        regions += [pairs for pairs in merges if _leaves_a_map(truth, pairs)]
    kinds = keep_type_columns(truth.types, asked.type_columns)
    volumes = np.bincount(kinds.group_of, truth.counts.sum(axis=0, dtype=np.float64))
    if space.merges("types") and not asked.types:
        types.append(rare_types(kinds.axis, volumes, catch_all))
    groupings = (
        replace(asked, period=period, regions=merged, types=grouped)
        for period, merged, grouped in product(_grains(truth.periods, space, asked), regions, types)
    )
    levels: dict[tuple[int, ...], Level] = {}
    for level in (_level(truth, grouping, kinds.axis, volumes, catch_all) for grouping in groupings):
        levels.setdefault((level.regions, level.periods, level.types), level)
    return tuple(sorted(levels.values(), key=lambda level: level.detail, reverse=True))


def _leaves_a_map(truth: GroundTruth, merged: Pairs) -> bool:
    """Islands and regions with no shape stay alone, so counting the areas would miss one that swallows the city."""
    areas = group_labels(truth.regions, dict(merged))
    volumes = np.bincount(areas.group_of[truth.region_of], truth.totals, len(areas.axis))
    largest = volumes[np.bincount(areas.group_of) > 1].max(initial=0)
    return bool(len(areas.axis) >= FEWEST_AREAS and largest <= volumes.sum() / 2)


def rare_types(types: Axis, volumes: Array, catch_all: str = "") -> Pairs:
    """The rarest types, which together hold at most `RARE_SHARE` of the records, each with the name of their group.

    The catch-all is the first to join, so that a release has one type for all the rest.
    """
    is_listed = np.array(types.labels) != catch_all
    order = np.lexsort((volumes, is_listed))
    rare = order[volumes[order].cumsum() <= RARE_SHARE * volumes.sum()][: max(len(types) - FEWEST_TYPES + 1, 0)]
    name = "Rare types"
    while name in types.position or name in types.names:
        name += " (grouped)"
    return tuple((types.labels[at], name) for at in sorted(rare)) if is_listed[rare].sum() > 1 else ()


def possible_steps(periods: Axis, asked: Grouping) -> tuple[str, ...]:
    """How often a series of this data could grow."""
    if not all(map(days_of, periods.labels)):
        return ()
    lengths = {periods.noun, asked.period or periods.noun}
    return tuple(step for step, fitting in PERIODS_OF_A_SERIES.items() if lengths <= set(fitting))


def check_step(periods: Axis, asked: Grouping, every: str | None) -> None:
    if every and every not in (possible := possible_steps(periods, asked)):
        way = f"With this data `--every` takes {', '.join(possible)}." if possible else "Leave `--every` out."
        raise InputError(
            f"A series that grows every {every} needs periods of the calendar that fit into a {every}, and the data's "
            f"do not. {way} Records with dates can be read in other periods, with `--time` and `--period`."
        )


def partial_steps(periods: Axis, every: str | None) -> tuple[str, ...]:
    """The steps of a series of which the data has only a part."""
    return _partial(periods, group_periods(periods, every)) if every else ()


def _grains(periods: Axis, space: Space, asked: Grouping) -> list[str | None]:
    """None stands for the periods as they were read."""

    def fits(grain: str) -> bool:
        return grain == WHOLE or all(coarsen(label, grain) for label in periods.labels)

    if space.grains:
        if unfit := [grain for grain in space.grains if not fits(grain)]:
            choices = ", ".join(filter(fits, ("day", "week", *_USUAL_GRAINS, WHOLE)))
            raise InputError(
                f"The data's periods cannot be put in {unfit[0]}s. With this data `--grains` takes {choices}. "
                "Records with dates can be read in shorter periods, with `--period`."
            )
        return list(space.grains)
    shortest = asked.period or ("month" if fits("month") else None)
    longer = longer_periods(group_periods(periods, shortest).axis)
    # A forecast for years cannot be made from six months. And one period for all time is no length at all.
    filled = [
        grain
        for grain in longer
        if grain != WHOLE and len(_partial(periods, grouped := group_periods(periods, grain))) < len(grouped.axis)
    ]
    return [shortest, *(grain for grain in filled if not space.every or grain in PERIODS_OF_A_SERIES[space.every])]


def _partial(periods: Axis, grouped: GroupedAxis) -> tuple[str, ...]:
    """The first and the last of the longer periods, where the data starts or ends well within them."""
    first, last = days_of(periods.labels[0]), days_of(periods.labels[-1])
    names = []
    for at in sorted({0, len(grouped.axis) - 1}):
        if first and last and (whole := days_of(grouped.axis.labels[at])):
            days = (min(whole[1], last[1]) - max(whole[0], first[0])).days + 1
            if days < _WHOLE_ENOUGH * ((whole[1] - whole[0]).days + 1):
                names.append(grouped.axis.names[at])
    return tuple(names)


def _level(truth: GroundTruth, grouping: Grouping, kinds: Axis, volumes: Array, catch_all: str) -> Level:
    if grouping.regions and not grouping.region_noun:
        grouping = replace(grouping, region_noun="area")
    regions = group_labels(truth.regions, dict(grouping.regions), grouping.region_noun)
    periods, grouped = group_periods(truth.periods, grouping.period), dict(grouping.types)
    places = regions.group_of[truth.region_of] * len(periods.axis) + periods.group_of[truth.period_of]
    caught_as = grouped.pop(catch_all, catch_all)
    listed = {grouped.get(label, label) for label in kinds.labels if label != catch_all}
    return Level(
        grouping,
        period=WHOLE if periods.axis.labels == (WHOLE,) else periods.axis.noun,
        regions=len(regions.axis),
        periods=len(periods.axis),
        types=len(listed),
        published_types=len(listed | {caught_as} - {""}),
        segments=len(np.unique(places)),
        region_noun=regions.axis.noun,
        member_noun=truth.regions.noun,
        areas=_members(truth.regions, grouping.regions),
        type_groups=_members(kinds, tuple(grouped.items())),
        grouped_share=float(volumes[[label in grouped for label in kinds.labels]].sum() / volumes.sum()),
        partial_periods=_partial(truth.periods, periods),
        catch_all=caught_as,
    )


def _members(axis: Axis, pairs: Pairs) -> Members:
    groups = defaultdict(list)
    for label, group in pairs:
        if label in axis.position:
            groups[group].append(axis.names[axis.position[label]])
    return {group: tuple(names) for group, names in sorted(groups.items())}
