"""Regions that have their names from the map."""

from collections import Counter
from collections.abc import Sequence

from visualizer.model.axes import Axis


class NamedByMap(Axis):
    """Regions whose names last only as long as their map does."""


def with_map_names(regions: Axis, names: Sequence[str]) -> Axis:
    """A region whose name is '' keeps its label."""
    filled = [name or label for name, label in zip(names, regions.labels, strict=True)]
    return NamedByMap(regions.noun, regions.labels, told_apart(filled, regions.labels), regions.codes)


def without_map_names(regions: Axis) -> Axis:
    return Axis(regions.noun, regions.labels, codes=regions.codes) if isinstance(regions, NamedByMap) else regions


def told_apart(names: Sequence[str], labels: Sequence[str]) -> tuple[str, ...]:
    """'Mill (W1)' and 'Mill (W3)' for two regions called Mill."""
    times = Counter(names)
    return tuple(f"{name} ({label})" if times[name] > 1 else name for name, label in zip(names, labels, strict=True))
