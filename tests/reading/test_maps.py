import json
import shutil
from pathlib import Path

import geopandas as gpd
import pytest
import shapely

import visualizer as sw
from tests.support import squares


@pytest.fixture
def atlas_of(write):
    def load(shapes, regions=("A", "B"), **options):
        table = write("table.csv", "region,x,y\n" + "".join(f"{region},1,2\n" for region in regions))
        path = shapes if isinstance(shapes, str) else write("map.geojson", json.dumps(shapes))
        return sw.load_map(sw.score(table, table), path, **options)

    return load


def outlines(atlas):
    return [shapely.geometry.shape(feature["geometry"]) for feature in atlas.geojson["features"]]


def frame():
    return gpd.GeoDataFrame.from_features(squares("A", "B"), crs=4326)


TOPOLOGY = {
    "type": "Topology",
    "arcs": [feature["geometry"]["coordinates"][0] for feature in squares("A", "B")["features"]],
    "objects": {
        "areas": {
            "type": "GeometryCollection",
            "geometries": [{"type": "Polygon", "arcs": [[at]], "properties": {"name": "AB"[at]}} for at in (0, 1)],
        }
    },
}


@pytest.mark.parametrize("name", ["m.geojson", "m.topojson", "m.shp", "m.zip", "m.gpkg", "m.kml", "m.parquet"])
def test_every_format(atlas_of, name):
    projected = frame().to_crs(32632)
    if name == "m.topojson":
        Path(name).write_text(json.dumps(TOPOLOGY))
    elif name == "m.parquet":
        projected.to_parquet(name)
    elif name == "m.zip":
        projected.to_file("inner")
        shutil.make_archive("m", "zip", ".", "inner")
    elif name == "m.kml":
        # Left to guess from this name, GeoPandas writes a folder with a shapefile.
        frame().to_file(name, driver="KML")
    else:
        projected.to_file(name)
    assert shapely.bounds(outlines(atlas_of(name))).round(3).tolist() == [[10, 40, 11, 41], [11, 40, 12, 41]]


def test_nothing_matches(atlas_of):
    atlas = atlas_of(squares("X", "Y"))
    assert not atlas.drawn
    assert all(words in atlas.notices[0] for words in ("0 of 2 matched", "'A' and 'B'", "'X' and 'Y'"))


def test_lost_leading_zeros(atlas_of):
    atlas = atlas_of(squares("06037", "06059", field="GEOID"), ["6037", "6059"])
    assert atlas.drawn == (0, 1)
    assert "'6037' as '06037'" in atlas.notices[0]


def test_two_features_with_one_id_are_one_region(atlas_of):
    assert [shape.area for shape in outlines(atlas_of(squares("A", "B", "A")))] == pytest.approx([2, 1])


def test_near_misses_and_aliases(atlas_of, write):
    shapes, regions = squares("Harbour East", "B"), ["Harbor East", "B"]
    assert atlas_of(shapes, regions).suggestions == (("Harbor East", "Harbour East"),)
    assert len(atlas_of(shapes, regions, aliases=write("a.csv", "data;map\r\nHarbor East;Harbour East\r\n")).drawn) == 2


OUTER = [[10, 40], [11, 40], [11, 41], [10, 41], [10, 40]]
HOLE = [[10.25, 40.25], [10.75, 40.25], [10.75, 40.75], [10.25, 40.75], [10.25, 40.25]]


@pytest.mark.parametrize(
    ("rings", "area"),
    [
        ([OUTER], 1),
        ([OUTER[::-1]], 1),
        ([OUTER, HOLE], 0.75),
        ([[[10, 40], [11, 41], [11, 40], [10, 41], [10, 40]]], 0.5),
        ([[[*point, 7] for point in OUTER]], 1),
    ],
)
def test_rings_are_mended_and_wound_for_plotly(atlas_of, rings, area):
    shapes = squares("A", "B")
    shapes["features"][0]["geometry"]["coordinates"] = rings
    shape = outlines(atlas_of(shapes))[0]
    assert shape.is_valid and not shape.has_z
    assert shape.area == pytest.approx(area)
    assert not any(part.exterior.is_ccw for part in shapely.get_parts(shape))


def test_feet_need_a_coordinate_system(atlas_of):
    feet = gpd.GeoDataFrame({"name": ["A"]}, geometry=[shapely.box(1420000, 590000, 1421000, 591000)])
    shapes = json.loads(feet.to_json())
    with pytest.raises(sw.InputError, match="crs='EPSG"):
        atlas_of(shapes)
    declared = shapes | {"crs": {"type": "name", "properties": {"name": "urn:ogc:def:crs:EPSG::2248"}}}
    for atlas in (atlas_of(shapes, crs="EPSG:2248"), atlas_of(declared)):
        assert atlas.bounds[:2] == pytest.approx((-76.62, 39.29), abs=0.01)


@pytest.mark.parametrize(
    "text",
    [
        "<OGRVRTDataSource><OGRVRTLayer name='m'><SrcDataSource>other.geojson</SrcDataSource></OGRVRTLayer>"
        "</OGRVRTDataSource>",
        "<kml><NetworkLink><Link><href>other.geojson</href></Link></NetworkLink></kml>",
    ],
)
def test_a_format_that_points_elsewhere_is_refused(atlas_of, write, text):
    write("other.geojson", json.dumps(squares("A", "B")))
    with pytest.raises(sw.InputError, match="may point at other files"):
        atlas_of(write("m.geojson", text))


def test_points_find_their_region_once(write):
    records = write("r.csv", "x,y,type\n10.5,40.5,a\n11,40.5,a\n11.5,40.5,b\n50,50,b\n,,b\n")
    card = sw.score(records, records, point="x,y", boundaries=write("m.geojson", json.dumps(squares("A", "B"))))
    assert card.truth.counts.tolist() == [[2, 0], [0, 1]]
    assert "left out 2 records" in card.notices[0]


def test_aliases_with_the_maps_names_first(atlas_of, write):
    aliases = write("a.csv", "map,data\nDowntown,Centre\n")
    assert len(atlas_of(squares("Downtown", "B"), ["Centre", "B"], aliases=aliases).drawn) == 2
