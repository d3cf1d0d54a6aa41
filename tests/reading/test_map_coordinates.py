"""Shapes and points meet in the right place, whatever system each is in."""

import json

import geopandas as gpd
import numpy as np
import pyproj
import pytest
import shapely

import visualizer as sw
from visualizer.reading.geo.coordinates import to_degrees

TOKYO = [shapely.box(139.7 + at / 200, 35.7, 139.705 + at / 200, 35.705) for at in range(3)]
PARIS = [shapely.box(2.3 + at / 50, 48.85, 2.32 + at / 50, 48.87) for at in range(3)]


def wards(shapes):
    return gpd.GeoDataFrame({"name": ["Ash", "Birch", "Cedar"][: len(shapes)]}, geometry=shapes, crs=4326)


@pytest.fixture
def locate(write):
    def open_points(points, boundaries, **options):
        records = write("r.csv", "x,y,type\n" + "".join(f"{x},{y},a\n" for x, y in points))
        return sw.open(records, [records], point="x,y", boundaries=boundaries, **options)

    return open_points


def totals(data):
    return dict(zip(data.truth.regions.labels, data.truth.totals.tolist(), strict=True))


@pytest.mark.parametrize(("shapes", "code"), [(TOKYO, 4301), (PARIS, 4807)])
@pytest.mark.parametrize("other", ["shapes", "points", "both", "both, with no .prj"])
def test_a_geographic_system_is_honoured(locate, tmp_path, shapes, code, other):
    frame = wards(shapes)
    centres = gpd.GeoSeries(np.repeat(shapely.centroid(shapes), [1, 2, 3]), crs=4326)
    frame.to_crs(4326 if other == "points" else code).to_file("m.shp")
    if "no .prj" in other:
        (tmp_path / "m.prj").unlink()
    crs = None if other == "shapes" else code
    data = locate(shapely.get_coordinates(centres.to_crs(crs or 4326)), "m.shp", crs=crs)
    assert totals(data) == {"Ash": 1, "Birch": 2, "Cedar": 3}
    assert data.atlas.bounds == pytest.approx(frame.total_bounds, abs=1e-5)
    assert any("taken to be in WGS 84" in notice for notice in data.notices) == (other == "shapes")


def test_plain_geojson_stays_in_wgs84_when_the_points_are_not(locate, write):
    points = shapely.get_coordinates(gpd.GeoSeries(shapely.centroid(TOKYO), crs=4326).to_crs(4301))
    data = locate(points, write("m.geojson", wards(TOKYO).to_json()), crs=4301)
    assert totals(data) == {"Ash": 1, "Birch": 1, "Cedar": 1}
    assert any("Only the points follow" in notice for notice in data.notices)


@pytest.mark.parametrize("saved", ["projected", "jumping", "past 180"])
@pytest.mark.parametrize("east", [-179.7, 180.3])
def test_a_shape_across_180_degrees(locate, saved, east):
    island = shapely.box(179.5, -17, 180.5, -16).difference(shapely.box(180.1, -16.9, 180.2, -16.8))
    frame = wards([island, shapely.box(178, -17, 179, -16)])
    if saved != "past 180":
        frame = frame.to_crs(3460) if saved == "projected" else frame.to_crs(3460).to_crs(4326)
    frame.to_file("m.gpkg")
    data = locate([(179.7, -16.5), (east, -16.5), (178.5, -16.5), (-179.85, -16.85), (20, -16.5)], "m.gpkg")
    assert totals(data) == {"Ash": 2, "Birch": 1}
    assert data.atlas.bounds == pytest.approx((-182, -17, -179.5, -16), abs=0.01)


def test_a_band_round_the_world_stays_whole(locate, write):
    bands = wards([shapely.box(-180, 0, 180, 60), shapely.box(-180, -90, 180, -60)])
    assert totals(locate([(5, 30), (-100, -70)], write("m.geojson", bands.to_json()))) == {"Ash": 1, "Birch": 1}


def test_proj_fetches_no_grids(monkeypatch):
    seen = []

    def no_transformer(*_, **__):
        seen.append(pyproj.network.is_network_enabled())
        raise pyproj.exceptions.ProjError("stopped before any work")

    monkeypatch.setattr(pyproj.Transformer, "from_crs", no_transformer)
    crs = pyproj.CRS(4267)
    pyproj.network.set_network_enabled(True)
    try:
        with pytest.raises(sw.InputError):
            to_degrees(crs, np.array([[-100.0, 40.0]]))
        assert seen == [False]
        assert pyproj.network.is_network_enabled()
    finally:
        pyproj.network.set_network_enabled(None)


def test_overlapping_shapes_are_told_of(locate, write):
    for second, told in ((shapely.box(10.2, 40.2, 10.4, 40.4), True), (shapely.box(11, 40, 12, 41), False)):
        shapes = json.loads(wards([shapely.box(10, 40, 11, 41), second]).to_json())
        data = locate([(10.3, 40.3)], write("m.geojson", json.dumps(shapes)))
        assert totals(data) == {"Ash": 1}
        assert any("A point in both goes to 'Ash'" in notice for notice in data.notices) == told
