"""Each thing that Tune can say, on data where the answer is plain."""

import numpy as np
import pytest

import visualizer as sw
from tests.support import scored
from visualizer.assessment.verdicts import AssessmentSettings
from visualizer.findings.yardsticks import Sampling
from visualizer.tuning import experiments as words
from visualizer.tuning import open_questions as answers
from visualizer.tuning.experiments import noise_experiments
from visualizer.tuning.robustness import Robustness, ranking_robustness

SIZES = [[6, 4], [60, 40], [600, 400]]


def sampled(*by_segment):
    return Sampling(np.array(by_segment), np.array([np.mean(by_segment)]))


def runs(write, **files):
    paths = [write(f"{name}.csv", f"type,count\nx,{x}\ny,{y}\n") for name, (x, y) in files.items()]
    return [sw.score(paths[0], path).run() for path in paths[1:]]


@pytest.mark.parametrize(
    ("submissions", "sentence"),
    [
        ({"only": (600, 400)}, "There is one run"),
        ({"a": (500, 500), "b": (500, 500)}, "There is no ranking: the runs tie"),
        ({"far": (200, 800), "near": (590, 410)}, "survives. No run passes another under any of 10 changes"),
        (
            {"scaled": (1200, 800), "skewed": (450, 550)},
            "changes under 2 of 10 changes to a parameter. scaled passes skewed with BPT 2000 and BP 0.",
        ),
    ],
)
def test_the_ranking(write, submissions, sentence):
    given = runs(write, t=(600, 400), **submissions)
    found = ranking_robustness(given[0].truth, given)
    assert sentence in found.sentence and "ever passes" not in found.sentence
    assert found.means[0][0] == max(run.mean for run in given) and found.variations[::10] == ["As set", "log e"]


def test_a_leader_that_nothing_passes():
    ranking = Robustness(["a", "b", "c"], ["As set", "BP 1"], [[1, 1], [0.6, 0.2], [0.5, 0.5]])
    assert ranking.sentence.endswith("c passes b with BP 1. No run ever passes a.")


def test_the_challenges_total_and_what_parameters_do_to_it(write):
    truth = write("t.csv", "type,count\nx,600\ny,400\n")
    two = write("two.csv", "epsilon,type,count\n1,x,1200\n1,y,800\n2,x,600\n2,y,400\n")
    usual, harsh = sw.score(truth, two), sw.score(truth, two, bias_penalty=1)
    assert words.total_sentence(usual) == "Over its 2 epsilons, two scores 1.75 of 2."
    assert words.total_sentence(sw.score(truth, truth)) == "In total, t scores 1.00 of 1."
    assert words.change_sentence(usual, usual.run(1), usual).startswith("Move a slider")
    assert "the mean is 0.750 and the total is 1.75" in words.change_sentence(harsh, harsh.run(1), usual)


def test_the_baseline_is_quoted_with_its_records_a_person():
    assert "2, 10 and 20 are ε 2.5, 0.5 and 0.25 at 5 records a person" in words.baseline_note(5)
    answer = answers.more_types(scored([[800, 200]], [[800, 200]]), AssessmentSettings(max_records=4))
    assert "ε 2 at 4 records a person" in answer.sentence and "exponent 2.00" in answer.sentence
    first, *_, last = answer.lines["Noise scale 2"]
    assert first > last and f"{first:.2f} with 5 types and {last:.2f} with 500" in answer.sentence


def test_a_penalty_that_is_never_charged_has_no_share():
    run = scored([[600, 400]], [[600, 400]])
    composition = noise_experiments(run.truth, run.parameters, 0).composition
    assert composition["jsd"][0] == pytest.approx([1] * 5) and composition["bp"][0] == [0] * 5


def test_questions_that_the_data_cannot_answer():
    empty = answers.answer_questions(scored([[0, 0]], [[1, 0]]), None, AssessmentSettings())
    assert {answer.sentence for answer in empty} == {"The ground truth has no records."}
    found = answers.answer_questions(scored([[0.5, 0]], [[1, 0]], columns="A,B"), None, AssessmentSettings())
    by_key = {answer.key: answer.sentence for answer in found}
    assert list(by_key) == ["more_types", "harsher_penalty", "one_wrong_slice", "small_segments", "feasible"]
    assert "one type only" in by_key["more_types"] and "fractional" in by_key["feasible"]
    assert "benchmark" not in by_key["harsher_penalty"] + by_key["one_wrong_slice"]
    assert found[2].level is None and len(found[1].lines) == 1


def test_a_harsher_penalty_costs_only_those_who_invent():
    invents = answers.harsher_penalty(scored([[1000, 0]], [[900, 100]]), 0)
    assert "of submission falls from 0.57 to 0.00. The sampling benchmark stays at 1.00." in invents.sentence
    assert invents.lines["Sampling benchmark"] == pytest.approx([1] * 6)
    honest = answers.harsher_penalty(scored([[95, 5]], [[95, 5]]), 0)
    assert "of submission stays at 1.00. The sampling benchmark falls" in honest.sentence


@pytest.mark.parametrize(
    ("benchmark", "sentence"),
    [(0.999, "Even the smallest error"), (0.85, "can be from 0.5 to 2 times"), (0, "No error tried, from 0.01 to 100")],
)
def test_how_wrong_one_slice_may_be(benchmark, sentence):
    answer = answers.one_wrong_slice(scored([[60, 40]], [[60, 40]]), sampled(benchmark))
    assert sentence in answer.sentence and "costs 0.14 points" in answer.sentence
    assert answer.level == (benchmark, "Sampling benchmark")


@pytest.mark.parametrize(
    ("true", "private", "threshold", "sentence"),
    [
        ([[10, 0], [900, 0]], [[85, 15], [900, 0]], 0.05, "(about 900) score 1.00. FT 0.2 lifts the smallest to 1.00"),
        (SIZES, SIZES, 0.05, "as far as 0.2 does not help the smallest."),
        (SIZES, SIZES, 0.2, "No FT above 0.2 was tried."),
        ([[6, 4], [0, 0]], [[6, 4], [9, 0]], 0.05, "too alike in size to compare. They score 1.00."),
    ],
)
def test_small_segments(true, private, threshold, sentence):
    assert sentence in answers.small_segments(scored(true, private, frequency_threshold=threshold)).sentence


@pytest.mark.parametrize(
    ("scores", "ending"),
    [
        ((0.1, 0.2, 0.3), "No segment has a pie steady enough to reach the trust level of 0.65 in that test."),
        ((0.9, 0.9, 0.9), "They hold 100% of the records."),
        ((0.1, 0.9, 0.9), "They hold 99% of the records. A segment typically needs about 100 records for that."),
        ((0.1, 0.2, 0.9), "They hold 90% of the records. A segment typically needs about 1,000 records for that."),
    ],
)
def test_which_segments_can_be_privatized(scores, ending):
    assert answers.feasible(scored(SIZES, SIZES), sampled(*scores), 0.65).sentence.endswith(ending)


def test_empty_and_blank_pies_are_not_steady_pies():
    counts = [[0, 0, 0], [5, 5, 5], [90, 5, 5]]
    found = answers.feasible(scored(counts, counts, frequency_threshold=0.5), sampled(1, 1, 1), 0.65)
    assert "records, 50% have a pie steady" in found.sentence and "They hold 87% of the records" in found.sentence
