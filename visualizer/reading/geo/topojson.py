"""TopoJSON. GDAL reads it, once its links are gone and its collections are flat."""

import json
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from visualizer.reading.geo.gdal import private_copy, read_polygon_layers
from visualizer.reading.geo.geojson import declared_crs
from visualizer.reading.geo.layers import Layer, check_vertices

Geometry = dict[str, Any]


def read_topojson(content: dict[str, Any], name: str, wanted: str | None) -> list[Layer]:
    objects, vertices = {}, 0
    for title, item in content["objects"].items():
        features = [feature for member in item.get("geometries", [item]) for feature in _features(member)]
        objects[title] = {"type": "GeometryCollection", "geometries": features}
        if not wanted or wanted.casefold() == title.casefold():
            # An arc is written once and may be used any number of times, so a small file can have many vertices.
            rings = (ring for feature in features for polygon in feature["arcs"] for ring in polygon)
            vertices += sum(len(content["arcs"][max(arc, ~arc)]) - 1 for ring in rings for arc in ring)
    check_vertices(name, vertices)
    # GDAL would fetch a 'crs' that is a link.
    plain = {key: content[key] for key in ("type", "transform", "arcs") if key in content} | {"objects": objects}
    with private_copy({".topojson": json.dumps(plain).encode()}) as path:
        layers = read_polygon_layers(f"TopoJSON:{path}", name, wanted)
    return [replace(layer, crs=declared_crs(content), usually_wgs84=True) for layer in layers]


def _features(geometry: Geometry) -> Iterator[Geometry]:
    """GDAL skips a collection within another. One with an id or properties is a feature, and any other a group."""
    if "geometries" in geometry and "id" not in geometry and not geometry.get("properties"):
        for member in geometry["geometries"]:
            yield from _features(member)
    elif polygons := _polygons(geometry):
        yield geometry | {"type": "MultiPolygon", "arcs": polygons}


def _polygons(geometry: Geometry) -> list[list[list[int]]]:
    if geometry.get("type") == "Polygon":
        return [geometry["arcs"]]
    if geometry.get("type") == "MultiPolygon":
        return list(geometry["arcs"])
    return [polygon for member in geometry.get("geometries", []) for polygon in _polygons(member)]
