"""Reading each boundary format into its layers.

GDAL picks its driver from a file's content, and some drivers follow links to other files and to URLs. So the
format is settled here first. GDAL sees only shapefiles, and GeoPackage and TopoJSON with the driver named.
"""

import json
import math
import re
import tempfile
import zipfile
from dataclasses import replace
from pathlib import Path, PurePosixPath
from typing import Any

import numpy as np
import pyproj
import shapely

from visualizer import limits
from visualizer.errors import InputError, with_value
from visualizer.reading.geo.kml import from_kml
from visualizer.reading.geo.layers import FORMATS, Layer
from visualizer.reading.geo.suffixes import READ_PARTS, SHAPE_SUFFIXES
from visualizer.reading.tables.dialect import read_text
from visualizer.reading.tables.sources import Source, check_size, readable, zip_members
from visualizer.wording import examples, quoted

_GEOPACKAGE, _SHAPEFILE, _PARQUET = b"SQLite format 3", b"\x00\x00\x27\x0a", b"PAR1"


def read_layers(path: Path, name: str, wanted: str | None = None) -> list[Layer]:
    """The layers that may have polygons, or just the `wanted` one. In a folder or an archive, each map is a layer."""
    if path.is_dir():
        member, wanted = _only_one(name, [child.name for child in path.iterdir()], wanted)
        path = path / member
    with readable(name):
        check_size(name, path.stat().st_size, limits.WHOLE_FILE_BYTES)
    source = Source(path, name)
    magic = source.head(16)
    if magic.startswith(b"PK"):
        return _from_zip(path, name, wanted)
    if magic.startswith((_GEOPACKAGE, _SHAPEFILE, _PARQUET)):
        return _from_binary(source, magic, wanted)
    text = read_text(source, limits.WHOLE_FILE_BYTES).strip()
    if text.startswith("{"):
        return _from_json(text, name, wanted)
    if text.startswith("<"):
        return [from_kml(text, name, wanted)]
    raise InputError(f"{name}: these are not boundaries in a known format. {FORMATS}")


def _from_binary(source: Source, magic: bytes, wanted: str | None) -> list[Layer]:
    # GeoPandas is slow to load, and GeoJSON, the commonest format, does without it.
    from visualizer.reading.geo.geopandas_formats import from_layers, from_parquet, from_shapefile

    if magic.startswith(_SHAPEFILE):
        return _unlayered(from_shapefile(source.path, source.name), source.name, wanted)
    data = source.whole(limits.WHOLE_FILE_BYTES)
    if magic.startswith(_PARQUET):
        return _unlayered(from_parquet(data), source.name, wanted)
    return from_layers(data, "GPKG", source.name, wanted)


def _unlayered(layer: Layer, name: str, wanted: str | None) -> list[Layer]:
    # GDAL and QGIS call such a file's one layer by the file's name.
    if wanted and wanted.casefold() != Path(name).stem.casefold():
        raise InputError(f"{name}: it has no layers, so none is {quoted(wanted)}. Leave out --layer.")
    return [layer]


def _only_one(name: str, members: list[str], wanted: str | None) -> tuple[str, str | None]:
    """The member to read, and the layer that is still to be chosen inside it."""
    maps = [[member for member in sorted(members) if member.lower().endswith(suffix)] for suffix in SHAPE_SUFFIXES]
    for member in (member for found in maps for member in found):
        stem = PurePosixPath(member).stem
        if wanted and wanted.casefold() in (member.casefold(), stem.casefold()) and not member.endswith(".gpkg"):
            return member, None
    for found in filter(None, maps):
        if len(found) > 1:
            choice = with_value("--layer", PurePosixPath(found[0]).stem)
            raise InputError(f"{name}: it holds several maps ({examples(found)}). Choose one, as in {choice}.")
        return found[0], wanted
    raise InputError(f"{name}: it holds no boundaries. {FORMATS}")


def _from_zip(path: Path, name: str, wanted: str | None) -> list[Layer]:
    members = zip_members(name, path, limits.WHOLE_FILE_BYTES)
    chosen, wanted = _only_one(name, members, wanted)
    main = PurePosixPath(chosen)
    with tempfile.TemporaryDirectory() as folder, readable(name), zipfile.ZipFile(path) as archive:
        for member in map(PurePosixPath, members):
            if member == main or (
                member.with_suffix("") == main.with_suffix("") and member.suffix.lower() in READ_PARTS
            ):
                # The names inside the archive never become paths.
                (Path(folder) / f"shapes{member.suffix.lower()}").write_bytes(archive.read(str(member)))
        inner = Path(folder) / f"shapes{main.suffix.lower()}"
        if zipfile.is_zipfile(inner):
            raise InputError(f"{name}: it holds another archive. Unpack it first.")
        return read_layers(inner, name, wanted)


def _from_json(text: str, name: str, wanted: str | None) -> list[Layer]:
    try:
        content = json.loads(text)
    except json.JSONDecodeError as error:
        raise InputError(
            f"{name}, line {error.lineno}: this is not valid JSON ({error.msg}). Export it again."
        ) from None
    declared = str(((content.pop("crs", None) or {}).get("properties") or {}).get("name", ""))
    code = re.search(r"(EPSG|ESRI)\D[\d.]*?\D*(\d+)$", declared, re.IGNORECASE)
    crs = pyproj.CRS(f"{code[1]}:{code[2]}") if code else None
    if content.get("type") == "Topology":
        from visualizer.reading.geo.geopandas_formats import from_layers

        layers = from_layers(json.dumps(content).encode(), "TopoJSON", name, wanted)
        return [replace(layer, crs=crs, row_numbers=None, usually_wgs84=True) for layer in layers]
    features = [content] if content.get("type") == "Feature" else content.get("features")
    if not isinstance(features, list) or not features:
        raise InputError(f"{name}: it has no GeoJSON 'features'. {FORMATS}")
    shapes = [_shape(feature["geometry"]) if feature.get("geometry") else None for feature in features]
    layer = replace(Layer.of(shapes, list(map(_properties, features)), crs), usually_wgs84=True)
    return _unlayered(layer, name, None if wanted == content.get("name") else wanted)


def _properties(feature: dict[str, Any]) -> dict[str, object]:
    given = ({"id": feature["id"]} if "id" in feature else {}) | (feature.get("properties") or {})
    return {title: None if isinstance(value, float) and math.isnan(value) else value for title, value in given.items()}


def _shape(geometry: dict[str, Any]) -> shapely.Geometry:
    """Shapely takes a ring far more quickly as an array than as lists."""
    parts: Any = geometry.get("coordinates")
    polygons = {"Polygon": [parts], "MultiPolygon": parts}.get(geometry["type"], [])
    if not (polygons and all(rings and all(rings) for rings in polygons)):
        return shapely.geometry.shape(geometry)
    arrays = ([np.array(ring, dtype=float) for ring in rings] for rings in polygons)
    shapes = [shapely.Polygon(outer, holes) for outer, *holes in arrays]
    return shapes[0] if geometry["type"] == "Polygon" else shapely.MultiPolygon(shapes)
