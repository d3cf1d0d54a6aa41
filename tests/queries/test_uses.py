"""The uses of the counts: their numbers by hand, and each sentence on data that makes it say each thing."""

import numpy as np
import pytest

from tests.made_up import run_of, truth_of
from visualizer.model.facts import Fact
from visualizer.queries import use_tables, use_words
from visualizer.queries.question import Query, QueryAnswer
from visualizer.queries.use_answer import UseAnswer
from visualizer.queries.uses import By, Per, Uses

FIRST_TYPE = Query(types=(0,))
WHOLE = Query()


def use(true, published, query=WHOLE, **uses):
    """A value, or a row of types, for each region."""
    truth = truth_of(np.reshape(true, (len(true), 1, -1)))
    return UseAnswer(QueryAnswer(run_of(truth, published), query), Uses(**uses))


def fact(values, *words):
    return Fact("setting" if words else "poverty", np.array(values, dtype=float), words)


def test_accuracy_is_strict_and_leaves_true_zeros_out_of_the_percents():
    found = use([100, 100, 100, 100, 0], [105, 110, 89, 100, 4])
    assert use_tables.to_dict(found)["accuracy"] == pytest.approx(
        {"regions": 5, "mae": 6, "rmse": (262 / 5) ** 0.5, "mape": 6.5, "malpe": 1, "over_5": 2, "over_10": 1}
    )
    assert use_words.accuracy(found) == (
        "A region's count is off by 6 on average, and by 6.5%. It is over 10% off in 1 of 4 regions, and over 5% off "
        "in 2. The percents leave out 1 region with a true 0."
    )
    assert use_tables.accuracy_table(found, 2).rows == [["R2", "100", "89", "-11.0%"], ["R1", "100", "110", "10.0%"]]


@pytest.mark.parametrize(
    ("true", "published", "ending"),
    [
        ([5, 9], [5, 9], "The count is right in every region."),
        ([100, 100], [101, 100], "by 0.5%. It is over 10% off in none of 2 regions."),
        ([100, 100], [107, 100], "in none of 2 regions, but over 5% off in 1."),
        ([0, 0, 5], [1, 2, 5], "Every true count is 0, so there is no percent error."),
    ],
)
def test_the_sentence_on_accuracy(true, published, ending):
    assert use_words.accuracy(use(true, published, Query(regions=(0, 1)))).endswith(ending)


def test_a_rate_that_is_just_ten_percent_off_is_not_over():
    found = use([[10, 20]], [[11, 19]], FIRST_TYPE, per=Per()).accuracy
    assert (found.over_5, found.over_10) == (1, 0)


def test_each_side_of_a_rate_has_its_own_divisor():
    true, published = [[1, 9], [2, 0], [3, 3], [0, 0]], [[4, 16], [2, 2], [3, 0], [1, 1]]
    of_second = use(true, published, FIRST_TYPE, per=Per((1,)))
    np.testing.assert_array_equal(of_second.values, [[1 / 9, *[np.nan] * 3], [1 / 4, *[np.nan] * 3]])
    assert use_words.rate(of_second).endswith("3 regions are left out, where that is 0 on either side.")
    of_all = use(true, published, Query(types=(0,), regions=(0, 1, 2)), per=Per())
    np.testing.assert_array_equal(of_all.values, [[0.1, 1, 0.5, np.nan], [0.2, 0.5, 1, np.nan]])
    assert use_words.rate(of_all).endswith("No region is left out.")
    of_fact = use(true, published, FIRST_TYPE, per=Per(fact=fact([10, 0, np.nan, 4])))
    np.testing.assert_array_equal(of_fact.values.published, [0.4, np.nan, np.nan, 0.25])
    assert use_words.rate(of_fact).endswith("2 regions are left out, where poverty is 0 or not known.")


def test_a_question_in_which_no_region_has_a_rate():
    poverty = fact([0, 0])
    nothing = use([1, 2], [2, 2], per=Per(fact=poverty), by=By(poverty), cutoff=1, allocate=10)
    assert use_words.sentences(nothing)["accuracy"] == "No region has a rate to compare."
    assert use_words.cutoff(nothing) == "No region has a rate to compare with the cutoff."
    said = use_tables.to_dict(nothing)
    assert (said["accuracy"]["mae"], said["accuracy_by"], said["allocation"]) == (None, [], None)


def groups(found):
    return [(group.name, group.accuracy.regions, group.accuracy.mae) for group in found.groups]


def test_size_is_the_total_of_all_types_and_a_class_has_its_lower_edge():
    true, published = [[1, 4], [1, 9], [1, 98], [1, 99]], [[2, 4], [3, 9], [5, 98], [9, 99]]
    expected = [("under 10", 1, 1), ("10 to under 100", 2, 3), ("100 and over", 1, 8)]
    assert groups(use(true, published, FIRST_TYPE, by=By("size"))) == expected
    assert groups(use(true, published, FIRST_TYPE, by=By("size", (10, 100, 100.5))))[:2] == expected[:2]


def test_types_are_summed_over_the_chosen_periods_and_regions():
    true = np.arange(1, 19).reshape(3, 3, 2) * [5, 1]
    run = run_of(truth_of(true), true + np.array([1, 3]))
    found = UseAnswer(QueryAnswer(run, Query(periods=(1, 2), regions=(0, 2))), Uses(By("type")))
    assert groups(found) == [("T1", 2, 6), ("T0", 2, 2)]
    assert found.groups[0].accuracy.mape == pytest.approx((600 / 10 + 600 / 34) / 2)


def test_a_fact_of_numbers_goes_by_quartiles_or_by_its_few_values():
    found = use([10] * 9, [11] * 9, by=By(fact([1, 2, 3, 4, 5, 6, 7, 8, np.nan])))
    assert groups(found) == [(name, 2, 1) for name in ("under 3", "3 to under 5", "5 to under 7", "7 and over")]
    assert use_words.groups(found).startswith("The mean percent error is 10.0% in every group.")
    assert use_words.groups(found).endswith("The groups leave out 1 region whose poverty is not known.")
    flagged = use([10] * 9, [11] * 9, by=By(fact([0] * 8 + [1])))
    assert groups(flagged) == [("under 1", 8, 1), ("1 and over", 1, 1)]
    assert "leave out" not in use_words.groups(flagged)


@pytest.mark.parametrize(
    ("true", "published", "said"),
    [
        ([5, 100], [10, 101], "error is lowest in regions of size 100 and over (1.0%), and highest in"),
        ([5, 100], [5, 150], "of size under 10 (0%), and highest in regions of size 100 and over (50.0%)."),
        ([5, 100], [6, 121], "is much the same in every group: lowest in regions of size under 10 (20.0%)"),
        ([5, 6], [6, 6], "nothing to compare"),
        ([0, 10, 100], [9, 11, 110], "in every group. That leaves out 1 group with no true count above 0."),
    ],
)
def test_the_sentence_on_groups(true, published, said):
    assert said in use_words.groups(use(true, published, by=By("size")))


def town_and_country(urban, rural):
    """Each region is a size and an error."""
    sizes, errors = np.transpose([*urban, *rural])
    return use(sizes, sizes + errors, by=By(fact([0] * len(urban) + [1] * len(rural), "urban", "rural")))


SMALL, MIDDLE, LARGE = (50, 10), (500, 10), (5000, 10)


@pytest.mark.parametrize(
    ("urban", "rural", "verdict", "said"),
    [
        ([MIDDLE] * 5 + [LARGE] * 9, [MIDDLE] * 5 + [SMALL] * 9, "explained", "2.0% each, so size explains"),
        ([MIDDLE] * 9 + [LARGE], [(500, 40)] * 9 + [SMALL], "remains", "2.0% and 8.0%, so size alone does not explain"),
        ([MIDDLE] * 3, [MIDDLE, MIDDLE, (500, 40)], "unsure", "2.0% and 4.0%, a difference that chance or size could"),
        ([(1000, 10)] * 30, [(520, 10)] * 30, "unsure", "1.0% and 1.9%, a difference that chance or size could"),
        ([MIDDLE] * 5, [(500, 11)] * 5, "alike", "the two groups' errors are 2.0% and 2.2%."),
        ([LARGE] * 9, [SMALL] * 9, "too_few", "too few regions of like size to tell"),
    ],
)
def test_groups_are_compared_at_equal_size(urban, rural, verdict, said):
    found = town_and_country(urban, rural)
    sentence = use_words.groups(found)
    assert found.at_equal_size.verdict == verdict and said in sentence and "fair" not in sentence
    assert ("size explains" in sentence) == (verdict == "explained")


@pytest.mark.parametrize(("rural_error", "verdict"), [(5, "smaller_counts"), (50, "remains")])
def test_a_type_that_is_rarer_in_one_group_is_not_taken_for_more_noise(rural_error, verdict):
    true = np.array([[250, 250]] * 10 + [[25, 475]] * 10)
    errors = np.array([[5, 0]] * 10 + [[rural_error, 0]] * 10)
    found = use(true, true + errors, FIRST_TYPE, by=By(fact([0] * 10 + [1] * 10, "urban", "rural")))
    assert found.at_equal_size.verdict == verdict
    assert ("has fewer of the records" in use_words.groups(found)) == (verdict == "smaller_counts")


def test_the_same_noise_everywhere_is_not_taken_for_more_than_size():
    rng = np.random.default_rng(1)
    sizes = np.exp(rng.normal(7, 1.2, 120)).round() + 50
    truth, verdicts = truth_of(sizes.reshape(-1, 1, 1)), []
    for _ in range(100):
        setting = fact(np.log(sizes) + rng.normal(0, 0.7, 120) < 7, "urban", "rural")
        run = run_of(truth, np.maximum(0, sizes + rng.laplace(0, 10, 120).round()))
        verdicts.append(UseAnswer(QueryAnswer(run, WHOLE), Uses(By(setting))).at_equal_size.verdict)
    assert verdicts.count("remains") <= 2 and verdicts.count("explained") > 50


@pytest.mark.parametrize(
    ("published", "at", "lost", "gained", "said"),
    [
        (
            [10, 9, 20],
            10,
            ["R1"],
            ["R0"],
            "2 regions truly have a count of 10 or more. The published data loses 1 (R1)",
        ),
        ([9, 10, 20], 10, [], [], "puts every region on the right side of that cutoff."),
        ([9, 10, 19], 20, ["R2"], [], "loses 1 (R2), and wrongly adds none."),
        ([9, 10, 30], 30, [], ["R2"], "No region truly has a count of 30 or more. The published data wrongly adds 1"),
    ],
)
def test_a_cutoff(published, at, lost, gained, said):
    found = use([9, 10, 20], published, cutoff=at)
    cutoff = use_tables.to_dict(found)["cutoff"]
    assert (cutoff["lost"], cutoff["gained"]) == (lost, gained) and said in use_words.cutoff(found)
    assert sorted(row[0] for row in use_tables.cutoff_table(found).rows) == sorted(lost + gained)


def test_an_allocation():
    found = use([10, 30, 60, 7], [50, 50, 100, 0], Query(regions=(0, 1, 2)), allocate=1000)
    assert use_tables.allocation_table(found).rows == [
        ["R2", "600.00", "500.00", "100.00"],
        ["R1", "300.00", "250.00", "50.00"],
    ]
    assert use_words.allocation(found) == (
        "If 1,000 is shared in proportion to the published counts, 150 (15.0%) goes to the wrong regions. "
        "2 regions lose. The largest loss is 100 of a true 600, in R2."
    )
    assert use_words.allocation(use([1, 2, 4], [7, 14, 28], allocate=1000)).endswith("region gets its true share.")
    assert use_words.allocation(use([1, 2], [0, 0], allocate=5)).endswith("no region has a published count above 0.")
    none_true = use([[0, 1], [0, 2]], [[1, 1], [1, 2]], FIRST_TYPE, allocate=5)
    assert use_words.allocation(none_true).endswith("no region has a true count above 0.")
