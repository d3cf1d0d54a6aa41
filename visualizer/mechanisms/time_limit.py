"""Stopping a plug-in that never returns, by ending the worker process that it runs in."""

import faulthandler
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from pathlib import Path
from typing import NamedTuple


class TimeLimit(NamedTuple):
    """A process that runs out of time writes to `note` as it ends, which tells that from a crash."""

    seconds: float
    note: Path

    @property
    def was_passed(self) -> bool:
        return self.note.exists() and self.note.stat().st_size > 0


# Only a local worker sets this. Any other process is not ours to end.
LIMIT: ContextVar[TimeLimit | None] = ContextVar("time_limit", default=None)


@contextmanager
def within_time_limit() -> Iterator[None]:
    """The watchdog is a thread outside Python, so it also ends compiled code, and code that catches every exception."""
    if (limit := LIMIT.get()) is None:
        yield
        return
    with limit.note.open("w") as note:
        faulthandler.dump_traceback_later(limit.seconds, exit=True, file=note)
        try:
            yield
        finally:
            faulthandler.cancel_dump_traceback_later()
