"""The map of merged regions."""

import json
from collections import defaultdict
from dataclasses import replace

import shapely
from shapely.geometry import shape

from visualizer.model.atlas import UNUSED, Atlas
from visualizer.model.grouping import GroupedAxis


def merge_shapes(atlas: Atlas, regions: GroupedAxis) -> Atlas:
    if not atlas.drawn:
        return atlas
    group_of = regions.group_of.tolist()
    members = defaultdict(list)
    for feature in atlas.geojson["features"]:
        if feature["id"] != UNUSED:
            members[group_of[int(feature["id"])]].append(shape(feature["geometry"]))
    drawn = tuple(sorted(members))
    joined = shapely.orient_polygons([shapely.union_all(members[group]) for group in drawn], exterior_cw=True)
    features = [
        {"type": "Feature", "id": str(group), "geometry": json.loads(shapely.to_geojson(outline))}
        for group, outline in zip(drawn, joined, strict=True)
    ]
    features += [feature for feature in atlas.geojson["features"] if feature["id"] == UNUSED]
    pairs = ((group_of[one], group_of[other]) for one, other in atlas.neighbours)
    return replace(
        atlas,
        geojson={"type": "FeatureCollection", "features": features},
        drawn=drawn,
        neighbours=tuple(sorted({(min(pair), max(pair)) for pair in pairs if pair[0] != pair[1]})),
        without_shape=tuple(name for group, name in enumerate(regions.axis.names) if group not in members),
        suggestions=(),
    )
