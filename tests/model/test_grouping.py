"""Regrouping in memory gives what reading the files at that level gives."""

import json

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import visualizer as sw
from tests.support import SUBMISSION, TRUTH, squares
from visualizer.model.arrays import sum_consecutive_rows

RECORD = st.tuples(st.sampled_from("ABC"), st.integers(1, 12), st.sampled_from(["m", "f", "x, y=1"]), st.integers(1, 3))
EVERY_SEGMENT = [(region, month, "m", 1) for region in "ABC" for month in (1, 5, 8, 12)]
COLUMNS = {"region": "area", "time": "date", "count": "none"}


def records(rows):
    return pd.DataFrame(
        [(region, f"2020-{month:02}-09", sex, age) for region, month, sex, age in EVERY_SEGMENT + rows],
        columns=["area", "date", "sex", "age"],
    )


@settings(max_examples=30)
@given(st.lists(RECORD, max_size=40), st.lists(RECORD, max_size=40), st.sampled_from(["sex", "age", "age,sex"]))
def test_regrouping_equals_reading_coarser_files(true, published, columns):
    months = {row[1] for row in EVERY_SEGMENT + true}
    frames = records(true), records([row for row in published if row[1] in months])
    fine = sw.open(*frames, type=["sex", "age"], **COLUMNS)
    regrouped = fine.regroup(type=columns, period="quarter", regions={"A": "AC", "C": "AC"}).score()
    merged = (frame.replace({"area": {"A": "AC", "C": "AC"}}) for frame in frames)
    direct = sw.score(*merged, type=columns, period="quarter", **COLUMNS)
    assert regrouped.truth.types.labels == direct.truth.types.labels
    assert np.array_equal(regrouped.run().counts, direct.run().counts)
    pd.testing.assert_frame_equal(regrouped.to_frame(), direct.to_frame())


def test_a_new_combination_takes_the_truths_spelling():
    data = sw.open(records([("A", 1, "f", 2)]), records([("A", 1, "F", 1)]), type=["sex", "age"], **COLUMNS)
    card = data.regroup(type="sex").score()
    assert card.truth.types.labels == ("f", "m") and card.mean == pytest.approx(1)


def test_types_are_grouped_by_label(write):
    data = sw.open(write("t.csv", TRUTH), write("s.csv", SUBMISSION))
    grouped = data.regroup(types={"Noise": "Other", "Fire": "Other"}, period="all").score()
    assert grouped.truth.types.labels == ("Other", "Theft")
    assert grouped.run().counts.tolist() == [[36, 5], [370, 1940]] and len(data.truth.types) == 3


def test_sums_outgrow_the_small_type_of_their_parts():
    truth = pd.DataFrame({"region": "A", "year": 2020, "month": [1, 2], "x": 200, "y": 250})
    assert sw.open(truth).regroup(period="year", types={"x": "z", "y": "z"}).truth.counts.tolist() == [[900]]


def test_merged_regions_share_one_shape(write):
    truth = pd.DataFrame({"region": list("ABC"), "x": 5, "y": 7})
    atlas = sw.open(truth, boundaries=write("m.json", json.dumps(squares(*"ABC")))).regroup(regions={"B": "A"}).atlas
    spans = [{x for x, _ in item["geometry"]["coordinates"][0]} for item in atlas.geojson["features"]]
    assert [(min(span), max(span)) for span in spans] == [(10, 12), (12, 13)] and atlas.neighbours == ((0, 1),)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"period": "week"}, "January 2019 cannot be put in one week"),
        ({"period": "decade"}, "`period` must be one of"),
        ({"regions": {"Nowhere": "x"}}, "no neighborhood 'Nowhere'"),
        ({"type": "SEX"}, "cannot be regrouped by 'SEX'"),
    ],
)
def test_what_cannot_be_regrouped(write, change, message):
    with pytest.raises(sw.InputError, match=message):
        sw.open(write("t.csv", TRUTH)).regroup(**change)


@pytest.mark.parametrize("longest", [1, 3, 500], ids=["single rows", "many short runs", "a few long runs"])
def test_runs_of_rows_add_up_past_their_own_type(longest):
    rng = np.random.default_rng(0)
    rows = rng.integers(200, 256, (1000, 30), dtype=np.uint8)
    starts = np.append(0, rng.integers(1, longest + 1, 1000).cumsum())
    starts = starts[starts < len(rows)]
    assert (
        sum_consecutive_rows(rows, starts) == [run.sum(axis=0, dtype=int) for run in np.split(rows, starts[1:])]
    ).all()
