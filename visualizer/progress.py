"""Long work tells whoever listens how far it is, without each function passing a callback along."""

from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import CancelledError, ThreadPoolExecutor
from contextlib import contextmanager
from contextvars import ContextVar
from typing import TypeVar

Item = TypeVar("Item")
# Called with what is being done, the steps so far and their number. It may raise, to stop the work.
Listener = Callable[[str, int, int], None]

_listener: ContextVar[Listener | None] = ContextVar("listener", default=None)


@contextmanager
def reporting_to(listener: Listener) -> Iterator[None]:
    token = _listener.set(listener)
    try:
        yield
    finally:
        _listener.reset(token)


def report(what: str, done: int, total: int) -> None:
    if listener := _listener.get():
        listener(what, done, total)


def steps(items: Sequence[Item], what: str) -> Iterator[Item]:
    for done, item in enumerate(items):
        report(what, done, len(items))
        yield item
    report(what, len(items), len(items))


@contextmanager
def meanwhile(*works: Callable[[], object]) -> Iterator[None]:
    """Do each work in a thread while the block runs. What is unfinished then stops at its next report.

    Results and errors are dropped, so this is for work that the block would otherwise do itself, and is remembered.
    """
    listener, is_over = _listener.get(), False

    def relay(what: str, done: int, total: int) -> None:
        if is_over:
            raise CancelledError
        if listener:
            listener(what, done, total)

    def reporting(work: Callable[[], object]) -> None:
        with reporting_to(relay):
            work()

    with ThreadPoolExecutor(len(works)) as threads:
        try:
            for work in works:
                threads.submit(reporting, work)
            yield
        finally:
            is_over = True
