"""Each thing that Assess can conclude, on made-up facts where the answer is plain."""

from dataclasses import replace

import pytest

from tests.support import scored
from visualizer.assessment import words
from visualizer.assessment.advice import Evidence, next_steps
from visualizer.assessment.advice_words import advice, level_title
from visualizer.assessment.privacy_cost import Cutoff
from visualizer.assessment.remedy_trials import TrialScore, TriedLevel
from visualizer.assessment.submission_size import OtherSize
from visualizer.assessment.verdict_words import VERDICTS
from visualizer.assessment.verdicts import VerdictTally
from visualizer.findings.blank_pies import BlankTruth
from visualizer.repairs.gains import Repair, RepairTrials

TRUTH = scored([[1, 2]], [[1, 2]]).truth
BLANK = BlankTruth(9, 10, 0.05, 0.01, None)
SAMPLE = OtherSize(0.4, TrialScore(0.7, 0.6))


def tally(**segments):
    counts = tuple(segments.get(verdict.key, 0) for verdict in VERDICTS)
    return VerdictTally(
        counts, tuple(0 if verdict.key == "empty" else n for verdict, n in zip(VERDICTS, counts, strict=True))
    )


def level(period=None, *, summed=0.3, baseline=0.3, areas=None):
    segments = {None: 100, "quarter": 30, "year": 10}[period]
    return TriedLevel(
        period, areas, segments, None if baseline is None else TrialScore(0, baseline), TrialScore(0, summed)
    )


def advised(*coarser, baseline=0.3, flags=False, **changes):
    """By default 30% is faithful, the rest is fragile, and nothing helps."""
    usual = Evidence(tally(faithful=30, fragile=70), [level(baseline=baseline), *coarser], 1, 1)
    steps = next_steps(replace(usual, **changes))
    worded = advice(steps, TRUTH, 5, flags=flags)
    return {step.key: f"{title}. {text}" for step, (title, text) in zip(steps, worded.items(), strict=True)}


GOOD, ANY_CUTOFF = tally(faithful=95, fragile=5), Cutoff(600, 20, 0.2, 0.7, 0.82)
CASES = [
    ({}, "nothing_found", "No remedy"),
    ({"tally": GOOD}, "little_to_gain", "segments with records, all but 5 are"),
    ({"tally": tally(faithful=94, fragile=6)}, "nothing_found", ""),
    ({"tally": tally(faithful=4, empty=6)}, "little_to_gain", "No segment with records is unfit"),
    ({"tally": tally(faithful=6, blank=4)}, "little_to_gain", "No segment that has a true pie is unfit"),
    ({"tally": GOOD, "privacy_in_doubt": True}, "check_privacy", "before you publish"),
    ({"privacy_in_doubt": True, "epsilon_for_half": 9}, "check_privacy", ""),
    ({"blank_truth": BLANK, "tally": tally(blank=9, improvable=1)}, "get_pies", "threshold to 1%."),
    ({"blank_truth": BLANK, "flags": True}, "get_pies", "--frequency-threshold 0.01"),
    ({"other_size": SAMPLE}, "rescale", "60% of the segments would be faithful, against 30% now. Use --rescale, or"),
    ({"other_size": SAMPLE, "flags": True}, "rescale", "Add --rescale."),
    ({"baseline": 0.6}, "baseline_does_better", "(5 records a person) at the same epsilon, 60% of"),
    ({"epsilon_for_half": 9}, "more_epsilon", "(5 records a person) needs ε 9 to"),
    ({"epsilon_for_half": None}, "more_epsilon", "Epsilon is not enough. Even at ε 10,000"),
    ({"epsilon_for_half": 5.6, "epsilon": 10}, "nothing_found", ""),
    ({"epsilon_for_half": 9, "epsilon": None}, "nothing_found", ""),
    ({"epsilon_for_half": 9, "tally": tally(faithful=50, fragile=50)}, "nothing_found", ""),
    ({"cutoff": ANY_CUTOFF}, "large_totals_only", "20 segments with a published total of 600 or more: 82%"),
    ({"cutoff": ANY_CUTOFF, "tally": tally(faithful=79, fragile=21)}, "nothing_found", ""),
    ({"tally": tally(faithful=30, total_off=3, improvable=4, fragile=63)}, "other_algorithm", "at fault in 7 segments"),
]


@pytest.mark.parametrize(("facts", "key", "said"), CASES)
def test_each_step(facts, key, said):
    steps = advised(**facts)
    assert list(steps) == [key] and said in steps[key]


def test_the_baselines_epsilon_is_qualified_for_a_better_algorithm():
    assert "may need less" in advised(epsilon_for_half=9, baseline=0)["more_epsilon"]
    assert "may need less" not in advised(epsilon_for_half=9)["more_epsilon"]


@pytest.mark.parametrize(
    ("levels", "key", "said"),
    [
        (
            [level("quarter", summed=0.61, baseline=0)],
            "add_up",
            "by quarter. Add up this submission's own counts, and 61%",
        ),
        ([level("quarter", summed=0.6, baseline=0.65)], "add_up", "60%"),
        (
            [level("quarter", summed=0.1, baseline=0.6)],
            "privatize_coarser",
            "(5 records a person) in place of your algorithm, that lifts the faithful segments from 30% to 60%",
        ),
        ([level("quarter", summed=0.6), level("year", summed=0.65)], "add_up", "by quarter"),
        ([level("quarter", summed=0.45), level("year", summed=0.9)], "add_up", "by year"),
        ([level("quarter", summed=0.35, baseline=0.35)], "keep_segments", "gain. Nor does"),
    ],
)
def test_coarser_segments(levels, key, said):
    steps = advised(*levels)
    assert list(steps) == [key] and said in steps[key]


def test_a_gain_that_the_baseline_has_anyway_is_not_put_down_to_coarser_segments():
    assert list(advised(level("quarter", baseline=0.72), baseline=0.7)) == ["baseline_does_better", "keep_segments"]


def test_a_merge_is_free_only_when_chosen_on_public_data():
    assert advised(level("quarter", summed=0.6))["add_up"].endswith("no more privacy.")
    assert advised(level(areas=3, summed=0.6))["add_up"].endswith("areas on public data.")


def test_a_baseline_that_was_not_tried_is_not_quoted():
    assert "baseline" not in advised(level("quarter", baseline=None), baseline=None, epsilon=None)["keep_segments"]


def test_levels_have_keys_and_titles():
    levels = [level(), level("year"), level(areas=3), level("year", areas=3), replace(level(), period="all")]
    assert {item.key: level_title(item, TRUTH) for item in levels} == {
        "unchanged": "As it is",
        "year": "Publish by year",
        "merge": "Merge small regions, leaving 3 areas",
        "year+merge": "Publish by year, and merge small regions",
        "all": "Publish all months together",
    }


@pytest.mark.parametrize(
    ("repaired", "kept"),
    [
        (0.35, ["baseline_does_better", "add_up", "more_epsilon", "large_totals_only", "other_algorithm"]),
        (0.55, ["large_totals_only"]),
        (0.8, []),
    ],
)
def test_advice_that_costs_something_has_to_beat_the_free_repair(repaired, kept):
    trials = RepairTrials((Repair("denoise", 0.7, 1), Repair("none", 0.5, 1.3)), "denoise", 100)
    facts = {"tally": tally(faithful=30, total_off=20, fragile=50), "epsilon_for_half": 9, "cutoff": ANY_CUTOFF}
    steps = advised(level("quarter", summed=0.6), baseline=0.5, repairs=trials, repaired=repaired, **facts)
    assert list(steps) == ["repair", *kept]
    assert f"Then {repaired:.0%} of the segments are faithful, against 30% now" in steps["repair"]
    if "more_epsilon" in kept:
        assert steps["more_epsilon"].startswith("After the repair") and "may need less" in steps["more_epsilon"]


@pytest.mark.parametrize(
    ("counts", "period", "said"),
    [
        (tally(faithful=1, fragile=3), None, "25% of segments are faithful in x: 1 of 4, holding 25% of the records"),
        (tally(fragile=3), "May", "0% of segments are faithful in x for May: 0 of 3"),
        (
            tally(faithful=4, empty=6),
            None,
            "100% of segments with records are faithful in x: 4 of 4, holding 100% of the records",
        ),
        (tally(empty=6), None, "There is nothing to assess in x: neither file has records"),
    ],
)
def test_headlines(counts, period, said):
    assert words.headline(counts, "x", period) == said


@pytest.mark.parametrize(
    ("benchmark", "baseline", "sample", "said"),
    [
        (
            0.4,
            0.6,
            0.3,
            "above the 0.400 of the sampling benchmark, and below the 0.600 of the Laplace baseline (5 rec",
        ),
        (
            0.505,
            None,
            0.3,
            "sample of 30% of the records. The score is level with the 0.505 of the sampling benchmark.",
        ),
        (0.6, None, 0.005, "worse than a random sample of 1%"),
        (None, None, None, "0.500. The ground truth has fractional counts"),
    ],
)
def test_standings(benchmark, baseline, sample, said):
    assert said in words.standing(0.5, benchmark, baseline, 5, sample)


def test_the_standing_of_another_size():
    smaller = words.standing_at_other_size(0.5, SAMPLE, 0.4)
    assert "40% as many records" in smaller and smaller.endswith(
        "0.700, as good as a random sample of 40% of the records."
    )
    larger = words.standing_at_other_size(0.5, replace(SAMPLE, ratio=2), None)
    assert "2.0 times as many" in larger and larger.endswith("0.700.")
