"""A figure with its baseline, and the processes that figures are taken from."""

import json
import statistics
import subprocess
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import NamedTuple

from visualizer.wording import amount

SLICEWISE = (sys.executable, "-m", "visualizer")
# A child's peak memory starts from its parent's, so each command is started by a small process of its own.
_TIMER = """import json, resource, subprocess, sys, time
started = time.perf_counter()
done = subprocess.run(sys.argv[1:], capture_output=True, text=True)
sys.exit(done.stderr) if done.returncode else None
seconds = time.perf_counter() - started
used = resource.getrusage(resource.RUSAGE_CHILDREN)
print(json.dumps([seconds, used.ru_utime + used.ru_stime, used.ru_maxrss / 1024, done.stdout]))"""


class Figure(NamedTuple):
    """`most` is the largest ratio of `value` to `baseline` that meets the target."""

    work: str
    unit: str
    value: float
    baseline: float
    most: float

    @property
    def met(self) -> bool:
        return self.value <= self.most * self.baseline

    @property
    def row(self) -> str:
        value, baseline = (f"{amount(number)} {self.unit}".strip() for number in (self.value, self.baseline))
        return (
            f"| {self.work} | {value} | {baseline} | {self.value / self.baseline:.3g} | "
            f"{self.most:.3g} | {'yes' if self.met else 'no'} |"
        )


class Cost(NamedTuple):
    seconds: float
    cpu_seconds: float
    mebibytes: float
    outputs: list[str]


def costs(commands: Sequence[Sequence[object]], rounds: int, *, warm_up: bool = True) -> list[Cost]:
    """Each command's median cost. They take turns, after a round that warms the disk cache unless told not to."""
    runs = [
        [
            json.loads(subprocess.check_output([sys.executable, "-c", _TIMER, *map(str, command)]))
            for command in commands
        ]
        for _ in range(rounds + warm_up)
    ]
    columns = [list(zip(*own, strict=True)) for own in zip(*runs[warm_up:], strict=True)]
    return [
        Cost(statistics.median(seconds), statistics.median(cpu), statistics.median(memory), list(outputs))
        for seconds, cpu, memory, outputs in columns
    ]


@contextmanager
def server(*command: object) -> Iterator[tuple[str, int]]:
    """The address that a server prints, with its token, and its process id."""
    with subprocess.Popen(
        list(map(str, command)), stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True
    ) as process:
        try:
            assert process.stdout is not None
            yield process.stdout.readline().split()[-1], process.pid
        finally:
            process.terminate()


def serve_command(*arguments: object) -> list[object]:
    return [*SLICEWISE, "serve", *arguments, "--port", 0, "--no-browser"]
