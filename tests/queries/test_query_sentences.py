"""Each sentence about counts, on data that makes it say each thing that it can."""

import numpy as np
import pytest

from tests.made_up import run_of, truth_of
from visualizer.queries import words
from visualizer.queries.question import Query, QueryAnswer
from visualizer.queries.result import hot_spot_table

REGIONS, MONTHS, TYPES = (-1, 1, 1), (1, -1, 1), (1, 1, -1)


def answer(true, published, along=REGIONS, **question):
    return QueryAnswer(run_of(truth_of(np.reshape(true, along)), published), Query(**question))


@pytest.mark.parametrize(
    ("true", "published", "said"),
    [
        ([333], [3380], "3,380 records for a true 333: 10 times too many."),
        ([10], [24], "24 records for a true 10: 2.4 times too many."),
        ([45], [62], "62 records for a true 45: 38% too many."),
        ([4], [1], "1 record for a true 4: 75% too few."),
        ([1000], [999], "999 records for a true 1,000: under 1% too few."),
        ([45], [45], "45 records for a true 45: exactly right."),
        ([0.3, 0], [0.1, 0.2], "0.3 records for a true 0.3: its errors cancel out."),
        ([0.3], [0.1 + 0.2], "0.3 records for a true 0.3: exactly right."),
        ([45], [0], "no records for a true 45: all lost."),
        ([0, 5], [7, 5], "12 records for a true 5: 2.4 times too many."),
    ],
)
def test_the_headline(true, published, said):
    assert words.headline(answer(true, published)) == f"noisy publishes {said}"


@pytest.mark.parametrize("question", [{}, {"types": (0,)}, {"regions": (1,)}, {"periods": (0, 0)}])
def test_no_sentence_says_exactly_right_of_errors_that_cancel(question):
    true = np.full((2, 2, 2), 20)
    cancelling = true + np.array([[[3, -3], [-3, 3]], [[-3, 3], [3, -3]]])
    wrong, right = (answer(true, published, true.shape, **question) for published in (cancelling, true))
    for sentence in (words.headline, words.by_region, words.by_type, words.by_size):
        assert "exactly right" in sentence(right) and "exactly right" not in sentence(wrong)
    assert words.headline(wrong).endswith("its errors cancel out.")
    assert "but single counts are off" in words.by_region(wrong) and "single counts are off" in words.by_type(wrong)


def test_each_sentence_is_exact_about_its_own_counts():
    one_right_region = answer([5, 5, 5, 5], [5, 5, 4, 6], (2, 2, 1), regions=(0,))
    assert words.headline(one_right_region).endswith("exactly right.")
    assert words.by_region(one_right_region) == "The total matches in every region, but single counts are off."


def test_the_headline_where_there_is_nothing():
    assert words.headline(answer([0, 5], [7, 5], regions=(0,))).endswith("7 records in R0 where there are none.")
    assert words.headline(answer([0, 5], [0, 9], regions=(0,))).endswith("where there are none: exactly right.")


@pytest.mark.parametrize(
    ("question", "scope", "asked"),
    [
        (Query(), "All records in all 5 regions, January 2017 to February 2018", "140 records"),
        (Query((1,), (5, 7)), "T1 in all 5 regions, June to August 2017", "15 records of T1 from June to August 2017"),
        (Query((), (0, 0)), "All records in all 5 regions, January 2017", "10 records in January 2017"),
        (Query((), (0, 0), (0, 2)), "All records in R0 and R2, January 2017", "4 records in R0 and R2, January 2017,"),
        (
            Query((0,), None, (0, 1, 2, 3)),
            "T0 in 4 regions, January 2017 to February 2018",
            "56 records of T0 in 4 regions",
        ),
    ],
)
def test_the_question_is_named(question, scope, asked):
    truth = truth_of(np.ones((5, 14, 2), dtype=int))
    assert words.scope(truth, question) == scope
    assert words.headline(QueryAnswer(run_of(truth, truth.counts), question)).startswith(
        f"noisy publishes {asked} for a"
    )


@pytest.mark.parametrize(
    ("published", "said"),
    [
        ([5, 20, 9], "exactly right in every region."),
        ([6, 20, 19], "too high in 2 of 3 regions. The largest gap is in R2: 19 for a true 9."),
        ([6, 21, 19], "too high in every region. The largest gap is in R2: 19 for a true 9."),
        ([4, 2, 8], "too low in every region. The largest gap is in R1: 2 for a true 20."),
        ([5, 2, 9], "too low in 1 of 3 regions. The largest gap is in R1: 2 for a true 20."),
        ([6, 2, 10], "too high in 2 of 3 regions and too low in 1. The largest gap is in R1: 2 for a true 20."),
    ],
)
def test_by_region(published, said):
    assert words.by_region(answer([5, 20, 9], published)) == f"The count is {said}"


@pytest.mark.parametrize(
    ("true", "published", "said"),
    [
        ([1, 9, 4], [2, 8, 3], "Both counts peak in February 2017. The published count moves the right way in 2 of 2"),
        ([1, 9, 4], [9, 2, 3], "The true count peaks in February 2017, the published one in January 2017. The publ"),
        ([1, 9, 4], [9, 2, 3], "moves the right way in 0 of 2 changes."),
        ([1, 9, 9], [1, 8, 9], "peaks in February 2017 and March 2017, the published one in March 2017."),
        ([1, 9, 9], [1, 8, 9], "in 1 of 1 change."),
        ([4, 4, 4], [2, 8, 3], "The true count is 4 in every month, but the published one runs from 2 to 8."),
        ([4, 4, 4], [5, 5, 5], "The true count is 4 in every month, and the published one is level too."),
        ([1, 9, 4], [0, 0, 0], "The true count changes, but the published one is 0 in every month."),
    ],
)
def test_over_time(true, published, said):
    assert said in words.over_time(answer(true, published, MONTHS))


@pytest.mark.parametrize(
    ("published", "said"),
    [
        ([100, 20, 0], "The count of every type is exactly right."),
        ([125, 15, 0], "Of 2 types with records, 2 are within 25% of the truth."),
        ([126, 40, 0], "Of 2 types with records, none is within 25% of the truth. 1 is at least doubled."),
        (
            [99, 10, 1],
            "Of 2 types with records, 1 is within 25% of the truth. 1 is cut to half or less. 1 more is invented.",
        ),
    ],
)
def test_by_type(published, said):
    assert words.by_type(answer([100, 20, 0], published, TYPES)) == said


def test_by_type_where_there_is_nothing():
    true, along = [0, 0, 5, 5], (2, 1, 2)
    assert words.by_type(answer(true, true, along, regions=(0,))) == ""
    assert words.by_type(answer(true, [1] * 4, along, regions=(0,))).endswith("true record here, and 2 are invented.")


@pytest.mark.parametrize(
    ("true", "published", "said"),
    [
        ([50] * 10 + [1], [45] * 9 + [99, 30], "At least 9 in 10 counts of 10 to 99 are within 5 of the truth."),
        ([50] * 10, [45] * 8 + [99, 99], "At least 9 in 10 counts of 10 to 99 are within 49 of the truth."),
        ([50] * 10, [50] * 9 + [99], "At least 9 in 10 counts of 10 to 99 are exactly right."),
        ([500] * 10, [500] * 10, "All 10 counts of 100 to 999 are exactly right."),
        ([5, 5, 0], [4, 8, 0], "Both counts of 1 to 9 are within 3 of the truth. Every true 0 stays 0."),
        ([5, 0, 0], [4, 0, 3], "The one count of 1 to 9 is off by 1. A true 0 is published as 1.5 on average."),
        ([5], [5], "The one count of 1 to 9 is exactly right."),
    ],
)
def test_by_size(true, published, said):
    assert words.by_size(answer(true, published)) == said


@pytest.mark.parametrize(
    ("true", "published", "said"),
    [
        ([9, 8, 1, 1], [7, 9, 1, 1], "find all the true top 2 regions."),
        ([9, 8, 1, 1], [9, 1, 8, 1], "find 1 of the true top 2 regions, and would wrongly pick R2."),
        ([9, 8, 1, 1], [1, 1, 8, 9], "find none of the true top 2 regions, and would wrongly pick R3 and R2."),
        ([9, 1, 1, 1], [9, 1, 1, 1], "find the top region, R0."),
        ([9, 1, 1, 1], [1, 1, 1, 1], "miss the top region, R0."),
    ],
)
def test_hot_spots(true, published, said):
    assert words.hot_spots(answer(true + [0] * 4, published + [0] * 4)) == f"A reader would {said}"


def test_the_table_of_hot_spots():
    assert hot_spot_table(answer([9, 8, 2, 1, 0, 0, 0, 0], [7, 1, 8, 3, 0, 0, 0, 0])).rows == [
        ["R0", "Kept", "9", "7", "1", "2"],
        ["R1", "Lost", "8", "1", "2", "4"],
        ["R2", "False", "2", "8", "3", "1"],
    ]


def test_findings_skip_an_axis_of_one_and_say_when_they_look_beyond_the_question():
    assert words.findings(answer([5], [5])) == ["The one count of 1 to 9 is exactly right."]
    assert words.findings(answer([5, 5], [5, 5]))[0] == "The count is exactly right in every region."
    assert words.findings(answer([5, 5], [5, 6], regions=(0,)))[0].startswith("Over all regions: the count is too high")
