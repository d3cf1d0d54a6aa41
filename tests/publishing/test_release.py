"""slicewise release: what it writes, what it refuses, and how the result is opened again."""

import json
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from scipy import stats

import visualizer as sw
from tests.publishing.town import COMMAND, FILES, SPAN, folder_bytes, records, using, write_plan, write_town
from visualizer.mechanisms.budget import GRID, Overspent
from visualizer.mechanisms.opendp_budget import OpenDPBudget
from visualizer.model.grouping import Grouping
from visualizer.planning.drafting import draft_plan
from visualizer.publishing import record as record_file
from visualizer.reading.options import DataOptions
from visualizer.workspace.loading import open_dataset

LATER_COLUMNS = ["low", "high", "measured", "region_name", "type_name"]
EXACT = [("epsilon = 2", "epsilon = 1e6"), using("laplace")]


@pytest.fixture(autouse=True)
def town(write):
    write_town()


def test_the_folder_has_every_cell_of_the_plan_and_no_other(cli):
    write_plan(*EXACT)
    result = cli(*COMMAND)
    assert "Wrote 3 districts × 2 quarters × 4 types to out." in result.out
    assert "left out" in result.err
    assert "left out" not in result.out
    assert sorted(folder_bytes("out")) == FILES
    counts, totals = pd.read_csv("out/counts.csv"), pd.read_csv("out/totals.csv")
    assert list(counts) == ["region", "period", "type", "count", "margin", *LATER_COLUMNS]
    cells = counts.set_index(["region", "period", "type"])["count"]
    assert [set(level) for level in cells.index.levels] == [
        {"North", "Park", "Moor"},
        {"2021-Q1", "2021-Q2"},
        {"Theft", "Noise", "Other", "'=Riot"},
    ]
    true = records().query("area != 'Park' and '2021-04' < date < '2021-07' and kind in ('Fire', 'Flood')")
    assert (len(cells), cells["North", "2021-Q2", "Other"], cells["Moor"].sum()) == (24, len(true), 0)
    assert totals["count"].tolist() == counts.groupby(["region", "period"], sort=False)["count"].sum().tolist()
    record = json.loads(Path("out/release.json").read_text())
    assert (record["version"], record["epsilon"], record["periods"]) == (2, 1e6, ["2021-Q1", "2021-Q2"])
    assert record["plan"]["reading"]["boundaries"] == "map.geojson"


def test_python_gives_what_the_folder_holds_and_fresh_noise_each_time():
    one, other = (sw.release(records(), "plan.toml", **SPAN, output=name, again=True) for name in ("a", "b"))
    assert one.to_frame()[["count", "margin"]].equals(pd.read_csv("a/counts.csv")[["count", "margin"]])
    assert (one.regions.names, one.atlas.drawn) == (("Moor", "North", "The Park"), (0, 1, 2))
    assert not np.array_equal(one.counts, other.counts)


@pytest.mark.parametrize(
    ("planned_on", "overlaps"),
    [
        ('"2020-01", "2020-12"', False),
        ('"2021-07", "2022"', False),
        ("", False),
        ('"2020", "2021-01-01"', True),
        ('"all", "all"', True),
    ],
)
def test_a_release_says_whether_planning_saw_its_periods(planned_on, overlaps):
    write_plan(('"2020-01", "2020-12"', planned_on), ('boundaries = "map.geojson"', ""))
    sw.release("calls.csv", "plan.toml", **SPAN, output="out")
    record = json.loads(Path("out/release.json").read_text())
    assert record["overlaps_planning"] is overlaps
    assert ("that overlap these periods" in " ".join(record["statement"])) is overlaps


@pytest.mark.parametrize(
    ("answer", "said"),
    [
        ("version = 2\npublic = true", {"were public already"}),
        ("version = 2\npublic = false", {"confidential counts", "outside the guarantee", "no part of the guarantee"}),
        ("version = 1", {"does not say whether", "outside the guarantee"}),
    ],
)
def test_a_release_says_what_its_plan_was_made_from(answer, said):
    write_plan(("version = 1", answer))
    statement = " ".join(sw.release("calls.csv", "plan.toml", **SPAN, output="out").statement)
    phrases = "were public already", "confidential counts", "outside the guarantee", "no part of the guarantee"
    assert {phrase for phrase in (*phrases, "does not say whether") if phrase in statement} == said


@pytest.mark.parametrize("person", ['person = "caller"', ""])
def test_a_release_says_whether_people_were_cut_down(person):
    write_plan(('person = "caller"', person))
    said = " ".join(sw.release("calls.csv", "plan.toml", **SPAN, output="out").statement)
    assert ("was cut down to 7" in said, "that was not checked" in said) == (bool(person), not person)


def test_periods_with_no_records_are_published_too(cli):
    result = cli(*COMMAND, "--until", "2021", "--accept", "unfilled")
    assert "no records in 'Q4 2021'" in result.err
    assert "2021-Q4" in Path("out/totals.csv").read_text()


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (("version = 1", "version = 3"), "Upgrade Slicewise"),
        (('"=Riot"]', ""), "not valid TOML"),
        (using("mine:noise"), "A plug-in cannot be released"),
        (('"shrinkage"', '"public-prior"'), "'public_data'"),
        (('"shrinkage"', '"public-prior"\npublic_data = "calls.csv"'), "would be used with no noise"),
        (('count = "none"', 'count = "calls"'), 'does not fit count = "calls"'),
        (('"caller"', '"resident"'), "`person` in the plan"),
        (('region = "area"\n', ""), 'Add region = "area" to [reading]'),
        (('["kind"]', '["area"]'), "calls.csv"),
        (("map.geojson", "lost.geojson"), "lost.geojson"),
        (('"quarter"', '"year"'), "as in --until 2021."),
        (('"quarter"', '"week"'), "as in --since 2020-W53."),
    ],
)
def test_a_plan_that_is_damaged_or_does_not_fit_is_refused(refused, change, message):
    write_plan(change)
    assert message in refused()


def test_a_plan_names_no_count_column_that_only_a_submission_has():
    loader = open_dataset("calls.csv", [], DataOptions(count="n"), sw.Parameters()).loader
    assert draft_plan(loader, Grouping(), mechanism="laplace", epsilon=1, max_records=1).reading.count == "none"


def test_data_that_does_not_fit_is_refused(refused):
    assert "Give both --since and --until" in refused(*COMMAND[:4], *COMMAND[6:])
    records().assign(area="Elsewhere").to_csv("calls.csv", index=False)
    assert "none of its areas ('Elsewhere') is in the plan" in refused()
    records().replace("Park", "Pré").to_csv("calls.csv", index=False, encoding="cp1252")
    assert '`encoding = "cp1252"` in the plan' in refused()
    write_plan(('person = "caller"', ""), ('count = "none"', 'count = "weight"'))
    records().assign(weight=0.3).to_csv("calls.csv", index=False)
    assert "fractional counts" in refused()


def test_a_release_is_never_written_over_anything(cli, refused, write):
    Path("out").mkdir()
    assert cli(*COMMAND).code == 0
    first = folder_bytes("out")
    assert "spends the privacy budget again" in refused()
    assert "meant for publishing" in refused(*COMMAND[:-1], "out/more", "--again")
    assert folder_bytes("out") == first
    write("parts/calls.csv", Path("calls.csv").read_bytes())
    assert "in use" in refused(*COMMAND[:-1], "parts")
    assert "in use" in refused(*COMMAND[:-1], "calls.csv")
    assert "which is an input" in refused("release", "parts", *COMMAND[2:-1], "parts/out")


def test_a_release_that_appears_meanwhile_is_kept(cli, write, monkeypatch):
    record = record_file.record
    monkeypatch.setattr(record_file, "record", lambda *made: write("out/release.json", "theirs") and record(*made))
    assert cli(*COMMAND).code == 2
    assert folder_bytes("out") == {"release.json": b"theirs"}


@pytest.mark.parametrize("fault", [OSError(28, "No space left on device"), KeyboardInterrupt()])
def test_a_failure_while_writing_leaves_nothing_but_the_ledgers_lock(cli, monkeypatch, fault):
    def fail(*_):
        raise fault

    before = sorted(Path().iterdir())
    monkeypatch.setattr(record_file, "record", fail)
    assert cli(*COMMAND).code in (2, 130)
    assert sorted(Path().iterdir()) == [lock := Path(".slicewise-ledger.toml.lock"), *before]
    assert lock.read_bytes() == b""


def test_opendp_draws_laplace_noise_of_the_stated_scale_on_a_fixed_grid():
    budget, answers = OpenDPBudget(1.0), np.arange(12_000).reshape(-1, 2) / 2
    noise = budget.laplace(answers, 3, 0.7) - answers
    assert stats.kstest(noise.ravel(), stats.laplace(scale=3 / 0.7).cdf).pvalue > 1e-9
    # The answers are drawn in several parts, and none has the noise of another.
    assert len(np.unique(noise)) > 0.99 * noise.size
    assert np.array_equal(noise * GRID, np.rint(noise * GRID))
    assert budget._measurement(3, 0.7).map(3) <= 0.7
    with pytest.raises(RuntimeError, match="off the grid"):
        budget.laplace(np.array([1 / 3]), 1, 0.1)
    with pytest.raises(Overspent):
        budget.laplace(answers, 3, 0.3)


def test_public_data_serves_a_plan_that_lists_its_periods():
    write_plan(using("public-prior"), ('"quarter"', '"listed"\nperiods = ["2021-Q1"]'))
    assert sw.release("calls.csv", "plan.toml", output="out").counts.shape == (3, 1, 4)


@pytest.mark.parametrize("period", ['"quarter"', '"year"', '"listed"\nperiods = ["2021-Q1"]'])
def test_public_data_that_shares_a_single_day_with_the_release_is_refused(refused, period):
    write_plan(using("public-prior"), ('"quarter"', period))
    earlier = records(2020)
    earlier.loc[earlier.index[earlier["area"] == "Mill"][:20], "date"] = "2021-01-01"
    earlier.to_csv("earlier.csv", index=False)
    span = () if "listed" in period else ("--since", "2021", "--until", "2021")
    assert "would be used with no noise" in refused(*COMMAND[:4], *span, "-o", "out")


def test_records_with_coordinates_are_placed_by_the_plans_map():
    write_plan(*EXACT, ('region = "area"', 'point = ["x", "y"]'))
    placed = records().query("date < '2021-07'")
    placed = placed.assign(x=placed.area.map({"Mill": 10.5, "Quay": 11.5, "Park": 12.5}), y=40.5)
    made = sw.release(placed.drop(columns="area"), "plan.toml", **SPAN, output="out")
    in_park = (placed.area == "Park").sum()
    assert (made.totals.sum(axis=1).tolist(), made.atlas.drawn) == ([0, len(placed) - in_park, in_park], (0, 1, 2))


@pytest.mark.parametrize("mechanism", ["laplace", "shrinkage", "pooled", "adaptive"])
def test_the_largest_sums_come_from_the_measurements(mechanism):
    """The noise is so large that about half of the measurements are below 0."""
    write_plan(("epsilon = 2", "epsilon = 1e-4"), using(mechanism), ('"quarter"', '"day"'))
    made = sw.release("calls.csv", "plan.toml", **SPAN, output="out", accept="unfilled")
    values = np.rint(made.measurements[-1].values)
    assert made.sums([0], sum_regions=True).counts.ravel().tolist() == values.sum(axis=(0, 1)).clip(0).tolist()
    assert made.sums([0], sum_regions=True, sum_types=True).counts.item() == max(values.sum(), 0)
    totals = values.sum(axis=2).clip(0) if mechanism == "laplace" else made.counts.sum(axis=2)
    assert pd.read_csv("out/totals.csv")["count"].tolist() == totals.ravel().tolist()
    assert np.array_equal(made.sums().counts, made.counts)
