"""Only a low score exits 1, and a command that is stopped leaves nothing behind."""

import os
import signal
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import click
import pytest

from tests.support import SUBMISSION, TRUTH
from visualizer import limits
from visualizer.cli import main
from visualizer.mechanisms.privatizing import Privatizer
from visualizer.workspace.upload_folder import UploadFolder

SCORE = ["score", "truth.csv", "private.csv"]
COMMAND = [sys.executable, "-m", "visualizer"]
SLOW = """import ctypes, os, pathlib, time
def wait(*_):
    pathlib.Path(f"{os.getpid()}.started").touch()
    time.sleep(60)
def hold(*_):
    pathlib.Path(f"{os.getpid()}.started").touch()
    ctypes.PyDLL(None).sleep(60)  # Unlike time.sleep, it lets no other thread run.
"""


@pytest.fixture(autouse=True)
def files(write):
    write("truth.csv", TRUTH)
    write("private.csv", SUBMISSION)
    write("slow.py", SLOW)


def started():
    deadline = time.monotonic() + 60
    while not (marks := list(Path().glob("*.started"))):
        assert time.monotonic() < deadline
        time.sleep(0.02)
    return int(marks[0].stem)


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="only Linux has a disk that is always full")
@pytest.mark.parametrize("arguments", [SCORE, [*SCORE, "--json"], [*SCORE, "--segments", "/dev/full"], ["--help"]])
def test_a_full_disk(arguments):
    with Path("/dev/full").open("wb") as full:
        done = subprocess.run([*COMMAND, *arguments], stdout=full, stderr=subprocess.PIPE, text=True, check=False)
    assert done.returncode == 2
    assert "No space left" in done.stderr.splitlines()[-1]
    assert "Traceback" not in done.stderr


@pytest.mark.parametrize(
    ("arguments", "stream"),
    [(SCORE, "stdout"), ([*SCORE, "--segments", "/dev/stdout"], "stdout"), (["-h"], "stdout"), (["nope"], "stderr")],
)
def test_a_closed_pipe(arguments, stream):
    reader, writer = os.pipe()
    os.close(reader)
    done = subprocess.run([*COMMAND, *arguments], **{stream: writer}, check=False)
    os.close(writer)
    assert done.returncode == 141


@pytest.mark.parametrize(("fault", "code"), [(KeyboardInterrupt, 130), (EOFError, 3), (KeyError, 3), (MemoryError, 2)])
def test_an_interruption_or_a_crash(cli, monkeypatch, fault, code):
    def fail(*_):
        raise fault

    monkeypatch.setattr("visualizer.cli.score._summarize", fail)
    result = cli(*SCORE, "--fail-under", "1")
    assert (result.code, "Traceback" in result.err) == (code, code == 3)


@pytest.mark.parametrize("number", [signal.SIGTERM, signal.SIGHUP, signal.SIGINT])
def test_a_signal_while_writing_keeps_the_old_file(write, number):
    write("out.csv", "old")
    program = (
        "import signal, slow, visualizer.cli, visualizer.writing as writing; writing.write_columns_csv = slow.wait; "
        "signal.signal(signal.SIGHUP, signal.SIG_DFL); signal.signal(signal.SIGINT, signal.default_int_handler); "
        "visualizer.cli.main()"
    )
    with subprocess.Popen([sys.executable, "-c", program, *SCORE, "--segments", "out.csv"]) as process:
        started()
        assert list(Path().glob(".*.part"))
        process.send_signal(number)
    assert (process.returncode, Path("out.csv").read_text(), list(Path().glob(".*.part"))) == (128 + number, "old", [])


def test_sigterm_ends_the_workers():
    arguments = ["bench", "maps", "truth.csv", "--mechanisms", "slow:wait", "--workers", "1"]
    with subprocess.Popen([*COMMAND, *arguments]) as process:
        worker = started()
        process.terminate()
    assert process.returncode == 143
    with pytest.raises(ProcessLookupError):
        os.kill(worker, 0)


@pytest.mark.parametrize("plugin", ["wait", "hold"] if sys.platform == "linux" else ["wait"])
def test_no_process_outlives_kill_9(plugin):
    arguments = ["bench", "maps", "truth.csv", "--mechanisms", f"slow:{plugin}", "--workers", "2", "--epsilon", "1,2"]
    with subprocess.Popen([*COMMAND, *arguments], stdout=subprocess.PIPE, stderr=subprocess.STDOUT) as process:
        started()
        process.kill()
        # Every process that the command started holds this pipe, which ends only when the last has gone.
        process.communicate(timeout=30)
    assert process.returncode == -signal.SIGKILL


def test_only_a_dead_servers_uploads_are_cleared(tmp_path, monkeypatch, write):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    live = UploadFolder()
    program = (
        "import os; from visualizer.workspace.upload_folder import UploadFolder; "
        "folder = UploadFolder(); print(folder.name, flush=True); os._exit(0)"
    )
    environment = os.environ | {"TMPDIR": str(tmp_path)}
    dead = Path(subprocess.check_output([sys.executable, "-c", program], env=environment, text=True).strip())
    kept = [write(f"{live.name}/a.csv", TRUTH), write("slicewise-uploads-old/a.csv", TRUTH)]
    kept.append(write("elsewhere/server.lock", ""))
    Path("slicewise-uploads-link").symlink_to("elsewhere")
    with monkeypatch.context() as patch:
        patch.setattr(os, "getuid", lambda: dead.stat().st_uid + 1)
        UploadFolder().cleanup()
    assert dead.exists()
    UploadFolder().cleanup()
    assert not dead.exists()
    assert all(Path(path).exists() for path in kept)
    live.cleanup()


def test_a_new_server_clears_up_after_a_killed_one(tmp_path, monkeypatch):
    monkeypatch.setenv("TMPDIR", str(tmp_path))
    folders = []
    for number in (signal.SIGKILL, signal.SIGTERM):
        arguments = ["serve", "truth.csv", "--port", "0", "--no-browser"]
        with subprocess.Popen([*COMMAND, *arguments], stdout=subprocess.PIPE) as server:
            server.stdout.readline()
            folders.append(set(tmp_path.glob("slicewise-uploads-*")))
            server.send_signal(number)
    assert [len(found) for found in folders] == [1, 1]
    assert folders[0] != folders[1]
    assert not list(tmp_path.glob("slicewise-uploads-*"))


@pytest.mark.parametrize(
    ("limit", "value", "mechanism"),
    [("CELLS", 30, "laplace"), ("SEGMENTS", 8, "laplace"), ("FRACTIONAL_CELLS", 30, "pooled")],
)
def test_privatize_checks_its_runs_before_it_works(cli, monkeypatch, limit, value, mechanism):
    monkeypatch.setattr(limits, limit, value)
    arguments = ["privatize", "truth.csv", "-o", "out.csv", "--mechanism", mechanism]
    assert cli(*arguments, "--epsilon", "1,2").code == 0
    monkeypatch.delattr(Privatizer, "run")
    result = cli(*arguments)
    assert result.code == 2
    assert "At most 2 runs would fit" in result.err


def test_a_pattern_stays_one_table_on_windows(write, monkeypatch, capsys):
    class Windows:
        name = "nt"

        def __getattr__(self, attribute):
            return getattr(os, attribute)

    header, *rows = TRUTH.splitlines(keepends=True)
    for at, row in enumerate(rows):
        write(f"part{at}.csv", header + row)
    monkeypatch.setattr(click.core, "os", Windows())
    monkeypatch.setattr(sys, "argv", ["slicewise", "score", "part*.csv", "truth.csv"])
    monkeypatch.setattr("visualizer.cli.gc.set_threshold", lambda _: None)
    with pytest.raises(SystemExit):
        main()
    assert "scores 4.00 of 4" in capsys.readouterr().out
