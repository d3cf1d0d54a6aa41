"""Assess, Compare, Tune and the report on the real Baltimore counts."""

import numpy as np
import pandas as pd
import pytest

import visualizer as sw
from visualizer.assessment.blind_spots import find_blind_spots
from visualizer.assessment.verdicts import AssessmentSettings


@pytest.fixture(scope="module")
def truth(real):
    return real / "baltimore" / "ground_truth.csv"


@pytest.fixture(scope="module")
def files(real):
    return {path.stem.removeprefix("privatized-"): path for path in (real / "baltimore" / "submissions").iterdir()}


def test_the_baselines_assessment(truth, files):
    content = sw.assess(truth, files["lap"]).to_dict()
    runs = content["runs"]
    assert content["total_epsilon"] == 13 and runs[0]["sampling_benchmark"] == pytest.approx(0.536, abs=0.005)
    counts = {key: [run["verdicts"][key] for run in runs] for key in runs[0]["verdicts"]}
    assert (counts["empty"], counts["faithful"], counts["total_off"]) == ([0, 0, 0], [0, 32, 882], [97, 207, 894])
    uninhabited = int((sw.score(truth, files["lap"]).run().truth.totals == 0).sum())
    assert counts["phantom"] == [uninhabited] * 3 and uninhabited > 0
    assert [count + uninhabited for count in counts["improvable"]] == pytest.approx([1260, 1120, 65], abs=20)
    assert counts["fragile"] == pytest.approx([1980, 1975, 1495], abs=20)
    assert runs[2]["equivalent_sample"] == pytest.approx(0.49, abs=0.02)
    assert [run["baseline"] for run in runs] == pytest.approx([run["mean"] for run in runs], abs=0.01)
    assert "from 333 to 3,380" in next(item["message"] for item in runs[2]["warnings"] if item["code"] == "rare_types")
    assert "(in 84)" in next(item["message"] for item in runs[2]["warnings"] if item["code"] == "small_groups")
    rule = next(cutoff for cutoff in runs[2]["publishing_curve"] if cutoff["least"] == 600)
    assert (rule["segments"], round(rule["share_of_records"], 2), round(rule["share_faithful"], 2)) == (986, 0.7, 0.82)
    now, _, yearly, *merged = runs[2]["remedies"]
    assert yearly["summed"]["mean"] < now["summed"]["mean"] < yearly["privatized"]["mean"] and len(merged) == 2


def test_advice_follows_the_submission(truth, files):
    def assessed(submission, epsilon=None, **settings):
        run = sw.assess(truth, submission, **settings).run(epsilon)
        return run, {step.key: step for step in run.steps}

    _, steps = assessed(sw.privatize(truth, mechanism="adaptive", epsilon=1, seed=1))
    assert steps["add_up"].now == pytest.approx(0.3, abs=0.03)
    assert steps["add_up"].level.summed.share_faithful == pytest.approx(0.61, abs=0.05)
    run, steps = assessed(files["lap_eps10"], max_records=5)
    assert "more_epsilon" not in steps and "rescale" not in steps and "5 records a person" in run.standing


def test_a_sample_is_of_another_size(truth):
    sample = pd.read_csv(truth, index_col=[0, 1, 2])
    sample[:] = np.random.default_rng(0).binomial(sample, 0.4)
    run = sw.assess(truth, sample.copy().reset_index()).run()
    assert "--rescale" in run.advice["Scale it to the true size"]
    assert run.equivalent_sample == pytest.approx(0.4, abs=0.03)


def test_ages_in_single_years_make_blank_pies(real):
    run = sw.assess(real / "acs" / "ma2019.csv", real / "acs" / "ma2018.csv", region="PUMA", type="AGEP").run()
    assert run.headline.startswith("The score means little here") and "in bins of" in run.standing
    assert set(run.to_frame().verdict) == {"blank"} and [step.key for step in run.steps] == ["get_pies"]


def test_only_one_submission_is_too_good(truth, files):
    warned = {
        (name, run.epsilon)
        for name, path in files.items()
        for run in sw.score(truth, path).runs
        if "too_good" in [spot.code for spot in find_blind_spots(run, AssessmentSettings())]
    }
    assert warned == {("too-good", 1), ("too-good", 2)}


def test_shared_noise(truth, files):
    (warning,) = sw.compare(truth, files["mediocre-quality"], files["very-poor-quality"]).warnings
    assert warning.code == "shared_noise" and warning.correlation > 0.99
    assert sw.compare(truth, files["lap"], sw.privatize(truth, seed=1), sw.privatize(truth, seed=2)).warnings == ()


def test_the_published_table(truth, files):
    tuning = sw.tune(truth, files["lap"])
    known = {
        "e": [[0.545, 0.097, 0.034], [0.661, 0.201, 0.111], [0.654, 0.194, 0.111]],
        "2": [[0.511, 0.086, 0.029], [0.609, 0.175, 0.093], [0.586, 0.182, 0.105]],
    }
    for base, rows in known.items():
        assert list(tuning.noise.means[base].values()) == [pytest.approx(row, abs=0.01) for row in rows]
    assert tuning.answers[1].lines["Sampling benchmark"][-1] == pytest.approx(0.39, abs=0.01)


def test_the_report_is_under_15_mb_with_every_submission(real, truth, files, tmp_path):
    sw.write_report(
        truth, *files.values(), output=tmp_path / "r.html", boundaries=real / "baltimore" / "baltimore.geojson"
    )
    assert (tmp_path / "r.html").stat().st_size < 15e6
    assert "2,907.48 of 10,008" in (tmp_path / "r.html").read_text("utf-8")
    assert "e5daedc1bf71852153230111ad7b439ce41213a367b0f8a0c842af61b279a2f6" in (tmp_path / "r.html").read_text(
        "utf-8"
    )


def test_the_best_mechanism(truth):
    rows = [row for row in sw.bench_maps(truth, trials=5).rows if row["mechanism"] == "adaptive"]
    for row, least in zip(rows, (0.38, 0.42, 0.65), strict=True):
        assert row["competitive"] and row["mean_score"] >= least and 0.75 < row["total_ratio"] < 1.25
