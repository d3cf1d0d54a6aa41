"""Today's commands beside those of the last release, which is taken from the repository's history."""

import compileall
import subprocess
import sys
from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path

from benchmarks.inputs import Inputs
from benchmarks.measuring import Cost, Figure, costs

RELEASE = "2807e24"
_ROOT = Path(__file__).parents[1]
_START = "import sys; sys.path.insert(0, sys.argv.pop(1)); from visualizer.cli import main; main()"


def _checkouts(inputs: Inputs) -> list[Path]:
    released = inputs.scratch / RELEASE
    if not released.exists():
        archive = subprocess.check_output(["git", "archive", RELEASE], cwd=_ROOT)
        released.mkdir()
        subprocess.run(["tar", "-x"], input=archive, cwd=released, check=True)
    for checkout in (_ROOT, released):
        compileall.compile_dir(checkout / "visualizer", quiet=2)
    return [_ROOT, released]


def _now_and_then(checkouts: list[Path], arguments: Sequence[object], rounds: int) -> list[Cost]:
    """Work that is slow enough to run only a few times needs no warming up."""
    commands = [(sys.executable, "-c", _START, checkout, *arguments) for checkout in checkouts]
    return costs(commands, rounds, warm_up=rounds > 3)


def measure(inputs: Inputs) -> Iterator[Figure]:
    both = partial(_now_and_then, _checkouts(inputs))
    truth, submission, borders = inputs.baltimore
    now, then = both(["score", inputs.records(1), submission], 31)
    yield Figure("`score`, 1,455,608 records, beside the release", "s", now.seconds, then.seconds, 1)
    for command, most in ((["assess"], 1), (["report", "-o", inputs.scratch / "report.html"], 0.5)):
        now, then = both([*command, truth, submission, "--boundaries", borders], 3)
        yield Figure(f"`{command[0]}`, Baltimore, beside the release", "s", now.seconds, then.seconds, most)


def measure_large(inputs: Inputs) -> Iterator[Figure]:
    checkouts, tracts = _checkouts(inputs), inputs.tracts()[:2]
    for size, arguments, rounds, most in (
        ("19,990 types", ["score", *inputs.many_types()], 3, 0.1),
        ("85,000 regions × 10 types", ["assess", *tracts], 3, 0.5),
        ("85,000 regions × 10 types", ["report", *tracts, "-o", inputs.scratch / "report.html"], 1, 0.5),
    ):
        now, then = _now_and_then(checkouts, arguments, rounds)
        yield Figure(f"`{arguments[0]}`, {size}, beside the release: CPU", "s", now.cpu_seconds, then.cpu_seconds, most)
