"""Regions that have their names from the map."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field

from visualizer.model.axes import Axis
from visualizer.reading.cells.labels import told_apart
from visualizer.reading.geo.us_states import US_STATES

# Where this share of the regions are namesakes, as US counties are, people write every name with its parent.
_MANY_NAMESAKES = 0.25
_STATE_NAMES = dict(US_STATES.values())


@dataclass(frozen=True, eq=False)
class NamedByMap(Axis):
    """Regions whose names last only as long as their map does."""

    before: Axis = field(kw_only=True, repr=False)


def with_map_names(regions: Axis, names: Sequence[str]) -> Axis:
    """A region that has a name already keeps it. One whose new name is '' goes by its label."""
    filled = [
        own if own != label else name or label
        for name, own, label in zip(names, regions.names, regions.labels, strict=True)
    ]
    return NamedByMap(regions.noun, regions.labels, told_apart(filled, regions.labels), regions.codes, before=regions)


def with_parents(regions: Axis, candidates: Sequence[Sequence[str]]) -> Axis:
    """'Cook, IL' for 'Cook (17031)'. Each candidate has every region's parent. The most telling one is used."""
    names = [name.removesuffix(f" ({label})") for name, label in zip(regions.names, regions.labels, strict=True)]
    times = Counter(names)
    namesakes = sum(count for count in times.values() if count > 1)
    parents = max(candidates, key=lambda each: len(set(zip(names, each, strict=True))), default=names)
    if len(set(zip(names, parents, strict=True))) == len(times):
        return regions
    everywhere = namesakes >= _MANY_NAMESAKES * len(names)
    placed = [
        f"{name}, {parent}" if parent and name != label and (everywhere or times[name] > 1) else name
        for name, label, parent in zip(names, regions.labels, parents, strict=True)
    ]
    before = without_map_names(regions)
    return NamedByMap(regions.noun, regions.labels, told_apart(placed, regions.labels), regions.codes, before=before)


def find_options(regions: Axis) -> list[tuple[str, ...]]:
    """For the Find box: each region's label, its title and, after a US state's abbreviation, that state's name."""
    options: list[tuple[str, ...]] = []
    for at, (label, name) in enumerate(zip(regions.labels, regions.names, strict=True)):
        state = _STATE_NAMES.get(name.removesuffix(f" ({label})").partition(", ")[2])
        options.append((label, regions.title(at), *([state] if state else [])))
    return options


def without_map_names(regions: Axis) -> Axis:
    return regions.before if isinstance(regions, NamedByMap) else regions
