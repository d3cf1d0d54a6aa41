"""No rare label of confidential data reaches a plan, and the search forecasts what is then released."""

import json
import re
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import visualizer as sw
from tests.support import squares
from visualizer.planning import search, words
from visualizer.reading.loader import Loader
from visualizer.reading.options import DataOptions
from visualizer.reading.plans.file import read_plan

SMALL = {"epsilon": 1, "mechanisms": "laplace", "trials": 2, "max_records": 2, "grains": "month"}
COLUMNS = {"region": "area", "time": "date", "type": "kind", "person": "who"}
FLAGS = [part for name, value in (SMALL | COLUMNS).items() for part in (f"--{name.replace('_', '-')}", value)]


@pytest.fixture(autouse=True)
def in_this_process(write, monkeypatch):
    monkeypatch.setattr(search, "run_tasks", lambda tasks, *_: [task.setting | task.work() for task in tasks])


def calls(*extra):
    """Simulated: 2,400 people with a record each. Each extra is a number of records, and how they differ."""
    rng = np.random.default_rng(0)
    usual = {"area": "Mill", "date": "2020-02-15", "kind": "Theft", "sex": "F"}
    table = pd.DataFrame(
        {
            "area": rng.choice(["Mill", "Quay", "Park"], 2400),
            "date": [f"2020-0{month}-15" for month in rng.integers(1, 4, 2400)],
            "kind": rng.choice(["Theft", "Noise", "Fire"], 2400),
            "sex": rng.choice(["F", "M"], 2400),
        }
    )
    table = pd.concat([*(pd.DataFrame([usual | own] * number) for number, own in extra), table], ignore_index=True)
    numbers = pd.Series([f"p{at}" for at in table.index])
    table["who"] = table["who"].fillna(numbers) if "who" in table else numbers
    table.to_csv("calls.csv", index=False)
    return table


def planned(**keywords):
    planning = sw.plan("calls.csv", output="plan.toml", **{"replace": True} | SMALL | COLUMNS | keywords)
    return planning, Path("plan.toml").read_text()


@pytest.mark.parametrize("column", ["area", "kind"])
@pytest.mark.parametrize(
    ("records", "own", "person", "is_listed"),
    [
        (29, {}, "who", False),
        (30, {}, "who", True),
        (70, {"who": "one"}, "who", False),
        (59, {}, None, False),
        (60, {}, None, True),
    ],
)
def test_a_label_needs_thirty_people(column, records, own, person, is_listed):
    calls((records, {column: "Secret"} | own))
    planning, text = planned(person=person)
    assert ("Secret" in text) == is_listed and "public = false" in text
    assert [(rare.label, rare.records) for rare in planning.held_back.labels] == [("Secret", records)] * (not is_listed)
    assert any("Held back" in notice and "Secret" in notice for notice in planning.notices) != is_listed


@pytest.mark.parametrize(
    ("flags", "is_listed"), [([], False), (["--public"], True), (["--include", "secret"], True)], ids=str
)
def test_the_command_tells_what_it_held_back_and_adds_it_when_asked(cli, flags, is_listed):
    calls((1, {"kind": "Secret"}))
    said = cli("plan", "calls.csv", *FLAGS, *flags, "-o", "plan.toml")
    assert ("Secret" in Path("plan.toml").read_text()) == is_listed
    assert ("Held back\n- 1 record type with 1 record is counted under “Unlisted types”" in said.out) != is_listed
    assert read_plan("plan.toml").planned_on_public == ("--public" in flags) == ("You said that" in said.err)
    assert len(cli("plan", "calls.csv", *FLAGS, *flags, "--json").json["held_back"]["labels"]) == (not is_listed)


@pytest.mark.parametrize(
    ("keyword", "name", "content", "public"),
    [
        ("boundaries", "map.geojson", json.dumps(squares("Mill", "Quay", "Park", "Moor")), {"Moor"}),
        ("labels", "labels.csv", "column,code,name\narea,Moor,The Moor\nkind,Riot,Unrest\n", {"Moor", "Riot"}),
        ("public_data", "old.csv", "area,date,kind,who\nMoor,2019-01-01,Riot,a\n", {"Moor", "Riot"}),
    ],
)
def test_a_rare_label_on_a_public_list_is_listed(write, keyword, name, content, public):
    rare = {"Moor": "area", "Cellar": "area", "Riot": "kind", "Secret": "kind"}
    calls(*((1, {column: label}) for label, column in rare.items()))
    planning, text = planned(**{keyword: write(name, content)})
    assert {label for label in rare if label in text} == public
    assert {item.label for item in planning.held_back.labels} == rare.keys() - public
    assert len(planning.atlas(planning.options[0]).drawn) == (4 if keyword == "boundaries" else 0)


@pytest.mark.parametrize("spelt", [str, str.upper])
@pytest.mark.parametrize(
    "keywords",
    [
        {"boundaries": "map.geojson"},
        {"boundaries": "map.geojson", "group_regions": "wards.csv"},
        {"boundaries": "other-names.geojson", "aliases": "aliases.csv"},
        {"labels": "labels.csv"},
        {"public_data": "old.csv", "mechanisms": "public-prior"},
    ],
    ids=str,
)
def test_the_lists_are_the_same_without_the_one_person_who_has_a_label(write, keywords, spelt):
    write("map.geojson", json.dumps(squares("Mill", "Quay", "Park", "Moor", "Fen")))
    write("other-names.geojson", json.dumps(squares("Mill", "Quay", "Park", "Heath", "Fen")))
    write("aliases.csv", "label,shape\nMoor,Heath\n")
    write("wards.csv", "area,ward\nMOOR,North\nMill,North\n")
    write("labels.csv", "column,code,name\narea,Mill,Mills\narea,Moor,The Moor\narea,Fen,The Fen\nkind,Riot,Unrest\n")
    write("old.csv", "area,date,kind,who\nMoor,2019-01-01,Riot,a\nFen,2019-01-01,Theft,b\nMill,2019-01-01,Theft,c\n")
    found = []
    for extra in ([], [(1, {"area": spelt("Moor"), "kind": spelt("Riot")})]):
        table = calls(*extra)
        planning, _ = planned(merge="none", **keywords)
        found.append((planning.plan().regions, planning.plan().types))
        assert planning.search.truth.counts.sum() == len(table)
        assert ("Moor'" in " ".join(planning.caveats)) == (not extra)
    assert found[0] == found[1]
    assert found[0][0].members.labels == ("Fen", "Mill", "Moor", "Park", "Quay")


@pytest.mark.parametrize("shape", ["Quay", "Harbour"])
def test_a_place_that_the_map_may_call_otherwise_is_not_published_as_empty(write, shape):
    calls()
    planning, _ = planned(boundaries=write("map.geojson", json.dumps(squares("Mill", "Park", "Fen", shape))))
    listed = {*planning.plan().regions.members.labels}
    assert listed == {"Mill", "Park", "Quay"} | ({"Fen"} if shape == "Quay" else set())


def test_a_long_list_admits_no_rare_label(write):
    calls((1, {"area": "Moor"}))
    places = "".join(f"area,{name},{name}\n" for name in ("Moor", *(f"Place {at}" for at in range(500))))
    planning, text = planned(labels=write("labels.csv", f"column,code,name\n{places}"))
    assert "Moor" not in text and "Place" not in text and "no records here" not in " ".join(planning.caveats)


def test_in_a_series_thirty_people_may_have_the_limit_in_each_step():
    calls((100, {"kind": "Secret"}))
    assert ["Secret" in planned(person=None, every=every)[1] for every in (None, "month")] == [True, False]


def test_a_codebook_is_a_public_list(write):
    calls((1, {"kind": "Riot"}), (1, {"kind": "Secret"}))
    schema = {"area": ["Mill", "Quay", "Park", "Moor"], "kind": ["Theft", "Noise", "Fire", "Riot"]}
    schema = {column: [{"code": code} for code in codes] for column, codes in schema.items()}
    schema |= {"periods": [{"year": 2020, "month": month} for month in (1, 2, 3)]}
    _, text = planned(codebook=write("codebook.json", json.dumps({"schema": schema})))
    assert "Moor" in text and "Riot" in text and "Secret" not in text


def test_the_search_sees_what_the_release_will_count():
    rare = [(3, {"kind": "Secret"}), (2, {"area": "Cellar"}), (1, {"kind": "THEFT"}), (1, {"area": "quay"})]
    table = calls(*rare)
    planning, text = planned()
    seen, read = planning.search.simulator.bounded.truth, Loader.read("calls.csv", DataOptions(plan="plan.toml")).truth
    assert seen.types.labels == read.types.labels == ("Fire", "Noise", "Theft", "Unlisted types")
    assert np.array_equal(seen.counts, read.counts) and read.counts.sum() == len(table) - 2
    assert planning.held_back.share == pytest.approx(5 / len(table)) and "THEFT" not in text and "quay" not in text
    again = sw.plan("calls.csv", plan="plan.toml", **SMALL)
    assert again.plan().types == planning.plan().types and not again.held_back.labels


def test_the_catch_all_joins_the_rare_types():
    calls((30, {"kind": "Riot"}), (30, {"kind": "Flood"}), (1, {"kind": "Secret"}))
    planning, _ = planned()
    whole, grouped = planning.options
    assert planning.plan(grouped).types.grouped.axis.labels == ("Fire", "Noise", "Rare types", "Theft")
    assert (whole.level.catch_all, grouped.level.catch_all) == ("Unlisted types", "Rare types")
    assert grouped.level.type_groups == {"Rare types": ("Flood", "Riot")}
    for option, published in ((whole, 6), (grouped, 4)):
        assert len(planning.plan(option).types.grouped.axis) == published
        assert f"with {published} record types" in words.option_sentence(option, 0.8)
        assert words.level_name(option.level).endswith(f", {published} types")


def test_a_combination_of_public_values_is_not_public(write):
    calls((1, {"sex": "X"}))
    _, text = planned(type="kind,sex", labels=write("labels.csv", "column,code,name\nsex,X,Other\nkind,Theft,Theft\n"))
    assert "kind=Theft, sex=F" in text and "sex=X" not in text and "Other" not in text


def test_a_rare_column_of_wide_counts_is_not_named_among_those_to_read(write):
    table = "region,month,Theft,Noise,Secret{}\nA,2020-01,500,90,1{}\nB,2020-01,70,400,0{}\n"
    sw.plan(write("plain.csv", table.format("", "", "")), output="plan.toml", **SMALL)
    assert "Secret" not in Path("plan.toml").read_text()
    noted = write("noted.csv", table.format(",remark", ",late", ",checked"))
    with pytest.raises(sw.InputError, match="would have to name 'Secret'"):
        sw.plan(noted, **SMALL)
    assert sw.plan(noted, columns="Theft,Noise", **SMALL).plan().reading.columns == ("Theft", "Noise")
    assert "Secret" in sw.plan(noted, include="Secret", **SMALL).plan().reading.columns


def test_a_group_does_not_carry_a_rare_label_in(write):
    calls((1, {"area": "Cellar"}), (1, {"kind": "Secret"}))
    regions = write("regions.csv", "area,ward\nCellar,Cellar and 1 more\nMill,Cellar and 1 more\n")
    _, text = planned(group_regions=regions, group_types=write("types.csv", "kind,group\nSecret,Secrets\n"))
    assert "Cellar" not in text and "Secret" not in text


@pytest.mark.parametrize(
    ("keywords", "is_named"), [({}, False), ({"include": "place"}, True), ({"public": True}, True)]
)
def test_a_name_from_the_records_is_held_back(keywords, is_named):
    table = calls()
    table.assign(place=["Ann's house", *(table.area[1:] + " district")]).to_csv("calls.csv", index=False)
    planning, text = planned(region_name="place", **keywords)
    assert ("Ann's house" in text) == is_named == (planning.held_back.names_column == "")


@pytest.mark.parametrize(("date", "first"), [("1931-05-04", "2020-01"), ("2019-12-31", "2019-12")])
def test_a_stray_date_is_no_end_of_planned_on(date, first):
    calls((1, {"date": date}), (1, {"date": "2024-07-01"}))
    planning, _ = planned()
    assert planning.plan().planned_on == (first, "2020-03")
    assert planning.search.truth.counts.sum() == 2400 + (first == "2019-12")


def test_a_rare_period_is_not_listed():
    table = calls()
    table.assign(date=["secret", *np.resize(["first", "second"], 2399)]).to_csv("calls.csv", index=False)
    planning, text = planned(grains=None, merge="none")
    assert planning.plan().periods == ("first", "second") and "secret" not in text


@pytest.mark.parametrize(("kinds", "warns"), [(4, False), (5, True)])
def test_planning_warns_if_the_release_would_stop(cli, kinds, warns):
    calls(*((29, {"kind": f"Rare {at}"}) for at in range(kinds)))
    assert ("Warning: 5.7% of the records" in (said := cli("plan", "calls.csv", *FLAGS).err)) == warns
    assert ("--accept unlisted" in said) == warns


@pytest.mark.parametrize("sums", [{}, {"area": "Citywide"}, {"kind": "All calls"}], ids=str)
def test_planning_says_when_it_lists_a_subtotal(cli, sums):
    table = calls()
    pd.concat([table, *([table.assign(**sums)] if sums else [])]).to_csv("calls.csv", index=False)
    said = cli("plan", "calls.csv", *FLAGS, "-o", "plan.toml").err
    assert re.findall(r"Warning: The plan lists '(.*)', a sum", said) == list(sums.values())


@pytest.mark.parametrize(
    ("keywords", "message"),
    [
        ({"person": None, "max_records": 50}, r"could list no area .* 1,500 records .* public=True"),
        ({"include": "Secert"}, "'Secert', which is no region, type or period"),
        ({"include": ["7"]}, "'7' is a region and a type"),
        ({"public": "no"}, "True or False"),
    ],
)
def test_what_cannot_be_planned_is_refused(keywords, message):
    calls((1, {"area": "7", "kind": "7"}))
    with pytest.raises(sw.InputError, match=message):
        planned(**keywords)
    assert not Path("plan.toml").exists()
    assert [rare.kind for rare in planned(include="type=7")[0].held_back.labels] == ["region"]


def test_a_plan_is_replaced_only_when_asked_and_that_is_known_before_the_search(cli, write, monkeypatch):
    calls()
    planning, _ = planned()
    write("plan.toml", "edited")
    with monkeypatch.context() as patch:
        patch.setattr(search, "run_tasks", lambda *_: pytest.fail("The search ran."))
        said = cli("plan", "calls.csv", *FLAGS, "-o", "plan.toml")
        assert said.code == 2 and "--replace" in said.err
        with pytest.raises(sw.InputError, match="replace=True"):
            planned(replace=False)
    with pytest.raises(sw.InputError, match="replace=True"):
        planning.write_plan("plan.toml")
    assert Path("plan.toml").read_text() == "edited"
    cli("plan", "calls.csv", *FLAGS, "-o", "plan.toml", "--replace")
    assert read_plan("plan.toml") == planning.plan()
