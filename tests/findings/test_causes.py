"""Explore's sentences about a whole run, each on data where the answer is plain."""

import pandas as pd
import pytest

import visualizer as sw
from tests.support import scored
from visualizer.findings import overview_words
from visualizer.findings.causes import main_cause_of
from visualizer.findings.overview import default_region, rank_regions, summarize_types, worst_segments

# Nine pies are turned round, and the tenth gains a slice.
TURNED = [[90, 10]] * 9 + [[99, 1]], [[20, 80]] * 9 + [[90, 10]]


def by_region(true, private):
    frames = (pd.DataFrame(counts).rename(columns="t{}".format) for counts in (true, private))
    return sw.score(*(frame.assign(region=list("PQRSTU")[: len(true)]) for frame in frames)).run()


@pytest.mark.parametrize(
    ("true", "private", "sentence"),
    [
        ([[30, 70]], [[3, 7]], "No points are lost."),
        (*TURNED, "Most is lost because slices change size (93% of the loss)."),
        ([[50, 50, 0]], [[50, 50, 50]], "Most is lost because 1 slice is invented (91% of the loss)."),
        ([[9] + [0] * 24] * 2, [[1] * 25] * 2, "Most is lost because 2 real slices vanish (100% of the loss)."),
        ([[5] * 25], [[5, 5] + [0] * 23], "Most is lost because 2 slices are invented (100% of the loss)."),
        ([[50, 50]], [[500, 500]], "Most is lost because totals are off by more than 500 records (100% of the loss)."),
    ],
)
def test_the_main_cause(true, private, sentence):
    assert overview_words.main_cause(scored(true, private)).startswith(sentence)


def test_inflated_totals_are_blamed_only_when_they_push_slices_under():
    true = [[90, 10] + [0] * 23] * 2
    pushed = overview_words.main_cause(scored(true, [[90, 10] + [8] * 23] * 2))
    assert pushed.endswith("Inflated totals push most of them under 5%.")
    assert overview_words.main_cause(scored(true[:1], [[90, 10] + [8] * 23])).endswith("push it under 5%.")
    # The total is as large here, but the slice was never published.
    missing = overview_words.main_cause(scored(true[:1], [[284] + [0] * 24]))
    assert missing.startswith("Most is lost because 1 real slice vanishes") and "Inflated" not in missing


def test_a_cause_under_half_of_the_loss_is_not_called_most():
    run = scored([[50, 50], [50, 50], [90, 10]], [[500, 500], [30, 70], [100, 0]])
    assert overview_words.main_cause(run).startswith("The main cause is that totals are off")


def test_a_small_invented_slice_is_not_blamed_for_a_pie_that_is_turned_round():
    assert overview_words.segment_cause(scored([[90, 10, 0]], [[10, 84, 6]]), 0) == "Slices change size"


def test_the_log_base_does_not_change_how_the_distance_is_shared():
    shares = [main_cause_of(scored([[60, 30, 10]], [[45, 55, 0]], log_base=base)).share for base in ("2", "e")]
    assert shares[0] == pytest.approx(shares[1]) and 0.5 < shares[0] < 0.9


def test_each_segment_has_its_own_cause():
    true = [[50, 50, 0], [50, 50, 0], [50, 50, 0], [40, 40, 20], [50, 50, 0], [50, 50, 0]]
    run = scored(true, [[50, 50, 0], [80, 20, 0], [50, 50, 50], [40, 40, 0], [500, 500, 0], [0, 0, 0]])
    assert [overview_words.segment_cause(run, segment) for segment in range(6)] == [
        "Nothing is lost",
        "Slices change size",
        "1 slice invented",
        "1 slice vanished",
        "Total is off",
        "Published pie is blank",
    ]


def test_a_small_loss_in_one_segment_of_many_still_has_a_cause():
    run = scored([[10**5, 10**5]] * 12, [[10**5 + 1, 10**5 - 1]] + [[10**5, 10**5]] * 11)
    assert (main_cause_of(run), main_cause_of(run, 0).key) == (None, "resized")


def test_the_worst_segments_lose_most_on_most_records_and_leave_out_perfect_ones():
    run = scored([[9, 0], [5, 5], [90, 0]], [[0, 9], [5, 5], [0, 90]])
    assert worst_segments(run) == [2, 0]


def test_the_first_region_shown_has_pies_worth_looking_at():
    plain, resized = ([900, 0, 0, 0], [0, 900, 0, 0]), ([300, 300, 300, 0], [100, 100, 700, 0])
    reshaped, perfect = ([10, 10, 10, 0], [0, 10, 10, 10]), ([5, 0, 0, 0], [5, 0, 0, 0])
    assert default_region(by_region(*zip(plain, resized, reshaped, strict=True))) == 2
    assert default_region(by_region(*zip(plain, resized, strict=True))) == 1
    assert default_region(by_region(*zip(perfect, plain, strict=True))) == 1


def test_regions_that_tie_share_a_rank_and_are_called_tied():
    ranking = rank_regions(by_region([[50, 50]] * 4, [[20, 80], [50, 50], [80, 20], [0, 100]]))
    assert ranking.order.tolist() == [1, 0, 2, 3]
    assert [overview_words.rank_text(ranking, region) for region in ranking.order] == ["1", "2 (tied)", "2 (tied)", "4"]
    assert overview_words.region_standing(ranking, 1) == "Mean score 1.000, rank 1 of 4"
    assert overview_words.region_standing(ranking, 2).endswith("rank 2 of 4, tied with 1 other")


def test_no_region_is_first_when_all_tie_or_there_is_only_one():
    tied = rank_regions(by_region([[30, 70]] * 3, [[30, 70], [3, 7], [60, 140]]))
    assert overview_words.region_standing(tied, 0) == "Mean score 1.000; all 3 are tied"
    assert overview_words.region_standing(rank_regions(scored([[1, 1]], [[1, 1]])), 0) == "Mean score 1.000"


def test_a_ranking_can_be_of_one_period():
    run = scored([[9, 0], [9, 0]], [[9, 0], [0, 9]])
    assert [rank_regions(run, period).means[0] for period in (0, 1, None)] == pytest.approx([1, 0, 0.5])


def test_records_published_where_the_truth_has_none():
    misplaced, none = (summarize_types(scored([[9, 0]], [private])) for private in ([3, 1], [0, 0]))
    assert overview_words.published_on_zeros(misplaced).startswith("25% of the published records")
    assert overview_words.published_on_zeros(none) == ""


def test_the_share_of_invented_slices_is_tied_to_the_bar_beside_it():
    assert "the MPP and a part of the JSD" in overview_words.main_cause(scored([[50, 50, 0]], [[50, 50, 50]]))
    assert "MPP" not in overview_words.main_cause(scored(*TURNED))
    free = overview_words.main_cause(scored([[50, 50, 0]], [[50, 50, 50]], presence_penalty=0))
    assert "is invented" in free and "MPP" not in free
