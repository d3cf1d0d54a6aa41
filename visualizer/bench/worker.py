"""What runs in a worker. It imports little, so that a worker starts quickly."""

import pickle
from typing import Any

from visualizer.errors import InputError


def perform(packed_work: bytes) -> dict[str, Any]:
    try:
        return dict(pickle.loads(packed_work)())
    except InputError as error:
        return {"error": error.with_flags}
