"""What a public page says about its release, and what it calls its sums."""

from dataclasses import replace

import numpy as np
import pytest

from tests.publishing.pages import release_of
from visualizer.model.axes import axis_of_periods
from visualizer.model.weeks import ISO_WEEKS
from visualizer.publishing import page_words
from visualizer.publishing.page import public_page
from visualizer.publishing.page_sums import spans_of
from visualizer.reading.options import DataOptions
from visualizer.reading.plans.plan import Entry, Listing

CALLER = DataOptions(person="Caller")


@pytest.mark.parametrize(
    ("words", "changes"),
    [
        ("Only the total was measured", {"mechanism": "public-prior"}),
        ("The estimates are smoothed", {"mechanism": "shrinkage"}),
        ("These are marked as modelled", {"yearly": [0]}),
        ("every range reaches far upward", {"noise": {"least_weight": 0.2}}),
        ("at most 2 records. Any further ones are left out, and the ranges do not", {"reading": CALLER}),
        ("at most 2 records in a month. Any further", {"reading": CALLER, "every": "month"}),
        ("This series grows month by month. The latest is February 2024.", {"every": "month"}),
        ("Over the 2 months so far, that adds up to epsilon 2", {"every": "month"}),
        ("Published by A &amp; B Ltd. These", {"publisher": "A & B Ltd."}),
        ("Only records whose “Status” is “Open” or “Shut” are", {"reading": DataOptions(where=("Status=Open,Shut",))}),
        ("Records whose “Status” is “Test” are left out.", {"reading": DataOptions(where=("Status!=Test",))}),
        ("all but certain", {"epsilon": 10}),
    ],
)
def test_a_sentence_stands_only_where_it_holds(words, changes):
    assert words in public_page(release_of(**changes))
    assert words not in public_page(release_of(mechanism="laplace"))


def test_the_page_says_what_becomes_of_unlisted_records():
    plan = release_of().plan
    wards, types = (f"Records of any {noun} that is not listed here are" for noun in ("ward", "type"))
    assert page_words.counting(plan) == [f"{wards} left out.", f"{types} left out."]
    grouped = Listing("type", (Entry("Fire"), Entry("Rest", group="Rare")), catch_all="Rest")
    assert page_words.counting(replace(plan, types=grouped))[1] == f"{types} counted under “Rare”."
    whole = replace(plan, regions=Listing("ward", (Entry("all"),)), types=plan.types.with_catch_all())
    assert page_words.counting(whole) == [f"{types} counted under “Unlisted types”."]


def test_the_notes_on_privacy_give_this_release_s_own_figures():
    assert "at most 74% sure" in " ".join(page_words.privacy(release_of()))
    for person, is_said in ((None, True), ("Caller", False)):
        words = page_words.privacy(release_of(reading=DataOptions(person=person)))
        assert words[-1].endswith("Someone with more than 2 records is protected less.") == is_said


def test_the_scope_counts_regions_only_when_there_are_several():
    assert page_words.scope(release_of(np.ones((2, 2, 2)), "AB", "xy")) == "2 wards · January 2024 to February 2024"
    assert page_words.scope(release_of(np.ones((1, 1, 2)), "A", "xy")) == "January 2024"


@pytest.mark.parametrize(
    ("labels", "names"),
    [
        ([f"2020-{month:02}" for month in range(1, 13)], ["2020"]),
        (["2019-11", "2019-12", "2020-01", "2020-02"], ["2019, November to December", "2020, January to February"]),
        ([f"2020-W{week:02}" for week in range(1, 54)], ["2020"]),
        ([f"2019-W{week:02}" for week in range(1, 53)], ["2019"]),
        ([f"2020-W{week:02}" for week in range(1, 53)], ["2020, Week 1 to Week 52"]),
        (["2020-01-30", "2020-01-31"], ["2020, 30 Jan to 31 Jan"]),
        ([f"FY2020-Q{quarter}" for quarter in range(1, 5)], ["FY2020"]),
        (["FY2020-Q1", "FY2020-Q2"], ["FY2020, Q1 to Q2"]),
        (["2019", "2020"], ["2019 to 2020"]),
        (["Spring", "Summer"], ["Spring to Summer"]),
    ],
)
def test_a_sum_is_called_a_year_only_if_it_is_whole(labels, names):
    assert [span.name for span in spans_of(axis_of_periods(labels), ISO_WEEKS)] == names
