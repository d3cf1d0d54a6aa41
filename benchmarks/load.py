"""Twenty browsers' worth of requests for a minute. Each has uploaded a submission that only it may see."""

import random
import re
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import requests

from benchmarks.inputs import Inputs
from benchmarks.measuring import Figure, serve_command, server

BROWSERS, SECONDS = 20, 60
_PANELS = ("segment", "score-map", "headline", "worst", "explore-pickers", "by-type", "verdict-counts")


def browse(address: str, number: int, submission: bytes, seconds: float) -> tuple[int, int]:
    """How many requests it made, and how many answers were errors, lacked its own data or held another's."""
    rng, own, made, faults = random.Random(number), f"secret-{number}", 0, 0
    with requests.Session() as session:
        session.get(address).raise_for_status()  # The token gets the session its cookie.
        address = address.partition("?")[0]
        session.put(address + "upload", params={"batch": "1", "name": f"{own}.csv"}, data=submission).raise_for_status()
        session.post(address + "act/add-files", json={"role": "submissions", "batch": "1"}).raise_for_status()
        end = time.monotonic() + seconds
        while time.monotonic() < end:
            panel = rng.choice(_PANELS)
            wanted = rng.choice([own, own, f"secret-{(number + 1) % BROWSERS}"])
            query = {
                "submission": wanted,
                "region": str(rng.randrange(278)),
                "period": f"2019-{rng.randint(1, 12):02}",
                "bpt": str(rng.randrange(400, 700, 50)),
            }
            answer = session.get(f"{address}panel/{panel}", params=query, timeout=120)
            seen = set(re.findall(r"secret-\d+", answer.text))
            lacking = panel == "explore-pickers" and own not in seen
            made += 1
            faults += (
                not answer.ok or bool(re.search(r'"(problem|error)"', answer.text)) or bool(seen - {own}) or lacking
            )
    return made, faults


def _resident(pid: int) -> float:
    return int(re.findall(r"VmRSS:\s+(\d+)", Path(f"/proc/{pid}/status").read_text())[0]) / 1024


def measure(inputs: Inputs) -> Iterator[Figure]:
    truth, submission, borders = inputs.baltimore
    upload = submission.with_name("lap_eps10.csv").read_bytes()
    with (
        server(*serve_command(truth, submission, "--boundaries", borders)) as (address, pid),
        ThreadPoolExecutor(BROWSERS) as pool,
    ):
        visits = [pool.submit(browse, address, number, upload, SECONDS) for number in range(BROWSERS)]
        memory = []
        while not all(visit.done() for visit in visits):
            memory.append(_resident(pid))
            time.sleep(0.5)
        made, faults = map(sum, zip(*(visit.result() for visit in visits), strict=True))
    yield Figure("20 browsers for a minute: errors or leaks, against requests", "", faults, made, 0)
    third = len(memory) // 3
    yield Figure(
        "The same: peak memory in the last third, against the middle one",
        "MiB",
        max(memory[-third:]),
        max(memory[third:-third]),
        1.1,
    )
