"""With --period, a submission's own months are kept for the repairs, from the one reading."""

import numpy as np
import pandas as pd
import pytest

import visualizer as sw
from visualizer import limits
from visualizer.reading import tallying


def wide(seed):
    keys = pd.MultiIndex.from_product([["Mill", "Moor"], [2021], range(8, 0, -1)], names=["region", "year", "month"])
    return pd.DataFrame(np.random.default_rng(seed).integers(50, size=(16, 2)), keys, ["A", "B"]).reset_index()


def only_run(data):
    return data.score().submission.runs[0]


@pytest.mark.parametrize("rescale", [False, True])
@pytest.mark.parametrize("long", [False, True])
def test_the_months_are_those_of_reading_by_month_and_each_file_is_read_once(monkeypatch, long, rescale):
    files = [wide(0), wide(1).melt(["region", "year", "month"], None, "type", "count") if long else wide(1)]
    regrouped = only_run(sw.open(*files, rescale=rescale).regroup(period="quarter"))
    count_table, read = tallying.count_table, []
    monkeypatch.setattr(tallying, "count_table", lambda table, rules: read.append(1) or count_table(table, rules))
    run = only_run(sw.open(*files, period="quarter", rescale=rescale))
    assert len(read) == 2 and run.counts == pytest.approx(regrouped.counts)
    for name, values in vars(run.finer).items():
        assert values == pytest.approx(getattr(regrouped.finer, name))


def test_months_past_the_limit_are_added_up_as_they_are_read(monkeypatch):
    monkeypatch.setattr(limits, "CELLS", 20)
    truth = wide(0).melt(["region", "year", "month"], None, "type").drop(columns="value")
    run = only_run(sw.open(truth, wide(1), period="year"))
    assert run.finer is None and run.counts.tolist() == wide(1).groupby("region")[["A", "B"]].sum().to_numpy().tolist()


def test_a_submission_that_lacks_a_period_has_zeros_there():
    early = wide(1).query("month < 7").melt(["region", "year", "month"], None, "type", "count")
    run = only_run(sw.open(wide(0), early, period="quarter"))
    assert run.counts.any(axis=1).tolist() == [True, True, False] * 2
