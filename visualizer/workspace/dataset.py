"""A dataset together with the files that it was read from."""

import os
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from visualizer.measures.pie_chart.parameters import Parameters
from visualizer.measures.pie_chart.scorecard import Scorecard, score_submission
from visualizer.model.arrays import Array
from visualizer.model.counts import GroundTruth, Submission
from visualizer.model.dataset import BaseDataset
from visualizer.model.grouping import Grouping
from visualizer.reading.loader import Loader, by_name, short_name
from visualizer.reading.options import FILE_OPTIONS, DataOptions
from visualizer.reading.tables.formats import Data, sources_of
from visualizer.reading.tables.sources import readable
from visualizer.workspace.description import Description
from visualizer.workspace.maps import attach_map
from visualizer.workspace.uploads import PARTS, without_upload_folders


def _new_map_id() -> str:
    return os.urandom(8).hex()


@dataclass(frozen=True)
class Origin:
    """Where some data was read from, and the SHA-256 of each of its files at that time."""

    path: str
    checksums: tuple[tuple[str, str], ...]

    @classmethod
    def of(cls, data: object) -> "Origin | None":
        if not isinstance(data, str | os.PathLike):
            return None
        # Loading OpenSSL is slow, and `score` takes no checksums.
        import hashlib

        checksums = []
        for path in [Path(data)] if Path(data).is_file() else [source.path for source in sources_of(data)]:
            with readable(str(path)), path.open("rb") as stream:
                checksums.append((path.name, hashlib.file_digest(stream, "sha256").hexdigest()))
        return cls(str(Path(data).expanduser().absolute()), tuple(checksums))


@dataclass(frozen=True, eq=False)
class PublicData:
    """Counts by region and type that a mechanism may know for free."""

    path: str
    counts: Array
    notices: list[str]


@dataclass(frozen=True, eq=False)
class OpenDataset(BaseDataset):
    """`loader` reads further submissions. `origins` has an entry for each submission that came from files.

    When files are `watched`, `revision` counts their changes. `resaved` names the last submission to change,
    `unreadable` has the reason for each that cannot be read now, and `replaced_truth` names a changed ground truth.
    """

    loader: Loader = field(repr=False)
    parameters: Parameters = field(default_factory=Parameters)
    origin: Origin | None = None
    origins: dict[str, Origin] = field(default_factory=dict)
    public: PublicData | None = field(default=None, repr=False)
    simulated: bool = False
    watched: bool = False
    revision: int = 0
    resaved: str | None = None
    unreadable: dict[str, str] = field(default_factory=dict)
    replaced_truth: str | None = None
    map_id: str = field(default_factory=_new_map_id, repr=False)

    @property
    def notices(self) -> list[str]:
        notices = [*super().notices, *(self.public.notices if self.public else ())]
        return list(dict.fromkeys(map(without_upload_folders, notices)))

    @property
    def description(self) -> Description:
        """The files and options that this was read from."""
        return Description(
            self.origin.path if self.origin else None,
            {name: origin.path for name, origin in self.origins.items()},
            self.loader.options,
            self.public.path if self.public else None,
        )

    def cards(self) -> list[Scorecard]:
        return [score_submission(submission, self.parameters) for submission in self.submissions]

    def regroup(self, grouping: Grouping) -> "OpenDataset":
        from visualizer.reading.geo.merging import merge_shapes

        return replace(self.regrouped(grouping, merge_shapes), map_id=_new_map_id())

    def option_origins(self) -> list[Origin | None]:
        paths = (getattr(self.loader.options, name) for name in FILE_OPTIONS)
        return [Origin.of(path) for path in paths if path and Path(path).is_file()]

    def parts(self) -> set[Any]:
        """The objects that results are computed from."""
        own = (part for item in self.submissions for part in (item, item.truth, *item.runs))
        return {self.truth, self.atlas, *own}

    def with_submission(self, submission: Submission, source: object = None) -> "OpenDataset":
        """The dataset with this submission added, or put in the place of its namesake."""
        named = {item.name: item for item in self.submissions} | {submission.name: submission}
        origins = {**self.origins, submission.name: Origin.of(source)}
        return replace(self, submissions=tuple(named.values()), origins={k: v for k, v in origins.items() if v})

    def holds(self, submission: Submission) -> bool:
        """Whether these counts are open, perhaps under the names of another map."""
        return any(item.runs is submission.runs and item.name == submission.name for item in self.submissions)

    def _with_own_names(self, truth: GroundTruth) -> GroundTruth:
        return truth if truth.regions is self.truth.regions else replace(truth, regions=self.truth.regions)

    def with_new_version(self, old: Submission, new: Submission, source: str) -> "OpenDataset":
        """`new` in the place of `old`, which stays under another name."""
        if not self.holds(old):
            return self
        old, new = (replace(item, truth=self._with_own_names(item.truth)) for item in (old, new))
        changed = self.with_submission(new, source).with_submission(
            replace(old, name=previous_name(old.name), notices=())
        )
        return replace(changed, revision=self.revision + 1, resaved=new.name)

    def with_same_version(self, old: Submission, new: Submission, source: str) -> "OpenDataset":
        """For a file that was saved with the counts that it had. Only its checksums and notices can be new."""
        if not self.holds(old):
            return self
        held = self.submission(old.name)
        if held.notices == new.notices:
            saved = self.with_submission(held, source)
            return self if saved.origins == self.origins else saved
        return replace(self.with_submission(replace(held, notices=new.notices), source), revision=self.revision + 1)

    def with_fault(self, submission: Submission, reason: str | None) -> "OpenDataset":
        """Says why a submission's file cannot be read or, with None, that it can be again."""
        if not self.holds(submission) or self.unreadable.get(submission.name) == reason:
            return self
        reasons = {name: text for name, text in {**self.unreadable, submission.name: reason}.items() if text}
        return replace(self, unreadable=reasons, revision=self.revision + 1)

    def without_submission(self, name: str) -> "OpenDataset":
        kept = tuple(item for item in self.submissions if item.name != name)
        origins = {key: origin for key, origin in self.origins.items() if key != name}
        unreadable = {key: reason for key, reason in self.unreadable.items() if key != name}
        return replace(self, submissions=kept, origins=origins, unreadable=unreadable)

    def with_map(self, options: DataOptions) -> "OpenDataset":
        """The same counts with other boundaries or aliases."""
        loader, atlas = attach_map(replace(self.loader, options=options))
        # The new map may call the regions by other names.
        truths = {old: replace(old, regions=loader.truth.regions) for old in (s.truth for s in self.submissions)}
        truths[self.truth] = loader.truth
        renamed = tuple(replace(item, truth=truths[item.truth]) for item in self.submissions)
        return replace(self, truth=loader.truth, submissions=renamed, loader=loader, atlas=atlas, map_id=_new_map_id())


def previous_name(name: str) -> str:
    return f"{name} (previous)"


def open_dataset(
    truth: Data,
    submissions: Sequence[Data] | Mapping[str, Data],
    options: DataOptions,
    parameters: Parameters,
    *,
    with_map: bool = True,
    with_origins: bool = True,
    scheduler: str | None = None,
) -> OpenDataset:
    """Read every file. Work that only scores can spare itself the map, and the checksums of the origins."""
    loader, atlas = attach_map(Loader.read(truth, options, scheduler), drawn=with_map)
    named = isinstance(truth, str | os.PathLike) and short_name(truth) != PARTS
    origin = Origin.of(truth) if with_origins else None
    dataset = OpenDataset(
        short_name(truth) if named else "Ground truth", loader.truth, (), atlas, loader, parameters, origin
    )
    for name, source in (submissions if isinstance(submissions, Mapping) else by_name(submissions)).items():
        dataset = dataset.with_submission(loader.submission(source, name), source if with_origins else None)
    return dataset


def sample_dataset(options: DataOptions, parameters: Parameters) -> OpenDataset:
    from visualizer.examples.sample import sample_submissions, sample_truth

    loader, atlas = attach_map(Loader(sample_truth(), options))
    submissions = tuple(sample_submissions(loader.truth))
    return OpenDataset("Baltimore sample", loader.truth, submissions, atlas, loader, parameters, simulated=True)
