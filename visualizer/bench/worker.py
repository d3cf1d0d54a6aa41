"""What runs in a worker. It imports little, so that a worker starts quickly."""

import pickle
from typing import Any

from visualizer.errors import InputError
from visualizer.mechanisms.time_limit import LIMIT, TimeLimit


def perform(packed_work: bytes, limit: TimeLimit | None) -> dict[str, Any]:
    LIMIT.set(limit)
    try:
        return dict(pickle.loads(packed_work)())
    except InputError as error:
        return {"error": error.with_flags}
