"""The boundary formats that GeoPandas reads: shapefiles, GeoPackage, TopoJSON and GeoParquet."""

import io
import re
import tempfile
from dataclasses import replace
from pathlib import Path

import geopandas as gpd
import pyogrio

from visualizer import limits
from visualizer.errors import InputError
from visualizer.reading.geo.layers import Layer, chosen_layer
from visualizer.reading.tables.sources import Source


def _layer(frame: gpd.GeoDataFrame) -> Layer:
    fields = {
        str(title): [None if absent else value for value, absent in zip(column, column.isna(), strict=True)]
        for title, column in frame.drop(columns=frame.geometry.name).items()
    }
    return Layer(frame.geometry.to_numpy(), fields, frame.crs)


def from_parquet(data: bytes) -> Layer:
    frame = gpd.read_parquet(io.BytesIO(data))
    saved_index = [level for level in frame.index.names if level and level not in frame.columns]
    return _layer(frame.reset_index(saved_index) if saved_index else frame)


def from_shapefile(path: Path, name: str) -> Layer:
    def part(suffix: str) -> Path | None:
        return next(filter(Path.exists, map(path.with_suffix, (suffix, suffix.upper()))), None)

    for suffix in (".shx", ".dbf"):
        if not part(suffix):
            raise InputError(f"{name}: its {suffix} file is missing. Keep the .shp, .shx, .dbf and .prj together.")
    table, stated = part(".dbf"), part(".cpg")
    assert table
    encoding = None if stated and stated.stat().st_size else _unstated_encoding(Source(table, name))
    if encoding is None:
        return _layer(gpd.read_file(path.resolve(), engine="pyogrio"))

    def decoded(value: object) -> object:
        # A field's width may cut its last letter in half.
        return value.encode("latin-1").decode(encoding, "ignore") if isinstance(value, str) else value

    # Latin-1 hands over the bytes as they are.
    frame = gpd.read_file(path.resolve(), engine="pyogrio", encoding="ISO-8859-1").rename(columns=decoded)
    for title in frame.select_dtypes(["object", "string"]):
        frame[title] = frame[title].map(decoded)
    notice = f"{name}: with no .cpg file, its text was read as Western European. If the names look wrong, add one."
    return replace(_layer(frame), notices=() if encoding == "utf-8" else (notice,))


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


def from_layers(data: bytes, driver: str, name: str, wanted: str | None) -> list[Layer]:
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
        return [_one_layer(address, layer) for layer in ([chosen_layer(name, layers, wanted)] if wanted else layers)]


def _one_layer(address: str, layer: str) -> Layer:
    frame = pyogrio.read_dataframe(address, layer=layer, fid_as_index=True)
    # GDAL keeps a table's primary key apart from its fields.
    key = pyogrio.read_info(address, layer=layer)["fid_column"]
    if not key or key in frame.columns:
        return replace(_layer(frame), name=layer)
    row_numbers = key if frame.index.max() <= len(frame) else None
    return replace(_layer(frame.assign(**{key: frame.index})), name=layer, row_numbers=row_numbers)
