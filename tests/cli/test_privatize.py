from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import visualizer as sw
from tests.support import TRUTH


@pytest.fixture
def large(write):
    rows = "".join(f"R{region},2019,1," + ",".join(["5000"] * 40) + "\n" for region in range(100))
    return write("truth.csv", "region,year,month," + ",".join(f"t{kind}" for kind in range(40)) + "\n" + rows)


def noise(name):
    return {
        epsilon: part.iloc[:, 4:].to_numpy().ravel() - 5000 for epsilon, part in pd.read_csv(name).groupby("epsilon")
    }


def test_the_noise_has_the_stated_scale(cli, large):
    result = cli("privatize", large, "-o", "out.csv", "--epsilon", "1,4", "--max-records", "40", "--seed", "1")
    assert "epsilon 5" in result.err
    assert [np.abs(values).mean() for values in noise("out.csv").values()] == pytest.approx([40, 10], rel=0.06)


def test_a_seed_repeats_and_runs_never_share_noise(cli, large):
    for name, epsilon in (("a.csv", "1,2"), ("b.csv", "1,2"), ("c.csv", "4")):
        cli("privatize", large, "-o", name, "--epsilon", epsilon, "--seed", "7")
    assert Path("a.csv").read_bytes() == Path("b.csv").read_bytes()
    correlations = np.corrcoef([*noise("a.csv").values(), *noise("c.csv").values()])
    assert np.abs(correlations - np.eye(3)).max() < 0.06


@pytest.mark.parametrize("name", ["out.csv", "out.parquet"])
def test_the_output_reads_back(cli, write, name):
    truth = write("truth.csv", TRUTH.replace("Fire", "=1+1").replace("New Bay", "@home"))
    cli("privatize", truth, "-o", name, "--epsilon", "1e6")
    assert sw.score(truth, name).total == 4


@pytest.mark.parametrize(
    "option", [("--epsilon", "0"), ("--epsilon", "1,1"), ("--epsilon", "1e-300"), ("--mechanism", "magic")]
)
def test_bad_options_write_nothing(cli, write, option):
    assert cli("privatize", write("truth.csv", TRUTH), "-o", "out.csv", *option).code == 2
    assert not Path("out.csv").exists()
