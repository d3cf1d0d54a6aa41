import threading
import time

import pytest

from visualizer import progress
from visualizer.workspace.cache import Cache
from visualizer.workspace.jobs import Cancelled, Job, Jobs, Pending


def endless():
    while True:
        progress.report("Counting", 1, 4)
        time.sleep(0.005)


def test_slow_work_shows_progress_and_runs_once():
    jobs, go, calls = Jobs(Cache()), threading.Event(), []

    def work():
        calls.append(1)
        progress.report("Counting", 1, 4)
        return go.wait()

    for _ in range(2):
        with pytest.raises(Pending) as pending:
            jobs.result(("key",), work)
    assert (pending.value.what, pending.value.share) == ("Counting", 0.25)
    go.set()
    assert jobs._cache.get(("key",), work) is jobs.result(("key",), work) is True and calls == [1]


def test_work_stops_when_cancelled_or_abandoned():
    cancelled, abandoned = (Job(endless, threading.Semaphore(), patience) for patience in (None, 0.05))
    cancelled.cancel()
    assert all(isinstance(job.future.exception(30), Cancelled) for job in (cancelled, abandoned))
