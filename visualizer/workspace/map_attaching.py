"""A dataset's map, which may be one that was fetched with an example."""

from pathlib import Path

from visualizer.model.atlas import Atlas
from visualizer.reading.groups import with_groups
from visualizer.reading.loader import Loader
from visualizer.reading.map_finding import read_map


def attach_map(loader: Loader, *, drawn: bool = True) -> tuple[Loader, Atlas]:
    """The loader, with its groups and the names that the map gives, and the map, which is empty unless `drawn`."""
    loader, atlas = read_map(loader, _fetched_baltimore, drawn=drawn)
    return with_groups(loader, atlas.key), atlas


def _fetched_baltimore() -> list[Path]:
    from visualizer.examples.fetching import BALTIMORE, cached

    return cached(BALTIMORE, "boundaries")
