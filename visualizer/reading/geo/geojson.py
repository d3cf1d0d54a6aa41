"""GeoJSON, which is read without GDAL: every map of Baltimore is one, and importing pyogrio imports pandas too."""

import json
import re
from typing import TYPE_CHECKING, Any

import numpy as np
import shapely

from visualizer.errors import InputError
from visualizer.reading.geo.layers import FORMATS, Layer

if TYPE_CHECKING:
    from pyproj import CRS


def parse_json(text: str, name: str) -> dict[str, Any]:
    try:
        return dict(json.loads(text))
    except json.JSONDecodeError as error:
        raise InputError(
            f"{name}, line {error.lineno}: this is not valid JSON ({error.msg}). Export it again."
        ) from None


def declared_crs(content: dict[str, Any]) -> "CRS | None":
    """The system that is named by its code. A link to one is not followed."""
    declared = str(((content.get("crs") or {}).get("properties") or {}).get("name", ""))
    code = re.search(r"(EPSG|ESRI)\D[\d.]*?\D*(\d+)$", declared, re.IGNORECASE)
    if not code:
        return None
    from pyproj import CRS  # Slow to load.

    return CRS(f"{code[1]}:{code[2]}")


def read_geojson(content: dict[str, Any], name: str) -> Layer:
    features = [content] if content.get("type") == "Feature" else content.get("features")
    if not isinstance(features, list) or not features:
        raise InputError(f"{name}: it has no GeoJSON 'features'. {FORMATS}")
    shapes = [_shape(feature["geometry"]) if feature.get("geometry") else None for feature in features]
    rows = [{"id": feature.get("id")} | (feature.get("properties") or {}) for feature in features]
    titles = dict.fromkeys(title for row in rows for title in row)
    fields = {title: [row.get(title) for row in rows] for title in titles}
    return Layer(np.array(shapes, dtype=object), fields, declared_crs(content), usually_wgs84=True)


def _shape(geometry: dict[str, Any]) -> shapely.Geometry:
    """Shapely takes a ring far more quickly as an array than as lists."""
    parts: Any = geometry.get("coordinates")
    polygons = {"Polygon": [parts], "MultiPolygon": parts}.get(geometry["type"], [])
    if not (polygons and all(rings and all(rings) for rings in polygons)):
        return shapely.geometry.shape(geometry)
    arrays = ([np.array(ring, dtype=float) for ring in rings] for rings in polygons)
    shapes = [shapely.Polygon(outer, holes) for outer, *holes in arrays]
    return shapes[0] if geometry["type"] == "Polygon" else shapely.MultiPolygon(shapes)
