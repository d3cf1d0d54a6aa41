"""Counts that must not simply be added up: sums, rates and running totals."""

import numpy as np
import pandas as pd
import pytest

from tests.support import CASES
from visualizer.errors import InputError
from visualizer.questions import Question
from visualizer.reading.counts.summed_rows import find_sums
from visualizer.reading.loader import Loader
from visualizer.reading.options import DataOptions

RUNNING, NATION = CASES / "18-running-totals.csv", CASES / "28-rounded-national-row.csv"


def load(data, **options):
    return Loader.read(data, DataOptions(**options))


def size(truth):
    return len(truth.regions), len(truth.periods), len(truth.types), truth.reading.records


def choices(data, **options):
    with pytest.raises(Question) as asked:
        load(data, **options)
    return [dict(choice.options) for choice in asked.value.choices]


def long(counts):
    rows = [(f"r{r}", 2001 + p, f"t{t}", counts[r, p, t]) for r, p, t in np.ndindex(counts.shape)]
    return pd.DataFrame(rows, columns=["region", "year", "type", "count"])


@pytest.mark.parametrize(
    ("case", "label", "expected"),
    [("21-total-in-unused-column", "Insgesamt", (2, 2, 2, 10_817)), (NATION.stem, "Borvia", (4, 2, 2, 56_779))],
)
def test_a_sum_is_left_out_and_said_unless_it_is_kept(case, label, expected):
    truth, kept = (load(CASES / f"{case}.csv", keep_sums=keep).truth for keep in (False, True))
    assert size(truth) == expected
    assert f"left out '{label}'" in " ".join(truth.notices)
    assert kept.reading.records >= 2 * expected[3] - 4
    assert label not in " ".join(kept.notices)


@pytest.mark.parametrize(
    ("case", "answer", "expected"),
    [
        ("18-running-totals", {"running_totals": "yes"}, (2, 2, 2, 597)),
        ("22-rates-among-counts", {"where": "unit=Number"}, (3, 2, 2, 2_540)),
        ("24-blank-months-not-yet-due", {"until": "2022-02"}, (2, 5, 2, 476)),
    ],
)
def test_the_first_answer_gives_the_right_reading(case, answer, expected):
    assert choices(CASES / f"{case}.csv")[0] == answer
    assert size(load(CASES / f"{case}.csv", **answer).truth) == expected


def test_a_blank_count_before_the_last_time_is_an_error(write):
    with pytest.raises(InputError, match=r"row 2.*is blank"):
        load(write("t.csv", "region,year,type,count\nN,2020,a,\nN,2021,a,4\nS,2021,b,5\n"))


def test_a_noisy_submission_loses_the_same_labels_in_any_shape():
    table = long(np.random.default_rng(0).integers(50, 900, (4, 3, 3)))
    wide = table.pivot_table("count", ["region", "year"], "type", "sum").assign(zz=lambda t: t.sum(axis=1))
    noisy = (wide + 7).reset_index()
    melted = noisy.melt(["region", "year"], value_name="count")
    for truth in (wide.reset_index(), wide.reset_index().melt(["region", "year"], value_name="count")):
        for submission in map(load(truth).submission, (noisy, melted)):
            assert submission.truth.types.labels == ("t0", "t1", "t2")
            assert submission.runs[0].counts.sum() == table["count"].sum() + 7 * 36


@pytest.mark.parametrize(
    ("counties", "years", "shuffled"), [(9, 2, False), (9, 2, True), (90, 2, False), (90, 99, True)]
)
def test_a_nation_and_its_provinces_are_left_out(counties, years, shuffled):
    rng = np.random.default_rng(1)
    parts = rng.integers(100, 5000, (3, counties // 3, years, 2))
    rows = [parts.sum(axis=(0, 1)) + 1, *(row for province in parts for row in (province.sum(axis=0), *province))]
    truth = load(long(rng.permutation(rows) if shuffled else np.array(rows))).truth
    assert size(truth) == (counties, years, 2, parts.sum())


def test_honest_counts_never_lose_a_label_and_seldom_raise_a_doubt():
    rng, found = np.random.default_rng(2), []
    for _ in range(600):
        rows, cells = rng.integers(3, 12), rng.integers(1, 9)
        found += find_sums(rng.integers(0, rng.choice([5, 30, 300]), (rows, cells)), [""] * rows)
    assert len(found) <= 3
    assert not any(each.sure for each in found)


def test_a_sum_that_could_be_chance_is_asked_about(write):
    assert size(load(write("t.csv", "region,type,count\nN,a,30\nN,b,20\nN,c,10\n")).truth)[3] == 60
    path = write("t.csv", "region,type,count\nN,a,3011\nN,b,2004\nN,c,1007\n")
    assert [size(load(path, **answer).truth)[3] for answer in choices(path)] == [3011, 6022]


def test_a_plan_names_the_sums_and_refuses_running_totals():
    assert load(NATION).options_for_a_plan().where == ("region!=Borvia",)
    with pytest.raises(InputError, match="cannot be made from running totals"):
        load(RUNNING, running_totals="yes").options_for_a_plan()


def test_differences_come_before_bounds_and_months_on_both_sides(tmp_path):
    loader = load(RUNNING, running_totals="yes")
    assert np.bincount(loader.truth.period_of, loader.truth.totals).tolist() == [294, 303]
    assert np.array_equal(loader.submission(RUNNING).runs[0].counts, loader.truth.counts)
    assert size(load(RUNNING, running_totals="yes", since="2021-04").truth) == (2, 1, 2, 303)
    table = pd.read_csv(RUNNING)
    assert size(load(RUNNING, running_totals="no").truth)[3] == table.cases.sum() + table.deaths.sum()
    for day, rows in table.groupby("date"):
        rows.to_csv(tmp_path / f"{day}.csv", index=False)
    assert size(load(tmp_path, running_totals="yes", region="county", time="date").truth)[3] == 597


def test_a_running_total_that_falls_is_an_error_unless_clipped():
    table = long(np.array([5, 9, 7, 12]).reshape(1, 4, 1))
    with pytest.raises(InputError, match="falls by 2 in 2003"):
        load(table, running_totals="yes")
    assert load(table, running_totals="yes", clip_negatives=True).truth.totals.tolist() == [5, 4, 0, 5]


def test_a_growing_population_raises_no_question():
    people = np.random.default_rng(3).integers(900, 9000, (5, 1, 2)) * 1.02 ** np.arange(12)[:, None]
    assert size(load(long(people.astype(int))).truth)[3] == people.astype(int).sum()


@pytest.mark.parametrize(
    ("where", "records"),
    [
        (["age<10", "age!=85+"], 3),
        (["age!=85+", "age>=9"], 6),
        (["day>2021-01"], 12),
        (["day<=2021-01-31"], 3),
        (["day<2021-02-02"], 7),
        (["type=fi*"], 7),
        (["type=fire*"], 2),
        (["type!=f?re"], 14),
        (["type=<5"], 8),
    ],
)
def test_where_compares_and_takes_patterns(write, where, records):
    rows = "N,2021-01-05,5,fire,1\nN,2021-01-31,9,fire*,2\nN,2021-02-01,10,fires,4\nN,2021-03-01,85+,<5,8\n"
    path = write("t.csv", "region,day,age,type,count\n" + rows)
    options = {"region": "region", "time": "day", "type": "type", "count": "count"}
    assert size(load(path, where=where, **options).truth)[3] == records
    with pytest.raises(InputError, match=r"cannot compare '85\+'"):
        load(path, where="age<10", **options)


def test_a_sum_in_a_column_that_only_the_submission_has_is_left_out():
    path = CASES / "21-total-in-unused-column.csv"
    truth = pd.read_csv(path).query("setting == 'Insgesamt'").drop(columns="setting")
    submission = load(truth).submission(path)
    assert submission.runs[0].counts.sum() == 10_817
    assert "left out 'Insgesamt'" in " ".join(submission.notices)


def test_whole_rates_under_a_unit_are_asked_about():
    rng = np.random.default_rng(4)
    people = rng.uniform(0.3, 4, (6, 1, 1)) * 1.05 ** np.arange(4)[:, None]
    counts = rng.poisson(people * [300, 80, 40])
    table = pd.concat([long(counts).assign(unit="a"), long(np.rint(counts / people).astype(int)).assign(unit="b")])
    assert size(load(table, **choices(table)[0]).truth) == (6, 4, 3, counts.sum())


def test_honest_counts_are_taken_for_no_rates_and_no_running_totals():
    rng = np.random.default_rng(5)
    for mean in [2, 30, 500, 20_000] * 5:
        means = mean * rng.lognormal(0, 1, (8, 1, 1)) * rng.lognormal(0, 0.5, (8, 1, 6)) * 1.01 ** np.arange(9)[:, None]
        counts = rng.poisson(means)
        assert size(load(long(counts)).truth)[3] == counts.sum()


def test_either_kind_of_a_table_with_some_running_totals_can_be_read():
    counts = np.random.default_rng(6).integers(1, 90, (4, 8, 2))
    table = long(np.dstack([counts[..., 0], counts[..., 1].cumsum(axis=1)]))
    own, differences, _ = (size(load(table, **answer).truth)[3] for answer in choices(table))
    assert [own, differences] == counts.sum(axis=(0, 1)).tolist()
