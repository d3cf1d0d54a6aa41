"""A dataset's map, which may be one that was fetched with an example."""

from pathlib import Path

from visualizer.model.atlas import Atlas
from visualizer.reading.geo.finding import read_map
from visualizer.reading.loader import Loader


def attach_map(loader: Loader, *, drawn: bool = True) -> tuple[Loader, Atlas]:
    """The loader, with the names that the map gives its regions, and the map, which is empty unless `drawn`."""
    return read_map(loader, _fetched_baltimore, drawn=drawn)


def _fetched_baltimore() -> list[Path]:
    from visualizer.examples.fetching import BALTIMORE, cached

    return cached(BALTIMORE, "boundaries")
