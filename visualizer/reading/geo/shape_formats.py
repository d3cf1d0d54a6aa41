"""Reading each boundary format into a GeoDataFrame.

GDAL picks its driver from a file's content, and some drivers follow links to other files and to URLs. So the
format is settled here first. GDAL sees only shapefiles, and GeoPackage and TopoJSON with the driver named.
"""

import io
import json
import re
import tempfile
import zipfile
from pathlib import Path, PurePosixPath
from typing import Any
from xml.etree import ElementTree

import geopandas as gpd
import pandas as pd
import pyogrio
import shapely

from visualizer import limits
from visualizer.errors import InputError
from visualizer.reading.tables.dialect import read_text
from visualizer.reading.tables.sources import Source, check_size, readable, zip_members
from visualizer.wording import examples

SHAPE_SUFFIXES = (".shp", ".geojson", ".topojson", ".json", ".gpkg", ".kml", ".parquet")
SHAPEFILE_PARTS = (".shp", ".shx", ".dbf", ".prj", ".cpg")
_FORMATS = "Give GeoJSON, TopoJSON, a shapefile, GeoPackage, KML or GeoParquet."


def read_shapes(path: Path, name: str) -> gpd.GeoDataFrame:
    if path.is_dir():
        path = path / _only_one(name, [child.name for child in path.iterdir()])
    with readable(name):
        check_size(name, path.stat().st_size, limits.WHOLE_FILE_BYTES)
    source = Source(path, name)
    magic = source.head(16)
    if magic.startswith(b"PK"):
        return _from_zip(path, name)
    if magic.startswith(b"\x00\x00\x27\x0a"):
        return _from_shapefile(path, name)
    if magic.startswith(b"SQLite format 3"):
        return _from_layers(source.whole(limits.WHOLE_FILE_BYTES), "GPKG", name)
    if magic.startswith(b"PAR1"):
        return gpd.read_parquet(io.BytesIO(source.whole(limits.WHOLE_FILE_BYTES)))
    text = read_text(source, limits.WHOLE_FILE_BYTES).strip()
    if text.startswith("{"):
        return _from_json(text, name)
    if text.startswith("<"):
        return _from_kml(text, name)
    raise InputError(f"{name}: these are not boundaries in a known format. {_FORMATS}")


def _only_one(name: str, members: list[str]) -> str:
    for suffix in SHAPE_SUFFIXES:
        found = sorted(member for member in members if member.lower().endswith(suffix))
        if len(found) > 1:
            raise InputError(f"{name}: it holds several maps ({examples(found)}). Give just one of them.")
        if found:
            return found[0]
    raise InputError(f"{name}: it holds no boundaries. {_FORMATS}")


def _from_zip(path: Path, name: str) -> gpd.GeoDataFrame:
    members = zip_members(name, path, limits.WHOLE_FILE_BYTES)
    main = PurePosixPath(_only_one(name, members))
    with tempfile.TemporaryDirectory() as folder, readable(name), zipfile.ZipFile(path) as archive:
        for member in map(PurePosixPath, members):
            if member == main or (
                member.with_suffix("") == main.with_suffix("") and member.suffix.lower() in SHAPEFILE_PARTS
            ):
                # The names inside the archive never become paths.
                (Path(folder) / f"shapes{member.suffix.lower()}").write_bytes(archive.read(str(member)))
        inner = Path(folder) / f"shapes{main.suffix.lower()}"
        if zipfile.is_zipfile(inner):
            raise InputError(f"{name}: it holds another archive. Unpack it first.")
        return read_shapes(inner, name)


def _from_shapefile(path: Path, name: str) -> gpd.GeoDataFrame:
    for suffix in (".shx", ".dbf"):
        if not any(path.with_suffix(spelling).exists() for spelling in (suffix, suffix.upper())):
            raise InputError(f"{name}: its {suffix} file is missing. Keep the .shp, .shx, .dbf and .prj together.")
    return gpd.read_file(path.resolve(), engine="pyogrio")


def _from_layers(data: bytes, driver: str, name: str) -> gpd.GeoDataFrame:
    with tempfile.TemporaryDirectory() as folder:
        copy = Path(folder) / f"shapes.{driver.lower()}"
        copy.write_bytes(data)
        # GDAL's 'GPKG:' prefix splits at colons, so there the file's signature and extension name the driver.
        address = str(copy) if driver == "GPKG" else f"{driver}:{copy}"
        frames = {
            layer: gpd.read_file(address, layer=layer, engine="pyogrio")
            for layer, kind in pyogrio.list_layers(address)
            if kind and ("Polygon" in kind or "Unknown" in kind or "Surface" in kind)
        }
    # A TopoJSON file often has the outline of the whole beside its parts.
    divided = [layer for layer, frame in frames.items() if len(frame) > 1] or list(frames)
    if not divided:
        raise InputError(f"{name}: it has no polygons. Give a file of the regions' outlines.")
    # Several layers are read together: the field that matches the data then picks one.
    if len(divided) == 1:
        return frames[divided[0]]
    crs = frames[divided[0]].crs
    parts = [
        frames[layer].rename(columns=lambda field, layer=layer: field if field == "geometry" else f"{layer}.{field}")
        for layer in divided
    ]
    return pd.concat(
        [part.to_crs(crs) if crs and part.crs else part.set_crs(crs, allow_override=True) for part in parts],
        ignore_index=True,
    )


def _from_json(text: str, name: str) -> gpd.GeoDataFrame:
    try:
        content = json.loads(text)
    except json.JSONDecodeError as error:
        raise InputError(
            f"{name}, line {error.lineno}: this is not valid JSON ({error.msg}). Export it again."
        ) from None
    declared = str(((content.pop("crs", None) or {}).get("properties") or {}).get("name", ""))
    code = re.search(r"(EPSG|ESRI)\D[\d.]*?\D*(\d+)$", declared, re.IGNORECASE)
    crs = f"{code[1]}:{code[2]}" if code else None
    if content.get("type") == "Topology":
        return _from_layers(json.dumps(content).encode(), "TopoJSON", name).set_crs(crs, allow_override=True)
    features = [content] if content.get("type") == "Feature" else content.get("features")
    if not isinstance(features, list) or not features:
        raise InputError(f"{name}: it has no GeoJSON 'features'. {_FORMATS}")
    rows = [
        {
            **({"id": feature["id"]} if "id" in feature else {}),
            **(feature.get("properties") or {}),
            "geometry": shapely.geometry.shape(feature["geometry"]) if feature.get("geometry") else None,
        }
        for feature in features
    ]
    return gpd.GeoDataFrame(pd.DataFrame(rows, dtype=object).astype({"geometry": "geometry"}), crs=crs)


def _from_kml(text: str, name: str) -> gpd.GeoDataFrame:
    """Read the placemarks alone: GDAL's KML drivers cannot be told to leave links be."""
    if re.search(r"<!(DOCTYPE|ENTITY)|<(\w+:)?NetworkLink\b", text) or not re.search(r"<(\w+:)?kml\b", text[:5000]):
        raise InputError(f"{name}: this is not plain KML, and may point at other files. {_FORMATS}")

    def ring(element: ElementTree.Element) -> list[list[float]]:
        points = re.sub(r"\s*,\s*", ",", element.text or "").split()
        return [[float(number) for number in point.split(",")[:2]] for point in points]

    rows = []
    for place in ElementTree.fromstring(text).iterfind(".//{*}Placemark"):
        row: dict[str, Any] = {"name": place.findtext("{*}name")}
        row |= {str(item.get("name")): item.text for item in place.iterfind(".//{*}SimpleData")}
        row |= {str(item.get("name")): item.findtext("{*}value") for item in place.iterfind(".//{*}Data")}
        polygons = [
            shapely.Polygon(
                ring(outer), [ring(inner) for inner in polygon.iterfind("{*}innerBoundaryIs//{*}coordinates")]
            )
            for polygon in place.iterfind(".//{*}Polygon")
            for outer in polygon.iterfind("{*}outerBoundaryIs//{*}coordinates")
        ]
        rows.append(row | {"geometry": shapely.MultiPolygon(polygons)})
    if not rows:
        raise InputError(f"{name}: it has no placemarks. Give a file of the regions' outlines.")
    return gpd.GeoDataFrame(rows, crs=4326)
