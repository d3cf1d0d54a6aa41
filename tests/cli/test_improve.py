"""improve gives a file back in its own shape, and Assess reports what each repair gains."""

from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import visualizer as sw
from tests.repairs.test_methods import TRUE, noisy
from visualizer.repairs import methods as repairs
from visualizer.repairs.words import trials_sentence

KEYS = ["region", "year", "month"]


def wide(counts, **more):
    keys = pd.MultiIndex.from_product([[f"{at:03}" for at in range(60)], [2020], range(1, 13)], names=KEYS)
    types = [f"kind {letter}" for letter in "abcdefghijklmnopqrst"]
    return pd.DataFrame(counts.reshape(720, 20).astype(int), keys, types).reset_index().assign(**more)


def long(table):
    return table.melt([*KEYS, "epsilon"], var_name="type", value_name="count")


NOISY = wide(noisy(10), epsilon=2)
SHAPES = {
    "wide": NOISY.sample(frac=1, random_state=0),
    "long": long(NOISY),
    "long without zeros": long(NOISY).query("count > 0"),
    "periods as columns": long(NOISY)
    .assign(month=lambda table: table.month.map("2020-{:02}".format))
    .pivot_table("count", ["epsilon", "region", "type"], "month")
    .reset_index(),
    "records": long(NOISY).pipe(lambda table: table.loc[table.index.repeat(table.pop("count"))]),
}


@pytest.fixture(scope="module")
def assessed():
    return sw.assess(wide(TRUE), NOISY).run()


@pytest.mark.parametrize("shape", SHAPES)
def test_each_shape_comes_back_and_scores_as_assess_foretold(shape, assessed, cli, tmp_path):
    given, mended = tmp_path / "given.csv", tmp_path / "mended.csv"
    SHAPES[shape].to_csv(given, index=False)
    result = cli("improve", given, "-o", mended)
    assert result.code == 0 and "Applied denoise" in result.err and "costs no privacy" in result.err
    before, after = (pd.read_csv(path, dtype=str) for path in (given, mended))
    assert list(after) == list(before)
    if shape != "records":
        assert after.region[: len(before)].tolist() == before.region.tolist()
        assert (len(after) > len(before)) == (shape == "long without zeros")
    best = assessed.repairs[0]
    assert best.name == "denoise"
    assert sw.score(wide(TRUE), mended).mean == pytest.approx(best.mean, abs=0.05 if shape == "records" else 1e-4)


def test_each_run_is_judged_alone_and_a_frame_keeps_its_labels():
    given = pd.concat([wide(TRUE, epsilon=50), NOISY]).set_axis(range(5, 1445))
    copy, mended = given.copy(), sw.improve(given)
    assert given.equals(copy) and mended[[*KEYS, "epsilon"]].equals(given[[*KEYS, "epsilon"]])
    assert (mended[:720] == given[:720]).all(axis=None) and not (mended[720:] == given[720:]).all(axis=None)
    low, high = mended.attrs["notices"][-2:]
    assert low.startswith("Epsilon 2") and "Applied" in low and high.startswith("Epsilon 50") and "Left as" in high


def test_days_are_mended_as_days():
    days = NOISY.assign(date=NOISY.month.map("2020-03-{:02}".format)).drop(columns=["year", "month"])
    assert np.allclose(sw.improve(days)["kind a"], sw.improve(NOISY)["kind a"])


def test_a_file_that_it_cannot_help_is_copied(cli, write):
    write("given.csv", wide(TRUE).to_csv(index=False))
    result = cli("improve", "given.csv", "-o", "same.csv")
    assert "Left as it is" in result.err and "same counts" in result.err and "Applied" not in result.err
    assert Path("same.csv").read_text() == Path("given.csv").read_text()


def test_rows_that_are_left_out_stay_out_and_parquet_has_numbers(cli, write):
    write("given.csv", NOISY.to_csv(index=False))
    assert "are left out" in cli("improve", "given.csv", "--until", "2020-11", "-o", "out.parquet").err
    mended = pd.read_parquet("out.parquet")
    assert len(mended) == 660 and "12" not in set(mended.month) and mended["kind a"].dtype == float
    assert "left out" not in cli("improve", "given.csv", "-o", "out.parquet").err


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        (["-o", "given.csv"], "input"),
        (["-o", "out.xlsx"], "CSV or Parquet"),
        (["-o", "out.csv", "--repair", "magic"], "is not a repair"),
        (["-o", "out.csv", "--repair", "average"], "one period"),
        (["-o", "out.csv", "--repair", "prune"], "--stated-epsilon"),
        (["-o", "out.csv", "--suffixes", "_a,_b"], "published counts alone"),
        (["-o", "out.csv", "--config", "own.toml"], "names this as the ground truth"),
    ],
)
def test_a_refusal_writes_nothing(arguments, said, cli, write):
    text = "region,Theft,Fire\nA,1,2\nB,3,4\n"
    write("own.toml", 'truth = "given.csv"')
    result = cli("improve", write("given.csv", text), *arguments)
    assert result.code == 2 and said in result.err
    assert Path("given.csv").read_text() == text and not list(Path().glob("out.*"))


@pytest.mark.parametrize("true, noisy", [("_sf", "_dp"), ("_a", "_b")])
def test_columns_in_pairs_are_not_written_until_the_published_side_is_named(true, noisy, cli, write):
    header = f"region,owner{true},renter{true},owner{noisy},renter{noisy}"
    given = write("given.csv", f"{header}\nA,711,722,1,2\nB,733,744,3,4\n")
    asked = cli("improve", given, "-o", "out.csv")
    assert asked.code == 2 and "Which are published?" in asked.err and f"*{noisy}" in asked.err
    assert not Path("out.csv").exists()
    assert cli("improve", given, "-o", "out.csv", "--columns", f"*{noisy}").code == 0
    assert Path("out.csv").read_text().split() == [f"region,owner{noisy},renter{noisy}", "A,1,2", "B,3,4"]
    assert cli("improve", given, "-o", "all.csv", "--columns", "*").code == 0
    assert Path("all.csv").read_text().split()[0] == header


def test_columns_with_no_twin_are_written_with_no_question(cli, write):
    text = "region,car_theft,house_fire\nA,1,2\nB,3,4\n"
    assert cli("improve", write("given.csv", text), "-o", "out.csv").code == 0
    assert Path("out.csv").read_text() == text


def test_the_advice_leads_with_the_points_gained(assessed):
    listed = assessed.to_dict()["repairs"]
    assert [repair["mean"] for repair in listed] == sorted((repair["mean"] for repair in listed), reverse=True)
    assert {repair["name"] for repair in listed} == {"none", "denoise", "average", "prune"}
    title, text = next(iter(assessed.advice.items()))
    assert title == f"Gain {(listed[0]['mean'] - assessed.run.mean) * 720:.0f} points: take out the noise"
    assert "the file alone calls for it" in text and "uses the ground truth" not in text
    assert "No repair" not in trials_sentence(assessed.repair_trials)


def test_a_repair_that_only_its_score_recommends_says_so(cli, write):
    steady = np.repeat(TRUE[:, :1], 12, axis=1)
    files = (wide(steady), wide(np.random.default_rng(0).poisson(steady)))
    out = cli("assess", *(write(f"{at}.csv", table.to_csv(index=False)) for at, table in enumerate(files))).out
    out = " ".join(out.split())
    assert "average the periods" in out and "uses the ground truth" in out and "improve --repair average." in out


def test_no_repair_is_advised_when_none_helps():
    run = sw.assess(wide(TRUE), wide(TRUE + (TRUE > 20), epsilon=20)).run()
    assert "repair" not in [step.key for step in run.steps] and "No repair adds" in trials_sentence(run.repair_trials)
    alone = sw.assess(wide(TRUE).query("month == 1"), wide(TRUE).query("month == 1")).run()
    assert "No repair could be tried" in trials_sentence(alone.repair_trials)


def test_a_gain_that_is_estimated_says_so(assessed, monkeypatch):
    assert "estimates" not in " ".join(assessed.caveats)
    exact = assessed.repairs[0].mean
    monkeypatch.setattr(repairs, "_PART_CELLS", 8000)
    run = sw.assess(wide(TRUE), NOISY).run()
    assert "gains are estimates" in " ".join(run.caveats) and next(iter(run.advice)).startswith("Gain about")
    assert run.repairs[0].mean == pytest.approx(exact, abs=0.04)


def test_several_rows_for_one_count_are_refused():
    doubled = pd.concat([long(NOISY).assign(sex=sex) for sex in "FM"])
    for repair in ("average", "none"):
        with pytest.raises(sw.InputError, match="tells them apart"):
            sw.improve(doubled, repair, type="type", count="count", where="sex=F,M")
    assert len(sw.improve(doubled, "average", type=["type", "sex"])) == len(doubled)


def test_the_config_of_records_serves_and_its_ground_truth_is_not_opened(cli, write):
    write("town.toml", 'truth = "absent.csv"\ntype = "Reason"\ntime = "Received"\nperson = "Caller"')
    result = cli("improve", write("given.csv", NOISY.to_csv(index=False)), "--config", "town.toml", "-o", "out.csv")
    assert result.code == 0 and "--type was not used" in result.err and "Applied denoise" in result.err
