"""Long work in threads, with progress and a way to stop it."""

import threading
import time
from collections.abc import Callable, Hashable
from concurrent.futures import Future, wait
from typing import Any, Generic, TypeVar

from visualizer import progress
from visualizer.bench.runner import all_cores
from visualizer.workspace.cache import Cache

Result = TypeVar("Result")

# Work that ends this soon is simply waited for, and shows no progress bar.
_GRACE_SECONDS = 0.5
_PATIENCE_SECONDS = 3.0


def spare_cores() -> int:
    """How many processes a job may start. A core is left for the pages."""
    return max(all_cores() - 1, 1)


class Cancelled(Exception):
    pass


class Job(Generic[Result]):
    """Runs `work` once one of the `slots` is free. With `patience`, it stops when nobody asks for that long."""

    def __init__(self, work: Callable[[], Result], slots: threading.Semaphore, patience: float | None = None) -> None:
        self.future: Future[Result] = Future()
        self.what, self.share = "", 0.0
        self.started = self.asked = time.monotonic()
        self._patience, self._cancelled = patience, False
        threading.Thread(target=self._run, args=(work, slots), daemon=True).start()

    def cancel(self) -> None:
        self._cancelled = True

    @property
    def stopped(self) -> bool:
        return self.future.done() and isinstance(self.future.exception(), Cancelled)

    def _stop_if_unwanted(self) -> None:
        if self._cancelled or (self._patience and time.monotonic() - self.asked > self._patience):
            raise Cancelled

    def _listen(self, what: str, done: int, total: int) -> None:
        self._stop_if_unwanted()
        # Steps within a step do not move the bar.
        if what == self.what or not self.what or self.share >= 1:
            self.what, self.share = what, done / max(total, 1)

    def _run(self, work: Callable[[], Result], slots: threading.Semaphore) -> None:
        try:
            with slots, progress.reporting_to(self._listen):
                self._stop_if_unwanted()
                self.future.set_result(work())
        except BaseException as error:
            self.future.set_exception(error)


class Pending(Exception):
    """The result is on its way. Ask again."""

    def __init__(self, job: Job[Any]) -> None:
        self.what, self.share = job.what or "Working", job.share


class Jobs:
    """Fills a cache in the background. Work stops by itself once its page is left or its inputs change."""

    def __init__(self, cache: Cache) -> None:
        self._cache = cache
        self._running: dict[tuple[Hashable, ...], Job[Any]] = {}
        self._slots, self._long_slots = threading.Semaphore(3), threading.Semaphore(1)
        self._lock = threading.Lock()

    def result(self, key: tuple[Hashable, ...], compute: Callable[[], Result]) -> Result:
        """The result if it is ready or soon will be; else this raises Pending."""
        if self._cache.has(key):
            return self._cache.get(key, compute)
        with self._lock:
            # A failure is kept until it has been shown.
            self._running = {
                other: job
                for other, job in self._running.items()
                if not job.stopped
                and (other == key or not job.future.done() or time.monotonic() - job.asked < _PATIENCE_SECONDS)
            }
            if key not in self._running:
                self._running[key] = Job(lambda: self._cache.get(key, compute), self._slots, _PATIENCE_SECONDS)
            job: Job[Result] = self._running[key]
        job.asked = time.monotonic()
        wait([job.future], max(job.started + _GRACE_SECONDS - job.asked, 0))
        if not job.future.done() or job.stopped:
            raise Pending(job)
        with self._lock:
            self._running.pop(key, None)
        return job.future.result()

    def start(self, work: Callable[[], Result]) -> Job[Result]:
        """Work that goes on until it ends or is cancelled. One such job runs at a time."""
        return Job(work, self._long_slots)


class LatestWork(Generic[Result]):
    """A benchmark or a search that the user starts: its latest result, and the job that is making the next."""

    def __init__(self, jobs: Jobs, when_done: Callable[[], None] = lambda: None) -> None:
        self._jobs, self._when_done = jobs, when_done
        self._earlier: Result | None = None
        self.job: Job[Result] | None = None

    def start(self, work: Callable[[], Result]) -> None:
        self.cancel()
        self.job = self._jobs.start(work)
        self.job.future.add_done_callback(self._ended)

    def _ended(self, _: Future[Result]) -> None:
        self._earlier = self.result  # So that the result from before leaves memory.
        self._when_done()

    def cancel(self) -> None:
        """Stop the job. The result from before it stays."""
        self._earlier, job, self.job = self.result, self.job, None
        if job:
            job.cancel()

    def show(self, result: Result) -> None:
        self.cancel()
        self._earlier = result

    @property
    def result(self) -> Result | None:
        job = self.job
        return job.future.result() if job and job.future.done() and not job.future.exception() else self._earlier
