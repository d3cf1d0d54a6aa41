"""Reading each boundary format into its layers.

GDAL picks its driver from a file's content, and some drivers follow links to other files and to URLs. So the
format is settled here first. GDAL sees only shapefiles, and GeoPackage and TopoJSON with the driver named.
"""

import io
import json
import re
import tempfile
import zipfile
from dataclasses import dataclass
from pathlib import Path, PurePosixPath
from typing import Any
from xml.etree import ElementTree

import geopandas as gpd
import pandas as pd
import pyogrio
import shapely

from visualizer import limits
from visualizer.errors import InputError, with_value
from visualizer.reading.tables.dialect import read_text
from visualizer.reading.tables.sources import Source, check_size, readable, zip_members
from visualizer.wording import examples, quoted

SHAPE_SUFFIXES = (".shp", ".geojson", ".topojson", ".json", ".gpkg", ".kml", ".parquet")
SHAPEFILE_PARTS = (".shp", ".shx", ".dbf", ".prj", ".cpg")
_FORMATS = "Give GeoJSON, TopoJSON, a shapefile, GeoPackage, KML or GeoParquet."


@dataclass(frozen=True, eq=False)
class Layer:
    """`key` is the column that holds a GeoPackage's key. JSON is `usually_wgs84`: its standard allows nothing else."""

    frame: gpd.GeoDataFrame
    name: str = ""
    key: str | None = None
    usually_wgs84: bool = False
    notices: tuple[str, ...] = ()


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
    if magic.startswith(b"SQLite format 3"):
        return _from_layers(source.whole(limits.WHOLE_FILE_BYTES), "GPKG", name, wanted)
    if magic.startswith(b"\x00\x00\x27\x0a"):
        return _unlayered(_from_shapefile(path, name), name, wanted)
    if magic.startswith(b"PAR1"):
        frame = gpd.read_parquet(io.BytesIO(source.whole(limits.WHOLE_FILE_BYTES)))
        saved_index = [level for level in frame.index.names if level and level not in frame.columns]
        return _unlayered(Layer(frame.reset_index(saved_index) if saved_index else frame), name, wanted)
    text = read_text(source, limits.WHOLE_FILE_BYTES).strip()
    if text.startswith("{"):
        return _from_json(text, name, wanted)
    if text.startswith("<"):
        return [Layer(_from_kml(text, name, wanted))]
    raise InputError(f"{name}: these are not boundaries in a known format. {_FORMATS}")


def _unlayered(layer: Layer, name: str, wanted: str | None) -> list[Layer]:
    # GDAL and QGIS call such a file's one layer by the file's name.
    if wanted and wanted.casefold() != Path(name).stem.casefold():
        raise InputError(f"{name}: it has no layers, so none is {quoted(wanted)}. Leave out --layer.")
    return [layer]


def _chosen(name: str, layers: list[str], wanted: str) -> str:
    for layer in (wanted, *layers):
        if layer in layers and layer.casefold() == wanted.casefold():
            return layer
    fix = f"Give --layer one of {examples(layers, 12)}." if layers else "Leave out --layer."
    raise InputError(f"{name}: it has no layer of polygons called {quoted(wanted)}. {fix}")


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
    raise InputError(f"{name}: it holds no boundaries. {_FORMATS}")


def _from_zip(path: Path, name: str, wanted: str | None) -> list[Layer]:
    members = zip_members(name, path, limits.WHOLE_FILE_BYTES)
    chosen, wanted = _only_one(name, members, wanted)
    main = PurePosixPath(chosen)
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
        return read_layers(inner, name, wanted)


def _from_shapefile(path: Path, name: str) -> Layer:
    def part(suffix: str) -> Path | None:
        return next(filter(Path.exists, map(path.with_suffix, (suffix, suffix.upper()))), None)

    for suffix in (".shx", ".dbf"):
        if not part(suffix):
            raise InputError(f"{name}: its {suffix} file is missing. Keep the .shp, .shx, .dbf and .prj together.")
    table, stated = part(".dbf"), part(".cpg")
    assert table
    encoding = None if stated and stated.stat().st_size else _unstated_encoding(Source(table, name))
    if encoding is None:
        return Layer(gpd.read_file(path.resolve(), engine="pyogrio"))

    def decoded(value: object) -> object:
        # A field's width may cut its last letter in half.
        return value.encode("latin-1").decode(encoding, "ignore") if isinstance(value, str) else value

    # Latin-1 hands over the bytes as they are.
    frame = gpd.read_file(path.resolve(), engine="pyogrio", encoding="ISO-8859-1").rename(columns=decoded)
    for title in frame.select_dtypes(["object", "string"]):
        frame[title] = frame[title].map(decoded)
    notice = f"{name}: with no .cpg file, its text was read as Western European. If the names look wrong, add one."
    return Layer(frame, notices=() if encoding == "utf-8" else (notice,))


def _unstated_encoding(table: Source) -> str | None:
    """The encoding of a .dbf file with no .cpg, or None where GDAL reads it rightly."""
    data = table.whole(limits.WHOLE_FILE_BYTES)
    header_size, code_page = int.from_bytes(data[8:10], "little"), data[29]
    titles = [data[at : at + 11] for at in range(32, header_size - 1, 32)]
    text = b" ".join([*titles, data[header_size:]]).decode("utf-8", "replace")
    if text.isascii():
        return None
    faults = text.count("\ufffd")
    if len(re.findall(r"[^\x00-\x7f]", text)) - faults > 2 * faults:
        return "utf-8"
    # 87 is the mark for 'whatever this computer uses'.
    return "cp1252" if code_page in (0, 87) else None


def _from_layers(data: bytes, driver: str, name: str, wanted: str | None) -> list[Layer]:
    with tempfile.TemporaryDirectory() as folder:
        copy = Path(folder) / f"shapes.{driver.lower()}"
        copy.write_bytes(data)
        # GDAL's 'GPKG:' prefix splits at colons, so there the file's signature and extension name the driver.
        address = str(copy) if driver == "GPKG" else f"{driver}:{copy}"
        layers = [
            str(layer)
            for layer, kind in pyogrio.list_layers(address)
            if kind and ("Polygon" in kind or "Unknown" in kind or "Surface" in kind)
        ]
        if not layers:
            raise InputError(f"{name}: it has no polygons. Give a file of the regions' outlines.")
        return [_one_layer(address, layer) for layer in ([_chosen(name, layers, wanted)] if wanted else layers)]


def _one_layer(address: str, layer: str) -> Layer:
    frame = pyogrio.read_dataframe(address, layer=layer, fid_as_index=True)
    # GDAL keeps a table's primary key apart from its fields.
    key = pyogrio.read_info(address, layer=layer)["fid_column"]
    if not key or key in frame.columns:
        return Layer(frame, layer)
    return Layer(frame.assign(**{key: frame.index}), layer, key)


def _from_json(text: str, name: str, wanted: str | None) -> list[Layer]:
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
        layers = _from_layers(json.dumps(content).encode(), "TopoJSON", name, wanted)
        return [Layer(item.frame.set_crs(crs, allow_override=True), item.name, usually_wgs84=True) for item in layers]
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
    frame = gpd.GeoDataFrame(pd.DataFrame(rows, dtype=object).astype({"geometry": "geometry"}), crs=crs)
    return _unlayered(Layer(frame, usually_wgs84=True), name, None if wanted == content.get("name") else wanted)


def _from_kml(text: str, name: str, wanted: str | None) -> gpd.GeoDataFrame:
    """Read the placemarks alone: GDAL's KML drivers cannot be told to leave links be."""
    if re.search(r"<!(DOCTYPE|ENTITY)|<(\w+:)?NetworkLink\b", text) or not re.search(r"<(\w+:)?kml\b", text[:5000]):
        raise InputError(f"{name}: this is not plain KML, and may point at other files. {_FORMATS}")

    def ring(element: ElementTree.Element) -> list[list[float]]:
        points = re.sub(r"\s*,\s*", ",", element.text or "").split()
        return [[float(number) for number in point.split(",")[:2]] for point in points]

    root = ElementTree.fromstring(text)
    if wanted:
        folders = {folder.findtext("{*}name", "").strip(): folder for folder in root.iterfind(".//{*}Folder")}
        root = folders[_chosen(name, list(folders), wanted)]
    rows = []
    for place in root.iterfind(".//{*}Placemark"):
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
