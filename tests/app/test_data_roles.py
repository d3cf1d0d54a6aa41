"""The Data page's table of roles, and its questions."""

import json

import pytest

from tests.app.data_page import RECORDS, widgets
from tests.support import CASES
from visualizer.questions import Choice, Question
from visualizer.workspace import workspace

COUNTS = "region,year,type,setting,count\n" + "".join(
    f"{region},2021,{kind},{setting},{count}\n"
    for region, kind, setting, count in [
        ("A", "fire", "town", 3),
        ("A", "flood", "town", 50),
        ("B", "fire", '"farm, far"', 700),
        ("B", "flood", "town", 9000),
    ]
)


def roles(page):
    return {spec["key"]: spec["value"] for spec in widgets(page, "new-columns") if spec["action"] == "set-role"}


def records(page):
    assert not page.act("open-draft")
    return page.text("/panel/open-summary").partition(" records in ")[0].rpartition('"')[2]


def test_a_role_that_is_given_to_another_column_leaves_the_first(page):
    page.drop("truth", {"t.csv": COUNTS})
    assert roles(page) == {
        "region": "region",
        "year": "time",
        "type": "type",
        "setting": "added over",
        "count": "count",
    }
    assert not page.act("set-role", ["setting", "region"])
    assert (roles(page)["setting"], roles(page)["region"] == "region") == ("region", False)
    assert records(page) == "9,753" and page.config["region"] == "setting"


def test_a_filter_can_be_set_changed_and_taken_back(page):
    page.drop("truth", {"t.csv": COUNTS})
    for role, shown, total in [("=town", "filtered", "9,053"), ("=farm, far", "filtered", "700")]:
        assert not page.act("set-role", ["setting", role])
        assert (roles(page)["setting"], records(page)) == (shown, total)
    assert not page.act("set-role", ["setting", "added over"])
    assert records(page) == "9,753" and "where" not in page.config


def test_a_second_date_takes_the_place_of_the_first(page):
    page.drop("truth", {"t.csv": "region,type,date,closed\nA,x,2021-01-05,2021-03-05\nB,y,2021-02-07,2021-03-09\n"})
    for name in ("date", "closed"):
        assert not page.act("set-role", [name, "time"])
    assert [name for name, role in roles(page).items() if role == "time"] == ["closed"]


def test_a_column_of_wide_counts_can_be_left_out_and_brought_back(page):
    page.drop("truth", {"t.csv": "region,a [1],b,c\nA,1,20,300\nB,4,50,600\n"})
    assert not page.act("set-role", ["c", "added over"]) and records(page) == "75"
    assert not page.act("set-role", ["c", "count"]) and records(page) == "975"


def test_a_block_of_counts_is_one_line_until_it_is_unfolded(page):
    titles = [f"kind {number}" for number in range(19_990)]
    rows = [["region", *titles], *([name, *[count] * len(titles)] for name, count in [("A", "1"), ("B", "2")])]
    page.drop("truth", {"t.csv": "".join(",".join(row) + "\n" for row in rows)})
    assert roles(page) == {"region": "region"} and "Count, 19,990 columns" in page.text("/panel/new-columns")
    assert "Count, 19,691 columns" in page.text("/panel/new-columns?columns=each")


def test_a_role_for_a_column_that_is_gone_is_refused(page):
    page.drop("truth", {"t.csv": RECORDS})
    assert "Reload" in page.act("set-role", ["gone", "region"])


@pytest.fixture
def asking(page, monkeypatch):
    """Opening asks until there are two rules."""
    really_opened = workspace.opened

    def opened(wanted, current):
        if len(wanted.options.where) < 2:
            rule = "type=flood" if wanted.options.where else "setting=town"
            raise Question(f"t.csv: is it {rule}?", [Choice({"where": rule}, "yes")])
        return really_opened(wanted, current)

    monkeypatch.setattr(workspace, "opened", opened)
    page.drop("truth", {"t.csv": COUNTS})
    return page


def test_each_answer_brings_the_next_question_or_opens_the_files(asking):
    assert "is it" not in asking.text("/panel/open-state") and not asking.act("open-draft")
    for rule in ("setting=town", "type=flood"):
        said = asking.text("/panel/open-state")
        assert f"is it {rule}?" in said and json.dumps(json.dumps(["answer-question", {"where": rule}])) in said
        assert not asking.act("answer-question", {"where": rule})
    assert "are open" in asking.text("/panel/open-state") and "9,050 records" in asking.text("/panel/open-summary")


def test_a_question_goes_when_the_choices_change(asking):
    asking.act("open-draft")
    asking.act("choose", ["period", "year"])
    assert "is it" not in asking.text("/panel/open-state")


def test_a_table_that_is_asked_about_shows_its_columns_by_position(page):
    page.drop("truth", {"t.tsv": (CASES / "25-no-header.tsv").read_bytes()})
    assert "Header row: none" in page.text("/panel/open-state") and list(roles(page)) == ["#1", "#2", "#3"]


def test_sums_that_were_left_out_can_be_kept(page):
    page.drop("truth", {"t.csv": (CASES / "21-total-in-unused-column.csv").read_bytes()})
    assert records(page) == "10,817" and "Keep the sums" in page.text("/panel/open-notices")
    assert not page.act("answer-question", {"keep_sums": True})
    assert records(page) == "21,634" and "Keep the sums" not in page.text("/panel/open-notices")


def test_the_time_can_come_from_the_files_names(page):
    page.drop("truth", {path.name: path.read_bytes() for path in (CASES / "30-date-only-in-file-name").iterdir()})
    assert not page.act("open-draft") and "file name" in page.text("/panel/open-state")
    assert not page.act("answer-question", {"time": "file name"}) and "2 months" in page.text("/panel/open-summary")
    assert '"problem"' not in page.text("/panel/new-columns") and roles(page)["country"] == "region"


def test_an_answer_cannot_name_a_file(page):
    assert "cannot be set" in page.act("answer-question", {"labels": "own.csv"})
