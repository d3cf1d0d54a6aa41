"""The library tells whoever listens what it has read, before the long work starts. The command line listens."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from visualizer.model.reading import FileReading

Listener = Callable[[Iterable[FileReading | None], Iterable[str]], None]
_listener: ContextVar[Listener | None] = ContextVar("listener", default=None)


@contextmanager
def telling_to(listener: Listener) -> Iterator[None]:
    token = _listener.set(listener)
    try:
        yield
    finally:
        _listener.reset(token)


def tell(readings: Iterable[FileReading | None] = (), notices: Iterable[str] = ()) -> None:
    if listener := _listener.get():
        listener(readings, notices)
