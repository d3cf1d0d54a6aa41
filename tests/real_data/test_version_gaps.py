"""The gap between two real submissions by size of segment, and the warning that `score` gives."""

import subprocess
import sys

import pytest

import visualizer as sw
from tests.support import serving

RUNS = "lap@10", "privatized-mediocre-quality@4"
SEGMENTS, GAPS = [718, 1701, 917], pytest.approx([0.111724, 0.237974, 0.109179], abs=1e-6)


@pytest.fixture
def files(real):
    names = "ground_truth", "submissions/lap", "submissions/privatized-mediocre-quality"
    return [real / "baltimore" / f"{name}.csv" for name in names]


def test_on_the_command_line(cli, files):
    sizes = cli("compare", *files, "--pair", ",".join(RUNS), "--json").json["pair"]["by_size"]
    assert [size["segments"] for size in sizes] == SEGMENTS and [size["gap"] for size in sizes] == GAPS


def test_in_python(files):
    sizes = sw.open(*files).pair(*RUNS).by_size
    assert [size.segments for size in sizes] == SEGMENTS and [size.gap for size in sizes] == GAPS


def test_in_the_browser(visit, files):
    with serving(*files, files[1].with_name("too-good.csv")) as address:
        tab = visit(f"{address}compare?a={RUNS[0]}&b={RUNS[1]}")
        rows = [row[:3] for row in tab.rows(".card:has-text('The gap is the sum')")]
        assert rows[:3] == [
            ["Under 100", "718", "+0.112"],
            ["100 to 499", "1,701", "+0.238"],
            ["500 or more", "917", "+0.109"],
        ]
        assert "higher in segments of every size" in tab.text("main") and "share no epsilon" in tab.text("main")
        tab.choose("b", "too-good@10")
        assert "share no epsilon" not in tab.text("main") and "lap has too little" not in tab.text("main")
        assert "too-good has too little noise at ε 1 and 2." in tab.text("main")
        tab.click(".card:has-text('Click an epsilon') td button")
        assert tab.query["a"] == "lap@1"


def test_score_warns_only_of_the_file_that_is_too_good(files):
    assert {warning.code for warning in sw.score(files[0], files[1].with_name("too-good.csv")).warnings} == {"too_good"}
    script = (
        "import sys, visualizer as sw; print(sw.score(*sys.argv[1:]).warnings, {'scipy', 'pandas'} & {*sys.modules})"
    )
    assert subprocess.check_output([sys.executable, "-c", script, *files[:2]], text=True).strip() == "() set()"
