"""Finding the map in a file, a folder or an archive, and handing it to the reader of its format."""

import re
from itertools import islice
from pathlib import Path, PurePosixPath

from visualizer import limits
from visualizer.errors import InputError
from visualizer.questions import Choice, Question
from visualizer.reading.geo.geojson import parse_json, read_geojson
from visualizer.reading.geo.layers import FORMATS, Layer, check_vertices
from visualizer.reading.geo.suffixes import SHAPE_SUFFIXES
from visualizer.reading.tables.encoding import read_text
from visualizer.reading.tables.sources import Source, check_size, readable, zip_members
from visualizer.wording import quoted

_GEOPACKAGE, _SHAPEFILE, _PARQUET = b"SQLite format 3", b"\x00\x00\x27\x0a", b"PAR1"
# Two or three numbers with commas between them, which is how both JSON and KML write a vertex.
_VERTEX = re.compile(r"\d\s*,\s*[-+.\d][-+.\deE]*(?:\s*,\s*[-+.\d][-+.\deE]*)?")
_XML_CODE_PAGE = re.compile(rb"""\s*<\?xml[^>]*encoding=["'](?!utf)([\w.-]+)""", re.IGNORECASE)


def read_layers(name: str, wanted: str | None, encoding: str | None, notices: list[str]) -> list[Layer]:
    """The layers that may have polygons, or just the `wanted` one. In a folder or an archive, each map is a layer."""
    source, wanted = _find_map(Path(name).expanduser(), name, wanted)
    head = source.head(200)
    if head.startswith(b"PK"):
        raise InputError(f"{name}: it holds another archive. Unpack it first.")
    if not head.startswith((_GEOPACKAGE, _SHAPEFILE, _PARQUET)):
        if not encoding and (declared := _XML_CODE_PAGE.match(head)):
            encoding = declared[1].decode()
        return _read_text_format(read_text(source, limits.WHOLE_FILE_BYTES, encoding, notices).strip(), name, wanted)
    from visualizer.reading.geo import gdal

    if head.startswith(_GEOPACKAGE):
        return gdal.read_geopackage(source, wanted)
    _refuse_layer(name, wanted)
    if head.startswith(_PARQUET):
        return [gdal.read_geoparquet(source)]
    return [gdal.read_shapefile(source, encoding, notices)]


def _read_text_format(text: str, name: str, wanted: str | None) -> list[Layer]:
    if not text.startswith(("{", "<")):
        raise InputError(f"{name}: these are not boundaries in a known format. {FORMATS}")
    # Parsed, a vertex takes many times the room of its text, so they are counted first.
    if text.count(",") > limits.READ_VERTICES:
        check_vertices(name, sum(1 for _ in islice(_VERTEX.finditer(text), limits.READ_VERTICES + 1)))
    if text.startswith("<"):
        from visualizer.reading.geo.kml import read_kml

        return [read_kml(text, name, wanted)]
    content = parse_json(text, name)
    if content.get("type") == "Topology":
        from visualizer.reading.geo.topojson import read_topojson

        return read_topojson(content, name, wanted)
    if wanted != content.get("name"):
        _refuse_layer(name, wanted)
    return [read_geojson(content, name)]


def _refuse_layer(name: str, wanted: str | None) -> None:
    """For a format without layers. GDAL and QGIS call its one layer by the file's name, so that is allowed."""
    if wanted and wanted.casefold() != Path(name).stem.casefold():
        raise InputError(f"{name}: it has no layers, so none is {quoted(wanted)}. Leave out `--layer`.")


def _find_map(path: Path, name: str, wanted: str | None) -> tuple[Source, str | None]:
    """The file to read, and the layer that is still to be chosen inside it."""
    with readable(name):
        if path.is_dir():
            # A Mac leaves a hidden ._wards.shp beside wards.shp.
            child, wanted = _choose_map(name, [file.name for file in path.iterdir() if file.name[0] != "."], wanted)
            path = path / child
        check_size(name, path.stat().st_size, limits.WHOLE_FILE_BYTES)
    if not Source(path, name).head(2).startswith(b"PK"):
        return Source(path, name), wanted
    member, wanted = _choose_map(name, zip_members(name, path, limits.WHOLE_FILE_BYTES), wanted)
    return Source(path, name, member), wanted


def _choose_map(name: str, members: list[str], wanted: str | None) -> tuple[str, str | None]:
    maps = [[member for member in sorted(members) if member.lower().endswith(suffix)] for suffix in SHAPE_SUFFIXES]
    for member in (member for found in maps for member in found):
        if wanted and wanted.casefold() == member.casefold():
            return member, None
        if wanted and wanted.casefold() == PurePosixPath(member).stem.casefold() and not member.endswith(".gpkg"):
            return member, None
    for found in filter(None, maps):
        if len(found) > 1:
            choices = [Choice({"layer": member}, f"the map {quoted(PurePosixPath(member).stem)}") for member in found]
            raise Question(f"{name}: it holds several maps. Which has the regions?", choices)
        return found[0], wanted
    raise InputError(f"{name}: it holds no boundaries. {FORMATS}")
