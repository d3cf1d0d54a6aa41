"""Today's commands beside those of the last release, which is taken from the repository's history."""

import compileall
import json
import subprocess
import sys
from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path

from benchmarks.inputs import Inputs
from benchmarks.measuring import Cost, Figure, costs

RELEASE = "b4a658f"
_ROOT = Path(__file__).parents[1]
_START = "import sys; sys.path.insert(0, sys.argv.pop(1)); from visualizer.cli import main; main()"


def now_and_then(inputs: Inputs) -> list[list[object]]:
    """The command `slicewise` of this checkout, and that of the release."""
    released = inputs.scratch / RELEASE
    if not released.exists():
        archive = subprocess.check_output(["git", "archive", RELEASE], cwd=_ROOT)
        released.mkdir()
        subprocess.run(["tar", "-x"], input=archive, cwd=released, check=True)
    for checkout in (_ROOT, released):
        compileall.compile_dir(checkout / "visualizer", quiet=2)
    return [[sys.executable, "-c", _START, checkout] for checkout in (_ROOT, released)]


def both_costs(inputs: Inputs, arguments: Sequence[object], rounds: int) -> list[Cost]:
    """Work that is slow enough to run only a few times needs no warming up."""
    return costs([[*slicewise, *arguments] for slicewise in now_and_then(inputs)], rounds, warm_up=rounds > 3)


def _check_same_assessment(now: Cost, then: Cost) -> None:
    """Speed counts only with the same results. Repairs and the verdict `phantom` have changed on purpose."""
    runs = (json.loads(cost.outputs[0])["runs"] for cost in (now, then))
    for ours, theirs in zip(*runs, strict=True):
        for key in ("mean", "share_faithful", "sampling_benchmark", "equivalent_sample", "baseline", "remedies"):
            if ours[key] != theirs[key]:
                raise ValueError(f"{key} is {ours[key]}, and was {theirs[key]} in the release")


def measure(inputs: Inputs) -> Iterator[Figure]:
    both = partial(both_costs, inputs)
    truth, submission, borders = inputs.baltimore
    for size, files, rounds in (
        ("1,455,608 records", (inputs.records(1), submission), 21),
        ("Baltimore's counts", (truth, submission), 21),
        ("19,990 types", inputs.many_types(), 5),
    ):
        now, then = both(["score", *files], rounds)
        yield Figure(f"`score`, {size}, beside the release", "s", now.seconds, then.seconds, 1)
    baltimore = [truth, submission, "--boundaries", borders]
    now, then = both(["assess", "--json", *baltimore], 5)
    _check_same_assessment(now, then)
    yield Figure("`assess`, Baltimore, beside the release", "s", now.seconds, then.seconds, 0.6)
    now, then = both(["report", "-o", inputs.scratch / "report.html", *baltimore], 5)
    yield Figure("`report`, Baltimore, beside the release", "s", now.seconds, then.seconds, 0.6)


def measure_large(inputs: Inputs) -> Iterator[Figure]:
    now, then = both_costs(inputs, ["assess", "--json", *inputs.tracts()[:2]], 3)
    _check_same_assessment(now, then)
    yield Figure("`assess`, 85,000 regions, beside the release: CPU", "s", now.cpu_seconds, then.cpu_seconds, 0.5)
