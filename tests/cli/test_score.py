import os
import subprocess
import sys
from pathlib import Path

import pandas as pd
import pytest

import visualizer as sw
from tests.support import SUBMISSION, TRUTH

TOTAL = sw.score_counts(
    [[60, 40, 0], [1200, 300, 100], [1, 19, 0], [5, 5, 5]], [[40, 60, 0], [1900, 200, 110], [0, 19, 7], [5, 5, 5]]
).score.sum()


@pytest.fixture
def files(write):
    return write("truth.csv", TRUTH), write("private.csv", SUBMISSION)


def test_summary(cli, files):
    result = cli("score", *files)
    assert result.out.startswith(f"private scores {TOTAL:.2f} of 4")
    assert "MPP, a slice is invented" in result.out
    assert result.code == 0
    assert [line.split(":")[0] for line in result.err.splitlines()] == ["Read truth.csv", "Read private.csv"]


def test_json(cli, files):
    report = cli("score", *files, "--json").json
    assert (report["score"], report["max_score"], report["mean"]) == pytest.approx((TOTAL, 4, TOTAL / 4))
    assert report["parameters"]["frequency_threshold"] == 0.05
    assert [run["epsilon"] for run in report["runs"]] == [1.0]
    assert sum(report["runs"][0]["lost"].values()) == pytest.approx(4 - TOTAL)
    assert cli("score", files[0], files[0], "--json").json["runs"][0]["epsilon"] is None


def test_metric_options_reach_the_kernel(cli, files):
    assert cli("score", *files, "--json", "--bias-penalty", "0").json["score"] == pytest.approx(TOTAL + 0.25)


def test_the_challenges_flags(cli, write):
    coded = [
        write(name, text.replace("Old Town", "7").replace("New Bay", "3"))
        for name, text in (("t.csv", TRUTH), ("s.csv", SUBMISSION))
    ]
    report = cli("score", "--incidents-csv", coded[0], "--submission-csv", coded[1], "--json-report").json
    assert list(report) == ["score", "details"]
    assert report["details"][1] == {"epsilon": 1.0, "neighborhood": 3, "year": 2019, "month": 2, "score": 1.0}


@pytest.mark.parametrize(("name", "read"), [("out.csv", pd.read_csv), ("out.parquet", pd.read_parquet)])
def test_segments(cli, files, name, read):
    cli("score", *files, "--segments", name)
    frame = read(name)
    assert (
        " ".join(frame) == "epsilon region period score jsd mpp bp truth_total submission_total tvd mae rmse mean_error"
    )
    assert frame.iloc[3][["region", "period", "bp", "truth_total"]].tolist() == ["Old Town", "2019-02", 0.25, 1600]


@pytest.mark.parametrize(("least", "code"), [("0.5", 0), ("0.9", 1), ("90", 2), ("nan", 2)])
def test_fail_under(cli, files, least, code):
    assert cli("score", *files, "--fail-under", least).code == code


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        (",40,60", ",-4,60", ["row 2", "'Theft'", "'-4'", "--clip-negatives"]),
        (",19,7", ",,7", ["row 4", "'Noise'", "blank"]),
        (",19,7", ",many,7", ["row 4", "'Noise'", "'many'"]),
        (",19,7", ",inf,7", ["row 4", "'Noise'", "'inf'"]),
        ("New Bay,2019,2", "New Bay,2019,1", ["repeated", "'New Bay'", "'2019-01'", "rows 4 and 5"]),
        ("1.0,New Bay,2019,2,5,5,5\n", "", ["missing", "'New Bay'", "'2019-02'"]),
        ("5,5,5\n", "5,5,5\n1.0,Elsewhere,2019,2,5,5,5\n", ["lacks", "'Elsewhere'"]),
        (",5,5,5\n", ",5", ["row 5", "5 values"]),
        ("Fire", "Flood", ["missing", "'Fire'", "'Flood'"]),
        ("Fire", "Noise", ["'Noise' twice"]),
        ("1.0,New Bay,2019,2", "0,New Bay,2019,2", ["row 5", "epsilon"]),
        ("2019,2,5", "2019,13,5", ["row 5", "month"]),
    ],
)
def test_bad_input_gets_one_message_and_writes_nothing(cli, files, write, old, new, words):
    write("private.csv", SUBMISSION.replace(old, new))
    write("out.csv", "earlier")
    result = cli("score", *files, "--segments", "out.csv")
    assert (result.code, result.out, result.err.count("\n")) == (2, "", 1)
    assert [word for word in ["private.csv", *words] if word not in result.err] == []
    assert Path("out.csv").read_text() == "earlier"


def test_missing_file_and_column(cli, files):
    assert cli("score", files[0], "absent.csv") == (
        2,
        "",
        "Error: absent.csv: no such file. Check the name and the folder.\n",
    )
    assert "truth.csv: it has no 'ward' column" in cli("score", *files, "--region", "ward").err


def test_an_input_is_never_overwritten(cli, files):
    assert cli("score", *files, "--segments", files[0]).code == 2
    assert Path(files[0]).read_text() == TRUTH


def test_scoring_loads_no_heavy_library(files):
    result = subprocess.run(
        [sys.executable, "-X", "importtime", "-m", "visualizer", "score", *files],
        capture_output=True,
        text=True,
        check=True,
    )
    loaded = {line.split("|")[-1].strip() for line in result.stderr.splitlines()}
    assert "numpy" in loaded
    assert not loaded & {"dash", "geopandas", "opendp", "pandas", "plotly", "scipy", "shapely"}


def test_planning_does_not_load_opendp(files):
    small = ["--epsilon", "1", "--mechanisms", "laplace", "--trials", "2", "--workers", "1"]
    command = [sys.executable, "-m", "visualizer", "plan", files[0], *small]
    # Workers inherit the variable, so their imports are listed too.
    result = subprocess.run(command, capture_output=True, text=True, env=os.environ | {"PYTHONPROFILEIMPORTTIME": "1"})
    assert result.returncode == 0 and "visualizer.planning" in result.stderr and "opendp" not in result.stderr


def test_scoring_two_plain_files_loads_no_reader_that_they_do_not_need(write):
    slow = ["pandas", "scipy", "shapely", "pyproj", "zipfile", "tempfile", "hashlib", "fractions"]
    slow += ["visualizer.reading.facts", "visualizer.reading.groups", "visualizer.workspace.uploads"]
    program = (
        "import atexit, sys; from visualizer.cli import main; "
        f"atexit.register(lambda: print('loaded', sorted({{*sys.modules}} & {{*{slow}}}))); main()"
    )
    files = write("truth.csv", TRUTH), write("noisy.csv", SUBMISSION)
    printed = subprocess.run([sys.executable, "-c", program, "score", *files], capture_output=True, text=True).stdout
    assert "noisy scores" in printed and printed.endswith("loaded []\n")
