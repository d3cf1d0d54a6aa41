import json
import shutil
import subprocess
import sys
import time
from pathlib import Path

import pandas as pd
import pytest

import visualizer as sw
from tests.reading.tables import RECORDS
from tests.support import TRUTH

GRID = ["bench", "ranges", "--data", "bell", "spikes", "--domain", "32", "--scale", "1000", "--trials", "3", "--json"]
PLUGINS = """
import os, pathlib, time
def good(counts, epsilon, rng):
    print("chatter")
    return counts + rng.laplace(0, 1 / epsilon, counts.shape)
def raises(counts, epsilon): raise KeyError("oops")
def dies(counts, epsilon): os._exit(1)
def short(counts, epsilon): return counts[1:]
def nan(counts, epsilon): return counts * float("nan")
def waits(counts, epsilon):
    while pathlib.Path("hold").exists():
        time.sleep(0.05)
    return counts * 0
"""


def slicewise(*arguments):
    """A process of its own, so that a plug-in's module does not stay imported."""
    done = subprocess.run([sys.executable, "-m", "visualizer", *arguments], capture_output=True, text=True, timeout=120)
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)


def measurements(content):
    return {
        (row.get("dataset"), row.get("algorithm"), row.get("mechanism"), row["epsilon"]): row["losses"]
        for row in content["results"]
    }


def test_results_depend_on_neither_order_nor_workers(cli):
    one = cli(*GRID, "--algorithms", "dawa,h", "--epsilon", "1,0.1", "--workers", 1).json
    other = cli(*GRID, "--algorithms", "h,php,dawa", "--epsilon", "0.1,1", "--workers", 2).json
    assert len(measurements(one)) == 16 and measurements(one).items() <= measurements(other).items()
    assert set(one["regret"]) == {"identity", "uniform", "h", "dawa"}
    assert measurements(cli(*GRID, "--algorithms", "dawa,h", "--epsilon", "1,0.1", "--seed", 1).json) != measurements(
        one
    )


def test_a_failing_plugin_is_reported_and_the_rest_goes_on(write):
    write("mine.py", PLUGINS)
    content = slicewise(*GRID, "--algorithms", "mine:dies,mine:good,mine:raises,mine:short,mine:nan,h")
    assert set(content["regret"]) == {"identity", "uniform", "h", "mine:good"} and len(content["results"]) == 8
    errors = {row["algorithm"]: row["error"] for row in content["failures"]}
    for name, words in {"dies": "process", "raises": "KeyError: 'oops'", "short": "shape (32,)", "nan": "NaN"}.items():
        assert words in errors[f"mine:{name}"]


@pytest.mark.parametrize(
    ("options", "words"),
    [
        (["--algorithms", "nope"], "no algorithm called 'nope'"),
        (["--algorithms", "quadtree"], "cannot take the domain 32"),
        (["--algorithms", "absent:f"], "cannot be loaded"),
        (["--domain", "9999x9999"], "at most 262,144 cells"),
        (["--domain", "262144", "--trials", "10000"], "too large"),
        (["--workload", "all"], "--workload"),
        (["--scale", "1.5"], "whole number"),
    ],
)
def test_refused_before_any_work(cli, write, options, words):
    result = cli(*GRID, *options, "-o", "out.json")
    assert result.code == 2 and words in result.err and not Path("out.json").exists()


def test_a_killed_run_resumes_to_the_same_results(write):
    write("mine.py", PLUGINS)
    arguments = [*GRID, "--algorithms", "h,mine:waits", "--workers", "1"]
    hold = Path(write("hold", ""))
    with subprocess.Popen(
        [sys.executable, "-m", "visualizer", *arguments, "-o", "out.json"], stderr=subprocess.DEVNULL
    ) as run:
        while not Path("out.json").exists() and run.poll() is None:
            time.sleep(0.02)
        run.kill()
    hold.unlink()
    before = sw.load_results("out.json").measured
    resumed = slicewise(*arguments, "-o", "out.json")
    assert 0 < len(before) < 8 == len(sw.load_results("out.json").rows)
    assert measurements(resumed) == measurements(slicewise(*arguments))
    assert {row["seconds_per_run"] for row in before} <= {row["seconds_per_run"] for row in resumed["results"]}


def test_other_results_are_never_overwritten(cli, write):
    cli(*GRID, "--algorithms", "h", "-o", "out.json")
    saved = Path("out.json").read_bytes()
    assert "its seed is 0, not 1" in cli(*GRID, "--seed", 1, "-o", "out.json").err
    assert "not the whole results" in cli(*GRID, "-o", write("notes.json", "{}")).err
    assert Path("out.json").read_bytes() == saved and Path("notes.json").read_text() == "{}"
    assert "h" not in cli(*GRID, "--algorithms", "hb", "-o", "out.json").json["regret"]
    assert {"h", "hb"} <= sw.load_results("out.json").regret.keys()


@pytest.mark.parametrize("kind", ["ranges", "maps"])
def test_version_1_opens_whole(kind):
    path = Path(__file__).with_name(f"version-1-{kind}.json")
    saved, opened = json.loads(path.read_text()), sw.load_results(path)
    assert opened.rows == saved["results"] and opened.conditions == saved["conditions"]


def test_a_function_from_python(write):
    results = sw.bench_maps(write("t.csv", TRUTH), ["laplace", lambda counts, epsilon: counts], epsilon=1, trials=2)
    assert results.to_frame().mean_score.round(6).tolist()[0] == 1 and "not checked" in results.caveats[-1]


@pytest.fixture(scope="module")
def cluster(tmp_path_factory):
    folder, dask = tmp_path_factory.mktemp("cluster"), shutil.which("dask", path=Path(sys.executable).parent)
    shared = [
        "--scheduler-file",
        "scheduler.json",
        "--host",
        "127.0.0.1",
        "--no-dashboard",
        "--dashboard-address",
        "127.0.0.1:0",
    ]
    commands = [["scheduler", "--port", "0"], *[["worker", "--nthreads", "1", "--no-nanny"]] * 2]
    processes = [
        subprocess.Popen([dask, *command, *shared], cwd=folder, stderr=subprocess.DEVNULL) for command in commands
    ]
    try:
        file = folder / "scheduler.json"
        while not (file.exists() and file.read_text().endswith("}")):
            assert processes[0].poll() is None
            time.sleep(0.1)
        address = json.loads(file.read_text())["address"]
        wait = f"from distributed import Client; Client({address!r}).wait_for_workers(2, timeout=60)"
        subprocess.run([sys.executable, "-c", wait], check=True)
        yield address
    finally:
        for process in processes:
            process.kill()
            process.wait()


def test_a_cluster_gives_the_local_results(write, cli, cluster):
    write("mine.py", PLUGINS)
    ranges, maps = [*GRID, "--algorithms", "dawa,mwem,mine:good"], ["bench", "maps", write("t.csv", TRUTH), "--json"]
    for arguments, local in ((ranges, slicewise(*ranges)), (maps, cli(*maps).json)):
        remote = slicewise(*arguments, "--scheduler", cluster)
        assert remote["failures"] == [] and measurements(remote) == measurements(local)


@pytest.mark.parametrize("suffix", ["csv", "parquet"])
def test_a_cluster_counts_a_folder_as_this_machine_does(write, cli, cluster, suffix):
    records = pd.read_csv(write("all.csv", RECORDS))
    Path("parts").mkdir()
    for part in range(3):
        getattr(records[part::3], f"to_{suffix}")(f"parts/{part}.{suffix}", index=False)
    records[1:].to_csv("noisy.csv", index=False)
    local = cli("score", "all.csv", "noisy.csv", "--json").json
    remote = slicewise("score", "parts", "noisy.csv", "--json", "--scheduler", cluster)
    assert remote["runs"] == local["runs"] and local["score"] < local["max_score"]


def test_a_cluster_plans_as_this_machine_does(write, cluster):
    search = {"epsilon": [1, 10], "mechanisms": "laplace,adaptive", "trials": 2}
    remote = sw.plan(write("t.csv", TRUTH), scheduler=cluster, **search).to_dict()
    assert len(remote["options"]) >= 4 and remote == sw.plan("t.csv", workers=1, **search).to_dict()
