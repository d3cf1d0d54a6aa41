"""What auto chooses, what is said about it, and how it learns."""

import json

import numpy as np
import pytest

import visualizer as sw
from benchmarks.learning.lessons import CANDIDATES, SIGNALS, TUNABLE, choice_tree
from benchmarks.learning.trees import grow
from tests.mechanisms.audit import audit
from visualizer.bench.generator import generated_shape, to_domain
from visualizer.bench.range_benchmark import RangeConditions, auto_decision, measure, one_run
from visualizer.bench.results import Results
from visualizer.bench.words import choice_sentence, choices_table
from visualizer.mechanisms.budget import Budget
from visualizer.mechanisms.histograms import ALGORITHMS, CHOICES
from visualizer.mechanisms.histograms.choosing import FEATURES, MOST_SHARE, Decision, Reason, buy_features
from visualizer.mechanisms.histograms.groups import Histogram
from visualizer.mechanisms.histograms.learned import learned, tuned
from visualizer.mechanisms.workloads import make_workload

BELL = to_domain("bell", generated_shape("bell", 1), (256,))


def setting(scale, algorithm="auto"):
    return {"dataset": "bell", "domain": "256", "scale": scale, "epsilon": 1.0, "algorithm": algorithm}


@pytest.mark.parametrize(("public", "left"), [(False, 0.98), (True, 0.985)])
def test_the_reported_choice_is_what_ran_on_the_rest_of_the_budget(monkeypatch, public, left):
    ran = []
    for name in CANDIDATES:

        def spy(data, budget, name=name):
            ran.append((name, pytest.approx(budget.left)))
            return data.counts

        monkeypatch.setitem(CHOICES, name, spy)
    conditions, reported = RangeConditions("prefix", public_total=public), []
    for trial in range(40):
        one_run(setting(int(10 * 1.4**trial)), BELL, None, conditions, trial)
        reported.append((auto_decision(setting(int(10 * 1.4**trial)), BELL, conditions, trial).algorithm, left))
    assert ran == reported and len(set(reported)) > 1


def test_on_a_grid_it_is_dawa_with_the_whole_budget():
    counts = np.random.default_rng(0).poisson(3, (16, 16)).astype(float)
    data = Histogram(counts, make_workload("identity", counts.shape, 0))
    auto, dawa = (ALGORITHMS[name].run(data, Budget(1, np.random.default_rng(1))) for name in ("auto", "dawa"))
    assert np.array_equal(auto, dawa)
    row, shape, conditions = setting(1000) | {"domain": "16x16"}, counts / counts.sum(), RangeConditions("identity")
    assert choice_sentence(auto_decision(row, shape, conditions, 0)) == "On a grid it always runs dawa."
    assert "choices" not in measure(row, shape, None, conditions)


def test_the_features_and_the_reasons_are_true():
    data = Histogram(np.array([0.0, 0, 5, 7]), make_workload("prefix", (4,), 0))
    features = buy_features(data, Budget(1e6, np.random.default_rng(0)))[1]
    assert features == pytest.approx(dict(zip(FEATURES, (12e6, 0.5, 2.5, 4, 1e6), strict=True)), rel=1e-3)
    for scale in (10, 1000, 10**7):
        for reason in auto_decision(setting(scale), BELL, RangeConditions("identity"), 0).reasons:
            assert reason.above is None or reason.value > reason.above
            assert reason.at_most is None or reason.value <= reason.at_most


@pytest.mark.parametrize("epsilon", [0.1, 1, 100])
def test_a_record_moves_the_features_by_just_what_was_paid_for(epsilon):
    def bought(data, budget):
        return np.array(list(buy_features(data, budget)[1].values()))

    one, other = (Histogram(np.array([first, 3, 900]), make_workload("prefix", (3,), 0)) for first in (0.0, 1.0))
    assert audit(bought, one, other, epsilon, 0) == pytest.approx(MOST_SHARE * epsilon)


def test_the_sentence_gives_each_value_and_its_limits():
    reasons = [Reason("signal", 1234.5, 300, 5000), Reason("fullness", 0.123, None, 0.4)]
    assert choice_sentence(Decision("dawa", reasons)) == (
        "It chose dawa, because records × ε is about 1,234 (over 300, at most 5,000) and the cells are about 12% "
        "full (at most 40%)."
    )


def test_choices_are_saved_shown_and_checked(tmp_path):
    conditions, path = RangeConditions("identity", trials=4), tmp_path / "results.json"
    rows = [(row := setting(10**7, name)) | measure(row, BELL, None, conditions) for name in ("uniform", "auto")]
    assert choices_table(Results("ranges", {}, {}, rows[:1]))[1] == []
    content = Results("ranges", {}, {}, rows).to_dict()
    path.write_text(json.dumps(content))
    [[_, chose, why, other, ratio]] = choices_table(sw.load_results(path))[1]
    chosen = auto_decision(setting(10**7), BELL, conditions, 0).algorithm
    assert (chose, other, ratio) == (f"{chosen} in 4 of 4 trials", "uniform", "0.00") and "(over " in why
    content["results"][0]["reasons"][0]["feature"] = "colour"
    path.write_text(json.dumps(content))
    with pytest.raises(sw.InputError, match="result 1 is damaged"):
        sw.load_results(path)


def test_more_records_get_more_rounds():
    workload, budget = make_workload("prefix", (4,), 0), Budget(1, np.random.default_rng(0))
    few, many = (tuned("mwem-star", Histogram(np.zeros(4), workload, total), budget) for total in (10, 1e9))
    assert few["rounds"] < 10 < many["rounds"]


def leaves(tree):
    return {tree} if isinstance(tree, str) else leaves(tree["at_most"]) | leaves(tree["above"])


def test_the_stored_tree_fits_the_script():
    assert leaves(learned()["auto"]) | leaves(choice_tree(2)) <= set(CANDIDATES)


@pytest.mark.parametrize("dimensions", [1, 2])
def test_the_stored_tables_fit_the_script(dimensions):
    for name, (_, options) in TUNABLE.items():
        for table in learned()[name][str(dimensions)].values():
            assert [row["signal"] for row in table] == SIGNALS and all(row["parameters"] in options for row in table)


def test_a_tree_finds_a_rule_of_two_questions_and_none_in_noise():
    rng = np.random.default_rng(0)
    features = {name: rng.integers(2, size=400).astype(float) for name in "abc"}
    same, noise = features["a"] == features["b"], rng.normal(0, 0.05, (400, 2))
    tree, _ = grow(features, np.column_stack([~same, same]) + noise, ["same", "other"])
    assert [tree[one][two] for one in ("at_most", "above") for two in ("at_most", "above")] == [
        *("same", "other", "other", "same")
    ]
    assert isinstance(grow(features, noise, ["same", "other"])[0], str)
