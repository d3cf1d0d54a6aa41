"""Running a grid's tasks on this machine's cores or on a cluster, and saving results as they come."""

import sys
import time
from collections import deque
from collections.abc import Generator, Iterator, Sequence
from concurrent.futures import FIRST_COMPLETED, BrokenExecutor, Executor, Future, wait
from contextlib import closing, contextmanager
from multiprocessing import Pipe
from pathlib import Path
from tempfile import TemporaryDirectory

import cloudpickle
import loky

from visualizer import limits, progress
from visualizer.bench.grid import KEYS, Grid, Row, Task, is_outdated, outdated_notice
from visualizer.bench.results import Results, has_measure
from visualizer.bench.storage import results_to_resume, save_results
from visualizer.bench.worker import end_with_parent, perform
from visualizer.cluster import Scheduler, connected
from visualizer.errors import InputError
from visualizer.measures.measure import PIE
from visualizer.mechanisms.time_limit import TimeLimit
from visualizer.settings import checked_number, checked_whole
from visualizer.writing import is_stream

_WHAT = "Running the grid"
_DIED = {"error": "it ended its worker's process"}
# One thread a worker: the cores are already taken, and sums then come out the same on any machine.
_ONE_THREAD = dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"), "1")


def all_cores() -> int:
    return int(loky.cpu_count())


@contextmanager
def _executor(workers: int, scheduler: Scheduler | None) -> Iterator[tuple[Executor, int]]:
    """An executor, and how many tasks keep it busy."""
    if scheduler:
        with connected(scheduler) as client:
            yield client.get_executor(pure=False), max(2 * sum(client.nthreads().values()), 16)
        return
    lifeline, held_end = Pipe(duplex=False)
    with lifeline, held_end:
        pool = loky.ProcessPoolExecutor(workers, initializer=end_with_parent, initargs=(lifeline,), env=_ONE_THREAD)
        try:
            yield pool, 2 * workers
        finally:
            pool.shutdown(kill_workers=True)


def _send_plugins_along(names: Sequence[str]) -> None:
    """A module in the working folder travels with its tasks, since a cluster's workers do not have it."""
    for name in names:
        module = sys.modules.get(name.rpartition(":")[0].removesuffix(".py"))
        file = getattr(module, "__file__", None)
        if file and Path(file).resolve().parent == Path.cwd().resolve():
            cloudpickle.register_pickle_by_value(module)


def _contender(task: Task) -> str:
    return str(list(task.setting.values())[-1])


def _packed(task: Task) -> bytes:
    try:
        return bytes(cloudpickle.dumps(task.work))
    except Exception as error:
        raise InputError(
            f"{_contender(task)} cannot be sent to a worker ({error}). Make what it uses inside the function."
        ) from error


def _ending(future: Future[Row]) -> Row:
    if isinstance(error := future.exception(), BrokenExecutor):
        raise error
    if error and type(error).__name__ != "KilledWorker":
        raise InputError(
            f"A worker failed with {error!r}. Check that the cluster is up and has this Slicewise, then run the "
            "command again."
        )
    return _DIED if error else future.result()


def _outcomes(
    tasks: Sequence[Task], workers: int, scheduler: Scheduler | None, seconds: float | None = None
) -> Generator[tuple[Task, Row] | None]:
    """Each task with its outcome, as they end; and None now and then, so that the caller can stop.

    A plug-in has `seconds` for each call. Once it passes them, all its unfinished settings fail, so that the wait is
    not repeated.
    """
    waiting, suspects = deque(tasks), deque[Task]()
    while waiting or suspects:
        # A dying process takes the whole pool down, so what was running is then tried alone.
        alone = bool(suspects)
        queue = suspects if alone else waiting
        running: dict[Future[Row], Task] = {}
        clocks: list[tuple[Task, TimeLimit]] = []
        with (
            TemporaryDirectory(prefix="slicewise-") as notes,
            _executor(1 if alone else workers, scheduler) as (executor, room),
        ):
            try:
                while queue or running:
                    while queue and len(running) < (1 if alone else room):
                        limit = TimeLimit(seconds, Path(notes, str(len(clocks)))) if seconds else None
                        clocks += [(queue[0], limit)] if limit else []
                        future = executor.submit(perform, _packed(queue[0]), limit)
                        running[future] = queue.popleft()
                    for future in wait(running, 0.3, FIRST_COMPLETED).done:
                        outcome = _ending(future)
                        yield running.pop(future), outcome
                    yield None
            except BrokenExecutor:
                late = {_contender(task) for task, limit in clocks if limit.was_passed}
                if alone and not late:
                    yield from ((task, _DIED) for task in running.values())
                else:
                    suspects.extend(running.values())
                for task in (*suspects, *waiting):
                    if _contender(task) in late:
                        yield task, {"error": f"it was stopped when one call passed the time limit of {seconds:g} s"}
                waiting, suspects = (
                    deque(task for task in left if _contender(task) not in late) for left in (waiting, suspects)
                )


def _checked_workers(workers: int | None) -> int:
    return all_cores() if workers is None else checked_whole("workers", workers, 1, 1024)


def run_tasks(
    tasks: Sequence[Task], what: str, workers: int | None = None, scheduler: Scheduler | None = None
) -> list[Row]:
    """Each task's setting with its outcome, in the order in which they end. Nothing is saved."""
    rows = []
    progress.report(what, 0, len(tasks))
    with closing(_outcomes(tasks, min(_checked_workers(workers), len(tasks)), scheduler)) as endings:
        for ended in endings:
            if ended:
                rows.append(ended[0].setting | ended[1])
            progress.report(what, len(rows), len(tasks))
    return rows


def run_grid(
    grid: Grid,
    output: Path | None = None,
    workers: int | None = None,
    scheduler: Scheduler | None = None,
    time_limit: float = limits.PLUGIN_SECONDS,
) -> Results:
    """The grid's results. What `output` already holds is kept, and run again only if its code has changed."""
    workers, time_limit = _checked_workers(workers), checked_number("time_limit", time_limit, 0.1, 1e6)
    # A cluster's workers may be shared, so none of them is ended.
    seconds = None if scheduler else time_limit
    # A stream cannot be read back or rewritten, so it gets the results once, at the end.
    resumable = output if output and not is_stream(output) else None
    saved = results_to_resume(resumable, grid) if resumable else None

    def key(row: Row) -> tuple[object, ...]:
        return tuple(row[name] for name in KEYS[grid.kind])

    saved_rows = saved.measured if saved else []
    outcomes = {key(row): row for row in saved_rows if not is_outdated(row, grid)}
    outdated = [row for row in saved_rows if is_outdated(row, grid)]
    superseded = (saved.superseded if saved else []) + outdated
    notices = grid.notices + ([outdated_notice(outdated, grid.kind)] if outdated else [])
    asked = [key(task.setting) for task in grid.tasks]
    # A saved row that lacks the measure stays in the file until its new trials end.
    usable = {name for name, row in outcomes.items() if has_measure(row, grid.measure)}
    tasks = [task for task in grid.tasks if key(task.setting) not in usable]
    fingerprints = (saved.fingerprints if saved else {}) | grid.fingerprints
    truth_name = grid.truth_name and Path(grid.truth_name).name

    def results(keys: Sequence[tuple[object, ...]]) -> Results:
        rows = [outcomes[name] for name in dict.fromkeys(keys) if name in outcomes]
        measured, failures = ([row for row in rows if ("error" in row) == failed] for failed in (False, True))
        measure = grid.measure if all(has_measure(row, grid.measure) for row in measured) else PIE.key
        return Results(
            grid.kind, grid.conditions, fingerprints, measured, failures, notices, truth_name, measure, superseded
        )

    _send_plugins_along(list({str(name[-1]) for name in asked}))
    done, unsaved, next_save = len(asked) - len(tasks), bool(outdated), 0.0
    try:
        with closing(_outcomes(tasks, min(workers, len(tasks)), scheduler, seconds)) as endings:
            for ended in endings:
                if ended:
                    task, outcome = ended
                    revision = grid.revisions[_contender(task)]
                    outcomes[key(task.setting)] = task.setting | outcome | {"revision": revision}
                    done, unsaved = done + 1, True
                progress.report(_WHAT, done, len(asked))
                if resumable and unsaved and (now := time.monotonic()) >= next_save:
                    save_results(resumable, results([*asked, *outcomes]))
                    # The file is written whole each time, so a large one is written less often.
                    unsaved, next_save = False, now + 10 * (time.monotonic() - now)
    finally:
        if output and unsaved:
            save_results(output, results([*asked, *outcomes]))
    return results(asked)
