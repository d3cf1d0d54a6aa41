"""A series grows a period at a time, and what it has published never changes."""

import json
import signal
import subprocess
import sys
from pathlib import Path

import pandas as pd
import pytest

import visualizer as sw
from tests.publishing.town import FILES, folder_bytes, records, using, write_plan, write_town
from visualizer.mechanisms.maps import MECHANISMS
from visualizer.protected_places import LEDGER_FILE
from visualizer.publishing import folder
from visualizer.publishing.ledger import read_ledger

SERIES = ("version = 1", 'version = 2\npublic = true\nevery = "month"'), ('"quarter"', '"month"')
ONE = ("epsilon = 2", "epsilon = 1")
TABLES = ("counts.csv", "totals.csv", "measurements.csv")


@pytest.fixture(autouse=True)
def town(write):
    write_town()
    write_plan(*SERIES, ONE)


def adding(until, *more):
    return "release", "calls.csv", "--plan", "plan.toml", "--add", "--until", until, "-o", "site", *more


START = "release", "calls.csv", "--plan", "plan.toml", "--since", "2021-01", "--until", "2021-01", "-o", "site"


def record():
    return json.loads(Path("site/release.json").read_text())


def lines():
    return {name: set(Path("site", name).read_text().splitlines()) for name in TABLES}


@pytest.mark.parametrize("mechanism", MECHANISMS)
def test_months_are_added_and_old_numbers_stay(cli, mechanism):
    write_plan(*SERIES, ONE, using(mechanism))
    assert "Over the" not in cli(*START).out
    before = lines()
    said = " ".join(cli(*adding("2021-03")).out.split())
    assert "Added February 2021 to March 2021 to site, which now has 3 districts × 3 months × 4 types." in said
    assert "with epsilon 1, for adding or removing all of one person's records of one month." in said
    assert "Over the 3 months so far, that adds up to epsilon 3 for one person." in said
    for name, after in lines().items():
        assert before[name] < after and len(after) - 1 == 3 * (len(before[name]) - 1)
    assert [record()[key] for key in ("epsilon", "total_epsilon", "since", "until")] == [1, 3, "2021-01", "2021-03"]
    assert [entry.epsilon for entry in read_ledger(".")] == [1, 2]


def test_the_limit_on_records_holds_for_each_month():
    write_plan(*SERIES, ("epsilon = 2", "epsilon = 1e6"), using("laplace"), ("max_records = 7", "max_records = 2"))
    made = sw.release("calls.csv", "plan.toml", since="2021-01", until="2021-03", output="site")
    kept = records().groupby(["date", "caller"]).size().clip(upper=2).groupby("date").sum()
    assert made.counts.sum(axis=(0, 2)).tolist() == kept[:3].tolist()


def test_with_nothing_to_add_no_byte_changes(cli):
    cli(*adding("2021-02", "--since", "2021-01"))
    before = folder_bytes("site"), Path(LEDGER_FILE).read_bytes()
    Path("calls.csv").unlink()
    for command in (adding("2021-02"), adding("2021-01"), adding("2021-02", "--since", "2021-01", "--dry-run")):
        result = cli(*command)
        assert result.code == 0 and "already runs to February 2021, so there is nothing to add" in result.out
    again = sw.release("calls.csv", "plan.toml", add=True, until="2021-02", output="site")
    assert again.to_frame()["high"].equals(pd.read_csv("site/counts.csv")["high"])
    assert (folder_bytes("site"), Path(LEDGER_FILE).read_bytes()) == before


def test_a_file_of_the_new_month_a_new_title_and_a_new_spelling_will_do(cli, write):
    cli(*START)
    write("site/.git/config", "mine")
    Path("site/counts.csv").write_bytes(Path("site/counts.csv").read_bytes().replace(b"\n", b"\r\n"))
    Path(LEDGER_FILE).unlink()
    february = records().query("date == '2021-02-15'").replace("Noise", "Din")
    february.assign(date=[f"2021-02-{1 + at % 28:02}" for at in range(len(february))]).to_csv("calls.csv", index=False)
    both = '{ label = "Noise", group = "Noise" }, { label = "Din", group = "Noise" }'
    write_plan(*SERIES, ONE, ("a simulated town", "our town"), ('"Noise"', both))
    assert "would spend epsilon 1, for a total of 2." in " ".join(cli(*adding("2021-02", "--dry-run")).out.split())
    assert cli(*adding("2021-02")).code == 0
    assert (record()["total_epsilon"], Path("site/.git/config").read_text()) == (2, "mine")
    assert "Calls in our town" in Path("site/index.html").read_text()


@pytest.mark.parametrize(
    ("change", "said"),
    [
        (("epsilon = 1", "epsilon = 3"), "this series has epsilon = 1.0, and the plan has 3.0"),
        (('"=Riot"', '"=Riot", "Duel"'), "differ in their types: 'Duel'"),
        (('person = "caller"', ""), "their guarantees differ"),
        (('every = "month"', ""), "--add needs one for a series"),
    ],
)
def test_another_plan_cannot_add(cli, refused, change, said):
    cli(*START)
    write_plan(*SERIES, ONE, change)
    assert said in refused(*adding("2021-02"))


def test_what_cannot_be_added_changes_nothing(cli, refused):
    assert "no series here yet" in refused(*adding("2021-02"))
    cli(*START)
    assert "give --add" in refused(*START)
    assert "as in --until 2021-02." in refused(*adding("")[:5], "-o", "site")
    assert "would leave a gap" in refused(*adding("2021-04", "--since", "2021-03"))
    assert "cuts through March 2021" in refused(*adding("2021-03-09"))
    assert "--accept unfilled" in refused(*adding("2021-10"))
    cli(*START[:5], "2021-02", "--until", "2021-02", "-o", "elsewhere")
    assert "into elsewhere" in refused(*adding("2021-02"))
    Path("site/counts.csv").write_text(Path("site/counts.csv").read_text().replace("Moor", "More"))
    assert "counts.csv: it is missing, or has changed" in refused(*adding("2021-02"))


def test_a_single_release_cannot_be_added_to(cli, refused):
    write_plan(SERIES[1])
    cli(*START)
    write_plan(*SERIES)
    assert "only a series can be added to" in refused(*adding("2021-02"))


def test_a_failed_update_leaves_the_site_and_the_ledger_as_they_were(cli, monkeypatch):
    def full_disk(*_):
        raise OSError(28, "No space left on device")

    cli(*START)
    before = folder_bytes("site"), Path(LEDGER_FILE).read_bytes(), sorted(Path().iterdir())
    monkeypatch.setattr(folder, "_write", full_disk)
    assert cli(*adding("2021-02")).code == 2
    assert (folder_bytes("site"), Path(LEDGER_FILE).read_bytes(), sorted(Path().iterdir())) == before


def test_an_update_that_is_killed_between_its_two_moves_is_finished_next_time(cli):
    cli(*START)
    program = (
        "import os, sys; from pathlib import Path; from visualizer.cli import main; move = Path.rename\n"
        "Path.rename = lambda path, to: os.kill(os.getpid(), 9) if path.name == 'draft' else move(path, to)\n"
        "main(sys.argv[1:])"
    )
    killed = subprocess.run([sys.executable, "-c", program, *adding("2021-02")], capture_output=True)
    assert killed.returncode == -signal.SIGKILL
    assert "nothing to add" in cli(*adding("2021-02")).out
    assert (sorted(folder_bytes("site")), record()["total_epsilon"], list(Path().glob(".site*"))) == (FILES, 2, [])


@pytest.mark.parametrize("mechanism", MECHANISMS)
def test_each_measurement_sums_what_its_row_says(mechanism):
    write_plan(SERIES[1], using(mechanism), ("epsilon = 2", "epsilon = 1e6"))
    sw.release("calls.csv", "plan.toml", since="2021-01", until="2021-06", output="site")
    calls = records().replace({"Mill": "North", "Quay": "North", "Fire": "Other", "Flood": "Other"})
    calls = calls.assign(month=calls["date"].str[:7]).query("month <= '2021-06'")
    held = calls.groupby("caller")["date"].transform("size")
    for row in pd.read_csv("site/measurements.csv", keep_default_na=False).itertuples():
        summed = calls["month"].between(row.since, row.until)
        summed &= calls["area"].eq(row.region or calls["area"]) & calls["kind"].eq(row.type or calls["kind"])
        weights = (2 / held).clip(upper=1) if row.least_weight < 1 else 1
        assert row.value == pytest.approx((summed * weights).sum(), abs=0.01 + 30 * row.scale)
        assert row.scale < 0.01
