"""A release as a submission: its folder, or its counts with their plan."""

import json
import shlex
import shutil
from contextlib import closing
from pathlib import Path

import pandas as pd
import pytest

import visualizer as sw
from tests.publishing.town import COMMAND, records, using, write_plan, write_town
from tests.support import cards_of
from visualizer.reading.options import DataOptions
from visualizer.workspace.browser_workspaces import BrowserWorkspaces
from visualizer.workspace.loading import open_dataset
from visualizer.workspace.views import View
from visualizer.workspace.watching import Watcher

EXACT = [("epsilon = 2", "epsilon = 1e6"), using("laplace")]


@pytest.fixture(autouse=True)
def town(write):
    write_town()


@pytest.mark.parametrize(
    ("changes", "span", "segments"),
    [
        ([], COMMAND[4:8], 6),
        ([('"quarter"', '"week"')], ["--since", "2021-W01", "--until", "2021-W10"], 30),
        ([('"quarter"', '"all"')], COMMAND[4:8], 3),
        ([('"quarter"', '"all"'), ('["date"]', '"none"')], [], 3),
        ([('"quarter"', '"listed"\nperiods = ["2021-02", "2021-05"]')], [], 6),
        ([("[reading]", '[reading]\nwhere = ["kind!=Fire", "caller!=p3"]')], COMMAND[4:8], 6),
    ],
)
def test_score_opens_the_counts_as_they_are(cli, changes, span, segments):
    write_plan(*EXACT, *changes)
    assert cli(*COMMAND[:4], *span, "-o", "out").code == 0
    scored = cli("score", "calls.csv", "out/counts.csv", "--plan", "plan.toml", "--json").json
    assert (scored["score"], scored["max_score"]) == (pytest.approx(segments), segments)
    assert scored["runs"][0]["measures"]["mae"] == 0
    served = open_dataset(
        "calls.csv", ["out/counts.csv"], DataOptions(plan="plan.toml"), sw.Parameters(), for_views=True
    )
    assert cards_of(served.viewed(View()))[0].total == pytest.approx(segments)


def test_assess_and_python_open_them_too(cli):
    write_plan(*EXACT)
    cli(*COMMAND)
    assert cli("assess", "calls.csv", "out/counts.csv", "--plan", "plan.toml").code == 0
    data = sw.open("calls.csv", {"release": "out/counts.csv"}, plan="plan.toml")
    assert (data.score().total, data.atlas.drawn) == (pytest.approx(6), (0, 1, 2))
    Path("out/counts.csv").rename("moved.csv")
    moved = "score", "calls.csv", "moved.csv", "--plan", "plan.toml"
    assert cli(*moved, "--json").json["score"] == pytest.approx(6)
    Path("moved.csv").write_text(Path("moved.csv").read_text("utf-8-sig").replace(",", "\t"), "utf-16")
    assert cli(*moved, "--json").json["max_score"] == 6
    assert "does not cover '2021-Q3'" in cli(*moved, "--until", "2021-Q3").err
    assert "does not cover" not in cli(*moved).err


@pytest.mark.parametrize(
    "resave",
    [
        lambda table: table.rename(columns=str.upper),
        lambda table: table[table.columns[::-1]],
        lambda table: table.assign(checked="yes"),
        lambda table: pd.concat([table, pd.DataFrame({"region": ["Total"], "count": [table["count"].sum()]})]),
    ],
    ids=["capitals", "order", "extra column", "total row"],
)
def test_counts_that_were_saved_again_keep_to_their_periods(cli, resave):
    write_plan(*EXACT)
    cli(*COMMAND)
    resave(pd.read_csv("out/counts.csv")).to_csv("again.csv", index=False)
    scored = cli("score", "calls.csv", "again.csv", "--plan", "plan.toml", "--json").json
    assert (scored["score"], scored["max_score"]) == (pytest.approx(6), 6)


def test_a_release_is_assessed_at_its_plans_epsilon_and_bound(cli):
    cli(*COMMAND)
    files = ["calls.csv", "out/counts.csv"]
    planned, told, other = (
        cli("assess", *files, "--plan", "plan.toml", "--json", *more).json
        for more in ([], ["--stated-epsilon", 2, "--max-records", 7], ["--max-records", 20])
    )
    assert planned == told != other
    run = sw.assess(*files, plan="plan.toml").runs[0]
    assert (run.run.epsilon, run.settings.max_records) == (2, 7)


def scored(cli, *arguments):
    result = cli("score", "calls.csv", *arguments, "--json").json
    return round(result["score"], 4), result["max_score"]


def refusal(cli, *arguments):
    result = cli(*arguments)
    assert result.code == 2
    return " ".join(result.err.split())


def edit_record(change):
    record = json.loads(Path("out/release.json").read_text())
    change(record)
    Path("out/release.json").write_text(json.dumps(record))


@pytest.mark.parametrize("period", ['"quarter"', '"all"'])
def test_a_release_brings_its_plan_and_span_however_it_is_named(cli, period):
    write_plan(*EXACT, ('"quarter"', period))
    cli(*COMMAND)
    Path("plan.toml").unlink()
    shutil.make_archive("packed", "zip", base_dir="out")
    segments = 3 if "all" in period else 6
    for name in ("out", "out/counts.csv", "out/release.json", "out/*", "packed.zip", "packed.zip/out/counts.csv"):
        assert scored(cli, name) == (segments, segments), name


def test_every_command_takes_the_folder_and_release_says_how(cli, write):
    said = cli(*COMMAND).out
    assert "do not let it decide whether to publish" in " ".join(said.split())
    (command,) = [shlex.split(line)[1:] for line in said.splitlines() if "slicewise assess" in line]
    told = cli(*command, "--plan", "plan.toml", "--stated-epsilon", 2, "--max-records", 7, "--json").json
    assert cli(*command, "--json").json == told != cli(*command, "--max-records", 20, "--json").json
    write("saved.toml", 'truth = "calls.csv"\nsubmissions = ["out"]')
    assert cli("assess", "--config", "saved.toml", "--json").json == told
    for name, *more in (["query"], ["tune"], ["report", "-o", "report.html"]):
        assert cli(name, "calls.csv", "out", *more).code == 0
    assert sw.assess(records(), "out").runs[0].settings.max_records == 7
    assert scored(cli, "out", "--since", "2021-Q2")[1] == 3
    assert "also an input" in refusal(cli, "report", "calls.csv", "out", "-o", "map.geojson")


def test_a_release_of_format_1_brings_its_plan():
    stored = Path(__file__).parents[1] / "promises/release-1"
    assert sw.score(stored / "calls.csv", stored / "release").total == pytest.approx(5.536674, abs=1e-6)


def test_a_folder_is_never_added_up(cli):
    cli(*COMMAND)
    total = pd.read_csv("out/counts.csv")["count"].sum()
    assert cli("improve", "out", "--repair", "none", "-o", "same.csv").code == 0
    assert pd.read_csv("same.csv")["count"].sum() == total
    assert sw.score("out", "out").total == pytest.approx(6)
    Path("out/release.json").unlink()
    for truth in ("out", "out/*.csv", sorted(Path("out").glob("*.csv"))):
        assert sw.open(truth).truth.totals.sum() == total
    assert "among other tables" in refusal(cli, "score", ".", "out")


def test_counts_without_their_plan_are_not_scored(cli):
    write_plan(('"quarter"', '"all"'))
    cli(*COMMAND)
    Path("out/release.json").unlink()
    pd.read_csv("out/counts.csv").assign(checked="yes").to_csv("wider.csv", index=False)
    for name in ("out", "out/counts.csv", "wider.csv"):
        assert "without its plan" in refusal(cli, "score", "calls.csv", name, "--region", "area", "--type", "kind")
    assert "what time they cover" in refusal(cli, "score", "calls.csv", "out", "--plan", "plan.toml")
    write_plan(('"North"', '"South"'))
    assert "plan has no" in refusal(cli, "score", "calls.csv", "out", "--plan", "plan.toml")


def test_several_releases_must_count_alike(cli):
    cli(*COMMAND)
    write_plan(*EXACT)
    cli(*COMMAND[:-1], "exact", "--again")
    assert [sw.open("calls.csv", "out", "exact").score(name).runs[0].epsilon for name in ("out", "exact")] == [2, 1e6]
    cli(*COMMAND[:-1], "longer", "--again", "--until", "2021-09")
    assert "longer covers" in refusal(cli, "compare", "calls.csv", "out", "longer")
    assert cli("compare", "calls.csv", "out", "longer", *COMMAND[4:8]).code == 0
    write_plan(('"North"', '"South"'))
    cli(*COMMAND[:-1], "other", "--again")
    assert "plans differ" in refusal(cli, "compare", "calls.csv", "out", "other")


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda record: record.update(version=3), "Upgrade Slicewise"),
        (lambda record: record.clear(), "damaged"),
        (lambda record: record.update(until="2021-09"), "damaged"),
        (lambda record: record["plan"].update(reading=[]), "damaged"),
    ],
)
def test_a_damaged_or_newer_record_is_refused(cli, change, message):
    cli(*COMMAND)
    edit_record(change)
    said = refusal(cli, "score", "calls.csv", "out")
    assert "release.json" in said and message in said


def test_a_record_names_no_path_but_a_map_that_lies_near(cli):
    cli(*COMMAND)
    assert sw.open("calls.csv", "out").atlas.drawn == (0, 1, 2)
    Path("far").mkdir()
    moved = Path("map.geojson").rename("far/map.geojson")
    for name in (str(moved), str(moved.absolute()), "earlier.csv"):
        edit_record(lambda record, name=name: record["plan"]["reading"].update(boundaries=name))
        data = sw.open("calls.csv", "out")
        assert not data.atlas.drawn and "is not open" in " ".join(data.notices)
    assert "is not open" not in " ".join(sw.open("calls.csv", "out", boundaries=moved).notices)
    edit_record(lambda record: record["plan"]["reading"].update(point=["x", "y"], region=None))
    assert "needed to place the records" in refusal(cli, "score", "calls.csv", "out")


def test_a_submissions_unlisted_types_go_into_the_catch_all(cli):
    catching = ("[types]", '[types]\ncatch_all = "Rest"'), ('"Noise", ', "")
    write_plan(("version = 1", "version = 2\npublic = true"), *catching)
    records().replace("Noise", "Din").to_csv("renamed.csv", index=False)
    assert scored(cli, "renamed.csv", "--plan", "plan.toml") == (9, 9)


def test_a_watched_series_is_scored_over_all_that_it_has_grown_to(cli):
    write_plan(*EXACT, ("version = 1", 'version = 2\npublic = true\nevery = "quarter"'))
    cli(*COMMAND)
    served = open_dataset("calls.csv", ["out"], DataOptions(), sw.Parameters(), for_views=True)
    with closing(BrowserWorkspaces(served)) as workspaces:
        watcher = Watcher(workspaces)
        assert cli(*COMMAND[:4], "--add", "--until", "2021-09", "-o", "out").code == 0
        watcher.look(0)
        watcher.look(1)
        (card,) = cards_of(workspaces.shared.dataset.viewed(View()))
    assert (card.total, card.maximum, card.runs[0].epsilon) == (pytest.approx(9), 9, 1e6)
