"""Nothing that is written may land on something that is read."""

import json
import os
import subprocess
import sys
import zipfile
from pathlib import Path

import click
import pytest

import visualizer as sw
from tests.support import SUBMISSION, TRUTH, squares
from visualizer.cli import options, slicewise

PLUGIN = "def same(counts, epsilon):\n    return counts\n"
HEADER, *ROWS = TRUTH.splitlines(keepends=True)


def on_disk():
    return {path: path.read_bytes() for path in Path().rglob("*") if path.is_file() and path.suffix != ".pyc"}


@pytest.fixture(autouse=True)
def files(write, tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setattr(sys, "path", list(sys.path))
    monkeypatch.delitem(sys.modules, "own_noise", raising=False)
    write("calls/jan.csv", HEADER + "".join(ROWS[:2]))
    write("calls/feb.csv", HEADER + "".join(ROWS[2:]))
    for name in ("truth.csv", "public.csv", "~draft.csv"):
        write(name, TRUTH)
    for name in ("a.csv", "b.csv"):
        write(name, SUBMISSION)
    for name in ("map.shp", "map.dbf", "map.PRJ", "shapes/map.shp", "names.csv", "histogram.csv"):
        write(name, "1\n2\n")
    write("own_noise.py", PLUGIN)
    write("study.toml", 'truth = "truth.csv"\nsubmissions = ["a.csv", "b.csv"]\n')
    Path("soft.csv").symlink_to("truth.csv")
    Path("hard.csv").hardlink_to("calls/jan.csv")
    Path("linked").symlink_to("calls")
    Path("dangling.csv").symlink_to("calls/new.csv")
    with zipfile.ZipFile("all.zip", "w") as archive:
        archive.writestr("truth.csv", TRUTH)


@pytest.mark.parametrize(
    "line",
    [
        "privatize calls -o calls/jan.csv",
        "privatize calls -o calls/new.csv",
        "privatize calls -o linked/new.csv",
        "privatize linked -o calls/new.csv",
        "privatize calls -o dangling.csv",
        "privatize calls -o hard.csv",
        "privatize calls/*.csv -o calls/jan.csv",
        "privatize calls/*.csv -o calls/new.csv",
        "privatize ~/truth.csv -o truth.csv",
        "privatize truth.csv -o ~/truth.csv",
        "privatize truth.csv -o calls/../soft.csv",
        "privatize soft.csv -o truth.csv",
        "privatize all.zip/truth.csv -o all.zip",
        "privatize truth.csv --public-data ~/public.csv -o public.csv",
        "privatize truth.csv --mechanism own_noise:same -o own_noise.py",
        "privatize --config study.toml -o a.csv",
        "score --config study.toml --segments b.csv",
        "score --config study.toml --segments study.toml",
        "score truth.csv a.csv --config study.toml --segments b.csv",
        "score --incidents-csv calls --submission-csv a.csv --segments calls/feb.csv",
        "score truth.csv a.csv --labels names.csv --segments names.csv",
        "assess --config study.toml --segments b.csv",
        "assess truth.csv a.csv --boundaries map.shp --segments map.dbf",
        "assess truth.csv a.csv --boundaries map.shp --segments map.PRJ",
        "assess truth.csv a.csv --boundaries shapes --segments shapes/map.shp",
        "report truth.csv a.csv b.csv -o b.csv",
        "report calls a.csv -o calls/report.html",
        "bench maps calls -o calls/jan.csv",
        "bench maps truth.csv --mechanisms laplace,own_noise.py:same -o own_noise.py",
        "bench ranges --data bell histogram.csv -o histogram.csv",
        "bench ranges --truth calls -o calls/results.json",
        "bench ranges --algorithms own_noise:same -o own_noise.py",
    ],
)
def test_a_command_refuses_before_it_reads(cli, line):
    before = on_disk()
    result = cli(*line.split())
    assert (result.code, result.err.count("\n")) == (2, 1)
    assert " an input" in result.err
    assert on_disk() == before


@pytest.mark.parametrize(
    "line",
    [
        "privatize calls -o calls.csv",
        "privatize calls/*.csv -o calls/private.parquet",
        "privatize truth.csv -o a.csv",
        "privatize truth.csv -o ~draft.csv",
        "assess truth.csv a.csv --boundaries maps/wards.geojson --segments maps/wards.csv",
    ],
)
def test_a_neighbour_of_an_input_may_be_written(cli, write, line):
    write("maps/wards.geojson", json.dumps(squares(*(row.split(",")[0] for row in ROWS[::2]))))
    before, output = on_disk(), Path(line.split()[-1])
    assert cli(*line.split()).code == 0
    assert [path for path, content in on_disk().items() if before.get(path) != content] == [output]


@pytest.mark.parametrize(
    "call",
    [
        lambda: sw.write_report(["calls/jan.csv", "calls/feb.csv"], "a.csv", output="calls/feb.csv"),
        lambda: sw.write_report("absent.csv", {"mine": "a.csv"}, output="~/a.csv"),
        lambda: sw.write_report("truth.csv", "a.csv", config="study.toml", output="b.csv"),
        lambda: sw.open("calls", "a.csv").regroup(period="year").write_report("hard.csv"),
        lambda: sw.open("truth.csv", {"mine": [Path("a.csv")]}).write_report("a.csv"),
        lambda: sw.bench_maps("calls", output="calls/results.csv"),
        lambda: sw.bench_maps("truth.csv", "own_noise:same", output="own_noise.py"),
        lambda: sw.bench_maps("truth.csv", public_data=["public.csv"], output="public.csv"),
        lambda: sw.bench_ranges(["histogram.csv"], output="histogram.csv"),
    ],
)
def test_python_refuses_too(call):
    before = on_disk()
    with pytest.raises(sw.InputError, match=" an input"):
        call()
    assert on_disk() == before


def test_a_dataset_knows_its_files_from_another_folder():
    data = sw.open("truth.csv", "a.csv")
    os.chdir("calls")
    with pytest.raises(sw.InputError, match="also an input"):
        data.write_report("../truth.csv")


def test_a_link_to_itself_is_refused(cli):
    Path("loop.csv").symlink_to("loop.csv")
    assert "loop.csv: cannot be written" in cli("privatize", "truth.csv", "-o", "loop.csv").err


def test_every_command_that_writes_is_checked():
    def commands(group):
        for command in group.commands.values():
            yield from commands(command) if isinstance(command, click.Group) else [command]

    # A release's inputs come from its plan, so it checks its own folder: see tests/publishing/test_release.py.
    for command in set(commands(slicewise)) - {slicewise.commands["release"]}:
        names = {parameter.name for parameter in command.params}
        written = {parameter.name for parameter in command.params if parameter.type is options.WRITTEN}
        assert names & {"output", "segments"} <= written
        assert not written or "config" in names, "only with_settings checks a command's outputs"


def shell(line):
    return subprocess.run(["sh", "-c", f'"$0" -m visualizer {line}', sys.executable], capture_output=True, check=False)


@pytest.mark.parametrize("ending", ["/dev/stdout >> log", "/dev/stderr 2>> log", "/dev/fd/3 3>> log", "log >> log"])
def test_a_log_is_added_to(write, ending):
    write("log", "yesterday\n")
    assert shell(f"score truth.csv a.csv --segments {ending}").returncode == 0
    log = Path("log").read_text()
    assert log.startswith("yesterday\n")
    assert log.count("epsilon,region,period,score") == 1
    assert ("a scores" in log) == (" >>" in ending)


@pytest.mark.parametrize(
    "line",
    [
        "score truth.csv a.csv >> truth.csv",
        "score truth.csv a.csv --segments /dev/fd/3 3>> a.csv",
        "score /dev/stdin a.csv --segments truth.csv < truth.csv",
        "score truth.csv a.csv --segments /dev/stdin < b.csv",
    ],
)
def test_a_standard_stream_does_not_hide_an_input(line):
    before = on_disk()
    assert shell(line).returncode == 2
    assert on_disk() == before


def test_a_benchmark_adds_to_a_log_once(write):
    write("log", "yesterday\n")
    line = "bench ranges --data bell --algorithms identity --domain 8 --trials 2 --workers 1 -o /dev/fd/3 3>> log"
    assert shell(line).returncode == 0
    assert (
        len(json.loads(Path("log").read_text().removeprefix("yesterday\n"))["results"]) == 4
    )  # With uniform, at two scales.
