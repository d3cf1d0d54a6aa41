"""From counts to Assess's conclusions, on small made-up data."""

from collections import namedtuple
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

import visualizer as sw
from tests.support import SUBMISSION, TRUTH, scored
from visualizer.assessment import words
from visualizer.assessment.assessed_run import AssessedRun
from visualizer.assessment.computing_once import remembering
from visualizer.assessment.remedies import titled_remedies
from visualizer.assessment.remedy_trials import needed_epsilons, try_levels
from visualizer.assessment.submission_size import other_size
from visualizer.assessment.tables import remedy_table, verdict_table
from visualizer.assessment.verdicts import AssessmentSettings
from visualizer.findings import yardsticks as sampling

Map = namedtuple("Map", "neighbours drawn")
USUAL = AssessmentSettings()
NO_MAP = Map((), False)
SKEWED = np.array([[600, 300, 100, *[0] * 20]] * 6)


@pytest.fixture(autouse=True)
def few_draws(monkeypatch):
    for module in (sampling, words):
        monkeypatch.setattr(module, "DRAWS", 20)


def assessed(true, private, epsilon=None, settings=USUAL):
    run = scored(true, private)
    run = replace(run, run=replace(run.run, epsilon=epsilon))
    return AssessedRun(run, (run,), NO_MAP, settings, remembering())


def keys(run):
    return [step.key for step in run.steps]


def test_empty_segments_are_no_fault():
    true = [[60, 40]] * 4 + [[0, 0]] * 6
    run = assessed(true, true, 10)
    assert run.headline.startswith("100% of segments with records are faithful")
    assert run.remedies.options[0].summed.share_faithful == 1 and run.remedies.epsilon_for_half is not None
    rows = verdict_table(run).rows
    assert (rows[0], rows[-1]) == (["Faithful", "4", "100%", "100%"], ["Empty", "6", "", ""])
    assert keys(run) == ["check_privacy"] and run.alerts[0].startswith("Too good")


def test_a_close_release_has_no_alert():
    run = assessed([[600, 400]] * 4, [[630, 380], [570, 390], [615, 440], [580, 425]], 10)
    assert keys(run) == ["little_to_gain"] and run.alerts == []


def test_blank_true_pies_take_the_headline():
    run = assessed([[10] * 25] * 2, [[12] * 25, [9] * 25])
    assert run.headline.startswith("The score means little here") and "lower the frequency threshold" in run.standing
    content = run.to_dict()
    assert content["verdicts"]["blank"] == content["blank_truth"]["blank"] == 2
    assert keys(run) == ["get_pies"] and not len(run.unfit())


def test_a_submission_without_records_is_called_out():
    assert "has no records" in assessed([[60, 40]], [[0, 0]]).alerts[0]


@pytest.mark.parametrize(
    ("private", "ratio"),
    [(SKEWED * 0.4, 0.4), (SKEWED * 3, 3), (SKEWED * 1.05, None), (SKEWED + 20, None), (SKEWED * 0, None)],
)
def test_another_size_is_told_from_added_noise(private, ratio):
    size = other_size(scored(SKEWED, private), USUAL)
    assert (size and (size.ratio, size.rescaled.share_faithful)) == (ratio and pytest.approx((ratio, 1)))


def test_equal_counts_cannot_show_another_size():
    assert other_size(scored([[5, 5]], [[9, 9]]), USUAL) is None


def test_a_sample_is_compared_at_the_true_size():
    run = assessed(SKEWED, SKEWED * 0.4)
    assert "rescale" in keys(run) and "another size" in run.standing and run.equivalent_sample > 0.9
    assert run.to_dict()["other_size"]["ratio"] == pytest.approx(0.4)


def test_errors_that_cancel_are_mended_by_adding_up():
    run = assessed([[50, 50]] * 6, [[100, 0], [0, 100], [51, 49]] * 2, 0.01, replace(USUAL, max_records_stated=True))
    repair, step, *_ = run.steps
    # Dropping every count scores best here, since a blank pie counts as an even one.
    assert (run.repairs[0].name, run.repairs[0].total_ratio, repair.trials.best.name) == ("prune", 0, "average")
    assert (step.key, step.level.key, step.level.summed.share_faithful) == ("add_up", "quarter", 1)
    assert "sampling benchmark" in run.standing and "20 records a person" in run.standing
    assert remedy_table(run).rows[1][:3] == ["Publish by quarter", "2", "100% (1.00)"]


def test_a_month_has_its_own_headline_counts_and_list():
    run = assessed([[60, 40], [60, 40], [600, 400]], [[61, 41], [0, 90], [1000, 0]])
    assert [run.headline_in(period)[:4] for period in (None, 0, 1)] == ["33% ", "100%", "0% o"]
    assert "for Feb" in run.headline_in(1) and "2019" not in run.headline
    assert [run.counts_in(period)[0].segments for period in (0, 1)] == [1, 0]
    assert [run.unfit(period).tolist() for period in (None, 0, 1)] == [[2, 1], [], [1]]


def test_the_command_writes_the_unfit_segments(cli, write):
    said = cli("assess", write("t.csv", TRUTH), write("s.csv", SUBMISSION), "--trust", 0.5, "--unfit", "unfit.csv")
    assert sorted(pd.read_csv("unfit.csv").verdict) == ["improvable", "total_off"] and "! Too good" not in said.out
    assert "! Too good" in cli("assess", "t.csv", "t.csv").out


def test_the_epsilon_needed_grows_with_the_records_a_person():
    run = scored(SKEWED, SKEWED)
    few, many, hopeless = (
        needed_epsilons(run.truth, run.parameters, AssessmentSettings(max_records=most)) for most in (2, 20, 10**9)
    )
    assert many == pytest.approx([10 * epsilon for epsilon in few], rel=0.1) and 0.3 < many[1] < 3
    assert hopeless == (None, None)


def test_a_merge_names_the_regions_that_it_joins():
    truth = pd.DataFrame({"region": ["A", "B", "C"], "type": "x", "count": [5, 10, 900]})
    run = sw.score(truth, truth).run()

    def tried(neighbours, drawn):
        return try_levels((run,), Map(neighbours, drawn), USUAL)[0]

    merged = titled_remedies(run.truth, tried(((0, 1),), True), (None, None))
    assert merged.areas == {"B and 1 more": ["A", "B"]}
    assert [(option.key, option.segments) for option in merged.options] == [("unchanged", 3), ("merge", 2)]
    assert tried((), True).untried == ("one_period", "nothing_to_merge", "no_epsilon")
    assert "no_map" in tried((), False).untried


def test_large_data_is_estimated_from_a_part_and_says_so(monkeypatch):
    run = scored(SKEWED, SKEWED)

    def shortcuts():
        return words.shortcuts(run.truth, sampling.sampling_benchmark(run.truth, run.parameters, 0))

    assert shortcuts() == [] and len(sampling.working_counts(run.truth)) == 40 * 6
    monkeypatch.setattr(sampling, "_CELLS_DRAWN", 10 * SKEWED.size)
    for module in (sampling, words):
        monkeypatch.setattr(module, "WORKING_CELLS", SKEWED.size // 2)
    draws, part = shortcuts()
    assert "10 draws" in draws and "random part" in part and len(sampling.working_counts(run.truth)) == 3


def test_the_released_columns_keep_their_places():
    columns = list(assessed([[50, 50]], [[40, 60]]).columns())
    assert columns[-7:] == ["submission_total", "tvd", "mae", "rmse", "mean_error", "benchmark", "verdict"]


def test_runs_that_share_their_trials_get_what_each_would_alone():
    run = scored(SKEWED, SKEWED)
    runs = tuple(replace(run, run=replace(run.run, epsilon=epsilon)) for epsilon in (0.1, 10))
    noisy, clear = together = try_levels(runs, NO_MAP, USUAL)
    assert together == [try_levels((one,), NO_MAP, USUAL)[0] for one in runs]
    assert noisy.levels[0].privatized.mean < 0.5 < clear.levels[0].privatized.mean
