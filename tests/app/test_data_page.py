"""The Data page's actions, called as its controls call them."""

import re
from dataclasses import fields
from pathlib import Path

import geopandas
import pytest

from tests.app.data_page import FEWER, RECORDS, shapes
from tests.support import CASES, SUBMISSION, TRUTH, squares
from visualizer.app.components.option_fields import FIELDS, in_page_words
from visualizer.errors import with_value
from visualizer.reading.options import FILE_OPTIONS, DataOptions


@pytest.mark.parametrize("action", ["draft-files", "add-files"])
def test_additions_survive_a_change_of_column(page, action):
    page.open(RECORDS, FEWER, count="none")
    assert page.score("s") != 2
    assert not page.drop("add-submissions", {"s.csv": RECORDS, "more.csv": FEWER}, action)
    assert not page.drop("add-boundaries", {"map.geojson": shapes("A", "Bee")}, action)
    assert not page.drop("add-aliases", {"pairs.csv": "data,map\nB,Bee\n"}, action)
    assert not page.act("choose", ["type", ["Age, years"]]) and not page.act("open-draft")
    assert page.score("s") == 2 and page.score("more") != 2
    assert "2 of 2 matched" in page.text("/panel/open-map")
    assert page.config["submissions"] == ["s.csv", "more.csv"] and page.config["aliases"] == "pairs.csv"


def test_facts_are_added_replaced_and_removed(page):
    def populations():
        fact = page.workspace.dataset.facts.columns.get("people")
        return fact and fact.values.tolist()

    page.open(RECORDS, FEWER, count="none")
    for people in (5, 7):
        assert not page.drop("facts", {"facts.csv": f"area,people\nA,{people}\nB,9\n"}) and not page.act("open-draft")
        assert populations() == [people, 9] and page.config["facts"] == "facts.csv"
    assert not page.act("drop-file", ["facts", "facts.csv"]) and not page.act("open-draft")
    assert populations() is None


def test_two_files_with_one_name_get_a_folder_each(page, write, cli):
    page.drop("truth", {"data.csv": TRUTH})
    page.drop("submissions", {"data.csv": SUBMISSION})
    assert not page.act("open-draft")
    assert "keep the one for the truth as truth/data.csv" in page.text("/panel/open-again")
    write("truth/data.csv", TRUTH)
    write("submissions/data.csv", SUBMISSION)
    config = write("slicewise.toml", page.client.get("/download/slicewise.toml").text)
    assert page.score() == cli("score", "--config", config, "--json").json["score"] < 4


def test_one_file_dropped_twice_keeps_its_name(page):
    page.open(TRUTH, SUBMISSION)
    page.drop("add-submissions", {"t.csv": TRUTH})
    assert (page.config["truth"], page.config["submissions"]) == ("t.csv", ["s.csv", "t.csv"])
    assert "Different files" not in page.text("/panel/open-again")


@pytest.mark.parametrize("length", [70, 300])
def test_long_names_stay_apart(page, length):
    names = [f"{first}{'x' * length}.csv" for first in "ab"]
    assert not page.drop("add-submissions", dict(zip(names, (TRUTH, SUBMISSION), strict=True)))
    listed = page.config["submissions"][1:]
    assert len(set(listed)) == 2 and (length > 255 or listed == names)


@pytest.mark.parametrize(("name", "value"), [("bin", "5"), ("stated_epsilon", "one"), ("crs", "+init=/a/file")])
def test_a_refused_entry_stops_opening_until_it_is_mended(page, name, value):
    assert FIELDS[name].label in page.act("choose", [name, value])
    assert FIELDS[name].label in page.act("open-draft")
    assert value in page.text("/panel/rare-options")
    assert not page.act("choose", [name, ""]) and not page.act("open-draft")


def test_new_boundaries_give_coordinates_new_regions(page):
    page.drop("boundaries", {"map.geojson": shapes("West", "East")})
    page.open(RECORDS, FEWER, point=["x", "y"], count="none")
    assert {row["region"] for row in page.segments()} == {"West", "East"}
    before = sum(float(row["score"]) for row in page.segments())
    assert not page.drop("add-boundaries", {"map.geojson": shapes("All")}, "add-files")
    assert [row["region"] for row in page.segments()] == ["All"] and page.score() == before - 1


@pytest.mark.parametrize("action", ["draft-files", "add-files"])
def test_a_choice_applies_to_the_next_file(page, action):
    negative = {"minus.csv": TRUTH.replace(",0\n", ",-3\n")}
    assert "“Negative counts: Read as 0”" in page.drop("add-submissions", negative, action)
    page.act("choose", ["clip_negatives", "yes"])
    assert not page.drop("add-submissions", negative, action)
    assert page.score("minus") == 4 and page.config["clip_negatives"] is True


def test_a_file_that_add_files_refuses_is_not_in_the_way(page):
    assert page.drop("submissions", {"bad.csv": TRUTH.replace("60", "sixty")}, "add-files")
    assert not page.drop("submissions", {"good.csv": TRUTH}, "add-files")
    assert page.score("good") == 4


@pytest.mark.parametrize("order", ["shp dbf shx prj", "prj shx dbf shp"])
def test_a_shapefiles_parts_add_up(page, order):
    geopandas.GeoDataFrame.from_features(squares("Old Town", "New Bay"), crs=4326).to_file("areas.shp")
    for number, name in enumerate(f"areas.{suffix}" for suffix in order.split()):
        assert ("still needs" in page.text("/panel/new-files")) == (0 < number < (3 if order[0] == "s" else 4))
        assert not page.drop("add-boundaries", {name: Path(name).read_bytes()})
    assert "2 of 2 matched" in page.text("/panel/open-map") and page.config["boundaries"] == "areas.shp"


def test_a_guessed_column_that_is_removed_stays_away(page):
    page.open(RECORDS, FEWER, count="none")
    assert not page.act("set-role", ["Age, years", "type"])
    for name in ("type", "year", "month", "region"):
        assert not page.act("set-role", [name, "added over"])
    assert not page.act("open-draft") and len(page.segments()) == 1
    assert """--type '\\"Age, years\\"'""" in page.text("/panel/open-again")


@pytest.mark.parametrize("kept", ["year", "month"])
def test_one_of_two_guessed_time_columns_can_be_removed(page, kept):
    page.open(RECORDS, FEWER, time=[kept], count="none")
    assert f"time '{kept}';" in page.text("/panel/open-summary")


def test_changes_can_be_discarded(page):
    assert "not open yet" not in page.text("/panel/open-state")
    page.drop("truth", {"other.csv": RECORDS})
    assert "not open yet" in page.text("/panel/open-state")
    page.act("discard-changes")
    assert "not open yet" not in page.text("/panel/open-state") and "noisy.csv" in page.text("/panel/new-files")


def test_one_file_holds_both_sides(page):
    page.drop("truth", {"long.csv": (CASES / "15-both-in-one-file/long.csv").read_bytes()})
    page.act("use-one-file")
    for choice in {
        "region": "code",
        "type": ["variable"],
        "count": "sf",
        "submission_count": "dp",
        "where": "variable!=total",
    }.items():
        page.act("choose", choice)
    assert not page.act("open-draft")
    assert page.score() == 2.127636 and page.config["submissions"] == ["long.csv"]
    assert '"problem"' not in page.text("/panel/previews")


def test_endings_make_a_lone_file_its_own_submission(page):
    page.drop("truth", {"wide.csv": (CASES / "15-both-in-one-file/wide.csv").read_bytes()})
    for choice in {"suffixes": "_sf,_dp", "columns": "o*,renter"}.items():
        page.act("choose", choice)
    assert not page.act("open-draft") and page.score() == 2.127636


def test_withheld_counts_are_read_as_chosen(page):
    withheld = {"held.csv": TRUTH.replace(",0\n", ",<5\n")}
    assert not page.drop("add-submissions", withheld) and "“Withheld counts" in page.text("/panel/open-state")
    page.act("choose", ["suppressed", "zero"])
    page.act("choose", ["since", "2019-02"])
    assert not page.act("open-draft") and page.score("held") == 2
    assert not re.search(r"\s--[a-z]", page.text("/panel/open-notices") + page.text("/panel/status"))


def test_public_data_reaches_the_benchmark(page):
    assert "“Public data”" in page.text("/panel/benchmark-preview")
    assert not page.drop("add-public_data", {"2018.csv": TRUTH.replace("2019", "2018")})
    assert "“Public data”" not in page.text("/panel/benchmark-preview")
    assert "public_data" not in page.config


def test_the_page_says_what_was_read(page):
    page.open(RECORDS, FEWER, count="none")
    assert re.findall(r'"([^"]*): records;[^"]*3 rows, 3 records', page.text("/panel/open-summary")) == [
        "t.csv",
        "s.csv",
    ]


def test_every_option_has_a_control_and_none_names_a_path(page):
    controls = page.text("/page/data")
    for name in (item.name for item in fields(DataOptions)):
        assert FIELDS[name].label in controls
    assert not re.search(r"\s--[a-z]", controls)
    for name in (*FILE_OPTIONS, "public_data", "truth"):
        assert "cannot be set" in page.act("choose", [name, "own.csv"])


def test_messages_name_controls():
    assert in_page_words(with_value("--type", "Driver's age")) == "“Record type: Driver's age”"
    said = in_page_words("'--type' is odd. Give `--type COL`, `--suppressed zero` or `--where 'A B!=c'`.")
    assert said == "'--type' is odd. Give “Record type”, “Withheld counts: Read as 0” or “Keep rows where: A B!=c”."


def test_a_file_with_no_region_is_left_out_and_holds_up_no_other(page):
    nowhere = "year,month,type\n2019,1,Theft\n"
    page.drop("truth", {"t.csv": RECORDS})
    page.drop("submissions", {"s.csv": FEWER, "nowhere.csv": nowhere})
    assert not page.act("choose", ["count", "none"]) and not page.act("open-draft")
    assert "nowhere is left out of every view" in page.text("/panel/open-notices")
    assert "These files and choices are open" in page.text("/panel/open-state")
    assert "no 'region' column" in page.drop("add-submissions", {"alone.csv": nowhere})
    assert not page.drop("add-submissions", {"more.csv": RECORDS, "nowhere.csv": RECORDS})
    assert page.score("more") == page.score("nowhere") == 2
    assert not page.act("drop-file", ["submissions", "alone"])
    assert "left out" not in page.text("/panel/open-notices")
