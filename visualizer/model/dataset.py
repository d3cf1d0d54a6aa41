"""A ground truth, its submissions and its map, read once."""

from dataclasses import dataclass, field

from visualizer.errors import InputError
from visualizer.model.atlas import Atlas
from visualizer.model.counts import GroundTruth, Submission
from visualizer.model.grouping import Grouping
from visualizer.model.levels import lacking
from visualizer.model.reading import FileReading
from visualizer.wording import examples


@dataclass(frozen=True, eq=False)
class BaseDataset:
    """The data alone. `OpenDataset` adds the files behind it, and the library's `Dataset` what can be asked of it."""

    title: str
    truth: GroundTruth = field(repr=False)
    submissions: tuple[Submission, ...] = field(repr=False)
    atlas: Atlas = field(repr=False)

    @property
    def notices(self) -> list[str]:
        own = (notice for submission in self.submissions for notice in submission.notices)
        return list(dict.fromkeys([*self.truth.notices, *own, *self.atlas.notices]))

    @property
    def readings(self) -> list[FileReading]:
        """How each file was read, the ground truth first. Data that was made here has none."""
        found = (self.truth.reading, *(submission.reading for submission in self.submissions))
        return [reading for reading in found if reading]

    def submission(self, name: str | None = None) -> Submission:
        """The submission of that name. The only one needs none."""
        named = {submission.name: submission for submission in self.submissions}
        if not named:
            raise InputError("Give a submission after the ground truth.")
        if name is None and len(named) == 1:
            return self.submissions[0]
        if name not in named:
            problem = "Name a submission" if name is None else f"There is no submission {name!r}"
            raise InputError(f"{problem}. There are {examples(list(named), 20)}.")
        return named[name]

    def left_out(self, grouping: Grouping) -> dict[str, str]:
        """The submissions that are too coarse for a grouping, each with the reason."""
        return {item.name: reason for item in self.submissions if (reason := lacking(item, self.truth, grouping))}
