"""A dataset's map: the boundaries that were given; else, for Baltimore, the fetched ones or an approximation."""

from dataclasses import replace

from visualizer.errors import InputError
from visualizer.model.atlas import Atlas
from visualizer.reading.baltimore import is_baltimore
from visualizer.reading.geo.aliases import read_aliases
from visualizer.reading.groups import groups_by_field, with_groups
from visualizer.reading.loader import Loader
from visualizer.reading.map_finding import wants_names, with_given_map, without_map
from visualizer.resources import GEODATA


def attach_map(loader: Loader, *, drawn: bool = True) -> tuple[Loader, Atlas]:
    """The loader, with its groups and the names that the map gives, and the map, which is empty unless `drawn`."""
    loader = without_map(loader)
    options, truth, shapes, atlas = loader.options, loader.truth, None, Atlas()
    needed = drawn or loader.boundaries or groups_by_field(options)
    if options.boundaries and (needed or wants_names(loader)):
        try:
            loader, shapes = with_given_map(loader)
        except InputError as error:
            if needed or options.region_name:
                raise
            # The scores need no map, and nobody asked for names.
            notice = f"The {truth.regions.nouns} have no names, since the map could not be used. {error.marked}"
            loader = replace(loader, truth=replace(truth, notices=tuple(dict.fromkeys((*truth.notices, notice)))))
    if drawn and shapes:
        from visualizer.maps.atlas_building import build_atlas

        atlas = build_atlas(loader.truth.regions, shapes)
    elif drawn and is_baltimore(truth.regions):
        atlas = _baltimore_atlas(loader)
    return with_groups(loader, shapes), atlas


def _baltimore_atlas(loader: Loader) -> Atlas:
    from visualizer.examples.fetching import BALTIMORE, cached
    from visualizer.maps.atlas_building import build_atlas
    from visualizer.reading.geo.boundaries import read_boundaries
    from visualizer.reading.geo.matching import match_shapes

    options, regions, fetched = loader.options, loader.truth.regions, cached(BALTIMORE, "boundaries")
    found = read_boundaries(str(fetched[0] if fetched else GEODATA / "baltimore-approximate.geojson"))
    aliases = read_aliases(options.aliases, options.encoding) if options.aliases else None
    shapes = match_shapes(replace(found, name="The map of Baltimore", notices=()), regions, "name", aliases)
    return replace(build_atlas(regions, shapes), approximate=not fetched)
