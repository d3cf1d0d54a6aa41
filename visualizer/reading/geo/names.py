"""Regions that have their names from the map."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field

from visualizer.model.axes import Axis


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


def without_map_names(regions: Axis) -> Axis:
    return regions.before if isinstance(regions, NamedByMap) else regions


def told_apart(names: Sequence[str], labels: Sequence[str]) -> tuple[str, ...]:
    """'Mill (W1)' and 'Mill (W3)' for two regions called Mill."""
    times = Counter(names)
    return tuple(f"{name} ({label})" if times[name] > 1 else name for name, label in zip(names, labels, strict=True))
