"""One browser's open dataset and uploads, safe to use from several threads."""

import threading
from collections.abc import Callable
from pathlib import Path

from visualizer.reading.options import FILE_OPTIONS
from visualizer.workspace.benchmarks import Benchmarks
from visualizer.workspace.cache import Cache
from visualizer.workspace.dataset import OpenDataset
from visualizer.workspace.draft import Draft
from visualizer.workspace.jobs import Jobs
from visualizer.workspace.uploads import Uploads


class Workspace:
    """The dataset and the draft are frozen and replaced whole, so a failed edit changes nothing."""

    def __init__(self, dataset: OpenDataset, cache: Cache, jobs: Jobs, upload_root: Path) -> None:
        self.dataset = dataset
        self.draft = Draft()
        self.cache, self.jobs = cache, jobs
        self.benchmarks = Benchmarks(jobs)
        self.uploads = Uploads(upload_root)
        self._lock = threading.RLock()

    def change(self, edit: Callable[[OpenDataset], OpenDataset]) -> None:
        with self._lock:
            self.dataset = edit(self.dataset)

    def change_draft(self, edit: Callable[[Draft], Draft]) -> None:
        with self._lock:
            self.draft = edit(self.draft)

    def receive(self, batch: str, use: Callable[[list[Path]], None]) -> None:
        """Hand a batch of uploads to `use`, then delete every upload that is no longer needed."""
        with self._lock:
            try:
                use(self.uploads.claim(batch))
            finally:
                self.tidy()

    def tidy(self) -> None:
        with self._lock:
            options = self.dataset.loader.options
            self.uploads.keep_only([*self.draft.paths(), *(getattr(options, name) for name in FILE_OPTIONS)])

    def close(self) -> None:
        self.benchmarks.close()
        self.uploads.delete()
