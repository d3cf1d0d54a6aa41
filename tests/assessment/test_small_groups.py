"""A release whose pies are faithful, while a small group is far off in many counties. The data is simulated."""

import numpy as np
import pandas as pd
import pytest

import visualizer as sw
from tests.made_up import run_of, truth_of
from visualizer.assessment import small_groups
from visualizer.assessment.small_groups import find_small_groups


def census(small=60, error=12, wrong=39):
    """The truth and a release for 120 counties. The small group is `error` off in the first `wrong` of them."""
    rng = np.random.default_rng(0)
    true = np.column_stack([rng.integers(8000, 9000, 120), rng.integers(2000, 3000, 120), np.full(120, small)])
    published = true + np.column_stack([rng.integers(-30, 31, (120, 2)), np.where(np.arange(120) < wrong, error, 0)])
    keys = pd.MultiIndex.from_product([[f"C{at}" for at in range(120)], ["A", "B", "Small"]], names=["county", "race"])
    return [pd.DataFrame({"count": counts.ravel()}, keys).reset_index() for counts in (true, published)]


def assessed(frames):
    return sw.assess(*frames, region="county", type="race", count="count").run().to_dict()


def test_it_warns_and_does_not_say_that_little_is_left():
    result = assessed(census())
    (warning,) = (item for item in result["warnings"] if item["code"] == "small_groups")
    assert result["share_faithful"] == 1 and warning["segments"] == 39
    assert warning["message"] == (
        "The count of “Small” is more than 10% off in 39 of 120 counties. In each of them it is too small for the pies."
    )
    assert [step["key"] for step in result["advice"]] == ["check_small_groups"]


@pytest.mark.parametrize(
    "change",
    [{"error": 6}, {"wrong": 11}, {"small": 4, "error": 6, "wrong": 120}, {"small": 12, "error": 2, "wrong": 120}],
    ids=["exactly 10% off", "few counties", "tiny counts", "tiny errors"],
)
def test_it_does_not_nag(change):
    result = assessed(census(**change))
    assert "small_groups" not in [item["code"] for item in result["warnings"]]
    assert [step["key"] for step in result["advice"]] == ["little_to_gain"]


def test_a_type_that_the_pies_show_is_no_small_group():
    assert find_small_groups(run_of(truth_of([[[900, 100]]] * 5), [900, 130] * 5)) is None


def test_the_command_gives_the_question(cli, write):
    for name, frame in zip(("truth.csv", "noisy.csv"), census(), strict=True):
        frame.to_csv(name, index=False)
    said = " ".join(cli("assess", "truth.csv", "noisy.csv", "--region", "county", "--type", "race").out.split())
    assert (
        "small_groups: The count of “Small”" in said
        and "query --types Small --by size" in said
        and "Little is" not in said
    )


def test_periods_are_added_up_even_across_chunks(monkeypatch):
    monkeypatch.setattr(small_groups, "chunks", lambda counts: [slice(at, at + 3) for at in range(0, len(counts), 3)])
    truth = truth_of([[[5000, 30, 20, 40]] * 2] * 5)
    # The last type's errors cancel out.
    found = find_small_groups(run_of(truth, [5000, 30, 30, 60, 5000, 40, 30, 20] * 5))
    assert (found.types, found.regions, found.examples) == (2, 5, ((1, 5, 5), (2, 5, 5)))
    assert found.segments.tolist() == [1, 3, 5, 7, 9]
