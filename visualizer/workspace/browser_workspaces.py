"""A workspace for each browser, within bounds."""

import threading
from collections import OrderedDict
from collections.abc import Callable
from pathlib import Path
from typing import Any

from visualizer.workspace.cache import Cache
from visualizer.workspace.dataset import OpenDataset
from visualizer.workspace.jobs import Jobs
from visualizer.workspace.upload_folder import UploadFolder
from visualizer.workspace.workspace import Workspace

MOST_WORKSPACES = 64
MOST_COUNT_BYTES = 2 * 2**30


class BrowserWorkspaces:
    """Browsers share the dataset that the server opened, until one changes something and gets its own.

    Past the bounds, the workspace that was used longest ago is closed. Its browser sees the shared one again.
    """

    def __init__(self, dataset: OpenDataset) -> None:
        self._uploads = UploadFolder()
        cache = Cache()
        self.shared = Workspace(dataset, cache, Jobs(cache), Path(self._uploads.name), self.trim)
        self._own: OrderedDict[str, Workspace] = OrderedDict()
        self._lock = threading.Lock()

    def to_read(self, browser: str) -> Workspace:
        with self._lock:
            if browser in self._own:
                self._own.move_to_end(browser)
            return self._own.get(browser, self.shared)

    def to_change(self, browser: str) -> Workspace:
        with self._lock:
            if browser not in self._own:
                self._own[browser] = Workspace(
                    self.shared.dataset, self.shared.cache, self.shared.jobs, Path(self._uploads.name), self.trim
                )
            self._own.move_to_end(browser)
            return self._own[browser]

    def change_all(self, edit: Callable[[OpenDataset], OpenDataset]) -> None:
        with self._lock:
            workspaces = [self.shared, *self._own.values()]
        for workspace in workspaces:
            workspace.change(edit)
        self.trim()

    def trim(self) -> None:
        """Close workspaces until the rest are within bounds, and forget the results of closed data."""
        with self._lock:
            while len(self._own) > MOST_WORKSPACES or (len(self._own) > 1 and self._own_bytes() > MOST_COUNT_BYTES):
                self._own.popitem(last=False)[1].close()
            datasets = [workspace.dataset for workspace in (self.shared, *self._own.values())]
        self.shared.cache.keep_only({part for dataset in datasets for part in dataset.parts()})

    def _own_bytes(self) -> int:
        parts = {part for workspace in self._own.values() for part in workspace.parts()}
        own, shared = _sizes(parts), _sizes(self.shared.dataset.parts())
        return sum(own[key] for key in own.keys() - shared.keys())

    def close(self) -> None:
        for workspace in (self.shared, *self._own.values()):
            workspace.close()
        self._uploads.cleanup()


def _sizes(parts: set[Any]) -> dict[int, int]:
    """By array, since a search has ground truths that differ only in their labels."""
    return {id(part.counts): part.counts.nbytes for part in parts if hasattr(part, "counts")}
