"""The score command and the kernel, against a plain pandas and SciPy scorer and against themselves at larger sizes."""

import compileall
import re
import statistics
import sys
import timeit
from collections.abc import Iterator
from pathlib import Path

import visualizer as sw
from benchmarks.inputs import Inputs
from benchmarks.measuring import SLICEWISE, Figure, costs
from visualizer.measures.pie_chart.scorecard import score_submission


def measure(inputs: Inputs) -> Iterator[Figure]:
    # An installed package has its bytecode, as the baseline's libraries do. A checkout may not.
    compileall.compile_dir(Path(sw.__file__).parent, quiet=2)
    truth, submission, _ = inputs.baltimore
    score, records = (*SLICEWISE, "score"), inputs.records(1)
    ours, plain = costs(
        [(*score, records, submission), (sys.executable, inputs.tool("plain_scorer.py"), records, submission)], 9
    )
    yield Figure("`score`, 1,455,608 records: time", "s", ours.seconds, plain.seconds, 1 / 3)
    yield Figure("The same: peak memory", "MiB", ours.mebibytes, plain.mebibytes, 0.8)

    card = sw.score(truth, submission)
    kernel = statistics.median(
        timeit.repeat(lambda: score_submission(card.submission, card.parameters).total, number=1, repeat=51)
    )
    loop = statistics.median(float(re.findall(r"\d+\.\d+", output)[-1]) for output in plain.outputs)
    yield Figure("Scoring alone, 10,008 segments", "ms", 1000 * kernel, 1000 * loop, 1 / 50)

    larger, usual = costs([(*score, inputs.records(10), submission), (*score, records, submission)], 3)
    yield Figure("Ten times the records: time", "s", larger.seconds, usual.seconds, 10)
    yield Figure("The same: peak memory", "MiB", larger.mebibytes, usual.mebibytes, 1.5)

    by_person = (inputs.people(), "--person", "person")
    privatize = (*SLICEWISE, "privatize", *by_person, "--max-records", 10, "-o", inputs.scratch / "people-noisy.csv")
    both = costs([(*score, *by_person, submission), privatize], 1, warm_up=False)
    for command, cost in zip(("score", "privatize"), both, strict=True):
        work = f"`{command} --person`, 14.6 million records, in {cost.seconds:.0f} s: peak memory against 600 MB"
        yield Figure(work, "MiB", cost.mebibytes, 600e6 / 2**20, 1)

    larger, usual = costs([(*score, *inputs.more_segments(times)) for times in (10, 1)], 3)
    yield Figure("Ten times the segments: time", "s", larger.seconds, usual.seconds, 11)
    yield Figure("The same: peak memory", "MiB", larger.mebibytes, usual.mebibytes, 10)

    (counties,) = costs([(*score, *inputs.counties()[:2])], 1, warm_up=False)
    yield Figure(
        f"3,200 × 120 × 200, in {counties.seconds:.1f} s: peak memory against 2 GB",
        "MiB",
        counties.mebibytes,
        2e9 / 2**20,
        1,
    )
