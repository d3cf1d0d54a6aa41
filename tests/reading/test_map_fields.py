"""The layer, the key and the names that are taken from a map."""

import shutil
from dataclasses import replace
from pathlib import Path

import geopandas as gpd
import pytest
import shapely

import visualizer as sw
from tests.support import CASES
from visualizer.measures.pie_chart.parameters import Parameters
from visualizer.model.axes import Axis
from visualizer.questions import Question
from visualizer.reading.geo.boundaries import read_boundaries
from visualizer.reading.geo.matching import match_shapes
from visualizer.reading.geo.names import with_map_names, without_map_names
from visualizer.reading.options import DataOptions
from visualizer.workspace.loading import open_dataset

COUNTIES = {
    "STATE_NAME": ["Kentucky"] * 3,
    "GEOID": ["21051", "21053", "21055"],
    "NAME": ["Clay", "Clinton", "Crittenden"],
    "SEAT": ["Manchester", "Albany", "Marion"],
}
CODES = COUNTIES["GEOID"]


def strip(fields):
    """Squares in a row, eastward from longitude 10."""
    size = len(next(iter(fields.values())))
    return gpd.GeoDataFrame(fields, geometry=[shapely.box(10 + at, 40, 11 + at, 41) for at in range(size)], crs=4326)


def saved(fields, name="m.geojson", **how):
    strip(fields).to_file(name, **how)
    return name


def table(regions, name="t.csv"):
    Path(name).write_text("region,a,b\n" + "".join(f"{region},5,7\n" for region in regions), "utf-8")
    return name


def opened(regions, boundaries, **options):
    return sw.open(table(regions), ["t.csv"], boundaries=boundaries, **options)


def located(boundaries, **options):
    Path("r.csv").write_text("x,y,type\n10.5,40.5,a\n11.5,40.5,a\n12.5,40.5,b\n")
    return sw.score("r.csv", "r.csv", point="x,y", boundaries=boundaries, **options)


def says(result, words):
    return any(words in notice for notice in result.notices)


@pytest.fixture(autouse=True)
def in_a_new_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize("name", ["city.gpkg", "city", "city.zip"])
def test_points_go_into_the_layer_that_is_named(name):
    Path("city").mkdir()
    for layer, names in (("parks", ["Green", "Common", "Heath", "Lea"]), ("wards", ["Ash", "Birch", "Cedar"])):
        saved({"name": names}, "city.gpkg", layer=layer)
        saved({"name": names}, f"city/{layer}.shp")
    shutil.make_archive("city", "zip", "city")
    with pytest.raises(Question) as asked:
        located(name)
    assert [located(name, **choice.options).maximum for choice in asked.value.choices] == [3, 3]
    assert located(name, **asked.value.choices[1].options).truth.regions.labels == ("Ash", "Birch", "Cedar")
    assert located(name, layer="Wards").truth.regions.labels == ("Ash", "Birch", "Cedar")
    if name == "city.gpkg":
        assert located(name, boundary_key="wards.name").truth.regions.labels == ("Ash", "Birch", "Cedar")
        assert says(opened(["Ash", "Birch"], name), "'wards' is drawn")
        with pytest.raises(sw.InputError, match="one of 'parks' and 'wards'"):
            located(name, layer="roads")


def test_a_kml_folder_is_a_layer():
    assert located(saved({"name": ["Ash", "Birch"]}, "m.kml", layer="wards", driver="KML"), layer="wards").maximum == 2
    with pytest.raises(sw.InputError, match="one of 'wards'"):
        located("m.kml", layer="parks")


def test_the_outline_of_the_whole_is_passed_over_with_a_notice():
    saved({"name": ["Town"]}, "m.gpkg", layer="outline")
    card = located(saved({"name": ["Ash", "Birch", "Cedar"]}, "m.gpkg", layer="wards"))
    assert card.maximum == 3
    assert says(card, "read the layer 'wards'")


@pytest.mark.parametrize("name", ["m.gpkg", "m.parquet"])
@pytest.mark.parametrize("key", [None, "ward_id"])
def test_a_key_that_is_stored_apart_from_the_fields(name, key):
    frame = strip({"ward_id": [101, 205], "name": ["Ash", "Birch"]})
    if name == "m.gpkg":
        frame.to_file(name, FID="ward_id")
    else:
        frame.set_index("ward_id").to_parquet(name)
    data = opened([101, 205], name, boundary_key=key)
    assert (data.atlas.key, data.truth.regions.names) == ("ward_id", ("Ash", "Birch"))


def test_row_numbers_are_the_last_resort():
    data = opened([1, 2, 3], saved({"ward": [3, 1, 9]}, "m.gpkg"))
    assert data.atlas.key == "ward"
    assert not says(data, "may only number")
    assert says(opened([1, 2], saved({"name": ["Ash", "Birch"]}, "n.gpkg")), "may only number")


@pytest.mark.parametrize(("encoding", "names"), [("utf-8", ["Müller", "港区"]), ("cp1252", ["Müller", "Cœur d’Or"])])
def test_a_shapefile_that_states_no_encoding(encoding, names):
    saved({"Straße": names}, "m.shp", encoding=encoding)
    Path("m.cpg").unlink()
    boundaries = read_boundaries("m.shp")
    assert boundaries.layers[0].fields == {"Straße": names}
    assert says(boundaries, "--encoding") == (encoding == "cp1252")


def test_two_places_of_one_name_stay_apart():
    case = CASES / "05-same-name-shapes-merged"
    card = sw.score(case / "truth.csv", case / "swapped.csv", point="x,y", boundaries=case / "map.geojson")
    regions = card.truth.regions
    assert (card.total, card.maximum) == (1, 3)
    assert regions.labels == ("W1", "W2", "W3")
    assert [regions.title(at) for at in range(3)] == ["Mill (W1)", "Park (W2)", "Mill (W3)"]
    assert says(card, "go by the field 'CODE'")


@pytest.mark.parametrize("other", [{"OBJECTID": range(8)}, {"id": range(8), "code": [1, 2, 1, 3, 4, 5, 6, 7]}])
def test_two_parts_of_one_place_stay_together(other):
    card = located(saved({"name": ["Mill", "Park", "Mill", "Ash", "Elm", "Fir", "Oak", "Yew"], **other}))
    assert card.truth.regions.labels == ("Mill", "Park")
    assert says(card, "each such name is one region")


def test_census_ids_match_with_or_without_their_level():
    ids = ["1400000US99001000100", "1400000US99001000200"]
    assert opened(ids, CASES / "07-census-download/tracts.geojson").atlas.drawn == (0, 1)
    assert opened(["99001000100", "99001000200"], saved({"AFFGEOID": ids})).atlas.drawn == (0, 1)


def test_codes_choose_the_shape_when_places_share_a_name():
    boundaries = read_boundaries(saved({"NAME": ["Clay", "Clay", "Lee"], "GEOID": ["21051", "29047", "21129"]}))
    assert match_shapes(boundaries, Axis("county", ("21051", "21129"), ("Clay", "Lee"))).key == "GEOID"


@pytest.mark.parametrize(
    ("regions", "options", "names"),
    [
        ([*CODES, "21999"], {}, [*COUNTIES["NAME"], "21999"]),
        (CODES, {"region_name": "seat"}, COUNTIES["SEAT"]),
        (CODES, {"region_name": "none"}, CODES),
        (["Albany", "Marion"], {}, ["Albany", "Marion"]),
    ],
)
def test_codes_get_the_maps_names(regions, options, names):
    data = opened(regions, saved(COUNTIES), **options)
    assert (data.truth.regions.labels, data.truth.regions.names) == (tuple(regions), tuple(names))
    assert says(data, "names from the map's field 'NAME'") == (names[0] == "Clay")
    assert data.score().mean == 1


def test_the_name_of_the_whole_is_no_name_for_its_parts():
    assert opened(CODES, saved({"GEOID": CODES, "STATE_NAME": ["Kentucky"] * 3})).truth.regions.names == tuple(CODES)


@pytest.mark.parametrize(("title", "size"), [("NAME", 11), ("NAME", 40), ("PLACE", 40)])
def test_ten_repeated_names_do_not_cost_a_map_its_names(title, size):
    codes = [str(21001 + at) for at in range(size)]
    names = ["Mill"] * 10 + [f"Old Town {at}" for at in range(size - 10)]
    shown = opened(codes, saved({"GEOID": codes, title: names})).truth.regions.names
    assert (shown[0], shown[10]) == ("Mill (21001)", "Old Town 0")


@pytest.mark.parametrize(
    ("fields", "names"),
    [
        ({"PROVINCE": ["North", "South"] * 5}, ("Mill, North", "Mill, South", "Town 0")),
        ({"STATEFP": ["17", "24"] * 5}, ("Mill, IL", "Mill, MD", "Town 0")),
        ({"STATE": ["17", "24"] * 5}, ("Mill (21001)", "Mill (21002)", "Town 0")),
        ({"PROVINCE": ["North"] * 10}, ("Mill (21001)", "Mill (21002)", "Town 0")),
    ],
)
def test_namesakes_show_their_parent(fields, names):
    codes, own = [str(21001 + at) for at in range(10)], ["Mill", "Mill", *(f"Town {at}" for at in range(8))]
    regions = opened(codes, saved({"GEOID": codes, "NAME": own, **fields})).truth.regions
    assert regions.names[:3] == names and without_map_names(regions).names == tuple(codes)


def test_ten_repeated_names_do_not_cost_a_table_its_names():
    names = ["Mill"] * 10 + [f"Old Town {at}" for at in range(30)]
    rows = [f"{21001 + at},{'North' if at % 2 else 'South'},{name},5,7\n" for at, name in enumerate(names)]
    Path("t.csv").write_text("fips,state_name,county_name,a,b\n" + "".join(rows))
    assert sw.open("t.csv", ["t.csv"]).truth.regions.names[9:11] == ("Mill (21010)", "Old Town 0")


def test_a_name_field_that_is_nowhere():
    with pytest.raises(sw.InputError, match="no field 'title'"):
        opened(CODES, saved(COUNTIES), region_name="title")


def test_the_tables_own_names_win():
    Path("t.csv").write_text("region,name,a,b\n21051,Ours,5,7\n21053,Theirs,5,8\n")
    data = sw.open("t.csv", ["t.csv"], boundaries=saved(COUNTIES), region_name="name")
    assert (data.truth.regions.names, data.atlas.drawn) == (("Ours", "Theirs"), (0, 1))


def test_the_map_names_what_a_codebook_does_not():
    regions = Axis("county", ("1", "2", "3"), ("Ours", "2", "3"))
    named = with_map_names(regions, ["Clay", "Lee", ""])
    assert named.names == ("Ours", "Lee", "3")
    assert without_map_names(named).names == regions.names


def test_names_go_with_their_map_and_later_submissions_match():
    options = DataOptions(boundaries=saved(COUNTIES))
    data = open_dataset(table(CODES), ["t.csv"], options, Parameters())
    assert data.loader.submission(table(CODES[::-1], "later.csv")).truth.regions.names[0] == "Clay"
    data = data.with_map(replace(options, boundaries=saved({"GEOID": CODES}, "bare.geojson")))
    assert data.truth.regions.names == data.submissions[0].truth.regions.names == tuple(CODES)
    assert not says(data, "names from the map")


def test_segments_have_the_names_and_a_bad_map_does_not_stop_a_score(cli):
    cli("score", table(CODES), "t.csv", "--boundaries", saved(COUNTIES), "--segments", "out.csv")
    assert "21051,Clay," in Path("out.csv").read_text()
    data = open_dataset("t.csv", ["t.csv"], DataOptions(boundaries="t.csv"), Parameters(), with_map=False)
    assert says(data, "the map could not be used")
