"""Making a plan, and its file."""

import re
from dataclasses import replace
from pathlib import Path

import pandas as pd
import pytest

import visualizer as sw
from tests.publishing.town import PLAN, SPAN, records, write_plan, write_town
from tests.support import TRUTH
from visualizer.model.grouping import Grouping
from visualizer.planning.drafting import draft_plan
from visualizer.reading.loader import Loader
from visualizer.reading.options import DataOptions
from visualizer.reading.plans.file import plan_text, read_plan
from visualizer.reading.plans.pins import with_plan
from visualizer.reading.plans.plan import Entry, Listing
from visualizer.workspace.description import Description

EXACT = {"mechanism": "laplace", "epsilon": 1e6, "max_records": 7}


@pytest.fixture(autouse=True)
def town(write):
    write_town()


def test_a_plan_reads_back_from_any_folder_whatever_its_text(write):
    odd = Listing("type", (Entry('a "b" \\ c', name="Café # 1"), Entry("]]", group="{ x }")))
    plan = replace(read_plan("plan.toml"), types=odd, title='two\nlines """')
    assert read_plan(write("plans/new.toml", plan_text(plan, "plans"))) == plan
    assert 'boundaries = "../map.geojson"' in Path("plans/new.toml").read_text()


def test_no_part_of_a_plan_passes_for_a_whole_one(write):
    whole = plan_text(read_plan("plan.toml")).rstrip()
    for length in range(0, len(whole), 7):
        with pytest.raises(sw.InputError, match=r"^cut\.toml"):
            read_plan(write("cut.toml", whole[:length]))


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("version = 1", "version = true", "Write version = 2"),
        ("version = 1", "version = 2", "Add public = false"),
        ("version = 1", 'version = 2\npublic = "no"', "'public' must be true or false"),
        ("version = 1", "version = 1\npublic = true", "Write version = 2"),
        ("[types]", '[types]\ncatch_all = "Rest"', "Write version = 2"),
        ("[regions]", '[regions]\ncatch_all = "Rest"', "'catch_all' is not a key of [regions]"),
        ("person =", "persons =", "'persons' is not a key of [reading]"),
        ("max_records = 7", "", "no 'max_records'"),
        ("max_records = 7", "max_records = 2.5", "whole number"),
        ("epsilon = 2", "epsilon = nan", "'epsilon' must be a number above 0"),
        ("epsilon = 2", 'epsilon = "2"', "without quotes"),
        ("epsilon = 2", "epsilon = 2\nseed = 1", "'seed' is not a key"),
        ('"quarter"', '"fortnight"', "'period' must be one of"),
        ('"Noise"', '" Theft"', "'Theft' is listed twice"),
        ('"Noise"', '"Other"', "'Other' is a group, and also a type"),
        ('label = "Moor"', 'name = "Moor"', "entry 4 of [regions]"),
        ('"2020-01", "2020-12"', '"2020"', "'planned_on' takes the first and the last"),
        ('person = "caller"', 'person = " "', "'person' must"),
    ],
)
def test_a_fault_is_named(old, new, message):
    write_plan((old, new))
    with pytest.raises(sw.InputError, match=r"^plan\.toml: .*" + re.escape(message)):
        read_plan("plan.toml")


@pytest.mark.parametrize("public", [True, False])
def test_unlisted_types_count_in_the_catch_all_of_a_plan_that_has_one(write, public):
    shorter = ('{ label = "Flood", group = "Other" }, ', "")
    floods = (records().kind == "Flood").sum()
    write_plan(shorter)
    assert read_plan("plan.toml").planned_on_public is None
    assert Loader.read("calls.csv", DataOptions(plan="plan.toml")).truth.counts.sum() == len(records()) - floods

    answer = f"version = 2\npublic = {str(public).lower()}"
    write_plan(shorter, ("version = 1", answer), ("[types]", '[types]\ncatch_all = "Rest"'))
    plan, truth = read_plan("plan.toml"), Loader.read("calls.csv", DataOptions(plan="plan.toml")).truth
    assert plan.planned_on_public is public and read_plan(write("again.toml", plan_text(plan))) == plan
    assert truth.counts[:, truth.types.position["Rest"]].sum() == floods
    assert truth.counts.sum() == len(truth.people.person) == len(records())
    assert f"calls.csv: counted {floods} records as 'Rest', since the plan does not list 'Flood'." in truth.notices


def test_a_plan_names_the_columns_that_were_guessed():
    loader = Loader.read("earlier.csv", DataOptions(type="kind", until="2020-05"))
    plan = draft_plan(loader, Grouping("quarter", types=(("Fire", "Rare"), ("Flood", "Rare"))), **EXACT)
    pins = {"encoding": "utf-8", "separator": "comma", "header_row": 1, "date_format": "iso", "decimal": "point"}
    assert plan.reading == DataOptions(region="area", time="date", type="kind", count="none", **pins)
    assert (plan.period, plan.planned_on) == ("quarter", ("2020-01", "2020-05"))
    made = sw.release("calls.csv", plan, **SPAN, output="out")
    assert made.types.labels == ("Noise", "Rare", "Theft", "Unlisted types")
    assert made.counts.sum() == (records().date < "2021-07").sum()


@pytest.mark.parametrize(
    ("table", "options", "period", "span"),
    [
        (TRUTH, {}, None, {"since": "2019-01", "until": "2019-02"}),
        ("area,month,A,B\nMill,1,5,7\nMill,4,1,2\n", {}, "quarter", {}),
        ("area,year,type,count\nMill,2010/11,A,5\nMill,2011/12,B,7\n", {}, None, {}),
        (
            "area,wave,sex,age\nMill,first,F,31\nMill,second,M,8\n",
            {"time": "wave", "type": "sex,age", "bin": "age=18"},
            None,
            {},
        ),
        ("sex\nF\nM\nF\n", {"type": "sex"}, None, {}),
    ],
)
def test_every_shape_is_planned_released_and_scored(write, table, options, period, span):
    loader = Loader.read(write("data.csv", table), DataOptions(**options))
    write("plan.toml", plan_text(draft_plan(loader, Grouping(period), **EXACT)))
    made = sw.release("data.csv", "plan.toml", **span, output="out")
    assert made.counts.sum() == loader.truth.counts.sum()
    assert sw.score("data.csv", "out/counts.csv", plan="plan.toml").total == pytest.approx(made.totals.size)


def test_the_app_follows_no_path_in_a_plan(write):
    options = DataOptions(
        plan=write("upload.toml", PLAN.replace("[reading]", '[reading]\ncrs = "4326"')), person="other"
    )
    opened = Loader.read("calls.csv", replace(options, person=None)).options
    assert (opened.boundaries, opened.crs, opened.person) == (None, None, "caller")
    filled = with_plan(options, with_files=True)
    assert (Path(filled.boundaries).name, filled.person, filled.period) == ("map.geojson", "other", "quarter")


def test_another_plan_on_the_data_page_replaces_what_the_last_one_filled_in(write):
    opened = Description("calls.csv", options=Loader.read("calls.csv", DataOptions(plan="plan.toml")).options)
    changed = opened.with_files("plan", [Path(write("monthly.toml", PLAN.replace('"quarter"', '"month"')))])
    assert Loader.read("calls.csv", changed.options).truth.periods.noun == "month"


@pytest.mark.parametrize(
    ("given", "used"), [({"plan": "plan.toml"}, 7), ({"plan": "plan.toml", "max_records": 20}, 20), ({}, 20)]
)
def test_python_takes_the_plans_bound_on_records_unless_told_another(given, used):
    columns = {"region": "area", "type": "kind"} | given
    noisy = sw.privatize("calls.csv", epsilon=1, seed=0, **columns)
    assert f"at most {used} records" in noisy.attrs["notices"][0]
    results = sw.bench_maps("calls.csv", "laplace", epsilon=1, trials=2, workers=1, **columns)
    assert results.conditions["max_records"] == used
    published = pd.DataFrame({"area": ["Mill"], "epsilon": [1], "Theft": [20], "Noise": [21]})
    if given:
        assert sw.improve(published, "prune", **given)["Noise"][0] == (21 if used == 7 else 0)
    else:
        with pytest.raises(sw.InputError, match=r"do not show\. Give .*max.records"):
            sw.improve(published, "prune")
