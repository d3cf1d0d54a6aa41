"""A ground truth's regions on the map that was given. The geometry libraries are slow to load, so they wait for one."""

from dataclasses import replace
from typing import TYPE_CHECKING

from visualizer.reading.geo.aliases import read_aliases
from visualizer.reading.geo.fields import are_codes, names_field, parent_fields, us_state_field
from visualizer.reading.geo.names import with_map_names, with_parents, without_map_names
from visualizer.reading.geo.us_states import US_STATES
from visualizer.reading.loader import Loader
from visualizer.reading.options import NONE
from visualizer.wording import quoted

if TYPE_CHECKING:
    from visualizer.reading.geo.matching import ShapeMatch

_NAMED = "have their names from the map's field"


def without_map(loader: Loader) -> Loader:
    """The loader without the names that an earlier map gave."""
    truth = loader.truth
    if (regions := without_map_names(truth.regions)) is truth.regions:
        return loader
    notices = tuple(notice for notice in truth.notices if _NAMED not in notice)
    return replace(loader, truth=replace(truth, regions=regions, notices=notices))


def wants_names(loader: Loader) -> bool:
    """Names from the table or a codebook win, and labels in words need none."""
    regions, asked = loader.truth.regions, loader.options.region_name
    unnamed = [label for name, label in zip(regions.names, regions.labels, strict=True) if name == label]
    if not unnamed or asked == NONE or (loader.layout and loader.layout.region_name is not None):
        return False
    return bool(asked) or are_codes(unnamed)


def with_given_map(loader: Loader) -> tuple[Loader, "ShapeMatch"]:
    """The loader, with the names that the map gives its regions, and their shapes."""
    from visualizer.reading.geo.boundaries import given_boundaries
    from visualizer.reading.geo.matching import match_shapes
    from visualizer.reading.geo.points import point_key, point_notices

    options, truth = loader.options, loader.truth
    regions, notices = truth.regions, list(truth.notices)
    boundaries, key = loader.boundaries or given_boundaries(options), options.boundary_key
    if loader.boundaries:
        key = point_key(boundaries, options)
        notices += point_notices(boundaries, options)
    aliases = read_aliases(options.aliases, options.encoding, notices) if options.aliases else None
    shapes = match_shapes(boundaries, regions, key, aliases)
    field = wants_names(loader) and (options.region_name or names_field(shapes.other_fields, regions.noun))
    if field and (named := with_map_names(regions, shapes.of_regions(field, "--region-name"))).names != regions.names:
        regions = named
        if not options.region_name:
            notices.append(
                f"{boundaries.name}: the {regions.nouns} {_NAMED} {quoted(field)}. `--region-name` chooses another."
            )
    if any(name.endswith(f" ({label})") for name, label in zip(regions.names, regions.labels, strict=True)):
        regions = with_parents(regions, _parents(shapes))
    if regions is not truth.regions or tuple(notices) != truth.notices:
        loader = replace(loader, truth=replace(truth, regions=regions, notices=tuple(dict.fromkeys(notices))))
    return loader, shapes


def _parents(shapes: "ShapeMatch") -> list[list[str]]:
    """Each region's parent, by each field that may hold it."""
    found = list(map(shapes.of_regions, parent_fields(shapes.other_fields)))
    if title := us_state_field(shapes.other_fields):
        found.insert(0, [US_STATES.get(code.zfill(2), [""])[0] for code in shapes.of_regions(title)])
    return found
