"""What the Data page says about the files, before and after each step that changes the answer."""

from contextlib import closing

import pytest

from tests.app.data_page import FEWER, RECORDS, Page, shapes, the_sample, widgets
from tests.support import SUBMISSION, TRUTH
from visualizer.app.server import create_app
from visualizer.workspace.browser_workspaces import BrowserWorkspaces


@pytest.fixture
def sample():
    with closing(BrowserWorkspaces(the_sample())) as workspaces:
        yield Page(create_app(workspaces).test_client())


def test_only_the_sample_is_called_simulated(sample, page):
    assert "simulated records" in sample.text("/panel/open-summary")
    assert "simulated records" not in page.text("/panel/open-summary")
    assert "borders are approximate" in sample.text("/panel/open-map")
    assert "borders are approximate" not in page.text("/panel/open-map")


def test_the_way_on_is_to_explore_a_submission_or_to_plan_one(page):
    assert "Explore it" in page.text("/panel/open-summary")
    assert not page.act("remove-submission", "noisy")
    assert "Plan a release" in page.text("/panel/open-summary")


def test_the_match_with_the_map_names_what_is_left_over_on_each_side(page):
    page.open(*["region,x,y\nAlpha,1,2\nBravo,3,4\nCharlie,5,6\n"] * 2)
    assert "No boundaries are open" in page.text("/panel/open-map")
    for names, unmatched, near, spare in [
        (["Alpha", "Bravo", "Charlie"], False, False, False),
        (["Alpha", "Bravo"], True, False, False),
        (["Alpha", "Bravo", "Charly"], True, True, True),
    ]:
        assert not page.drop("add-boundaries", {"map.geojson": shapes(*names)})
        said = page.text("/panel/open-map")
        assert f"{3 - unmatched} of 3 matched" in said
        assert ("In the data, with no shape" in said) == ("add-aliases" in said) == unmatched
        assert ("Closest name on the map" in said) == near
        assert ("Shapes with no data: " in said) == spare


def test_notices_are_listed_only_when_there_are_some(page):
    page.open(RECORDS, FEWER, count="none")
    assert "There are no notices" in page.text("/panel/open-notices")
    page.open(RECORDS, FEWER.replace("B,2019", "C,2019"), count="none")
    assert "What Slicewise assumed" in page.text("/panel/open-notices")


def test_the_command_says_that_it_leaves_out_a_repair(page):
    assert "Both leave out" not in page.text("/panel/open-again")
    assert not page.act("compare-repair", "average")
    assert "Both leave out noisy" in page.text("/panel/open-again")


def test_the_form_follows_the_files_from_dropped_to_open_to_changed(sample):
    def state():
        return sample.text("/panel/open-state")

    def roles():
        return [zone["role"] for zone in widgets(sample, "new-files")]

    assert "Open your own files" in sample.text("/panel/new-files") and "open" not in state()
    assert not widgets(sample, "previews", "new-columns")
    sample.drop("truth", {"t.csv": TRUTH})
    assert "Your files are not open yet" in state() and roles() == ["truth", "submissions", "boundaries"]
    assert "holds both sides" in sample.text("/panel/new-files")
    sample.drop("submissions", {"s.csv": SUBMISSION})
    listed = sample.text("/panel/new-files")
    assert listed.count('"Remove t.csv"') == listed.count('"Remove s"') == 1 and "flat" not in listed
    assert not sample.act("open-draft")
    assert "These files and choices are open" in state() and roles() == ["truth", "add-submissions", "add-boundaries"]
    assert "Open your own files" not in sample.text("/panel/new-files")
    sample.act("choose", ["period", "year"])
    assert "Discard the changes" in state()


def test_the_fold_names_the_rare_options_in_use(page):
    page.act("choose", ["period", "year"])
    assert "In use" not in page.text("/panel/rare-summary")
    page.act("choose", ["where", "region=A"])
    assert "In use: " in page.text("/panel/rare-summary")


@pytest.mark.parametrize(
    ("table", "shape", "header"),
    [
        ("region,a,b\nA,1,2\n", "wide counts", ["region → region", "a", "b"]),
        ("region,type,count\nA,x,2\n", "long counts", ["region → region", "type → type", "count → count"]),
    ],
)
def test_the_first_rows_show_what_each_column_is_taken_for(page, table, shape, header):
    page.open(table, table)
    assert [(shown["label"], shown["header"]) for shown in widgets(page, "previews")] == [
        ("First rows: Submission, s.csv", header),
    ]
    assert f"t.csv has {shape}" in page.text("/panel/new-columns")
