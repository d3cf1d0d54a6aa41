"""Boundary files as people save them lose nothing, and open nothing else."""

import json
import sqlite3
import threading
import tracemalloc
import zipfile
from contextlib import closing, suppress
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path

import geopandas as gpd
import pyogrio
import pytest
import shapely

import visualizer as sw
from tests.reading.test_map_fields import saved, table
from tests.reading.test_maps import TOPOLOGY
from tests.support import squares
from visualizer import limits
from visualizer.reading.geo import boundaries
from visualizer.reading.geo.boundaries import read_boundaries

POLISH = ["Łódź", "Świętokrzyskie"]
A, B = TOPOLOGY["objects"]["areas"]["geometries"]


@pytest.fixture(autouse=True)
def in_a_new_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def placemark(name, extra="", ring="10,40 11,40 11,41 10,41 10,40"):
    outline = f"<outerBoundaryIs><LinearRing><coordinates>{ring}</coordinates></LinearRing></outerBoundaryIs>"
    return f"<Placemark><name>{name}</name>{extra}<Polygon>{outline}</Polygon></Placemark>"


def kml(body, encoding="UTF-8"):
    root = f'<kml xmlns="http://www.opengis.net/kml/2.2"><Document>{body}</Document></kml>'
    return f'<?xml version="1.0" encoding="{encoding}"?>{root}'


def collection(*members, **rest):
    return {"type": "GeometryCollection", "geometries": list(members), **rest}


def names(path, **options):
    return read_boundaries(path, **options).layers[0].fields["name"]


@pytest.mark.parametrize("name", ["m.geojson", "m.gpkg", "m.topojson"])
def test_a_collection_within_a_collection(write, name):
    if name == "m.topojson":
        areas = collection(collection(collection(A), properties={"name": "A"}), collection(B))
        write(name, json.dumps(TOPOLOGY | {"objects": {"areas": areas}}))
    else:
        nested = [
            shapely.GeometryCollection([shapely.GeometryCollection([shapely.box(x, 0, x + 1, 1)])]) for x in (0, 1)
        ]
        gpd.GeoDataFrame({"name": ["A", "B"]}, geometry=nested, crs=4326).to_file(name)
    [found] = read_boundaries(name).layers
    assert (found.fields["name"], shapely.area(found.shapes).tolist()) == (["A", "B"], [1, 1])


def test_kml_folders_of_one_name(write):
    inner = f"<Folder><name>north</name>{placemark('B')}</Folder>"
    folders = [("wards", placemark("A") + inner), ("parks", placemark("C")), ("wards", placemark("D"))]
    write("m.kml", kml("".join(f"<Folder><name>{title}</name>{body}</Folder>" for title, body in folders)))
    assert names("m.kml", layer="wards") == ["A", "B", "D"]
    assert names("m.kml") == ["A", "B", "C", "D"]


def test_the_fields_of_a_kmz():
    data = (
        '<Data name="Nr. Straße"><value>07</value></Data><SchemaData><SimpleData name="id">W1</SimpleData></SchemaData>'
    )
    with zipfile.ZipFile("m.kmz", "w") as archive:
        archive.writestr("doc.kml", kml(placemark("A", f"<ExtendedData>{data}</ExtendedData>") + placemark("B")))
    [layer] = read_boundaries("m.kmz").layers
    assert layer.fields == {"name": ["A", "B"], "Nr. Straße": ["07", ""], "id": ["W1", ""]}


def test_the_edits_in_a_geopackages_log():
    saved({"name": ["Old", "B"]}, "m.gpkg", SPATIAL_INDEX="NO")
    with closing(sqlite3.connect("m.gpkg")) as database:
        database.executescript("PRAGMA journal_mode=WAL; UPDATE m SET name='New' WHERE name='Old';")
        assert names("m.gpkg") == ["New", "B"]


@pytest.mark.parametrize(("encoding", "words"), [("windows-1250", POLISH), ("Shift_JIS", ["港区", "北区"])])
def test_a_kmls_declared_encoding(write, encoding, words):
    assert names(write("m.kml", kml("".join(map(placemark, words)), encoding).encode(encoding))) == words


@pytest.mark.parametrize(("encoding", "stated"), [("utf-8", "65001"), ("utf-8", "UTF-8\r\n"), ("cp1250", "1250")])
def test_a_shapefiles_stated_encoding(encoding, stated):
    saved({"name": POLISH}, "m.shp", encoding=encoding)
    Path("m.cpg").write_text(stated)
    assert names("m.shp") == POLISH


@pytest.mark.parametrize("name", ["m.shp", "m.kml", "m.geojson"])
def test_the_given_encoding_wins(write, name):
    if name == "m.shp":
        saved({"name": POLISH}, name, encoding="cp1250")
        Path("m.cpg").write_text("1252")
    elif name == "m.kml":
        write(name, kml("".join(map(placemark, POLISH)), "ISO-8859-1").encode("cp1250"))
    else:
        write(name, json.dumps(squares(*POLISH), ensure_ascii=False).encode("cp1250"))
    write("t.csv", Path(table(POLISH)).read_text("utf-8").encode("cp1250"))
    assert sw.open("t.csv", ["t.csv"], boundaries=name, encoding="cp1250").atlas.drawn == (0, 1)


def test_members_that_start_with_a_dot_and_a_slash():
    saved({"name": ["A", "B"]}, "m.shp")
    with zipfile.ZipFile("packed.zip", "w") as archive:
        for part in Path().glob("m.*"):
            archive.writestr(f"./{part}", part.read_bytes())
    assert names("packed.zip") == ["A", "B"]


@pytest.fixture
def server():
    """The address of a local server, and the paths that it was asked for."""
    asked = []

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            asked.append(self.path)
            self.send_error(404)

        do_HEAD = do_GET

    with HTTPServer(("127.0.0.1", 0), Handler) as running:
        threading.Thread(target=running.serve_forever, args=[0.01]).start()
        yield f"http://127.0.0.1:{running.server_port}", asked
        running.shutdown()


def test_no_file_causes_a_request(write, server):
    url, asked = server
    link = {"type": "link", "properties": {"href": f"{url}/crs", "type": "proj4"}}
    source = f"<SrcDataSource>/vsicurl/{url}/m.geojson</SrcDataSource>"
    virtual = f"<OGRVRTDataSource><OGRVRTLayer name='m'>{source}</OGRVRTLayer></OGRVRTDataSource>"
    links = f'<styleUrl>{url}/s.kml#s</styleUrl><ExtendedData><SchemaData schemaUrl="{url}/s.kml#s"/></ExtendedData>'
    readable = [
        json.dumps(squares("A", "B") | {"crs": link}),
        json.dumps(TOPOLOGY | {"crs": link, "CRS": link}),
        kml(virtual + placemark("A", links) + placemark("B")),
    ]
    for text in readable:
        assert names(write("m.vrt", text)) == ["A", "B"]
    refused = [virtual, kml(f"<NetworkLink><Link><href>{url}/m.kml</href></Link></NetworkLink>")]
    for path in [*(write(f"{at}.kml", text) for at, text in enumerate(refused)), f"/vsicurl/{url}/m.shp", url]:
        with pytest.raises(sw.InputError):
            read_boundaries(path)
    assert asked == []
    # Left to itself, GDAL does follow such a link.
    with suppress(Exception):
        pyogrio.read_info(write("m.geojson", readable[0]))
    assert asked


@pytest.mark.parametrize("kind", ["geojson", "kml", "topojson"])
def test_too_many_vertices_are_refused_before_they_are_built(write, monkeypatch, kind):
    monkeypatch.setattr(limits, "READ_VERTICES", 1000)
    shapes = squares("A")
    shapes["features"][0]["geometry"]["coordinates"][0] *= 100_000
    repeating = TOPOLOGY | {"arcs": [[[0, 0]] * 500], "objects": {"areas": A | {"arcs": [[0] * 1000]}}}
    texts = {
        "geojson": json.dumps(shapes),
        "kml": kml(placemark("A", ring="1,2 " * 500_000)),
        "topojson": json.dumps(repeating),
    }
    path = write("m", texts[kind])
    monkeypatch.setattr(pyogrio.raw, "read", None)
    tracemalloc.start()
    try:
        with pytest.raises(sw.InputError, match="limit of 1,000 vertices"):
            read_boundaries(path)
        assert tracemalloc.get_traced_memory()[1] < 25e6
    finally:
        tracemalloc.stop()


def test_a_lack_of_memory_is_not_called_damage(monkeypatch):
    def exhausted(*_):
        raise MemoryError

    monkeypatch.setattr(boundaries, "read_layers", exhausted)
    with pytest.raises(sw.InputError, match="not enough memory"):
        read_boundaries("m.geojson")
