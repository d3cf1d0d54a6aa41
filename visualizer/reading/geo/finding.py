"""Which map a ground truth gets. The geometry libraries are slow to load, so they wait until there is one."""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from visualizer.model.atlas import Atlas
from visualizer.reading import baltimore
from visualizer.reading.loader import Loader
from visualizer.resources import GEODATA


def read_map(loader: Loader, fetched_baltimore: Callable[[], list[Path]], *, drawn: bool) -> tuple[Loader, Atlas]:
    """The loader, with the names that the map gives its regions, and the map, which is empty unless `drawn`.

    The map is the boundaries that were given; else, for Baltimore, the fetched ones or the built-in approximation.
    """
    options, regions = loader.options, loader.truth.regions
    if not drawn or not (options.boundaries or baltimore.is_baltimore(regions)):
        return loader, Atlas()
    from visualizer.reading.geo.aliases import read_aliases
    from visualizer.reading.geo.boundaries import read_boundaries
    from visualizer.reading.geo.mapping import build_atlas

    aliases = read_aliases(options.aliases) if options.aliases else None
    if options.boundaries:
        given = loader.boundaries or read_boundaries(options.boundaries, options.crs)
        return loader, build_atlas(given, regions, options.boundary_key, aliases)
    exact = fetched_baltimore()
    built_in = read_boundaries(str(exact[0] if exact else GEODATA / "baltimore-approximate.geojson"))
    atlas = build_atlas(replace(built_in, name="The map of Baltimore", notices=()), regions, "name", aliases)
    return loader, replace(atlas, approximate=not exact)
