"""Today's commands beside those of the last release, which is taken from the repository's history."""

import compileall
import subprocess
import sys
from collections.abc import Iterator, Sequence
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


def measure(inputs: Inputs) -> Iterator[Figure]:
    checkouts = _checkouts(inputs)
    _, submission, _ = inputs.baltimore

    def both(arguments: Sequence[object], rounds: int) -> list[Cost]:
        return costs([(sys.executable, "-c", _START, checkout, *arguments) for checkout in checkouts], rounds)

    now, then = both(["score", inputs.records(1), submission], 9)
    yield Figure("`score`, 1,455,608 records, beside the release", "s", now.seconds, then.seconds, 1.1)
