"""One browser's description, open dataset and uploads, safe to use from several threads."""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

from visualizer.bench.grid import KEYS
from visualizer.bench.results import Results
from visualizer.errors import InputError
from visualizer.questions import Question
from visualizer.workspace.cache import Cache
from visualizer.workspace.dataset import OpenDataset
from visualizer.workspace.description import Description
from visualizer.workspace.dropped_files import parts_of, without_part
from visualizer.workspace.jobs import Jobs, LatestWork, Result
from visualizer.workspace.opening import opened
from visualizer.workspace.planner import FinishedSearch
from visualizer.workspace.preview import following_releases
from visualizer.workspace.releases import Brought
from visualizer.workspace.saved_work.contents import SavedView
from visualizer.workspace.saved_work.unpacking import open_work
from visualizer.workspace.uploads import Uploads

Edit = Callable[[Description], Description]


class Workspace:
    """Every control edits `description`, and `dataset` is what that gave when it was last opened.

    Both are frozen and replaced whole, so a failed read changes nothing.
    """

    def __init__(
        self, dataset: OpenDataset, cache: Cache, jobs: Jobs, upload_root: Path, trim: Callable[[], None]
    ) -> None:
        """`trim` brings the server back within its bounds, once a search has added to what this holds."""
        self.dataset = dataset
        self.description = dataset.description
        self.cache, self.jobs = cache, jobs
        self.benchmarks = {kind: LatestWork[Results](jobs) for kind in KEYS}
        self.planner = LatestWork[FinishedSearch](jobs, trim)
        self.uploads = Uploads(upload_root)
        self._lock = threading.RLock()
        self._asked: tuple[Description, Question] | None = None

    @property
    def question(self) -> Question | None:
        """What opening asked, as long as the description is the one that it asked about."""
        asked = self._asked
        return asked[1] if asked and asked[0] == self.description else None

    def parts(self) -> set[Any]:
        """The data that this keeps in memory."""
        found = self.planner.result
        return self.dataset.parts() | (found.parts() if found else set())

    def change(self, edit: Callable[[OpenDataset], OpenDataset]) -> None:
        """For what the description does not cover: a submission made here, or a file that was saved again."""
        with self._lock:
            self.dataset = edit(self.dataset)

    def describe(self, edit: Edit) -> None:
        with self._changing():
            self.description = self._edited(edit)

    def _edited(self, edit: Edit) -> Description:
        edited, is_open = edit(self.description), self.dataset.description
        # Going back to what is open keeps all of its options.
        return edited if edited == is_open else following_releases(self.description, edited, is_open.options)

    def open(self) -> None:
        """A question is no failure: nothing is opened, and it waits in `question`."""
        with self._changing():
            try:
                self._open(self.description)
            except Question as question:
                # Its traceback would keep all that was read in memory.
                self._asked = self.description, Question(question.asked, question.choices)

    def amend(self, edit: Edit) -> None:
        """Edit and open in one step, or else change nothing."""
        with self._changing():
            if self.dataset.origin is None:
                # The sample, or a table from Python: there is no file to describe.
                self.dataset = opened(edit(self.dataset.description), self.dataset)
                return
            wanted = self._edited(edit)
            if wanted.awaited_parts:
                self.description = wanted
            else:
                self._open(wanted)

    def _open(self, wanted: Description) -> None:
        wanted.check()
        dataset = opened(wanted, self.dataset)
        if wanted.scores_itself and not self.dataset.description.scores_itself:
            raise InputError(
                f"{wanted.truth}: the ground truth would be scored against itself. Tell its two sides apart with "
                "`--submission-count` or `--suffixes`, under “More files and options”."
            )
        self.dataset, self._asked = dataset, None
        # A plan fills in options, and the page shows those as chosen.
        self.description = self.dataset.description if wanted.options.plan else wanted

    def remove(self, role: str, name: str) -> None:
        """Take one file away. If it was to replace an open one, that one stays."""
        with self._changing():
            now, is_open = self.description, self.dataset.description
            location = dict(now.files()).get(role) if role != "submissions" else None
            if name in parts_of(location):
                rest = without_part(name, location, dict(is_open.files()).get(role), self.uploads)
                if role != "truth":
                    self.describe(lambda _: now.with_file(role, rest))
                else:
                    self.describe(lambda _: now.with_truth(rest) if rest else now.without(role, name))
            elif back := now.with_open_file(role, name, is_open):
                self.describe(lambda _: back)
            elif role == "submissions" and now.names_the_truth_of(is_open):
                self.remove_submission(name)
            else:
                self.describe(lambda _: now.without(role, name))
            self._open_files_held_up()

    def _open_files_held_up(self) -> None:
        """Submissions that came with or after a refused one are opened once it is gone."""
        now, is_open = self.description, self.dataset.description
        if now.truth and now != is_open and replace(now, submissions=is_open.submissions) == is_open:
            with suppress(InputError):  # The page goes on saying that there are changes to open.
                self._open(now)

    def remove_submission(self, name: str) -> None:
        """This works even while the rest of the description cannot be opened."""
        with self._changing():
            had = self.dataset.description.releases()
            self.description = self._edited(lambda now: now.without("submissions", name))
            self.dataset = self.dataset.without_submission(name)
            if self.dataset.origin and had != self.dataset.description.releases():
                try:
                    self._open(self.description)
                except InputError:
                    # The data stays as the release had it read, and the page shows that there are changes to open.
                    self.dataset = replace(self.dataset, brought=Brought())

    def open_work(self, path: Path) -> SavedView:
        """Put saved work in the place of what is open, or else change nothing."""
        with self._changing():
            self.dataset, view = open_work(path, self.uploads, self.uploads.room)
            self.description, self._asked = self.dataset.description, None
            return view

    @contextmanager
    def holding_files(self) -> Iterator[OpenDataset]:
        """The open dataset, none of whose uploads is deleted meanwhile."""
        with self._lock:
            yield self.dataset

    def receive(self, batch: str, use: Callable[[list[Path]], Result]) -> Result:
        """Hand a batch of uploads to `use`."""
        with self._lock:
            try:
                return use(self.uploads.claim(batch))
            finally:
                self._tidy()

    @contextmanager
    def _changing(self) -> Iterator[None]:
        with self._lock:
            yield
            self._tidy()

    def _tidy(self) -> None:
        """Delete the uploads that are no longer needed."""
        self.uploads.keep_only(path for _, path in (*self.description.files(), *self.dataset.description.files()))

    def close(self) -> None:
        for benchmark in self.benchmarks.values():
            benchmark.cancel()
        self.planner.cancel()
        self.uploads.delete()
