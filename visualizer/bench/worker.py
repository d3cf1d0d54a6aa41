"""What runs in a worker. It imports little, so that a worker starts quickly."""

import ctypes
import os
import pickle
import signal
import sys
import threading
from multiprocessing.connection import Connection, wait
from typing import Any

from visualizer.errors import InputError
from visualizer.mechanisms.time_limit import LIMIT, TimeLimit

_PR_SET_PDEATHSIG = 1


def end_with_parent(lifeline: Connection) -> None:
    """Only the parent holds the other end of `lifeline`, so it closes however the parent ends, even by kill -9."""

    def watch() -> None:
        wait([lifeline])
        os._exit(1)

    threading.Thread(target=watch, daemon=True).start()
    if sys.platform == "linux":
        # That thread cannot run while compiled code holds the interpreter. The kernel's signal needs no turn.
        ctypes.CDLL(None).prctl(_PR_SET_PDEATHSIG, ctypes.c_ulong(signal.SIGKILL))


def perform(packed_work: bytes, limit: TimeLimit | None) -> dict[str, Any]:
    LIMIT.set(limit)
    try:
        return dict(pickle.loads(packed_work)())
    except InputError as error:
        return {"error": error.with_flags}
