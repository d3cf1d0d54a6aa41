"""What users have in hand: a GeoDataFrame, a Dask client, a folder from a Mac, a wider table of groups."""

import shutil
from pathlib import Path

import distributed
import geopandas as gpd
import pytest
import shapely

import visualizer as sw
from visualizer.questions import Question


@pytest.fixture
def calls(write):
    rows = (f"{region},2021-0{month},{kind},{9 * month}\n" for region in "ABCD" for month in (1, 2) for kind in "xy")
    return write("calls.csv", "region,month,type,count\n" + "".join(rows))


def wards(**fields):
    squares = [shapely.box(10 + at, 40, 11 + at, 41) for at in range(4)]
    return gpd.GeoDataFrame({"name": list("ABCD"), **fields}, geometry=squares, crs=4326)


def test_a_geodataframe_is_the_map_that_its_file_is(calls):
    wards().to_file("wards.geojson")
    saved = sw.open(calls, boundaries="wards.geojson").atlas
    odd = wards(mixed=[1, "a", None, 2.5]).to_crs(3857).rename_geometry("shape").set_index("name")
    for frame in (wards(), odd.assign(middle=odd.centroid)):
        for atlas in (sw.open(calls, boundaries=frame).atlas, sw.load_map(sw.score(calls, calls), frame)):
            assert (atlas.key, atlas.drawn, atlas.bounds) == ("name", saved.drawn, pytest.approx(saved.bounds))


def test_a_geodataframe_places_points_and_groups_regions(write):
    name = write("points.csv", "x,y,type\n10.5,40.5,a\n11.5,40.5,b\n13.5,40.5,a\n")
    card = sw.score(name, name, point="x,y", boundaries=wards(side=list("WWEE")), group_regions="side")
    assert (card.truth.regions.labels, card.truth.counts.tolist()) == (("E", "W"), [[1, 0], [1, 1]])


def test_a_client_does_the_work_and_stays_open(calls):
    Path("parts").mkdir()
    header, *rows = Path(calls).read_text().splitlines(keepends=True)
    for at in (0, 1):
        Path(f"parts/{at}.csv").write_text("".join([header, *rows[at * 8 : at * 8 + 8]]))
    with distributed.Client(
        processes=False, n_workers=1, dashboard_address=None, protocol="tcp", host="127.0.0.1"
    ) as client:
        assert sw.score("parts", calls, scheduler=client).total == 8
        assert client.cluster.scheduler.n_tasks == 2
        plan = sw.plan(calls, epsilon=1, trials=2, public=True, boundaries=wards(), scheduler=client)
        assert plan.options and client.cluster.scheduler.n_tasks > 2
    with pytest.raises(sw.InputError, match="closed"):
        sw.score("parts", calls, scheduler=client)


@pytest.mark.parametrize("name", ["map", "map.zip"])
def test_what_a_mac_adds_is_no_second_map(calls, name):
    Path("map/__MACOSX").mkdir(parents=True)
    wards().to_file("map/wards.shp")
    for extra in ("._wards.shp", "._wards.dbf", "__MACOSX/._wards.shp", ".DS_Store"):
        Path("map", extra).write_bytes(b"\x00\x05\x16\x07")
    shutil.make_archive("map", "zip", "map")
    assert sw.open(calls, boundaries=name).atlas.drawn == (0, 1, 2, 3)


def test_fields_that_fit_equally_are_a_question_only_if_their_shapes_differ(calls):
    assert sw.open(calls, boundaries=wards(label=list("ABCD"))).atlas.drawn == (0, 1, 2, 3)
    frame = wards(former=list("BACD"))
    with pytest.raises(Question) as asked:
        sw.open(calls, boundaries=frame)
    keys = [sw.open(calls, boundaries=frame, **choice.options).atlas.key for choice in asked.value.choices]
    assert keys == ["name", "former"]


@pytest.mark.parametrize(
    "table",
    [
        "region,name,side\nA,Ash,West\nB,Birch,West\nC,Cedar,East\nD,Dale,East\n",
        "A,Ash,West\nB,Birch,West\nC,Cedar,East\nD,Dale,East\n",
        "code,side,region,city,note\nS1,West,A,X,\nS1,West,B,X,new\nS2,East,C,X,\nS2,East,D,X,\n",
    ],
)
def test_a_table_of_groups_may_have_further_columns(calls, write, table):
    assert sw.open(calls, group_regions=write("sides.csv", table)).truth.regions.labels == ("East", "West")


def test_two_ways_to_group_are_not_guessed_between(calls, write):
    table = write("sides.csv", "region,side,bank\nA,W,L\nB,W,R\nC,E,L\nD,E,R\n")
    with pytest.raises(sw.InputError, match="'side' and 'bank' could each be"):
        sw.open(calls, group_regions=table)
