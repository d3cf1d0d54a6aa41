"""What was spent on some data before, and entering a new release in the ledger."""

import hashlib
import os
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import date
from pathlib import Path
from typing import NamedTuple

from visualizer.errors import InputError
from visualizer.inputs import Inputs
from visualizer.model.axes import natural_order
from visualizer.model.periods import WHOLE, days_of, span_name
from visualizer.model.weeks import Weeks
from visualizer.protected_places import LEDGER_FILE
from visualizer.publishing.ledger import Spending, add_to_ledger, read_ledger
from visualizer.publishing.release_inputs import ReleaseInputs
from visualizer.publishing.statement import added_up, overlap
from visualizer.reading.tables.formats import Data
from visualizer.user_folder import user_folder
from visualizer.writing import check_destination, whole_file, writable

# Colleagues who share a folder must all be able to take the lock.
_LOCK_FILE = f".{LEDGER_FILE}.lock"


class History(NamedTuple):
    """The epsilon of a release and all earlier ones, and what to tell the user if any of its periods was released."""

    total_epsilon: float
    repeat: str = ""


@dataclass(frozen=True)
class Account:
    """The ledgers that may know of some data. A release is entered in that of `folder`, the plan's.

    A plan that is copied elsewhere leaves its ledger behind. So the ledger beside the data counts too, and each
    that this user has entered this data in, to which `user_folder` has a bookmark.
    """

    folder: Path
    locations: tuple[Path, ...]

    @classmethod
    def of(cls, data: Data, folder: Path) -> "Account":
        return cls(folder.resolve(), tuple(location.resolve() for location in Inputs.of(data).locations))

    @property
    def _data_name(self) -> str:
        return self.locations[0].name if len(self.locations) == 1 else ""

    def _bookmarks(self, location: Path) -> Path:
        return user_folder() / "ledgers" / _digest(location)

    def _earlier(self, inputs: ReleaseInputs) -> list[tuple[Path, Spending]]:
        """Each earlier release that may be of this data, with its ledger. One that was copied counts once."""
        folders = [self.folder, *(location.parent for location in self.locations)]
        for location in self.locations:
            folders += [Path(os.fsdecode(mark.read_bytes())) for mark in sorted(self._bookmarks(location).glob("*"))]
        found: list[tuple[Path, Spending]] = []
        for folder in dict.fromkeys(folders):
            known = [spending for _, spending in found]
            for spending in read_ledger(folder):
                if spending in known:
                    known.remove(spending)
                elif spending.may_be_of(self._data_name, inputs.header):
                    found.append((folder / LEDGER_FILE, spending))
        return found

    def history(self, inputs: ReleaseInputs) -> History:
        outline, earlier = inputs.outline, self._earlier(inputs)
        total = added_up([*(spending.epsilon for _, spending in earlier), outline.epsilon])
        for ledger, spending in earlier:
            if _share_a_period((spending.since, spending.until), outline.ends, outline.plan.weeks):
                of = f"of {spending.data}" if spending.data else "of data with these columns"
                if spending.data != self._data_name and spending.data:
                    of += ", whose columns this data has too,"
                span = "the whole" if spending.since == WHOLE else span_name(spending.since, spending.until)
                return History(
                    total,
                    f"{ledger}: {span} {of} was released on {spending.made_on}, into {spending.folder}. Publish that "
                    "release, and give this one other periods. A second draw spends privacy again, and would bring the "
                    f"total epsilon to {total:g}: give `--again` if you mean that. A plan for other data needs a "
                    "folder of its own.",
                )
        return History(total)

    def check_writable(self) -> None:
        try:
            check_destination(self.folder / LEDGER_FILE)
        except InputError:
            raise InputError(
                f"{self.folder / LEDGER_FILE}: the ledger cannot be written, and a release must be entered in it. "
                "Move the plan, with its ledger, to a folder that you can write to."
            ) from None

    @contextmanager
    def locked(self) -> Iterator[None]:
        """Other releases wait meanwhile: all of this user's, and anyone's by a plan in this folder."""
        from filelock import FileLock

        with writable(user_folder()):
            user_folder().mkdir(0o700, parents=True, exist_ok=True)
        with FileLock(user_folder() / "release.lock"), FileLock(self.folder / _LOCK_FILE, mode=0o666):
            yield

    @contextmanager
    def entering(self, inputs: ReleaseInputs, output: Path) -> Iterator[None]:
        """Enter a release, while `locked`. If the block cannot write it, nobody saw it, and the entry is taken back."""
        for location in self.locations:
            with writable(bookmarks := self._bookmarks(location)):
                bookmarks.mkdir(parents=True, exist_ok=True)
                (bookmarks / _digest(self.folder)).write_bytes(os.fsencode(self.folder))
        outline = inputs.outline
        spending = Spending(
            date.today(), self._data_name, inputs.columns, *outline.ends, outline.epsilon, output.resolve().name
        )
        ledger = self.folder / LEDGER_FILE
        before = ledger.read_bytes() if ledger.exists() else None
        add_to_ledger(ledger, spending)
        try:
            yield
        except InputError:
            if before is None:
                ledger.unlink()
            else:
                with whole_file(ledger) as stream:
                    stream.write(before)
            raise


def _digest(path: Path) -> str:
    return hashlib.sha256(os.fsencode(path)).hexdigest()


def _share_a_period(one: Sequence[str], other: Sequence[str], weeks: Weeks) -> bool:
    """Periods with no dates, such as fiscal years and survey waves, are put in the order of their labels."""
    labels = (*one, *other)
    if WHOLE in labels or any(map(days_of, labels)):
        return overlap(one, other, weeks)
    ours, theirs = (sorted(map(natural_order, side)) for side in (one, other))
    return ours[0] <= theirs[-1] and theirs[0] <= ours[-1]
