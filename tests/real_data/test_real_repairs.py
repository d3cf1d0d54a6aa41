"""What the default repair gains on clipped noise, and that it costs next to nothing on anything else."""

from dataclasses import replace

import numpy as np
import pytest

import visualizer as sw
from visualizer.examples.sample import sample_truth
from visualizer.measures.pie_chart.scorecard import score_submission
from visualizer.mechanisms.maps import MECHANISMS
from visualizer.mechanisms.privatizing import Privatizer
from visualizer.model.counts import People
from visualizer.reading.loader import Loader
from visualizer.reading.options import DataOptions
from visualizer.repairs.methods import PublishedCounts
from visualizer.repairs.repaired_runs import published_counts


def default_gain(run):
    published = published_counts(run.run, run.truth, 20)
    mended = published.repaired(published.default)[published.present]
    return sw.score_counts(run.truth.counts, mended).score.mean() - run.mean


def test_lap_is_mended(real, cli, tmp_path):
    assert cli("improve", real / "baltimore/submissions/lap.csv", "-o", tmp_path / "mended.csv").code == 0
    runs = sw.score(real / "baltimore/ground_truth.csv", tmp_path / "mended.csv").runs
    for run, least in zip(runs, (0.35, 0.44, 0.66), strict=True):
        assert run.mean >= least and run.total_ratio == pytest.approx(1, abs=0.1)


@pytest.mark.parametrize(("scale", "least"), [(2, 0.686), (10, 0.474), (20, 0.373), (40, 0.277), (80, 0.206)])
def test_the_repaired_total_holds_under_heavy_noise(real, scale, least):
    true = Loader.read(real / "baltimore/ground_truth.csv", DataOptions()).truth.counts
    noisy = np.rint(np.maximum(true + np.random.default_rng(0).laplace(0, scale, true.shape), 0))
    published = PublishedCounts(noisy.reshape(278, 12, -1), np.ones((278, 12), bool), scale)
    mended = published.repaired("denoise").reshape(true.shape)
    assert mended.sum() == pytest.approx(true.sum(), rel=0.05)
    assert sw.score_counts(true, mended).score.mean() >= least


def test_the_advice_on_lap_agrees_with_its_repair(real):
    data = sw.open(real / "baltimore/ground_truth.csv", real / "baltimore/submissions/lap.csv")
    repair, *others = data.assess().run(10).steps
    assert repair.faithful > 0.5 and not {"more_epsilon", "other_algorithm"} & {step.key for step in others}
    yearly = data.regroup(period="year").assess().run(1).steps[0].trials
    assert yearly.best.name == "denoise" and yearly.best.mean > yearly.unrepaired.mean + 0.25


def test_no_real_submission_loses(real):
    loader = Loader.read(real / "baltimore/ground_truth.csv", DataOptions())
    submissions = [loader.submission(path) for path in sorted((real / "baltimore/submissions").glob("*.csv"))]
    census = Loader.read(real / "acs/national2019.csv", DataOptions(region="PUMA", type=("SEX", "RAC1P")))
    submissions += [census.submission(path) for path in (real / "acs/deidentified").glob("*_e_10_all.csv")]
    gains = {
        run.title: default_gain(run) for item in submissions for run in score_submission(item, sw.Parameters()).runs
    }
    assert len(gains) == 13 and min(gains.values()) >= -0.01, gains


@pytest.mark.parametrize("place", ["baltimore", "vancouver", "sample"])
def test_no_mechanism_loses_and_laplace_gains(real, place):
    if place == "vancouver":
        options = DataOptions(region="NEIGHBOURHOOD", time=("YEAR", "MONTH"), type=("TYPE",))
        truth = Loader.read(real / "vancouver/vancouver_crimes_2020.zip", options).truth
    else:
        truth = (
            sample_truth()
            if place == "sample"
            else Loader.read(real / "baltimore/ground_truth.csv", DataOptions()).truth
        )
    # capped needs people, so each record is given to a simulated one.
    cells = np.repeat(np.arange(truth.counts.size), truth.counts.ravel())
    with_people = replace(truth, people=People(np.arange(len(cells)) % (len(cells) // 4), cells))
    for name in MECHANISMS:
        privatizer = Privatizer(with_people if name == "capped" else truth, 20, truth.by_region_and_type())
        for run in score_submission(privatizer.submission(name, [1, 10], 0), sw.Parameters()).runs:
            assert default_gain(run) >= (0.05 if name == "laplace" else -0.01), run.title


def test_the_memo_gives_the_advice_on_blank_pies_once(real, tmp_path):
    files = real / "acs/national2019.csv", real / "acs/deidentified/aim_e_10_all.csv"
    data = sw.open(*files, region="PUMA", type="AGEP")
    data.write_report(tmp_path / "report.html")
    memo = (tmp_path / "report.html").read_text().split('<section class="card memo">')[1].split("</section>")[0]
    assert memo.count("in bins of") == 1


def test_the_monthly_repair_is_found_when_the_files_are_read_by_year(real):
    folder = real / "baltimore"
    files = folder / "ground_truth.csv", folder / "submissions" / "lap.csv"
    by_option = sw.assess(*files, period="year").runs[0].repairs
    by_view = sw.open(*files).regroup(period="year").assess().runs[0].repairs
    means = {repair.name: repair.mean for repair in by_option}
    assert means["none"] == pytest.approx(0.093, abs=5e-4) and means["denoise"] > 0.38
    assert means == pytest.approx({repair.name: repair.mean for repair in by_view})
