"""Each thing that a warning about accuracy, or a sentence about privacy's cost, can say."""

import re

import numpy as np
import pytest

from tests.made_up import run_of, truth_of
from visualizer.assessment.privacy_cost import Cutoff, publishing_curve
from visualizer.assessment.privacy_words import cost_sentence, rule_sentence
from visualizer.assessment.verdicts import AssessmentSettings
from visualizer.assessment.warning_words import run_warnings, unchecked
from visualizer.measures.pie_chart.parameters import Parameters
from visualizer.measures.pie_chart.scorecard import score_submission
from visualizer.model.counts import Run, Submission


def warnings_of(true, published):
    return {spot.code: spot for spot in run_warnings(run_of(truth_of(true), published), AssessmentSettings())}


def test_a_close_run_gets_no_warning():
    true = [[[60, 40, 0], [90, 60, 0]], [[300, 100, 1], [200, 90, 1]]]
    assert warnings_of(true, np.add(true, 1)) == {}


@pytest.mark.parametrize(
    ("code", "true", "published", "segments", "says"),
    [
        ("totals_off", [[[60], [60]]], [61, 120], [1], "25% off in 1 segment. The score takes no bias penalty"),
        ("totals_off", [[[60], [60]]], [61, 900], [1], "the bias penalty in each of them"),
        ("totals_off", [[[60], [60], [60]]], [120, 900, 800], [1, 2, 0], "the bias penalty in 2 of them"),
        ("blank_pies", [[[5, 5], [0, 0], [9, 1]]], [0, 0, 0, 0, 9, 1], [0], "still awards 1 point there"),
        ("blank_pies", [[[5] * 21]], [99] + [0] * 20, [0], "has no slice to show.$"),
        ("largest_slice", [[[51, 49], [60, 40], [9, 9]]], [49, 51, 60, 40, 8, 9], [0], "In 1 segment, a reader"),
        (
            "rare_types",
            [[[2000, 3], [2000, 3]]],
            [2000, 3, 2000, 60],
            [1],
            "1 rare record type.* “T1” goes from 6 to 63",
        ),
        (
            "rare_types",
            [[[9000, 30, 3, 0, 2]]],
            [9000, 70, 40, 50, 30],
            [0],
            "4 rare.* “T2” goes from 3 to 40 records and “T4”",
        ),
        (
            "region_ranking",
            [[[10]], [[11]], [[12]], [[90]]],
            [13, 11, 12, 90],
            [0, 1, 2],
            "3 move .* R0 goes from 4 to 2",
        ),
        ("region_ranking", [[[n]] for n in range(10, 50)], [12.5, *range(11, 50)], [0], "1 moves by at least 2 places"),
        ("trends", [[[100], [120], [150], [151]]], [100, 120, 119, 118], [2], "the other way 50% of the time"),
    ],
)
def test_what_each_warning_says(code, true, published, segments, says):
    spot = warnings_of(true, published)[code]
    assert spot.segments.tolist() == segments
    assert re.search(says, spot.message), spot.message


def test_what_was_not_checked():
    assert unchecked(run_of(truth_of(np.ones((2, 2, 1), int)), [1] * 4, epsilon=1)) == ""
    assert unchecked(run_of(truth_of([[[1]]]), [1])) == (
        "Not checked: trends (there is one month), the ranking (there is one region) and the amount of noise (no "
        "epsilon is stated)."
    )


@pytest.mark.parametrize(
    ("epsilons", "says"), [([None], "states no epsilon"), ([2], "cost of ε 2."), ([1, 2, 10], "costs ε 13.")]
)
def test_the_cost_of_a_release(epsilons, says):
    truth = truth_of([[[1]]])
    submission = Submission("noisy", truth, tuple(Run(epsilon, truth.counts) for epsilon in epsilons), ())
    assert says in cost_sentence(score_submission(submission, Parameters()))


def test_what_each_cutoff_keeps():
    run = run_of(truth_of([[[0], [0], [10], [0], [90]]]), [0, 0, 0, 2, 100])
    assert publishing_curve(run, np.array([False] * 4 + [True])) == (
        Cutoff(0, 5, 1, 1, 1 / 3),
        Cutoff(1, 2, 0.4, 0.9, 0.5),
        Cutoff(3, 1, 0.2, 0.9, 1),
    )


@pytest.mark.parametrize(
    ("curve", "says"),
    [
        ([Cutoff(0, 9, 1, 1, 0.9)], "No cutoff is needed: 90%"),
        ([Cutoff(0, 9, 1, 1, 0.5), Cutoff(60, 3, 0.3, 0.7, 0.85)], "totals of 60 or more keeps 3 segments, with 70%"),
        ([Cutoff(0, 9, 1, 1, 0.5), Cutoff(60, 1, 0.1, 0.05, 1)], "is not enough"),
    ],
)
def test_the_publishing_rule(curve, says):
    assert says in rule_sentence(curve)
