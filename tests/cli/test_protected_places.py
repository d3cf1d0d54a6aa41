"""No output lands in a release's folder or on a ledger, and a draft is no more open than its file."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

import visualizer as sw
from tests.support import ROOT, SUBMISSION, TRUTH
from visualizer.writing import whole_file

RECORD = next((ROOT / "tests" / "promises").rglob("release.json")).read_bytes()
WRITERS = [
    "report truth.csv noisy.csv -o",
    "score truth.csv noisy.csv --segments",
    "assess truth.csv noisy.csv --segments",
    "assess truth.csv noisy.csv --unfit",
    "privatize truth.csv -o",
    "improve noisy.csv -o",
    "plan truth.csv -o",
    "bench maps truth.csv -o",
    "bench ranges -o",
]


def on_disk():
    return {path: path.is_file() and path.read_bytes() for path in Path().rglob("*")}


@pytest.fixture(autouse=True)
def files(write):
    write("truth.csv", TRUTH)
    write("noisy.csv", SUBMISSION)
    write("site/release.json", RECORD)
    write("site/index.html", "The public page")
    write("site/more/note.txt", "")
    write("software/release.json", '{"format": "another program\'s"}')
    write("slicewise-ledger.toml", "version = 1\n")
    Path("linked").symlink_to("site/more")
    Path("into.csv").symlink_to("site/new.csv")
    Path("site/away").symlink_to("../software")
    Path("spent.csv").symlink_to("slicewise-ledger.toml")


@pytest.mark.parametrize("line", WRITERS)
@pytest.mark.parametrize(("output", "said"), [("site/index.html", "holds a release"), ("spent.csv", "ledger")])
def test_every_command_is_refused_before_it_reads(cli, line, output, said):
    before, result = on_disk(), cli(*line.split(), output)
    assert result.code == 2 and said in result.err and "Read " not in result.err
    assert on_disk() == before


@pytest.mark.parametrize(
    "output",
    ["site/more/a.csv", "site/absent/a.csv", "linked/a.csv", "linked/../a.csv", "into.csv", "site/away/a.csv"],
)
def test_folders_below_and_links_count(cli, output):
    before, result = on_disk(), cli("privatize", "truth.csv", "-o", output)
    assert result.code == 2 and "holds a release" in result.err and on_disk() == before


@pytest.mark.parametrize("output", ["site.csv", "site/../a.csv", "software/a.csv"])
def test_a_place_beside_a_release_is_written(cli, output):
    assert cli("privatize", "truth.csv", "-o", output).code == 0 and Path(output).exists()


def test_python_and_fetch_are_refused_too(cli, monkeypatch):
    before = on_disk()
    for write in (
        sw.open("truth.csv", "noisy.csv").write_report,
        lambda output: sw.bench_maps("truth.csv", output=output),
        lambda output: sw.bench_ranges(output=output),
    ):
        with pytest.raises(sw.InputError, match="holds a release"):
            write("site/index.html")
        with pytest.raises(sw.InputError, match="ledger"):
            write("slicewise-ledger.toml")
    monkeypatch.setenv("SLICEWISE_CACHE", "site")
    result = cli("fetch", "baltimore-2019", "--from", "software")
    assert result.code == 2 and "holds a release" in result.err and on_disk() == before


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux tells where a stream goes")
@pytest.mark.parametrize(("output", "code"), [("site/index.html", 2), ("slicewise-ledger.toml", 2), ("log.txt", 0)])
def test_standard_output_counts(output, code):
    with Path(output).open("ab") as stream:
        before = on_disk()
        command = [sys.executable, "-m", "visualizer", "score", "truth.csv", "noisy.csv"]
        assert subprocess.run(command, stdout=stream).returncode == code
    assert (on_disk() == before) == (code == 2)


def test_a_draft_is_private_from_its_first_moment(monkeypatch):
    Path("noisy.csv").chmod(0o640)
    at_first, chmod = [], Path.chmod
    monkeypatch.setattr(Path, "chmod", lambda path, mode: (at_first.append(path.stat().st_mode), chmod(path, mode)))
    with whole_file(Path("noisy.csv")) as stream:
        assert os.fstat(stream.fileno()).st_mode & 0o777 == 0o640
    assert [mode & 0o077 for mode in at_first] == [0]
