"""Input that would waste a release stops it before any noise. Its honest neighbour is released."""

from collections import Counter
from datetime import date, timedelta
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import visualizer as sw
from tests.publishing.town import write_plan, write_town
from visualizer.checks import CHECKS
from visualizer.model.periods import days_of
from visualizer.model.weeks import ISO_WEEKS
from visualizer.publishing.unfilled import Days, unfilled_periods
from visualizer.reading.counts.summed_rows import find_sums

RELEASE = ["release", "calls.csv", "--plan", "plan.toml", "--since", "2021-10", "--until", "2021-12", "-o", "out"]
MONTHLY = ('"quarter"', '"month"')


@pytest.fixture(autouse=True)
def town(write):
    write_town()
    write_plan(MONTHLY)


def year_of_calls(size=12_000):
    rng = np.random.default_rng(3)
    days = pd.Timestamp("2021-01-01") + pd.to_timedelta(rng.integers(365, size=size), unit="D")
    return pd.DataFrame(
        {
            "date": days.strftime("%Y-%m-%d"),
            "area": rng.choice(["Mill", "Quay", "Park"], size, p=[0.5, 0.3, 0.2]),
            "kind": rng.choice(["Theft", "Noise", "Fire", "Flood"], size, p=[0.5, 0.3, 0.15, 0.05]),
            "caller": [f"p{number}" for number in range(size)],
        }
    )


def relabelled(column, label, share):
    calls = year_of_calls()
    calls.loc[calls.sample(frac=share, random_state=1).index, column] = label
    return calls


def without_dates(first, last, keep=0.0):
    calls = year_of_calls()
    return calls.drop(calls[calls["date"].between(first, last)].sample(frac=1 - keep, random_state=1).index)


def with_stray(calls, day):
    return pd.concat([calls, calls[:1].assign(date=day)])


def with_sum(column, label, parts=None):
    calls = year_of_calls()
    return pd.concat([calls, calls[calls[column].isin(parts or calls[column])].assign(**{column: label})])


@pytest.mark.parametrize(
    ("calls", "check", "said"),
    [
        (lambda: year_of_calls().replace("Noise", "Nuisance"), "unlisted", "the type 'Nuisance' ("),
        (lambda: year_of_calls().replace("Quay", "Docks"), "unlisted", "the area 'Docks' ("),
        (lambda: relabelled("kind", "Duel", 0.07), "unlisted", "add it to the plan"),
        (lambda: relabelled("area", "", 0.2), "unlisted", "records with no region ("),
        (
            lambda: without_dates("2021-12-10", "2022"),
            "unfilled",
            "not whole, since the data ends on 9 Dec",
        ),
        (lambda: without_dates("2021-12-30", "2022"), "unfilled", "ends on 29 Dec 2021"),
        (lambda: without_dates("2021-11", "2022"), "unfilled", "November 2021 is empty, since the data ends on 31 Oct"),
        (lambda: without_dates("2021", "2021-10-14"), "unfilled", "starts on 15 Oct 2021"),
        (lambda: without_dates("2021-11", "2021-11-30"), "unfilled", "from 1 Nov 2021 to 30 Nov 2021"),
        (lambda: without_dates("2021-11-08", "2021-11-21"), "unfilled", "November 2021 is not whole"),
        (lambda: with_stray(without_dates("2021-12-10", "2022"), "2021-12-31"), "unfilled", "ends on 9 Dec"),
        (lambda: with_stray(without_dates("2021-12", "2022"), "2099-01-01"), "unfilled", "ends on 30 Nov"),
        (lambda: relabelled("caller", "Unknown", 0.04), "filler", 'where = ["caller!=Unknown"]'),
        (lambda: with_sum("area", "Moor"), "subtotal", "'Moor' is the sum of 'Mill', 'Park' and 'Quay'"),
        (lambda: with_sum("area", "Moor", ["Mill", "Park"]), "subtotal", 'where = ["area!=Moor"]'),
        (lambda: with_sum("kind", "=Riot", ["Fire", "Flood"]), "subtotal", "'=Riot' is the sum of 'Fire' and 'Flood'"),
    ],
)
def test_wrong_input_stops_a_release_unless_its_check_is_accepted(cli, refused, calls, check, said):
    calls().to_csv("calls.csv", index=False)
    message = refused(*RELEASE)
    assert said in message
    assert [name for name in CHECKS if f"--accept {name}." in message] == [check]
    assert cli(*RELEASE, "--accept", check).code == 0


def test_a_file_that_ends_before_all_the_periods_is_refused(refused):
    without_dates("2021-10", "2022").to_csv("calls.csv", index=False)
    message = refused(*RELEASE)
    assert "they run from 1 Jan 2021 to 30 Sep 2021. Change --since or --until." in message


def on_weekdays():
    calls = year_of_calls()
    return calls[pd.to_datetime(calls["date"]).dt.day_of_week.isin([0, 1, 2, 3])]


@pytest.mark.parametrize(
    "calls",
    [
        year_of_calls,
        lambda: relabelled("kind", "Duel", 0.03),
        lambda: without_dates("2021-12", "2022", keep=0.25),
        lambda: without_dates("2021-12", "2022", keep=0.01),
        lambda: without_dates("2021-11-24", "2021-11-26"),
        on_weekdays,
        lambda: year_of_calls(40),
        lambda: year_of_calls().assign(date=lambda calls: calls["date"].str[:8] + "01"),
        lambda: relabelled("caller", "p1", 0.015),
        lambda: year_of_calls(2_000).assign(caller=lambda calls: calls["caller"].where(calls.index > 200, "p1")),
    ],
    ids=[
        *("plain", "a small new type", "a quiet month", "a very quiet month", "a holiday", "closed on some days"),
        *("few records", "dated by month", "a heavy caller", "a heavy caller in a small file"),
    ],
)
def test_honest_input_is_released(cli, calls):
    calls().to_csv("calls.csv", index=False)
    assert cli(*RELEASE).code == 0


def test_the_fix_that_a_message_gives_lets_the_release_through(cli, refused):
    calls = with_sum("area", "Citywide")
    counts = pd.concat([calls, calls.assign(kind="All calls")]).assign(date=lambda rows: rows["date"].str[:7])
    counts.groupby(["date", "area", "kind"]).size().rename("n").to_csv("calls.csv")
    lists = ('{ label = "Moor" }', '"Citywide"'), ('"=Riot"', '"All calls"')
    of_counts = ('count = "none"', 'count = "n"'), ("epsilon = 2", "epsilon = 1e6"), MONTHLY
    write_plan(*lists, *of_counts, ('person = "caller"', ""))
    line = 'where = ["area!=Citywide", "kind!=All calls"]'
    assert line in refused(*RELEASE)
    write_plan(*of_counts, ('person = "caller"', line))
    assert cli(*RELEASE).code == 0
    assert pd.read_csv("out/totals.csv")["count"].sum() == (year_of_calls()["date"] > "2021-10").sum()


def test_a_dry_run_shows_every_check_and_spends_nothing(cli):
    year_of_calls().to_csv("calls.csv", index=False)
    before = sorted(Path().iterdir())
    passed = cli(*RELEASE[:-2], "--dry-run")
    assert (passed.code, passed.out.count(" passed "), "FAILED" in passed.out) == (0, len(CHECKS) + 1, False)
    assert "would spend epsilon 2, for a total of 2." in " ".join(passed.out.split())
    relabelled("caller", "?", 0.1).replace("Noise", "Din").to_csv("calls.csv", index=False)
    failed = cli(*RELEASE, "--dry-run")
    assert (failed.code, failed.out.count("FAILED"), "would spend" in failed.out) == (2, 2, False)
    assert "a release would stop at unlisted and filler." in failed.err
    accepted = cli(*RELEASE, "--dry-run", "--accept", "unlisted,filler")
    assert (accepted.code, accepted.out.count(" accepted ")) == (0, 2)
    assert sorted(Path().iterdir()) == before


def test_a_release_needs_a_folder_and_checks_that_exist(refused):
    assert "--output" in refused(*RELEASE[:-2])
    assert "They are duplicate, quote" in refused(*RELEASE, "--accept", "all")


def test_python_stops_and_goes_on_in_the_same_way():
    calls, span = relabelled("kind", "Duel", 0.2), {"since": "2021-10", "until": "2021-12", "output": "out"}
    with pytest.raises(sw.InputError, match="accept='unlisted'"):
        sw.release(calls, "plan.toml", **span)
    assert sw.release(calls, "plan.toml", **span, accept="unlisted").counts.shape == (3, 3, 4)


def unfilled(times, *periods):
    return list(unfilled_periods(Counter(times), {label: Days(*days_of(label)) for label in periods}, ISO_WEEKS))


def test_times_that_stand_for_whole_periods():
    months = {f"2021-{month:02}": 40 for month in range(1, 10)}
    assert unfilled(months, "2021-Q3") == []
    assert unfilled(months, "2021") == ["2021 is not whole, since the data ends on 30 Sep 2021"]
    assert unfilled({"2021-01-01": 5, "2021-04-01": 5, "2021-07-01": 5, "2021-10-01": 5}, "2021") == []
    assert unfilled({"2021-12-31": 90}, "2021-12") == []
    assert unfilled({"2021-12-09": 90}, "2021-12") != []
    assert unfilled({str(date(2021, 1, 4) + timedelta(weeks=week)): 9 for week in range(52)}, "2021-Q4") == []


def test_a_count_for_a_period_that_is_not_over_does_not_fill_it():
    year = date.today().year
    if date.today() < date(year, 12, 31):
        assert unfilled({str(year): 9}, str(year)) == [f"{year} is not over yet"]
    assert unfilled({str(year + 1): 9}, str(year + 1)) == [f"{year + 1} is not over yet"]
    assert unfilled({str(year - 1): 9}, str(year - 1)) == []


def test_counts_of_chance_are_no_sums_and_real_sums_are_found():
    rng = np.random.default_rng(0)
    for _ in range(200):
        rows, cells = rng.integers(3, 40), rng.integers(1, 200)
        counts = rng.poisson(np.outer(rng.lognormal(0, 2, rows), rng.lognormal(0, 1, cells)))
        assert find_sums(counts, [""] * rows) == []
    halves = rng.poisson(np.outer([5, 3, 2], np.full(60, 10_000)))
    assert find_sums(halves, [""] * 3) == []
    assert find_sums(np.outer([30, 20, 10], np.ones(50)), [""] * 3) == []
    parts = rng.poisson(80, (6, 40))
    nested = np.vstack([parts, parts[:2].sum(axis=0), parts[2:].sum(axis=0), parts.sum(axis=0)])
    assert find_sums(nested, [""] * 9) == [(6, (0, 1), True), (7, (2, 3, 4, 5), True), (8, (0, 1, 2, 3, 4, 5), True)]
    rounded = np.vstack([parts, parts.sum(axis=0) + rng.integers(-2, 3, 40)])
    assert find_sums(rounded, [""] * 7) == [(6, (0, 1, 2, 3, 4, 5), True)]
