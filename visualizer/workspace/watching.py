"""Reading a submission again when its file is saved again, and noticing when the ground truth is replaced."""

import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

from visualizer.checks import CheckError
from visualizer.comparison.versions import same_counts
from visualizer.errors import InputError
from visualizer.model.counts import GroundTruth, Submission
from visualizer.reading.tables.locations import sources_of
from visualizer.workspace.browser_workspaces import BrowserWorkspaces
from visualizer.workspace.dataset import OpenDataset, is_merged
from visualizer.workspace.opening import opened, reads_otherwise
from visualizer.workspace.origin import Origin

QUIET_SECONDS = 0.7
# A file that lost a run or a fifth of its bytes may be the first part of one, and is given longer.
WARY_SECONDS = 10.0
Stamp = tuple[tuple[Path, int, int], ...]


def previous_name(name: str) -> str:
    return f"{name} (previous)"


def _with_own_names(dataset: OpenDataset, truth: GroundTruth) -> GroundTruth:
    return (
        truth
        if truth.regions is dataset.truth.regions or is_merged(truth)
        else replace(truth, regions=dataset.truth.regions)
    )


def with_new_version(dataset: OpenDataset, old: Submission, new: Submission, origin: Origin | None) -> OpenDataset:
    """`new` in the place of `old`, which stays under another name."""
    if not dataset.holds(old):
        return dataset
    old, new = (replace(item, truth=_with_own_names(dataset, item.truth)) for item in (old, new))
    changed = dataset.with_submission(new, origin).with_submission(
        replace(old, name=previous_name(old.name), notices=())
    )
    return replace(changed, resaved=new.name)


def with_same_version(dataset: OpenDataset, old: Submission, new: Submission, origin: Origin | None) -> OpenDataset:
    """For a file that was saved with the counts that it had. Only its checksums and notices can be new."""
    if not dataset.holds(old):
        return dataset
    held = dataset.submission(old.name)
    if held.notices == new.notices:
        saved = dataset.with_submission(held, origin)
        return dataset if saved.origins == dataset.origins else saved
    return dataset.with_submission(replace(held, notices=new.notices), origin)


def with_fault(dataset: OpenDataset, submission: Submission, reason: str | None) -> OpenDataset:
    """Says why a submission's file cannot be read or, with None, that it can be again."""
    if not dataset.holds(submission) or dataset.unreadable.get(submission.name) == reason:
        return dataset
    reasons = {name: text for name, text in {**dataset.unreadable, submission.name: reason}.items() if text}
    return replace(dataset, unreadable=reasons)


def _stamp(location: str) -> Stamp:
    try:
        paths = [Path(location)] if Path(location).is_file() else [source.path for source in sources_of(location)]
        return tuple((path, path.stat().st_mtime_ns, path.stat().st_size) for path in paths)
    except (OSError, InputError):
        return ()


class _Files:
    """The files at one location. `accepted` is how they were when last read, and `seen` when last looked at."""

    def __init__(self, location: str) -> None:
        self.location = location
        self.accepted = self.seen = _stamp(location)
        self.read_at: float | None = None

    def are_due(self, now: float) -> bool:
        """True once for each save, when the files have come to rest."""
        if (stamp := _stamp(self.location)) != self.seen:
            self.seen, self.read_at = stamp, now + QUIET_SECONDS
        if self.read_at is None or now < self.read_at:
            return False
        self.read_at = None
        return True


class Watcher:
    def __init__(self, workspaces: BrowserWorkspaces) -> None:
        self._workspaces, dataset = workspaces, workspaces.shared.dataset
        self._truth = _Files(dataset.origin.path) if dataset.origin else None
        self._submissions = {
            _Files(dataset.origins[item.name].path): item
            for item in dataset.submissions
            if item.name in dataset.origins
        }
        workspaces.change_all(lambda dataset: replace(dataset, watched=True))

    def look(self, now: float) -> None:
        if self._truth and self._truth.are_due(now):
            self._check_truth(self._truth.location)
        for files in self._submissions:
            if files.are_due(now):
                self._read(files, now)

    def _check_truth(self, location: str) -> None:
        try:
            found = Origin.of(location)
        except InputError:
            found = None

        def told(dataset: OpenDataset) -> OpenDataset:
            if not dataset.origin or dataset.origin.path != location:
                return dataset
            name = None if found == dataset.origin else Path(location).name
            if name == dataset.replaced_truth:
                return dataset
            return replace(dataset, replaced_truth=name)

        self._workspaces.change_all(told)

    def _follow_release(self, files: _Files) -> bool:
        """Open everything again if a release now has another span or plan, as when a series grows."""
        shared, old = self._workspaces.shared.dataset, self._submissions[files]
        if not shared.brought.names or not reads_otherwise(shared):
            return False
        again = opened(shared.description, shared)

        def reopened(dataset: OpenDataset) -> OpenDataset:
            if not dataset.holds(old):
                return dataset
            new = again if dataset.description == shared.description else opened(dataset.description, dataset)
            return replace(new, watched=True)

        self._workspaces.change_all(reopened)
        self._submissions = {each: again.submission(item.name) for each, item in self._submissions.items()}
        files.accepted = files.seen
        return True

    def _read(self, files: _Files, now: float) -> None:
        old, waited = self._submissions[files], files.accepted == files.seen
        try:
            if self._follow_release(files):
                return
            new = self._workspaces.shared.dataset.loader.submission_in_part(files.location, old.name)
            origin = Origin.of(files.location)
            if _stamp(files.location) != files.seen:
                return
            size, before = (sum(size for *_, size in stamp) for stamp in (files.seen, files.accepted))
            files.accepted = files.seen
            if not waited and (size < 0.8 * before or len(new.runs) < len(old.runs)):
                files.read_at = now + WARY_SECONDS
                return
            same = same_counts(new, old)
            update = with_same_version if same else with_new_version
            self._workspaces.change_all(lambda dataset: update(with_fault(dataset, old, None), old, new, origin))
            self._submissions[files] = old if same else new
        except InputError as error:
            if isinstance(error, CheckError) and error.check == "changed":
                files.read_at = now + QUIET_SECONDS
                return
            reason = error.marked
            self._workspaces.change_all(lambda dataset: with_fault(dataset, old, reason))


@contextmanager
def watching(workspaces: BrowserWorkspaces) -> Iterator[None]:
    watcher, stop = Watcher(workspaces), threading.Event()

    def keep_looking() -> None:
        while not stop.wait(0.2):
            watcher.look(time.monotonic())

    threading.Thread(target=keep_looking, daemon=True).start()
    try:
        yield
    finally:
        stop.set()
