import json
import tomllib
import zipfile

import pytest

import visualizer as sw
from tests.support import serving

VANCOUVER = {"region": "NEIGHBOURHOOD", "time": "YEAR,MONTH", "type": "TYPE"}


@pytest.fixture(scope="module")
def vancouver(real, tmp_path_factory):
    """The export as downloaded, every other record of it, and the city's areas."""
    export, half = real / "vancouver/vancouver_crimes_2020.zip", tmp_path_factory.mktemp("vancouver") / "half.csv"
    with zipfile.ZipFile(export) as archive:
        header, *rows = archive.read("crimedata_csv_AllNeighbourhoods_2020.csv").splitlines(keepends=True)
    half.write_bytes(b"".join([header, *rows[::2]]))
    return export, half, real / "vancouver/vancouver_neighbourhoods.geojson"


@pytest.mark.parametrize("options", [VANCOUVER, {}])
def test_vancouver(vancouver, options):
    card = sw.score(*vancouver[:2], **options)
    assert (card.total, card.maximum) == pytest.approx((206.863242, 288), abs=1e-6)
    assert "left out 5 records with no region" in card.notices[0]


def test_vancouvers_coordinates_find_the_named_areas(vancouver):
    export, half, areas = vancouver
    joined, named = (
        sw.score(export, half, **options).to_frame().groupby("region").truth_total.sum()
        for options in ({"point": "X,Y", "crs": "EPSG:32610", "boundaries": areas}, {})
    )
    assert len(joined) == 22
    # The police withhold the place of offences against a person, about a tenth of the records.
    assert (joined / named).dropna().between(0.7, 1.1).mean() > 0.85
    with pytest.raises(sw.InputError, match="system with `crs`"):
        sw.score(export, half, point="X,Y", boundaries=areas)


@pytest.mark.parametrize(
    ("truth", "submission", "options", "expected"),
    [
        ("national2019", "deidentified/aim_e_10_all", {"type": "SEX,RAC1P"}, (18.595656, 20)),
        ("national2019", "deidentified/pategan_n_iter_50_e_10_all", {"type": "SEX,RAC1P"}, (5.143004, 20)),
        ("national2019", "deidentified/aim_e_10_all", {"type": "AGEP", "bin": "AGEP=5"}, (6.493537, 20)),
        ("ma2019", "ma2018", {"type": "EDU"}, (4.253294, 5)),
    ],
)
def test_acs(real, truth, submission, options, expected):
    card = sw.score(real / f"acs/{truth}.csv", real / f"acs/{submission}.csv", region="PUMA", **options)
    assert (card.total, card.maximum) == pytest.approx(expected, abs=1e-6)


def test_k_anonymity_has_no_puma(real):
    files = real / "acs/national2019.csv", next((real / "acs/deidentified").glob("k_anonymity*"))
    with pytest.raises(sw.InputError, match=r"k_anonymity.*no 'PUMA' column"):
        sw.score(*files, region="PUMA", type="SEX")
    card = sw.score(*files, type="SEX")
    assert (card.maximum, card.truth.types.labels) == (1, ("1", "2"))


def test_vancouver_through_the_data_page(vancouver, sample_app, visit, cli, tmp_path):
    tab = visit(sample_app + "data")
    for role, path in zip(("truth", "submissions", "boundaries"), vancouver, strict=True):
        tab.upload(role, path)
    assert tab.page.input_value("select[name=NEIGHBOURHOOD]") == "region"
    assert tab.page.input_value("select[name=TYPE]") == "type"
    tab.click("text=Open these files")
    assert "21 of 24 matched" in tab.text("#open-map")
    assert [row[0] for row in tab.rows("#open-map")] == ["Central Business District", "Musqueam", "Stanley Park"]
    assert "'Arbutus Ridge' as 'Arbutus-Ridge'" in tab.text("#open-notices")
    assert "slicewise-uploads" not in tab.page.content()

    (tmp_path / "aliases.csv").write_text("data,map\nCentral Business District,Downtown\n")
    tab.upload("add-aliases", tmp_path / "aliases.csv")
    assert "22 of 24 matched" in tab.text("#open-map")
    config = tab.page.inner_text("#config")
    assert tomllib.loads(config)["version"] == 1
    for path in vancouver:
        (tmp_path / path.name).symlink_to(path)
    (tmp_path / "slicewise.toml").write_text(config)
    assert json.loads(cli("score", "--config", tmp_path / "slicewise.toml", "--json").out)["score"] == pytest.approx(
        206.863242
    )

    tab.click("text=Explore it")
    assert tab.text("h1") == "half scores 207 of 288"
    assert len(tab.regions()) == 22


@pytest.mark.parametrize(
    ("arguments", "drawn"),
    [
        (
            "baltimore/ground_truth.csv baltimore/submissions/lap_eps2.csv --boundaries "
            "baltimore/shapefile/nhood_2010.shp",
            278,
        ),
        ("acs/ma2019.csv acs/ma2018.csv --region PUMA --type EDU --boundaries acs/ma-pumas", 5),
    ],
)
def test_shapefiles_draw(real, visit, arguments, drawn):
    with serving(*arguments.split(), cwd=real) as address:
        tab = visit(address)
        widths = [region["box"]["width"] for region in tab.regions().values()]
        assert len(widths) == drawn
        # Every shape has a size, and fits in the card.
        assert 0 < min(widths) <= max(widths) < 400
