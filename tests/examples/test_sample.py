from dataclasses import replace

import pytest

from visualizer.examples.sample import sample_submissions, sample_truth
from visualizer.measures.pie_chart.parameters import Parameters
from visualizer.measures.pie_chart.scorecard import score_submission
from visualizer.reading import baltimore
from visualizer.reading.options import DataOptions
from visualizer.submission_file import write_submission
from visualizer.workspace.loading import open_dataset


def test_the_sample_has_the_real_totals_and_scores_like_the_real_data():
    truth = sample_truth()
    totals = [int(row["incidents_2019"]) for row in baltimore.figures("neighborhood")]
    assert truth.totals.reshape(278, 12).sum(axis=1).tolist() == totals
    card = score_submission(sample_submissions(truth)[0], Parameters())
    assert [run.mean for run in card.runs] == pytest.approx([0.09, 0.17, 0.61], abs=0.02)


def test_challenge_files_get_names_and_a_map_with_no_option(tmp_path):
    submission = sample_submissions(sample_truth())[0]
    write_submission(tmp_path / "coded.csv", replace(submission, runs=submission.runs[:1]))
    dataset = open_dataset(tmp_path / "coded.csv", [], DataOptions(), Parameters())
    assert dataset.truth.regions.title(213) == "Remington (213)"
    assert dataset.truth.types.names[35] == "Burglary"
    assert (len(dataset.atlas.drawn), dataset.atlas.approximate) == (278, True)


def test_another_citys_numbered_neighborhoods_stay_unnamed(write):
    dataset = open_dataset(write("t.csv", "neighborhood,0,1\n0,5,5\n1,4,4\n"), [], DataOptions(), Parameters())
    assert (dataset.truth.regions.names, dataset.atlas.drawn) == (("0", "1"), ())
