"""A new version against an old one: the pairs, the breakdown, the gate, and the notebook's way there."""

from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import visualizer as sw
from tests.made_up import run_of, truth_of
from visualizer.comparison import words
from visualizer.comparison.result import compare_runs
from visualizer.comparison.run_names import two_names

TRUE = np.random.default_rng(0).poisson(np.random.default_rng(1).gamma(1, 80, (30, 2, 4)))


def noisy(scale, seed, true=TRUE):
    return np.maximum(true + np.random.default_rng(seed).laplace(0, scale, true.shape), 0).round().astype(int)


def table(counts):
    region, month = np.divmod(np.arange(len(counts) * 2), 2)
    frame = pd.DataFrame(counts.reshape(-1, 4), columns=list("ABCD"))
    return frame.assign(region=[f"R{at}" for at in region], year=2019, month=1 + month)


def version(scales, seed, true=TRUE):
    """`scales` has the noise at each epsilon."""
    return pd.concat(table(noisy(scale, [seed, at], true)).assign(epsilon=at) for at, scale in scales.items())


@pytest.fixture
def against(write, cli):
    def run(new, *options, old=None, true=TRUE):
        write("truth.csv", table(true).to_csv(index=False))
        write("new.csv", version(new, 1, true).to_csv(index=False))
        write("old.csv", version(old or {1: 40, 2: 20}, 2, true).to_csv(index=False))
        return cli("compare", "truth.csv", "new.csv", "--against", "old.csv", *options)

    return run


@pytest.mark.parametrize(
    ("new", "headline", "failure"),
    [
        ({1: 15, 2: 7}, "new is better than old at ε 1 and 2", None),
        ({1: 40, 2: 20}, "new cannot be told apart from old at ε 1 and 2", None),
        (
            {1: 15, 2: 90},
            "new is worse than old at ε 2, and is better than it at ε 1",
            "worse than old beyond chance at ε 2.",
        ),
        (
            {1: 0, 2: 7},
            "new is better than old at ε 1 and 2. It has too little noise at ε 1",
            "too little noise at ε 1.",
        ),
        ({1: 1}, "new is better than old at ε 1. It has too little noise at ε 1", "too little noise at ε 1."),
        ({1: 15, 3: 0}, "new is better than old at ε 1. It has too little noise at ε 3", "too little noise at ε 3."),
    ],
)
def test_the_gate(against, new, headline, failure):
    gated = against(new, "--fail-if-worse")
    assert gated.out.startswith(f"{headline}.\n")
    assert gated.code == bool(failure) and (not failure or gated.err.strip().endswith(failure))
    assert ("Not paired" in gated.out) == (list(new) != [1, 2])
    assert ("widened" in gated.out) == (list(new) == [1, 2])
    assert bool(against(new, "--json").json["failures"]) == bool(failure)


def test_an_old_version_with_too_little_noise_is_not_the_new_ones_fault(against):
    result = against({1: 40}, "--fail-if-worse", old={1: 40, 2: 0})
    assert result.code == 0 and "old at ε 2: Every count is exactly" in result.out


def test_a_lower_error_is_better(against):
    assert against({1: 15}, "--fail-if-worse", "--measure", "mae").code == 0
    assert against({1: 120}, "--fail-if-worse", "--measure", "mae").code == 1


def test_one_region_cannot_pass_a_version_that_is_behind(against):
    behind = against({1: 400}, "--fail-if-worse", true=TRUE[:1])
    assert behind.code == 2 and "cannot tell whether" in behind.err and "new is behind old" in behind.out
    ahead = against({1: 4}, "--fail-if-worse", true=TRUE[:1])
    assert ahead.code == 0 and "new is ahead of old" in ahead.out


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ([], "new and old share no epsilon: new has 5; old has 1 and 2."),
        (["--pair", "new,old"], "old has several runs"),
        (["--pair", "new,old@3"], "There is no run 'old@3'"),
        (["--pair", "new,olf@1"], "There is no submission 'olf'"),
        (["--pair", "new"], "needs two runs"),
        (["--pair", "new,old@1", "--fail-if-worse"], "no --pair"),
        (["old.csv"], "takes one new version"),
    ],
)
def test_refusals(against, options, message):
    result = against({5: 10}, *options)
    assert (result.code, result.out) == (2, "") and message in result.err


def test_names_may_have_commas_and_at_signs():
    assert two_names("a,b@1,c@d", ["a,b", "c@d"]) == ("a,b@1", "c@d")


def test_two_draws_of_one_mechanism_rarely_fail():
    truth, failed = truth_of(TRUE), 0
    for seed in range(60):
        runs = [
            run_of(truth, noisy(20 / epsilon, [seed, side, epsilon]), epsilon, name)
            for side, name in enumerate(("new", "old"))
            for epsilon in range(1, 7)
        ]
        failed += bool(compare_runs(truth, runs, 0).versions("new", "old").failures)
    assert failed <= 4


def test_sizes_and_the_two_means():
    true = np.array([[[99, 0]], [[50, 0]], [[100, 0]], [[499, 0]], [[50_000, 0]]])
    truth, large = truth_of(true), true.sum(axis=2, keepdims=True) >= 500
    exact = run_of(truth, true, name="exact")
    small = run_of(truth, np.where(large, true[..., ::-1], true), name="small")
    big = run_of(truth, np.where(large, true, true[..., ::-1]), name="big")
    pair = sw.Pair(small, big, None)
    assert [item.segments for item in pair.by_size] == [2, 2, 1]
    assert [sum(item.by_component.values()) for item in pair.by_size] == pytest.approx([1, 1, -1], abs=0.01)
    assert words.where_sentence(sw.Pair(small, big, None)) == (
        "small scores higher in segments of under 500 records, but lower in segments of 500 or more records"
    )
    assert words.where_sentence(sw.Pair(big, exact, None)) == "big scores lower in segments of under 500 records"
    assert words.where_sentence(sw.Pair(big, big, None)) == "big scores the same in segments of every size"
    for either in (pair, sw.Pair(big, small, None)):
        assert "alike, small leads by 0.6" in either.disagreement and "records, big leads by 0.9" in either.disagreement
    assert sw.Pair(exact, big, None).disagreement == ""


def test_score_warns_of_a_run_that_is_too_good(write, cli):
    write("truth.csv", table(TRUE).to_csv(index=False))
    for scale, epsilons in ((0, [2]), (10, [])):
        write("new.csv", version({1: 20, 2: scale}, 1).to_csv(index=False))
        assert ("too_good" in cli("score", "truth.csv", "new.csv").out) == bool(epsilons)
        assert [item["epsilon"] for item in cli("score", "truth.csv", "new.csv", "--json").json["warnings"]] == epsilons
        assert ("Warning" in sw.score("truth.csv", "new.csv")._repr_html_()) == bool(epsilons)


def test_add_reads_only_the_new_version(write):
    data = sw.open(write("truth.csv", table(TRUE).to_csv(index=False)), {"v2": version({2: 20}, 1)})
    Path("truth.csv").unlink()
    assert data.add("v3", version({2: 7}, 2)).pair("v3@2.0", "v2@2").headline.startswith("v3 at ε 2 beats")
    data.add("v3", version({2: 90}, 2))
    assert data.names == ("v2", "v3") and data.pair("v3", "v2").gap < 0
    with pytest.raises(sw.InputError):
        data.add("v3", pd.DataFrame({"other": [1]}))
    assert data.compare().pair("v3@2", "v2@2").gap < 0
    data.add("v4", write("v4.csv", version({2: 0}, 2).to_csv(index=False)))
    assert data.pair("v4", "v2").warnings and not data.pair("v3", "v2").warnings
    with pytest.raises(sw.InputError, match="also an input"):
        data.write_report("v4.csv")


def test_add_to_a_regrouped_dataset():
    frame = (
        version({2: 20}, 1)
        .assign(E=3)
        .melt(["epsilon", "region", "year", "month"], var_name="type", value_name="count")
    )
    truth = table(TRUE).melt(["region", "year", "month"], var_name="type", value_name="count")
    data = sw.open(truth, {"opened": frame}).regroup(period="year").regroup(regions={"R1": "N", "R2": "N"})
    data.add("added", frame)
    assert np.array_equal(data.score("added").run().counts, data.score("opened").run().counts)
    assert data.pair("added", "opened").outcome == "tie"


def test_maps_side_by_side_share_a_scale_and_their_tiles():
    truth = truth_of(TRUE)
    runs = [run_of(truth, noisy(scale, 1), name=f"by {scale}") for scale in (2, 90)]
    first, second = (trace for trace in sw.figures.side_by_side(runs, colour="mae").data if "z" in trace and trace.z)
    assert first.zmax == second.zmax > 10 * max(first.z) and first.geo != second.geo
    assert first.customdata == second.customdata
    with pytest.raises(sw.InputError, match="different regions"):
        sw.figures.side_by_side([runs[0], run_of(truth_of(TRUE[:3]), TRUE[:3])])
