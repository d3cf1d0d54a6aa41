"""The map of merged regions."""

from collections import defaultdict
from dataclasses import replace
from functools import partial

import numpy as np
import shapely

from visualizer.maps.outlining import joined, outlines_of, shapes_of
from visualizer.model.arrays import Array
from visualizer.model.atlas import Atlas, Drawing
from visualizer.model.grouping import GroupedAxis


def _without_holes_under(shapes: Array, area: float) -> Array:
    polygons, shape_of = shapely.get_parts(shapes, return_index=True)
    rings, polygon_of = shapely.get_rings(polygons, return_index=True)
    is_outer = np.diff(polygon_of, prepend=-1) > 0
    kept = is_outer | (shapely.area(shapely.polygons(rings)) >= area)
    return np.asarray(shapely.multipolygons(shapely.polygons(rings[kept], indices=polygon_of[kept]), indices=shape_of))


def merge_shapes(atlas: Atlas, regions: GroupedAxis) -> Atlas:
    if not atlas.drawn:
        return atlas
    group_of = regions.group_of.tolist()
    shapes, members = shapes_of(atlas.outlines), defaultdict(list)
    for at, region in enumerate(atlas.drawn):
        members[group_of[region]].append(at)
    drawn = tuple(sorted(members))
    merged = np.array([joined(shapes[members[group]]) for group in drawn], dtype=object)
    # Borders that do not quite meet leave holes, which are too small to be any region.
    merged = _without_holes_under(merged, shapely.area(shapes).min() / 2)
    pairs = ((group_of[one], group_of[other]) for one, other in atlas.neighbours)
    neighbours = tuple(sorted({(min(pair), max(pair)) for pair in pairs if pair[0] != pair[1]}))
    return replace(
        atlas,
        drawing=partial(Drawing, outlines_of(np.concatenate([merged, shapes[len(atlas.drawn) :]])), neighbours),
        drawn=drawn,
        without_shape=tuple(name for group, name in enumerate(regions.axis.names) if group not in members),
        suggestions=(),
        map_names=tuple((group_of[region], name) for region, name in atlas.map_names),
    )
