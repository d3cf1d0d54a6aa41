"""Map benchmarks by any measure, and what may be resumed."""

import json
from dataclasses import replace
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import visualizer as sw
from visualizer.bench import runner
from visualizer.bench import words as findings
from visualizer.bench.map_benchmark import CUT_DOWN
from visualizer.bench.origin import maps_origin
from visualizer.figures.benchmarking import mechanism_scores
from visualizer.mechanisms.privatizing import Privatizer

TRUTH = "region,year,month,a,b\nEast,2019,1,60,40\nWest,2019,1,60,40\n"
BENCH = ["bench", "maps", "truth.csv", "--epsilon=1", "--trials=2", "--mechanisms=laplace,pooled", "-o", "saved.json"]


@pytest.fixture(autouse=True)
def ran(monkeypatch, write):
    """Runs the tasks in this process, which is quicker, and lists them."""
    settings = []

    def outcomes(tasks, *_):
        settings.extend(task.setting for task in tasks)
        yield from ((task, task.work()) for task in tasks)

    monkeypatch.setattr(runner, "_outcomes", outcomes)
    write("truth.csv", TRUTH)
    return settings


def doubled(counts, epsilon, **_):
    return counts * 2.0


def near(counts, epsilon, **_):
    return counts + np.array([-5.0, 3])


def far(counts, epsilon, **_):
    return counts + np.array([-50.0, 10])


def bench(*mechanisms, **keywords):
    return sw.bench_maps("truth.csv", mechanisms, epsilon=1, trials=2, **keywords)


def names(results):
    return [name.rpartition(":")[2] for name in results.regret]


def rewrite(change):
    saved = json.loads(Path("saved.json").read_text())
    change(saved)
    Path("saved.json").write_text(json.dumps(saved))


def as_first_released(saved):
    del saved["measure"]
    saved["conditions"].pop(CUT_DOWN, None)
    for row in saved["results"]:
        del row["measures"]


def test_the_measure_decides_the_winner():
    results = bench(doubled, near, far, measure="mean_error")
    assert names(results) == ["near", "far", "doubled"] and names(results.ranked_by("pie"))[0] == "doubled"
    assert list(results.regret.values()) == pytest.approx([1, 20, 50])
    assert results.to_frame()["mean_error"].tolist() == [-1, -20, 50]
    assert findings.headline(results).endswith("near does best overall, judged by the overcount or undercount")
    assert [row[2] for row in findings.mechanism_table(results.ranked_by("mae")).rows] == ["4.000", "30.000", "50.000"]
    assert [trace.y[0] for trace in mechanism_scores(results.ranked_by("mae")).data] == [4, 30, 50]


def test_it_says_when_the_measures_disagree_and_only_then():
    said = findings.measures_disagreement(bench(doubled, near))
    assert "doubled is best by the Pie Chart score and records in the wrong type." in said
    assert "near is best by the typical error in a count" in said
    assert findings.measures_disagreement(bench(far, near)) == ""


def test_another_measure_ranks_the_saved_trials(cli, ran):
    by_pie = cli(*BENCH, "--json").json
    by_mae = cli(*BENCH, "--measure", "mae", "--json").json
    assert len(ran) == 2 and (by_pie["measure"], by_mae["measure"]) == ("pie", "mae")
    best, other = (np.mean(row["measures"]["mae"]) for row in by_mae["results"])
    assert list(by_mae["regret"].values()) == pytest.approx([1, other / best]) and other > best


def test_rows_without_the_measure_are_run_again_and_the_others_kept(cli, ran):
    fresh = cli(*BENCH, "--measure", "rmse", "--json").json
    assert sw.load_results("saved.json").regret == fresh["regret"]
    rewrite(as_first_released)
    with pytest.raises(sw.InputError, match="do not hold the measure rmse"):
        sw.load_results("saved.json").ranked_by("rmse")
    assert cli(*BENCH).code == 0 and len(ran) == 2
    assert cli(*BENCH, "--measure", "rmse", "--mechanisms", "pooled").code == 0 and len(ran) == 3
    assert len(sw.load_results("saved.json").rows) == 2
    assert cli(*BENCH, "--measure", "rmse", "--json").json["regret"] == fresh["regret"] and len(ran) == 4


@pytest.mark.parametrize(
    "damage",
    [
        lambda saved: saved.update(measure=["mae"]),
        lambda saved: saved["results"][0]["measures"].pop("tvd"),
        lambda saved: saved["results"][0]["measures"].update(mae=[1]),
        lambda saved: saved["results"][0]["measures"].update(mae=[1, float("nan")]),
    ],
)
def test_damaged_measures_are_refused(cli, damage):
    cli(*BENCH)
    rewrite(damage)
    with pytest.raises(sw.InputError, match="is damaged"):
        sw.load_results("saved.json")


def records(year=2019, size=60):
    """Four callers, each with a quarter of the records."""
    rows = [("EW"[at % 2], year, 1 + at % 3, "ab"[at % 5 > 1], 7 + at % 4) for at in range(size)]
    return pd.DataFrame(rows, columns=["region", "year", "month", "type", "caller"])


@pytest.mark.parametrize(("limit", "mixes"), [(14, True), (15, False)])
def test_rows_with_uncut_people_are_not_mixed_with_cut_ones(cli, write, limit, mixes):
    write("truth.csv", records().to_csv(index=False))
    words = [*BENCH, "--person", "caller", "--max-records", limit]
    assert [cli(*words).code, cli(*words).code] == [0, 0]
    assert ("its people were cut down" in cli(*BENCH, "--max-records", limit).err) == mixes
    privatizer = Privatizer(sw.open("truth.csv", person="caller").truth, limit)
    results = sw.load_results("saved.json")
    assert maps_origin(results, privatizer, sw.Parameters()).warning is None

    rewrite(as_first_released)
    before, resumed = Path("saved.json").read_text(), cli(*words, "--epsilon", "1,2")
    assert ("its people were not cut down to --max-records" in resumed.err) == mixes
    assert (Path("saved.json").read_text() == before) == mixes
    uncut = replace(results, conditions=json.loads(before)["conditions"])
    assert ("did not cut people down" in (maps_origin(uncut, privatizer, sw.Parameters()).warning or "")) == mixes


@pytest.mark.parametrize(
    "public",
    [
        records(2018, 80),
        records(2018, 80).assign(caller=[None, *range(1, 4)] * 20),
        records(2018, 80).drop(columns="caller"),
        records(2018, 80).value_counts(["region", "year", "month", "type"]).reset_index(),
    ],
    ids=["with people", "some blank", "without", "counts"],
)
def test_public_data_needs_no_person_column_and_gets_no_notice_about_one(public):
    results = sw.bench_maps(records(), "public-prior", person="caller", public_data=public, epsilon=1, trials=2)
    assert results.notices == [] and len(results.rows) == 1
