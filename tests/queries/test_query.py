"""Any question's facts, held to plain pandas, and the question that a run gets most wrong."""

import json
from dataclasses import astuple, replace

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import visualizer as sw
from tests.made_up import run_of, truth_of
from visualizer.model import arrays
from visualizer.model.counts import compact
from visualizer.queries.hot_spots import find_hot_spots
from visualizer.queries.question import Query, QueryAnswer
from visualizer.queries.worst_question import worst_query

SHAPE = (9, 4, 3)
FULL = truth_of(np.ones(SHAPE, dtype=int))


def random_run(rng):
    """Some segments are missing, and each side has its own size and type of number."""
    kept = np.flatnonzero(rng.random(len(FULL.counts)) < rng.choice([0.3, 1.0]))
    shape = (len(kept), SHAPE[2])
    true, published = (
        compact(np.floor(10 ** rng.uniform(-1, rng.choice([1, 3, 6, 11]), shape)) / rng.choice([1, 1, 4])) for _ in "tp"
    )
    return run_of(replace(FULL, region_of=FULL.region_of[kept], period_of=FULL.period_of[kept], counts=true), published)


def long_table(run):
    truth, width = run.truth, len(run.truth.types)
    return pd.DataFrame(
        {
            "region": truth.region_of.repeat(width),
            "period": truth.period_of.repeat(width),
            "type": np.tile(np.arange(width), len(truth.counts)),
            "true": truth.counts.ravel().astype(float),
            "published": run.counts.ravel().astype(float),
        }
    )


def plain_sizes(table):
    digits = table["true"].map(lambda count: len(str(int(count))) if count else 0)
    return [
        (
            10**size // 10,
            10**size - 1,
            len(e),
            e.mean(),
            e.abs().mean(),
            np.quantile(e.abs(), 0.9, method="inverted_cdf"),
        )
        for size, e in (table["published"] - table["true"]).groupby(digits)
    ]


def plain_top(counts, most):
    return set(counts.index[counts.rank(method="max", ascending=False) <= most])


@settings(max_examples=60)
@given(
    seed=st.integers(0, 10**6),
    regions=st.sets(st.integers(0, SHAPE[0] - 1)),
    periods=st.tuples(*[st.integers(0, SHAPE[1] - 1)] * 2),
    types=st.sets(st.integers(0, SHAPE[2] - 1)),
)
def test_any_question_agrees_with_pandas(seed, regions, periods, types):
    run = random_run(np.random.default_rng(seed))
    table, sides = long_table(run), ["true", "published"]
    asked = pd.DataFrame(
        {
            "region": table["region"].isin(regions) | (not regions),
            "period": table["period"].between(*sorted(periods)),
            "type": table["type"].isin(types) | (not types),
        }
    )
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(arrays, "_CHUNK_CELLS", 20)
        answer, chosen = QueryAnswer(run, Query.of(run.truth, types, periods, regions)), table[asked.all(axis=1)]
        assert [answer.true, answer.published] == chosen[sides].sum().tolist()
        sums = {}
        for axis, size in zip(asked, SHAPE, strict=True):
            sums[axis] = table[asked.drop(columns=axis).all(axis=1)].groupby(axis)[sides].sum()
            expected = sums[axis].reindex(range(size), fill_value=0 if axis == "type" else np.nan)
            np.testing.assert_array_equal(getattr(answer, f"by_{axis}"), expected.T)
        np.testing.assert_allclose([astuple(size) for size in answer.error_by_size], plain_sizes(chosen), rtol=1e-12)
    hot = plain_top(sums["region"]["true"], len(sums["region"]) // 4)
    found, spots = plain_top(sums["region"]["published"], len(hot)), answer.hot_spots
    fates = spots and (set(spots.kept), set(spots.lost), set(spots.false))
    assert fates == ((hot & found, hot - found, found - hot) if hot else None)


def test_equal_questions_are_equal():
    assert Query.of(FULL, [2, 0, 1], (3, 0), range(9)) == Query()
    assert Query.of(FULL, [2, 0, 2], (2, 1), [4]) == Query((0, 2), (1, 2), (4,))


def test_hot_spots_are_at_most_twenty_and_no_tie_is_cut():
    true = np.arange(100.0)
    assert find_hot_spots(true, true).listed == tuple(range(99, 79, -1))
    assert find_hot_spots(np.minimum(true, 50), true) is None
    tied = find_hot_spots(np.where(true < 97, 1, true), np.ones(100))
    assert (tied.top, tied.kept, tied.lost, tied.false) == (3, (), (99, 98, 97), ())


def worst_by_type(true, published):
    return worst_query(run_of(truth_of([[true]]), [published]))


@pytest.mark.parametrize(
    ("published", "worst"),
    [
        ([100_000, 5_000, 3_000, 9_000, 900, 900], 2),  # The largest of those that are tenfold off.
        ([100_000, 0, 3_000, 9_000, 900, 900], 1),  # What is lost counts as what is inflated does.
        ([100_000, 10_000, 1_500, 40, 900, 900], 1),  # Twofold. The last two are too small to be asked about.
        ([110_000, 5_000, 200, 40, 3, 0], 2),  # Neither, so the one furthest off.
        ([100_000, 5_000, 300, 40, 4, 9], 5),  # No total that matters is off, so the largest error.
    ],
)
def test_the_worst_question_is_a_large_one(published, worst):
    assert worst_by_type([100_000, 5_000, 300, 40, 3, 0], published) == Query(types=(worst,))


def test_the_worst_question_may_be_a_region_a_period_or_one_count():
    true = np.full(SHAPE, 100)

    def worst(where, factor):
        published = true.copy()
        published[where] = published[where] * factor
        return worst_query(run_of(truth_of(true), published))

    assert worst(np.s_[4], 3) == Query(regions=(4,))
    assert worst(np.s_[:, 2], 0) == Query(periods=(2, 2))
    assert worst(np.s_[7, 1, 2], 1.05) == Query((2,), (1, 1), (7,))
    assert worst(np.s_[:], 1) == Query()


def test_a_breakdown_has_names_only_where_they_differ_from_the_labels():
    table = pd.DataFrame(
        {"region": [1, 2], "name": ["Mill", "Quay"], "year": 2019, "month": 1, "x": [3, 2.5], "y": [1, 0.5]}
    )
    result = sw.open(table, table, region_name="name").query(regions="1")
    assert result.to_frame("region")["region_name"].tolist() == ["Mill", "Quay"]
    assert not {"period_name", "type_name"} & {*result.to_frame("period"), *result.to_frame("type")}
    assert '"true": 4,' in json.dumps(result.to_dict())
