"""Several views of files that are read once, groups of regions and types, and files with less detail."""

import json
from contextlib import closing
from pathlib import Path

import numpy as np
import pytest

import visualizer as sw
from tests.support import cards_of, squares
from visualizer.app.server import create_app
from visualizer.comparison.leaderboard_words import regions_headline, views_headline
from visualizer.comparison.standings import Board, Placing, regions_won
from visualizer.measures.measure import MEASURES, PIE
from visualizer.measures.pie_chart.parameters import Parameters
from visualizer.reading.options import DataOptions
from visualizer.workspace.browser_workspaces import BrowserWorkspaces
from visualizer.workspace.description import Description
from visualizer.workspace.loading import open_dataset
from visualizer.workspace.views import View

TRUTH = "region,period,Theft,Fraud,Fire\nA,2020-01,50,10,40\nB,2020-01,10,50,40\nC,2020-01,30,30,40\n"
# A's and B's rows have changed places.
SWAPPED = "region,period,Theft,Fraud,Fire\nA,2020-01,10,50,40\nB,2020-01,50,10,40\nC,2020-01,30,30,40\n"
DISTRICTS = "region,district\nA,North\nB,North\nC,South\n"
KINDS = "Theft,Property\nFraud,Property\nFire,Other\n"


@pytest.fixture
def town(write):
    write("districts.csv", DISTRICTS)
    write("kinds.csv", KINDS)
    return write("truth.csv", TRUTH), write("swapped.csv", SWAPPED)


@pytest.fixture
def people(write):
    def table(name, header, cells, counts):
        rows = [f"{region},{cell},{count}" for region in "AB" for cell, count in zip(cells, counts, strict=True)]
        return write(name, "\n".join([f"region,{header},count", *rows]))

    cells = ["F,1", "F,2", "M,1", "M,2"]
    return (
        table("truth.csv", "sex,edu", cells, [40, 10, 30, 20]),
        table("by_sex.csv", "sex,edu", cells, [5, 45, 5, 45]),
        table("by_edu.csv", "sex,edu", cells, [65, 25, 5, 5]),
        table("no_edu.csv", "sex", ["F", "M", "X"], [45, 45, 10]),
    )


def test_the_winner_depends_on_the_view_and_a_file_lacks_a_column(people, cli):
    result = cli("compare", *people, "--view", "SEX", "--view", "edu", "--json")
    by_sex, by_edu = result.json["views"]
    assert (by_sex["view"], by_sex["left_out"]) == ("SEX", {})
    for run in by_sex["ranking"]:
        assert run["score"] == pytest.approx(sw.score(people[0], f"{run['submission']}.csv", type="sex").total)
    assert len(by_sex["ranking"]) == 3
    assert [run["submission"] for run in by_edu["ranking"]] == ["by_edu", "by_sex"]
    assert "no_edu is left out of the view edu: it has no 'edu' column." in result.json["notices"]
    board = sw.compare(*people, view=["SEX", "edu"])
    assert json.loads(json.dumps(board.to_dict()["views"])) == result.json["views"]
    assert board.headline == "The winner depends on the view: by_sex is first in SEX; by_edu is first in edu"
    assert board.to_frame()["view"].tolist() == ["SEX"] * 3 + ["edu"] * 2
    assert "left out" in cli("compare", *people, "--view", "sex", "--view", "edu").out


def test_a_view_with_one_run_is_listed_and_none_with_two_is_refused(people):
    truth, whole, _, partial = people
    board = sw.compare(truth, whole, partial, view=["edu", "sex"], measure="tvd")
    assert (board.view, len(board.to_dict()["views"][0]["ranking"])) == ("sex", 1)
    with pytest.raises(sw.InputError, match=r"No view has two runs.*no 'edu' column"):
        sw.compare(truth, whole, partial, view=[["sex", "edu"]])
    with pytest.raises(sw.InputError, match="no 'edu' column"):
        sw.compare(truth, whole, partial, type="sex,edu")


def test_a_dataset_compares_views_of_its_columns(people):
    board = sw.open(*people[:3], type="sex,edu").compare(view="edu")
    assert (board.view, board.views[0].comparison.runs[0].mean) == ("sex,edu", 1)


@pytest.mark.parametrize("groups", [("--group-regions", "districts.csv"), ("--group-types", "kinds.csv")])
def test_errors_within_a_group_cancel_and_a_grouped_release_reads_back(town, cli, groups):
    assert cli("score", *town, "--json").json["runs"][0]["mean"] < 0.9
    assert cli("score", *town, *groups, "--json").json["runs"][0]["mean"] == 1
    assert cli("privatize", town[0], *groups, "--epsilon", "1000", "--seed", "1", "-o", "noisy.csv").code == 0
    assert ("North" if "regions" in groups[0] else "Property") in Path("noisy.csv").read_text()
    found = cli("score", town[0], "noisy.csv", *groups, "--json").json
    assert found["runs"][0]["mean"] > 0.99
    assert any("groups in place of" in notice for notice in found["notices"])
    assert cli("privatize", town[0], *groups, "-o", groups[1]).code != 0


def test_a_field_of_the_map_merges_shapes_and_a_config_finds_its_file(town, write, cli):
    shapes = squares("A", "B", "C")
    for feature, ward in zip(shapes["features"], "NNS", strict=True):
        feature["properties"]["Ward"] = ward
    write("map.geojson", json.dumps(shapes))
    Path("elsewhere").mkdir()
    write("elsewhere/c.toml", 'boundaries = "../map.geojson"\ngroup_regions = "ward"\ngroup_types = "../kinds.csv"')
    data = sw.open(*town, config="elsewhere/c.toml")
    assert (data.truth.regions.noun, data.truth.regions.labels) == ("ward", ("N", "S"))
    assert data.truth.counts.tolist() == [[80, 120], [40, 60]]
    assert data.atlas.drawn == (0, 1)


@pytest.mark.parametrize(
    ("table", "message"),
    [
        ("A,North\nA,South\n", "row 2: 'A' is already in another group"),
        ("X,North\nY,South\n", "names none of the ground truth's regions"),
        ("A,Alpha,North\nB,Beta,North\n", "'Alpha' and 'North' could each be"),
        ("A,C\nB,C\n", "'C' is a group, and also a region that is in no group"),
    ],
)
def test_a_bad_table_of_groups(town, write, table, message):
    with pytest.raises(sw.InputError, match=message):
        sw.score(*town, group_regions=write("bad.csv", table))


def test_a_region_in_no_group_stays_alone_and_the_columns_may_swap(town, write):
    data = sw.open(*town, group_regions=write("some.csv", "North;A\nNorth;B\nNorth;Z\n"))
    assert data.truth.regions.labels == ("C", "North")
    assert [notice.split(": ", 1)[1] for notice in data.notices] == [
        "the ground truth has no region 'Z'.",
        "no group for 1 region, left alone: 'C'.",
    ]


def test_groups_that_look_alike_get_a_notice(town, write):
    notices = sw.open(*town, group_regions=write("case.csv", "A,North\nB,NORTH\nC,South\n")).notices
    assert notices == ("case.csv: the groups 'North' and 'NORTH' look alike and were kept apart.",)


def test_a_page_may_name_a_field_and_never_a_file():
    assert Description().with_choice("group_regions", "STATEFP").files() == []
    for name, value in [("group_regions", "districts.csv"), ("group_regions", "../x"), ("group_types", "kinds")]:
        with pytest.raises(sw.InputError, match="cannot be set from the page"):
            Description().with_choice(name, value)


def test_a_run_made_in_a_view_takes_part_in_that_view_alone(town):
    opened = open_dataset(town[0], [], DataOptions(group_regions="districts.csv"), Parameters(), for_views=True)
    made = opened.with_files({"made": town[1]}).viewed(View(grain="year")).submissions[0]
    opened = opened.with_submission(made)
    assert cards_of(opened.viewed(View(grain="year")))[0].mean == 1
    assert opened.left_out(opened.grouping_of(View())) == {"made": "it has only years"}
    assert opened.left_out(opened.grouping_of(View(grain="year", level="ungrouped"))) == {
        "made": "it has only districts"
    }


def test_the_app_offers_what_the_data_allows_and_reads_nothing_again(people):
    opened = open_dataset(people[0], people[1:], DataOptions(type=("sex", "edu")), Parameters(), for_views=True)
    for path in people:
        Path(path).unlink()
    with closing(BrowserWorkspaces(opened)) as workspaces:
        client = create_app(workspaces).test_client()
        switches = client.get("/panel/view-switches").json["content"]
        assert [json.loads(item["props"]["data-spec"])["key"] for item in switches] == ["view"]
        assert "no_edu is left out of this view" in client.get("/page/tune?view=edu").text
        page = client.get("/page/?view=sex&submission=no_edu")
        assert (page.json["ignored"], "left out of this view" in page.text) == ("", False)
        assert "view 'age'" in client.get("/page/?view=age").json["ignored"]


@pytest.mark.parametrize(
    ("places", "said"),
    [
        ([(1, 2), (1, 2)], "a is first in both views"),
        ([(1, 2), (1, 1)], "a is first in 1 of 2 views, and first place is shared in the rest"),
        ([(1, 1)], "No run is alone in first place in any view"),
        ([(2, 1), (1,)], "b is first in the one view with runs to rank"),
    ],
)
def test_the_headline_of_views(places, said):
    runs = {("a", None): "a", ("b", None): "b"}
    columns = {
        str(at): {run: Placing(0, n) for run, n in zip(runs, own, strict=False)} for at, own in enumerate(places)
    }
    assert views_headline(Board(PIE, runs, columns)) == said


def test_regions_are_won_by_the_measure_and_not_by_a_tie():
    values = np.array([[0.9, 0.8, 0.5, 0.1, np.nan], [0.2, 0.3, 0.5, 0.4, np.nan]])
    said = [regions_headline("ab", *regions_won(values, measure), "ward") for measure in (PIE, MEASURES["tvd"])]
    shared = ", and first place is shared in 1"
    assert said == [f"a is first in 2 of 4 wards, b in 1{shared}", f"b is first in 2 of 4 wards, a in 1{shared}"]
