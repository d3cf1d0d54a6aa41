"""One user's open dataset, safe to use from several threads."""

import secrets
import threading
from collections.abc import Callable

from visualizer.workspace.cache import Cache
from visualizer.workspace.dataset import Dataset


class Workspace:
    """The dataset is frozen and replaced whole, so a reader never sees half a change."""

    def __init__(self, dataset: Dataset, cache: Cache) -> None:
        self.dataset = dataset
        self.cache = cache
        self.version = secrets.token_hex(8)
        self._lock = threading.Lock()

    def change(self, edit: Callable[[Dataset], Dataset]) -> None:
        with self._lock:
            self.dataset = edit(self.dataset)
            self.version = secrets.token_hex(8)
