"""From a file that holds both sides, nothing of the true side gets into a file meant for publishing."""

import io
from contextlib import closing
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import visualizer as sw
from tests.cli.test_improve import KEYS, NOISY, TRUE, long, wide
from visualizer.app.server import create_app
from visualizer.questions import Question
from visualizer.reading.options import DataOptions
from visualizer.workspace.browser_workspaces import BrowserWorkspaces
from visualizer.workspace.loading import open_dataset

PUBLISHED = long(NOISY).rename(columns={"count": "dp"})
BOTH = PUBLISHED.assign(sf=long(wide(TRUE, epsilon=2))["count"]).assign(error=lambda table: table.dp - table.sf)
SIDES = ["--count", "sf", "--submission-count", "dp"]
WIDE = NOISY.merge(wide(TRUE), on=KEYS, suffixes=("_dp", "_sf"))


def downloaded(both, **sides):
    with closing(BrowserWorkspaces(open_dataset(both, [both], DataOptions(**sides), sw.Parameters()))) as opened:
        return create_app(opened).test_client().get("/download/repaired.csv").text


@pytest.fixture
def improved(cli, write):
    def run(table, *options):
        result = cli("improve", write("given.csv", table.to_csv(index=False)), *options, "-o", "out.csv")
        assert result.code == 0, result.err
        return pd.read_csv("out.csv", dtype=str)

    return run


@pytest.mark.parametrize("options", [SIDES, ["--count", "dp"], [*SIDES, "--repair", "none"]])
def test_true_columns_stay_out(improved, options):
    assert improved(BOTH, *options).equals(improved(PUBLISHED, *options))


def test_true_columns_of_wide_counts_stay_out(improved):
    assert list(improved(WIDE, "--columns", "*_dp")) == [title for title in WIDE if not title.endswith("_sf")]


@pytest.mark.parametrize("repair", ["auto", "none"])
def test_true_rows_stay_out(improved, repair):
    stacked = pd.concat([wide(TRUE, epsilon=2, side="true"), NOISY.assign(side="noisy")])
    assert improved(stacked, "--where", "side=noisy", "--repair", repair).equals(improved(NOISY, "--repair", repair))


@pytest.mark.parametrize("repair", ["auto", "average", "none"])
def test_a_row_that_only_a_true_count_put_there_stays_out(improved, repair):
    alone = BOTH[:1].assign(type="one person's", dp=0, sf=1)
    sparse = pd.concat([BOTH.query("sf > 0 or dp > 0"), alone])
    options = [*SIDES, "--repair", repair]
    assert improved(sparse, *options).equals(improved(PUBLISHED.query("dp > 0"), *options))


def test_the_true_column_is_not_guessed_to_be_the_count(cli, write):
    given = write("given.csv", BOTH.drop(columns=["dp", "error"]).to_csv(index=False))
    assert cli("improve", given, *SIDES, "-o", "out.csv").code == 2
    assert not Path("out.csv").exists()


@pytest.mark.parametrize("options", [SIDES, ["--count", "dp"]])
def test_a_leftover_column_of_numbers_is_a_label_only_if_the_user_says_so(improved, options):
    totals = BOTH.drop(columns=["type", "error"]).drop_duplicates(KEYS)
    assert "sf" not in improved(totals, *options)
    assert "sf" in improved(totals, "--count", "dp", "--type", "sf")


@pytest.mark.parametrize("repair", ["auto", "none"])
def test_python_gives_no_true_column(repair):
    for given in (BOTH, BOTH.set_index("sf")):
        mended = sw.improve(given, repair, count="sf", submission_count="dp")
        assert list(mended) == list(PUBLISHED) and mended.index.equals(PUBLISHED.index)


def test_python_refuses_the_configs_ground_truth(write):
    with pytest.raises(sw.InputError, match="names this as the ground truth"):
        sw.improve(write("given.csv", NOISY.to_csv(index=False)), config=write("own.toml", 'truth = "given.csv"'))


@pytest.mark.parametrize(
    ("table", "sides"), [(BOTH, {"count": "sf", "submission_count": "dp"}), (WIDE, {"suffixes": ("_sf", "_dp")})]
)
def test_the_download_and_privatize_have_only_keys_and_noisy_counts(table, sides):
    text = downloaded(table, **sides)
    assert set(pd.read_csv(io.StringIO(text))) in (set(PUBLISHED), set(NOISY))
    other_truth = table.assign(**{title: table[title] + (table[title] > 50) for title in table if title[-2:] == "sf"})
    assert downloaded(other_truth, **sides) == text
    assert set(sw.privatize(table.drop(columns="epsilon"), epsilon=1, seed=0, **sides)) == set(NOISY)


def test_no_download_shows_a_segment_that_only_a_true_count_put_there():
    both = pd.concat([BOTH.query("region != '000' or month != 1"), BOTH[:1].assign(dp=0, sf=1)])
    assert "only the ground truth has records" in downloaded(both, count="sf", submission_count="dp")


def test_numbers_that_tell_rows_apart_are_not_written_unasked(cli, write):
    given = write("given.csv", "region,sf,dp\nN,1,5\nN,2,6\nS,1,7\nS,2,9\n")
    result = cli("improve", given, "--count", "dp", "-o", "out.csv")
    assert result.code == 2 and "'sf' may hold true counts" in result.err and not Path("out.csv").exists()


def renamed(table, title):
    return table.set_index(KEYS).filter(like="kind").rename(columns=title)


def beside(true, noisy, *, kinds=slice(None)):
    """The two sides as columns, with these titles, and the published side alone."""
    published = renamed(NOISY, noisy)
    return pd.concat(
        [renamed(wide(TRUE), true).iloc[:, kinds], published], axis=1
    ).reset_index(), published.reset_index()


def below(true, noisy):
    """The two sides as rows, and the published side alone."""
    return pd.concat([true.assign(laji="tosi"), noisy.assign(laji="julki")]), noisy


def records(table):
    return long(table).pipe(lambda rows: rows.loc[rows.index.repeat(rows.pop("count"))])


LONG_TRUE = long(wide(TRUE, epsilon=2))
HIDDEN = {
    "prefixes": beside("tosi_{}".format, "julki_{}".format),
    "one side unmarked": beside(str, "{}_x".format),
    "some true columns": beside("{}_x".format, str, kinds=slice(3)),
    "unrelated titles": beside(lambda title: title[-1] * 3, lambda title: f"z{ord(title[-1]) * 7}q"),
    "rows": below(LONG_TRUE, long(NOISY)),
    "labels": (pd.concat([LONG_TRUE.assign(type="tosi " + LONG_TRUE.type), long(NOISY)]), long(NOISY)),
    "the true column called count": (LONG_TRUE.assign(luku=long(NOISY)["count"]), long(NOISY)),
    "records": below(records(wide(TRUE, epsilon=2)[:240]), records(NOISY[:240])),
}


@pytest.mark.parametrize("case", HIDDEN)
def test_sides_are_found_by_their_values_and_an_answer_gives_the_published_one(case):
    both, published = HIDDEN[case]
    with pytest.raises(Question, match="Which are published") as asked:
        sw.improve(both, "none")
    answered = (sw.improve(both, "none", **choice.options).to_numpy(str) for choice in asked.value.choices[:2])
    expected = sw.improve(published, "none").to_numpy(str)
    assert any(np.array_equal(table, expected) for table in answered)


def test_sides_that_are_the_only_type_are_asked_about():
    both, _ = below(*(table.query("type == 'kind a'").drop(columns="type") for table in (LONG_TRUE, long(NOISY))))
    with pytest.raises(Question, match="in 'laji', so some may be true"):
        sw.improve(both)


def test_types_that_only_share_the_size_of_their_places_are_no_sides():
    rng = np.random.default_rng(0)
    for shares in ([1, 1], [1, 1, 1], [4, 4, 1, 1], [1] * 6):
        counts = rng.poisson(np.outer(rng.lognormal(5, 1, 300), shares)) + rng.laplace(0, 2, (300, len(shares)))
        table = pd.DataFrame(counts.clip(0).round(), columns=list("abcdef")[: len(shares)])
        assert len(sw.improve(table.assign(region=[f"R{at}" for at in range(300)]), "none")) == 300
