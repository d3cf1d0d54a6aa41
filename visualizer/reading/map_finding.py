"""Which map a ground truth gets. The geometry libraries are slow to load, so they wait until there is one."""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from visualizer.errors import InputError
from visualizer.model.atlas import Atlas
from visualizer.model.axes import Axis
from visualizer.reading import baltimore
from visualizer.reading.geo.aliases import read_aliases
from visualizer.reading.geo.fields import are_codes, names_field
from visualizer.reading.geo.names import with_map_names, without_map_names
from visualizer.reading.loader import Loader
from visualizer.reading.options import NONE, DataOptions
from visualizer.resources import GEODATA
from visualizer.wording import quoted

if TYPE_CHECKING:
    from visualizer.reading.geo.boundaries import Boundaries
    from visualizer.reading.geo.matching import ShapeMatch

_NAMED = "have their names from the map's field"


def read_map(loader: Loader, fetched_baltimore: Callable[[], list[Path]], *, drawn: bool) -> tuple[Loader, Atlas]:
    """The loader, with the names that the map gives its regions, and the map, which is empty unless `drawn`.

    The map is the boundaries that were given; else, for Baltimore, the fetched ones or the built-in approximation.
    """
    options, truth = loader.options, loader.truth
    if (regions := without_map_names(truth.regions)) is not truth.regions:
        loader = _changed(loader, regions, [notice for notice in truth.notices if _NAMED not in notice])
    if not options.boundaries:
        if drawn and baltimore.is_baltimore(regions):
            return loader, _baltimore_atlas(regions, options, fetched_baltimore())
        return loader, Atlas()
    if not (drawn or loader.boundaries or _wants_names(loader)):
        return loader, Atlas()
    try:
        return _with_given_map(loader, drawn)
    except InputError as error:
        if drawn or loader.boundaries or options.region_name:
            raise
        # The scores need no map, and nobody asked for names.
        notice = f"The {regions.nouns} have no names, since the map could not be used. {error.marked}"
        return _changed(loader, regions, [*loader.truth.notices, notice]), Atlas()


def _with_given_map(loader: Loader, drawn: bool) -> tuple[Loader, Atlas]:
    from visualizer.reading.geo.boundaries import given_boundaries
    from visualizer.reading.geo.mapping import build_atlas
    from visualizer.reading.geo.matching import match_shapes
    from visualizer.reading.geo.points import point_key, point_notices

    options, regions, notices = loader.options, loader.truth.regions, list(loader.truth.notices)
    boundaries, key = loader.boundaries or given_boundaries(options), options.boundary_key
    if loader.boundaries:
        key = point_key(boundaries, options)
        notices += point_notices(boundaries, options)
    aliases = read_aliases(options.aliases, options.encoding, notices) if options.aliases else None
    shapes = match_shapes(boundaries, regions, key, aliases)
    if _wants_names(loader) and (field := _naming_field(boundaries, shapes, regions, options)):
        named = with_map_names(regions, shapes.of_regions(boundaries.fields[field]))
        if named.names != regions.names:
            regions = named
            if not options.region_name:
                notices.append(
                    f"{boundaries.name}: the {regions.nouns} {_NAMED} {quoted(field)}. `--region-name` chooses another."
                )
    return _changed(loader, regions, notices), build_atlas(boundaries, regions, shapes) if drawn else Atlas()


def _wants_names(loader: Loader) -> bool:
    """Names from the table or a codebook win, and labels in words need none."""
    regions, asked = loader.truth.regions, loader.options.region_name
    unnamed = [label for name, label in zip(regions.names, regions.labels, strict=True) if name == label]
    if not unnamed or asked == NONE or (loader.layout and loader.layout.region_name is not None):
        return False
    return bool(asked) or are_codes(unnamed)


def _naming_field(boundaries: "Boundaries", shapes: "ShapeMatch", regions: Axis, options: DataOptions) -> str | None:
    fields = boundaries.beside(shapes.key)
    if options.region_name:
        return boundaries.field(options.region_name, "--region-name", beside=shapes.key)
    found = names_field(fields, regions.noun)
    return found and boundaries.field(found, beside=shapes.key)


def _changed(loader: Loader, regions: Axis, notices: list[str]) -> Loader:
    truth = loader.truth
    if regions is truth.regions and tuple(notices) == truth.notices:
        return loader
    return replace(loader, truth=replace(truth, regions=regions, notices=tuple(dict.fromkeys(notices))))


def _baltimore_atlas(regions: Axis, options: DataOptions, fetched: list[Path]) -> Atlas:
    from visualizer.reading.geo.boundaries import read_boundaries
    from visualizer.reading.geo.mapping import build_atlas
    from visualizer.reading.geo.matching import match_shapes

    found = read_boundaries(str(fetched[0] if fetched else GEODATA / "baltimore-approximate.geojson"))
    boundaries = replace(found, name="The map of Baltimore", notices=())
    aliases = read_aliases(options.aliases, options.encoding) if options.aliases else None
    shapes = match_shapes(boundaries, regions, "name", aliases)
    return replace(build_atlas(boundaries, regions, shapes), approximate=not fetched)
