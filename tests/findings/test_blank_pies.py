"""When the score means little, and what to do about it."""

import pandas as pd
import pytest

import visualizer as sw
from tests.support import scored
from visualizer.findings.blank_pie_words import blank_truth_advice, card_caveats, score_caveats
from visualizer.findings.blank_pies import BlankTruth, blank_submission, blank_truth

EVEN, NONE, ONE = [1] * 25, [0] * 25, [25] + [0] * 24
NEARLY_EVEN = [5] * 20 + [0] * 5


def people(types, **columns):
    """A region with one person for each row, scored against itself."""
    frame = pd.DataFrame({"region": "Here", **columns})
    return sw.score(frame, frame, region="region", type=types)


@pytest.mark.parametrize(
    ("true", "words"),
    [
        ([EVEN], "the true pie is blank"),
        ([EVEN, EVEN, NONE], "all 2 true pies are blank"),
        ([EVEN, EVEN, ONE], "2 of the 3 true pies are blank"),
    ],
)
def test_most_true_pies_are_blank(true, words):
    assert score_caveats(scored(true, true)) == [
        f"The score means little here: {words}, because no record type reaches 5%. "
        "To get pies worth comparing, lower the frequency threshold to 3%."
    ]


@pytest.mark.parametrize("true", [[ONE], [EVEN, ONE], [NONE, NONE, ONE], [NONE]])
def test_nothing_is_said_when_half_of_the_pies_show_or_segments_are_only_empty(true):
    assert score_caveats(scored(true, true)) == []


def test_the_threshold_offered_shows_half_of_the_records():
    # At 3% there is a slice, but it holds few of the records.
    counts = [[4] + [1] * 96]
    assert blank_truth(scored(counts, counts, [f"t{kind}" for kind in range(97)])).better_threshold == 0.01


def test_the_narrowest_bins_that_work_are_offered_on_the_column_with_most_values():
    card = people(["sex", "age"], age=[*range(80)] * 2, sex=[1] * 80 + [2] * 80)
    assert blank_truth(card.run()).to_dict()["better_bins"] == {"column": "age", "width": 10}
    assert "group age in bins of 10, or lower the frequency threshold to 0.5%." in score_caveats(card.run())[0]
    assert "10 (--bin age=10), or lower the frequency threshold to 0.5% (--frequency-threshold" in card_caveats(card)[0]


@pytest.mark.parametrize("values", [[f"job {n}" for n in range(40)], [n / 100 for n in range(40)]])
def test_no_bins_are_offered_for_words_or_where_one_bin_would_hold_everything(values):
    assert blank_truth(people("kind", kind=values).run()).better_bins is None


def test_with_no_way_out_broader_types_are_advised():
    assert blank_truth_advice(BlankTruth(9, 9, 0.0001, None, None)).endswith("use fewer, broader record types.")


def test_a_submission_of_zeros_is_told_why_it_scores():
    (even,) = score_caveats(scored([[5, 5]], [[0, 0]]))
    assert "has no records, yet its mean score is 1.00. The metric scores a blank pie as if" in even
    (sparse,) = score_caveats(scored([NONE, NONE, ONE], [NONE] * 3))
    assert "mean score is 0.69. Each segment that is empty in the ground truth too scores a full point (2" in sparse
    assert score_caveats(scored([[900] + [0] * 24], [NONE]))[0].endswith("the submission has no records.")


def test_blank_published_pies_are_named_when_they_are_most_and_score_well():
    (caveat,) = score_caveats(scored([NEARLY_EVEN] * 3, [EVEN, EVEN, NEARLY_EVEN]))
    assert "pie is blank in 2 of the 3 segments that have a true pie, yet those score 0.67" in caveat
    assert blank_submission(scored([NEARLY_EVEN] * 2, [EVEN, NEARLY_EVEN])) is None
    assert blank_submission(scored([ONE], [EVEN])) is None


def test_the_terminal_names_the_run_only_when_there_are_several():
    truth = pd.DataFrame({"region": ["Here"], "A": [5], "B": [5]})
    runs = pd.DataFrame({"epsilon": [1, 2], "region": "Here", "A": [0, 5], "B": [0, 5]})
    assert [caveat[:20] for caveat in card_caveats(sw.score(truth, runs))] == ["Epsilon 1. The score"]
    assert card_caveats(sw.score(truth, runs[:1]))[0].startswith("The score means little")
