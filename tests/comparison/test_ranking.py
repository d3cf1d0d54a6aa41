"""Each thing that Compare can say, on runs whose order is plain."""

import numpy as np
import pytest

from tests.made_up import run_of, truth_of
from visualizer.comparison.result import compare_runs
from visualizer.comparison.tables import ranking_table
from visualizer.comparison.words import ranking_headline

TRUE, CLOSE, SKEWED, INVENTED, INFLATED = [60, 40, 0], [61, 40, 0], [30, 70, 0], [60, 40, 7], [600, 400, 0]


@pytest.fixture(scope="module")
def truth():
    return truth_of([[TRUE]] * 4)


def compared(truth, epsilons=(), **counts):
    """Each run is one row of counts for all regions, or a row for each."""
    epsilons = epsilons or [None] * len(counts)
    runs = [
        run_of(truth, np.broadcast_to(rows, truth.counts.shape), epsilon, name)
        for (name, rows), epsilon in zip(counts.items(), epsilons, strict=True)
    ]
    return compare_runs(truth, runs, 0)


def title_of(comparison):
    return ranking_headline(comparison.runs, comparison.pair().outcome)


@pytest.mark.parametrize(("rows", "part"), [(SKEWED, "JSD"), (INVENTED, "MPP"), (INFLATED, "BP")])
def test_the_winner_and_its_reason_are_named_from_either_side(truth, rows, part):
    comparison = compared(truth, bad=rows, good=CLOSE)
    for pair, record in ((comparison.pair(), "good wins 4 segments, loses 0"), (comparison.pair(1, 0), "bad wins 0")):
        assert pair.different and pair.headline == f"good beats bad by {abs(pair.gap):.3f}"
        assert pair.explanation.startswith(record) and pair.explanation.endswith(f"({part}).")
        assert "lead of good" in pair.explanation
    assert title_of(comparison) == "good ranks first of 2 runs"
    assert comparison.pair().record == {"wins": 4, "losses": 0, "ties": 0}


def test_a_gap_that_one_region_makes_is_unclear(truth):
    comparison = compared(truth, one=CLOSE, other=[SKEWED, CLOSE, CLOSE, CLOSE])
    pair = comparison.pair()
    assert not pair.different and pair.headline == "one and other cannot be told apart"
    assert "ties 3. The gap is small" in pair.explanation and title_of(comparison).endswith("could be chance")


def test_one_region_gives_no_interval(truth):
    comparison = compared(truth_of([[TRUE]]), bad=INFLATED, good=[6, 4, 0])
    assert comparison.pair().headline == "good scores 0.250 more than bad" and not comparison.pair().different
    assert "no intervals" in comparison.caveat and "another draw" in compared(truth, a=CLOSE, b=SKEWED).caveat
    assert ranking_table(comparison).rows[1] == ["2. bad", "0.750", "0.75", "−0.250", "n/a", "0 / 1"]


def test_a_tiny_lead_is_not_called_nothing():
    comparison = compared(truth_of([[TRUE]] * 40), good=[6, 4, 0], bad=[60.05, 40, 0])
    assert comparison.pair().headline == "good beats bad by less than 0.001"


def test_ties_share_a_place(truth):
    comparison = compared(truth, last=SKEWED, one=CLOSE, other=CLOSE)
    assert comparison.places == list(comparison.to_frame()["rank"]) == [1, 1, 3]
    assert [row[0] for row in ranking_table(comparison).rows] == ["1. one (tie)", "1. other (tie)", "3. last"]
    assert title_of(comparison) == "one and other tie for first of 3 runs"
    assert comparison.pair().headline.startswith("one and other tie at 0.99")
    assert comparison.pair().explanation == "They score the same in every segment."
    assert "on both sides" in comparison.pair(2, 2).headline


@pytest.mark.parametrize(
    ("epsilons", "ending"),
    [
        ((1, 1), "(JSD)."),
        ((1, 2), "good at ε 1 promises more privacy."),
        ((2, 1), "bad at ε 1 promises more privacy."),
        ((None, 1), "good states no epsilon, so this may not be a fair match."),
        ((1, None), "bad states no epsilon, so this may not be a fair match."),
    ],
)
def test_unequal_epsilons_are_pointed_out(truth, epsilons, ending):
    assert compared(truth, epsilons, good=CLOSE, bad=SKEWED).pair().explanation.endswith(ending)


def test_the_challenges_total_adds_a_submissions_runs(truth):
    runs = [run_of(truth, [INFLATED] * 4, epsilon, "twice") for epsilon in (1, 2)]
    comparison = compare_runs(truth, [run_of(truth, [[6, 4, 0]] * 4, 1, "once"), *runs], 0)
    assert comparison.totals_sentence.endswith("twice 6.00 of 8; once 4.00 of 4.")
    content = comparison.to_dict()
    assert content["totals"][0] == {"submission": "twice", "score": pytest.approx(6, abs=1e-3), "max_score": 8}
    assert [(run["place"], run["against_best"] is None) for run in content["ranking"]] == [
        (1, True),
        (2, False),
        (2, False),
    ]


def test_a_run_that_is_too_good_is_marked_in_the_ranking(truth):
    comparison = compared(truth, copy=TRUE, honest=SKEWED)
    header, rows = ranking_table(comparison)
    assert [row[:2] for row in (header, *rows)] == [
        ["Run", "Warning"],
        ["1. copy", "Too good to be private"],
        ["2. honest", ""],
    ]
    assert comparison.to_dict()["warnings"][0]["message"].startswith("copy: Every count")


def test_blank_pies_are_said_to_spoil_the_ranking(truth):
    assert compared(truth, good=CLOSE, bad=SKEWED).alerts == []
    (alert,) = compared(truth, good=CLOSE, nothing=[0, 0, 0]).alerts
    assert alert.startswith("nothing. The score means little here")
    (alert,) = compared(truth_of([[[5] * 30]] * 2), one=[6] * 30, other=[7] * 30).alerts
    assert "all 2 true pies are blank" in alert and "lower the frequency threshold to 3%" in alert
