"""One browser's benchmarks: the latest results of each kind, and the job that is making the next."""

from functools import partial

from visualizer.bench.grid import Grid
from visualizer.bench.results import Results
from visualizer.bench.runner import run_grid
from visualizer.workspace.jobs import Job, Jobs, spare_cores


class Benchmarks:
    def __init__(self, jobs: Jobs) -> None:
        self._jobs = jobs
        self._results: dict[str, Results] = {}
        self.latest: dict[str, Job[Results]] = {}

    def start(self, grid: Grid) -> None:
        self.cancel(grid.kind)
        self.latest[grid.kind] = self._jobs.start(partial(run_grid, grid, workers=spare_cores()))

    def cancel(self, kind: str) -> None:
        """Stop the job. The results from before it stay."""
        self.results(kind)
        if job := self.latest.pop(kind, None):
            job.cancel()

    def show(self, results: Results) -> None:
        self.cancel(results.kind)
        self._results[results.kind] = results

    def results(self, kind: str) -> Results | None:
        job = self.latest.get(kind)
        if job and job.future.done() and not job.future.exception():
            self._results[kind] = job.future.result()
        return self._results.get(kind)

    def close(self) -> None:
        for kind in list(self.latest):
            self.cancel(kind)
