"""The ledger adds up what was spent, and stops a second draw of the same periods."""

import json
import os
import shutil
import signal
import stat
import subprocess
import sys
import tomllib
from datetime import date
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import visualizer as sw
from tests.publishing.town import COMMAND, FILES, SPAN, folder_bytes, records, write_plan, write_town
from visualizer.protected_places import LEDGER_FILE
from visualizer.publishing import folder
from visualizer.publishing.ledger import read_ledger
from visualizer.reading.plans.file import read_plan

LEDGER = Path(LEDGER_FILE)


@pytest.fixture(autouse=True)
def town(write):
    write_town()


def command(data="calls.csv", plan="plan.toml", since="2021-01", until="2021-06", output="again"):
    return "release", data, "--plan", plan, "--since", since, "--until", until, "-o", output


def total(output):
    return json.loads(Path(output, "release.json").read_text())["total_epsilon"]


def test_the_ledger_is_plain_and_holds_nothing_of_the_records(cli):
    cli(*COMMAND)
    entry = {"made_on": date.today(), "data": "calls.csv", "columns": ["area", "date", "kind", "caller"]}
    entry |= {"since": "2021-01", "until": "2021-06", "epsilon": 2, "folder": "out"}
    assert tomllib.loads(LEDGER.read_text()) == {"version": 1, "release": [entry]}


def test_later_periods_add_to_the_total_everywhere(cli):
    first = " ".join(cli(*COMMAND).out.split())
    assert "no other release of this data, so the total epsilon is 2 too" in first
    LEDGER.write_text(LEDGER.read_text() + "# Signed off.")
    second = " ".join(cli(*command(since="2021-07", until="2021-09")).out.split())
    assert (total("out"), total("again")) == (2, 4)
    assert "the total epsilon is 4." in second and "no other release" not in second
    assert "the total epsilon is 4." in Path("again/index.html").read_text()
    assert "# Signed off.\n" in LEDGER.read_text()


def test_the_same_periods_are_refused_and_again_counts_them(cli, refused):
    cli(*COMMAND)
    message = refused(*command())
    assert f"January 2021 to June 2021 of calls.csv was released on {date.today()}, into out." in message
    assert "total epsilon to 4: give --again" in message
    assert "released on" in refused(*command(since="2021-04", until="2021-09"))
    assert cli(*command(), "--dry-run").code == 2
    assert cli(*command(), "--again").code == 0
    assert cli(*command(output="third"), "--again").code == 0
    assert (total("again"), total("third")) == (4, 6)


def test_a_copied_or_edited_plan_and_a_new_export_are_no_way_round(cli, refused):
    Path("plans").mkdir()
    write_plan(('boundaries = "map.geojson"', ""))
    shutil.move("plan.toml", "plans")
    cli(*command(plan="plans/plan.toml", output="out"))
    write_plan(('boundaries = "map.geojson"', ""), ("epsilon = 2", "epsilon = 1"), ('"quarter"', '"month"'))
    assert "plans/slicewise-ledger.toml" in refused(*command())
    shutil.copytree("plans", "copy")
    assert "total epsilon to 4:" in refused(*command(plan="copy/plan.toml"))
    records(size=1500).assign(notes="").to_csv("export.csv", index=False)
    assert "whose columns this data has too" in refused(*command("export.csv", "plans/plan.toml"))


def test_other_data_in_the_same_folder_has_a_total_of_its_own(cli):
    cli(*COMMAND)
    records().rename(columns={"kind": "cause"}).to_csv("fires.csv", index=False)
    write_plan(('["kind"]', '["cause"]'))
    assert cli(*command("fires.csv")).code == 0
    assert total("again") == 2


def test_periods_with_no_dates(cli, refused):
    records().assign(date=lambda calls: "Wave " + calls["date"].str[6]).to_csv("calls.csv", index=False)

    def listing(*waves):
        write_plan(('"quarter"', f'"listed"\nperiods = {list(waves)}'))
        return *COMMAND[:4], "-o", waves[0]

    assert cli(*listing("Wave 1", "Wave 2")).code == cli(*listing("Wave 3")).code == 0
    assert "Wave 1 to Wave 2 of calls.csv" in refused(*listing("Wave 2", "Wave 4"))


def test_python_keeps_the_ledger_of_a_plan_in_memory_beside_the_release():
    plan = read_plan("plan.toml")
    Path("site").mkdir()
    assert sw.release(records(), plan, **SPAN, output="site/a").total_epsilon == 2
    with pytest.raises(sw.InputError, match="give again=True"):
        sw.release(records(), plan, **SPAN, output="site/b")
    assert sw.release(records(), plan, **SPAN, output="site/b", again=True).total_epsilon == 4
    assert len(read_ledger("site")) == 2


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        ("version = 1", "version = 2", "Upgrade Slicewise"),
        ("epsilon = 2.0", "epsilon = -2.0", "release 1: 'epsilon' must be a number above 0"),
        ("[[release]]", "[[releases]]", "only 'version' and [[release]]"),
        ('until = "2021-06"', "", "must have just these keys"),
        ('"out"', '"out', "not valid TOML"),
    ],
)
def test_a_damaged_ledger_stops_a_release(cli, refused, old, new, said):
    cli(*COMMAND)
    LEDGER.write_text(LEDGER.read_text().replace(old, new))
    assert said in refused(*command(since="2021-07", until="2021-09"))


def test_a_release_that_could_not_be_written_is_not_counted(cli, monkeypatch):
    cli(*COMMAND)
    before = LEDGER.read_bytes()

    def full_disk(*_, **__):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(folder, "mkdtemp", full_disk)
    assert cli(*command(since="2021-07", until="2021-09")).code == 2
    assert LEDGER.read_bytes() == before


def test_of_two_releases_that_race_one_is_refused(tmp_path):
    """They are two users', so that only the ledger's own lock parts them."""
    racing = [
        subprocess.Popen(
            [sys.executable, "-m", "visualizer", *command(output=name)],
            env=os.environ | {"SLICEWISE_STATE": str(tmp_path / f"state-{name}")},
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
        )
        for name in "ab"
    ]
    assert sorted(process.wait() for process in racing) == [0, 2]
    (entry,) = read_ledger(".")
    assert [name for name in "ab" if Path(name).exists()] == [entry.folder]


@pytest.mark.parametrize(("step", "entries"), [("record.record", 0), ("folder._check_free", 1)])
def test_a_kill_leaves_nothing_to_publish_and_nothing_uncounted(cli, step, entries):
    """It comes while the files are made, or in the moment before they take their place."""
    program = (
        "import glob, os, sys; from visualizer.cli import main; from visualizer.publishing import folder, record\n"
        f"usual = {step}\n"
        f"{step} = lambda *it: os.kill(os.getpid(), 9) if {not entries} or glob.glob('.out.*') else usual(*it)\n"
        "main(sys.argv[1:])"
    )
    assert subprocess.run([sys.executable, "-c", program, *COMMAND], capture_output=True).returncode == -signal.SIGKILL
    assert len(read_ledger(".")) == entries
    assert [stat.S_IMODE(path.stat().st_mode) for path in Path().glob("*out*")] == [0o700] * entries
    assert cli(*COMMAND, "--again").code == 0
    assert (list(Path().glob("*out*")), sorted(folder_bytes("out"))) == ([Path("out")], FILES)


def test_an_empty_folder_keeps_its_permissions(cli):
    Path("out").mkdir()
    Path("out").chmod(0o2750)
    cli(*COMMAND)
    cli(*command(since="2021-07", until="2021-09"))
    Path("usual").mkdir()
    assert stat.S_IMODE(Path("out").stat().st_mode) == 0o2750
    assert Path("again").stat().st_mode == Path("usual").stat().st_mode


def test_weeks_are_dated_as_their_plan_numbers_them(cli, refused):
    """The CDC's week 1 of 2021 starts a day before ISO's. Its week 4 starts on the last day of ISO's week 3."""
    days = pd.date_range("2021-01-03", "2021-02-28").astype(str)
    records().assign(date=np.resize(days, len(records()))).to_csv("calls.csv", index=False)

    def weeks(kind, first, last):
        write_plan(('"quarter"', '"week"'), ("[reading]", f'[reading]\ndate_format = "{kind}"'))
        return command(since=f"2021-W0{first}", until=f"2021-W0{last}", output=f"from-{first}")

    assert cli(*weeks("mmwr-weeks", 4, 5)).code == 0
    assert [(entry.since, entry.until) for entry in read_ledger(".")] == [("2021-01-24", "2021-02-06")]
    assert "Week 4 2021 is 24 Jan 2021 to 30 Jan 2021." in Path("from-4/index.html").read_text()
    assert "24 Jan 2021 to 6 Feb 2021 of calls.csv was released" in refused(*weeks("weeks", 2, 3))
    assert cli(*weeks("mmwr-weeks", 1, 3)).code == 0
    # An entry may also name its weeks, and is then read as the plan at hand numbers them.
    LEDGER.write_text(LEDGER.read_text().replace("2021-02-06", "2021-W05"))
    assert "was released" in refused(*weeks("mmwr-weeks", 5, 6))
    assert cli(*weeks("mmwr-weeks", 6, 8)).code == 0


@pytest.mark.parametrize(("kind", "overlaps"), [("mmwr-weeks", True), ("weeks", False)])
def test_planning_on_a_sunday_overlaps_the_weeks_that_hold_it(kind, overlaps):
    changes = ("[reading]", f'[reading]\ndate_format = "{kind}"'), ('"2020-12"', '"2021-02-14"')
    write_plan(('"quarter"', '"week"'), *changes)
    made = sw.release("calls.csv", "plan.toml", since="2021-W07", until="2021-W07", output="out", accept="unfilled")
    assert made.overlaps_planning is overlaps
