"""Planning a series, and what the planner says of single counts."""

from dataclasses import replace

import numpy as np
import pytest

import visualizer as sw
from tests.planning.test_held_back import FLAGS, calls, in_this_process, planned  # noqa: F401
from tests.planning.test_search import search, town, with_people
from visualizer.model.counts import People
from visualizer.planning.privacy_words import epsilon_sentence
from visualizer.reading.plans.file import read_plan

PLAIN = {"merge": "none", "grains": ("month",)}


def test_a_series_limits_records_in_each_step():
    truth = town(3)
    cells = np.repeat(np.arange(truth.counts.size), truth.counts.ravel())
    month = truth.period_of[cells // len(truth.types)]
    person = np.empty(len(cells), int)
    for at in range(3):
        person[month == at] = np.arange((month == at).sum())
    truth, space = replace(truth, people=People(person, cells)), {"epsilons": (1000,), "max_records": 1, **PLAIN}
    single, series = (sw.Planning(search(truth, every=every, **space)) for every in (None, "month"))
    assert single.chosen.share_faithful < 0.2 and series.chosen.share_faithful == 1
    assert "No one has more than 1 record in a month" in series.privacy[1] and "cuts down" in single.privacy[1]
    assert "at ε 1000 a month" in series.sentence and "a month" not in single.sentence


def test_each_step_is_drawn_by_itself():
    space = {"epsilons": (0.05,), "mechanisms": ("adaptive",), **PLAIN}
    single, series = (sw.Planning(search(town(), every=every, **space)) for every in (None, "month"))
    assert single.outlook().share_measured < 0.5 and series.outlook().share_measured == 1
    assert "the rest modelled" in single.about_counts[0] and "Every count was measured" in series.about_counts[0]


def test_only_periods_that_fit_a_step_are_tried():
    assert {level.period for level in search(town(), every="quarter").levels} == {"month", "quarter"}
    calls()
    for wrong, message in [
        ({"every": "week"}, "takes month, quarter, year"),
        ({"every": "month", "grains": "year"}, "takes day, month, not 'year'"),
        ({"every": "month", "period": "week", "grains": None}, "fit into a month"),
        ({"every": "year", "time": "none", "grains": None}, "fit into a year"),
    ]:
        with pytest.raises(sw.InputError, match=message):
            planned(**wrong)
    said = [" ".join(planned(every=every)[0].caveats) for every in ("year", "quarter")]
    assert ["check the limit on records" in text for text in said] == [True, False]


def test_the_epsilons_of_a_series_add_up():
    assert "A year adds up to ε 12 for someone with records in every month, which is weak" in epsilon_sentence(
        1, "month"
    )
    assert "ε 0.4 for someone with records in every quarter, which is strong" in epsilon_sentence(0.1, "quarter")
    assert "Two years add up to ε 2" in epsilon_sentence(1, "year") and "add" not in epsilon_sentence(1)


def test_the_command_and_python_write_the_same_series(cli):
    calls()
    texts = {"every": "month", "title": "Calls", "publisher": "The town", "description": "One line.\nAnother."}
    said = cli("plan", "calls.csv", *FLAGS, *(f"--{key}={text}" for key, text in texts.items()), "-o", "cli.toml")
    assert "--add --until MONTH -o release" in said.err and "Single counts" in said.out
    assert read_plan("cli.toml") == planned(**texts)[0].plan() == read_plan("plan.toml")
    assert {key: getattr(read_plan("cli.toml"), key) for key in texts} == texts
    assert "--add" not in cli("plan", "calls.csv", *FLAGS, "-o", "single.toml").err
    shown = cli("plan", "calls.csv", *FLAGS, "--json").json
    assert shown["every"] is None and shown["outlook"]["typical_range"].keys() == {"published", "low", "high"}


def test_the_typical_range_and_error_are_the_laplace_laws():
    planning = sw.Planning(search(town(sizes=np.full(8, 10**5)), epsilons=(0.5,), **PLAIN))
    outlook = planning.outlook()
    assert outlook.typical_range.high - outlook.typical_range.low == pytest.approx(2 * 10 * np.log(10), abs=1.1)
    assert outlook.typical_error == pytest.approx(10, rel=0.15)
    assert not outlook.far_off and not planning.caveats and len(planning.about_counts) == 1


def test_each_mechanism_is_told_of_by_its_own_errors():
    truth = with_people(town(), 1)
    planning = sw.Planning(search(truth, epsilons=(0.5,), max_records=20, mechanisms=("laplace", "capped"), **PLAIN))
    errors = []
    for option in planning.options:
        off = np.abs(planning.simulate(option).run().counts - truth.counts.astype(float))
        (*_, rarest) = planning.outlook(option).far_off
        assert (rarest.name, rarest.error) == ("T4", pytest.approx(off[:, 4].mean()))
        errors.append(rarest.error)
    assert errors[0] > 4 * errors[1]
    said = " ".join(planning.caveats)
    assert "capped is tried only when named" in said and "laplace is tried" not in said and "can be far off" in said


@pytest.mark.parametrize("mechanisms", [None, ("public-prior",)])
def test_public_data_that_goes_unused_is_said_to(mechanisms):
    planning = sw.Planning(search(town(2), epsilons=(1,), public=np.ones((8, 5)), mechanisms=mechanisms, **PLAIN))
    assert ("No option uses the public data" in " ".join(planning.caveats)) == (mechanisms is None)
    assert ("No count was measured" in planning.about_counts[0]) == bool(mechanisms)


def test_where_the_limit_bites():
    calls((202, {"area": "Quay", "kind": "Fire", "who": "one"}))
    planning, _ = planned(merge="none")
    outlook = planning.outlook()
    assert outlook.share_cut == pytest.approx(200 / 2602)
    assert (list(outlook.regions_cut), list(outlook.types_cut)) == (["Quay"], ["Fire"])
    assert "leaves out 8%" in planning.about_counts[1] and "most from “Quay” (" in planning.about_counts[1]
