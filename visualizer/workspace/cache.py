"""Results kept for reuse, within a fixed amount of memory."""

import threading
from collections import OrderedDict
from collections.abc import Callable, Collection, Hashable
from concurrent.futures import Future
from typing import Any, TypeVar, cast

import numpy as np

from visualizer.measures.pie_chart.scorecard import Scorecard, ScoredRun
from visualizer.model.atlas import Atlas
from visualizer.model.counts import GroundTruth, Run, Submission

Result = TypeVar("Result")


class Cache:
    """Computes each key once, even when several threads ask together, and forgets the least recently used.

    A key holds the objects that its result came from, so only someone who has those objects can reach it.
    """

    def __init__(self, most_bytes: int = 256 * 2**20, most_entries: int = 400) -> None:
        self._most_bytes, self._most_entries = most_bytes, most_entries
        self._entries: OrderedDict[tuple[Hashable, ...], Future[Any]] = OrderedDict()
        self._sizes: dict[tuple[Hashable, ...], int] = {}
        self._lock = threading.Lock()

    def __len__(self) -> int:
        return len(self._entries)

    def has(self, key: tuple[Hashable, ...]) -> bool:
        return key in self._sizes

    def get(self, key: tuple[Hashable, ...], compute: Callable[[], Result]) -> Result:
        mine: Future[Any] = Future()
        with self._lock:
            entry = self._entries.setdefault(key, mine)
            self._entries.move_to_end(key)
        if entry is mine:
            try:
                mine.set_result(compute())
            except BaseException as error:
                mine.set_exception(error)
                with self._lock:
                    self._entries.pop(key, None)
                raise
            self._admit(key, weigh(mine.result(), _borrowed(key)))
        return cast(Result, entry.result())

    def _admit(self, key: tuple[Hashable, ...], size: int) -> None:
        with self._lock:
            if key in self._entries:
                self._sizes[key] = size
            for old in list(self._entries):
                if sum(self._sizes.values()) <= self._most_bytes and len(self._sizes) <= self._most_entries:
                    break
                if old != key and old in self._sizes:
                    del self._entries[old], self._sizes[old]

    def keep_only(self, open_data: set[Any]) -> None:
        """Drop the results that came from other data than this, so that closed data leaves memory."""
        with self._lock:
            for key in [key for key in self._entries if not open_data.issuperset(_sources(key))]:
                del self._entries[key]
                self._sizes.pop(key, None)


def _sources(part: object) -> list[object]:
    if isinstance(part, tuple):
        return [source for item in part for source in _sources(item)]
    if isinstance(part, Scorecard | ScoredRun):
        return [part.submission] if isinstance(part, Scorecard) else [part.run, part.truth]
    return [part] if isinstance(part, GroundTruth | Submission | Run | Atlas) else []


def _borrowed(key: tuple[Hashable, ...]) -> set[int]:
    """The ids of the counts that the dataset behind a key owns."""
    parts = _sources(key)
    parts += [own for part in parts if isinstance(part, Submission) for own in (part.truth, *part.runs)]
    return {id(part.counts) for part in parts if isinstance(part, GroundTruth | Run)}


def weigh(value: object, borrowed: Collection[int] = (), depth: int = 6) -> int:
    """About how many bytes a result adds. The dataset owns the counts, and `borrowed` has their arrays' ids."""
    if isinstance(value, np.ndarray):
        return 0 if id(value) in borrowed else value.nbytes
    if isinstance(value, str | bytes):
        return len(value)
    if depth == 0 or isinstance(value, GroundTruth | Submission | Run):
        return 0
    if isinstance(value, list | tuple) and len(value) > 100:
        return len(value) * weigh(value[0], borrowed, depth - 1)
    holder = value if isinstance(value, dict | list | tuple) else getattr(value, "__dict__", {})
    # A copy, since another thread may be filling in the result's cached properties.
    parts = list(holder.values() if isinstance(holder, dict) else holder)
    return 32 + sum(weigh(part, borrowed, depth - 1) for part in parts)
