"""Reading boundaries with GDAL, through pyogrio. This module is slow to import.

GDAL picks its driver from a file's name and content, and some drivers follow links to other files and to URLs. So it
is given only copies, in an empty folder, whose names and first bytes fit just the driver that is meant.
"""

import codecs
import io
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

import geopandas as gpd
import numpy as np
import pyarrow.parquet as pq
import pyogrio
import pyproj
import shapely

from visualizer import limits
from visualizer.errors import InputError
from visualizer.reading.geo.layers import Layer, check_vertices, chosen_layer
from visualizer.reading.geo.suffixes import NEEDED_PARTS, READ_PARTS
from visualizer.reading.tables.encoding import UTF8, find_encoding
from visualizer.reading.tables.sources import Source, check_size

# The marks in a .dbf file for no code page, and for 'whatever this computer uses'.
_NO_CODE_PAGE = (b"\x00", b"\x57")


@contextmanager
def private_copy(files: dict[str, bytes]) -> Iterator[str]:
    """Save each content under its suffix, and give the path of the first."""
    with tempfile.TemporaryDirectory() as folder:
        paths = [Path(folder) / f"shapes{suffix}" for suffix in files]
        for path, content in zip(paths, files.values(), strict=True):
            path.write_bytes(content)
        yield str(paths[0])


def read_layer(address: str, name: str, layer: str | None = None, encoding: str | None = None) -> Layer:
    about, ids, packed, columns = pyogrio.raw.read(address, layer, encoding, force_2d=True, return_fids=True)
    shapes, vertices = np.empty(len(packed), dtype=object), 0
    for at, shape in enumerate(packed):
        shapes[at] = shapely.from_wkb(shape, on_invalid="fix")
        vertices += shapely.get_num_coordinates(shapes[at])
        check_vertices(name, vertices)
    fields = {title: column.tolist() for title, column in zip(about["fields"], columns, strict=True)}
    found = Layer(shapes, fields, about["crs"] and pyproj.CRS(about["crs"]), layer or "")
    # GDAL keeps the primary key of a GeoPackage's table apart from its fields.
    key = address.endswith(".gpkg") and pyogrio.read_info(address, layer)["fid_column"]
    if not key or key in fields:
        return found
    row_numbers = key if ids.max(initial=0) <= len(ids) else None
    return replace(found, fields=fields | {key: ids.tolist()}, row_numbers=row_numbers)


def read_polygon_layers(address: str, name: str, wanted: str | None) -> list[Layer]:
    layers = [
        str(layer)
        for layer, kind in pyogrio.list_layers(address)
        if kind and any(word in kind for word in ("Polygon", "Surface", "Collection", "Unknown"))
    ]
    if not layers:
        raise InputError(f"{name}: it has no polygons. Give a file of the regions' outlines.")
    return [read_layer(address, name, layer) for layer in ([chosen_layer(name, layers, wanted)] if wanted else layers)]


def _parts(source: Source, suffixes: Sequence[str]) -> dict[str, bytes]:
    """The file under the first suffix, and under the others any of its name that lie beside it."""
    stem = Path(source.member or source.path).stem
    found = {Path(name).suffix.lower(): file for name, file in source.beside().items() if Path(name).stem == stem}
    found[suffixes[0]] = source
    return {suffix: found[suffix].whole(limits.WHOLE_FILE_BYTES) for suffix in suffixes if suffix in found}


def read_geopackage(source: Source, wanted: str | None) -> list[Layer]:
    # While a GIS has the file open, the latest edits are in its log.
    with private_copy(_parts(source, (".gpkg", ".gpkg-wal"))) as path:
        return read_polygon_layers(path, source.name, wanted)


def read_shapefile(source: Source, encoding: str | None, notices: list[str]) -> Layer:
    name, files = source.name, _parts(source, READ_PARTS)
    if missing := [suffix for suffix in NEEDED_PARTS if suffix not in files]:
        raise InputError(f"{name}: its {missing[0]} file is missing. Keep the .shp, .shx, .dbf and .prj together.")
    stated = files.get(".cpg", b"").decode("utf-8-sig", "replace").strip()
    # GDAL does not know Windows' number for UTF-8.
    if not encoding and stated.upper() in ("65001", "CP65001", "UTF-8"):
        encoding = UTF8
    with private_copy(files) as path:
        if stated and not encoding:
            return read_layer(path, name)
        # Latin-1 hands over the bytes as they are.
        layer = read_layer(path, name, encoding="ISO-8859-1")
        used = find_encoding(_text_of(layer), encoding)
        if not encoding and used != UTF8:
            if files[".dbf"][29:30] not in _NO_CODE_PAGE:
                return read_layer(path, name)
            notices.append(f"{name}: it has no .cpg, so read as {used}. If names look wrong, give `--encoding`.")
    return _decoded(layer, name, used)


def _text_of(layer: Layer) -> bytes:
    """The titles and values to guess an encoding from. A field's width may have cut a letter of UTF-8 in half."""
    values = (value for title, column in layer.fields.items() for value in (title, *column))
    text = b"\n".join(value.encode("latin-1") for value in values if isinstance(value, str)) + b"\n"
    letters = [letter for letter in text.decode("utf-8", "replace") if not letter.isascii()]
    return text.decode("utf-8", "ignore").encode() if letters.count("\ufffd") * 3 < len(letters) else text


def _decoded(layer: Layer, name: str, encoding: str) -> Layer:
    decoder = codecs.getincrementaldecoder(encoding)

    def decode(value: object) -> object:
        # This kind of decoder leaves out a last letter that is cut in half.
        return decoder().decode(value.encode("latin-1")) if isinstance(value, str) else value

    try:
        fields = {str(decode(title)): list(map(decode, values)) for title, values in layer.fields.items()}
    except UnicodeError:
        raise InputError(f"{name}: its names are not {encoding} text. Give the right `--encoding`.") from None
    return replace(layer, fields=fields)


def read_geoparquet(source: Source) -> Layer:
    """GeoPandas reads this format, for which pyogrio's GDAL has no driver."""
    data = io.BytesIO(source.whole(limits.WHOLE_FILE_BYTES))
    about = pq.read_metadata(data)
    unpacked = sum(about.row_group(at).total_byte_size for at in range(about.num_row_groups))
    check_size(source.name, unpacked, limits.WHOLE_FILE_BYTES)
    frame = gpd.read_parquet(data)
    if saved_index := [level for level in frame.index.names if level and level not in frame.columns]:
        frame = frame.reset_index(saved_index)
    table = frame.drop(columns=frame.geometry.name).astype(object)
    return Layer(
        frame.geometry.to_numpy(), table.where(table.notna(), None).rename(columns=str).to_dict("list"), frame.crs
    )
