"""A dataset together with the files that it was read from."""

import os
import threading
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

from visualizer.errors import InputError, MissingColumnError
from visualizer.measures.pie_chart.parameters import Parameters
from visualizer.model.arrays import Array
from visualizer.model.atlas import Atlas
from visualizer.model.counts import GroundTruth, Submission
from visualizer.model.facts import NO_FACTS, Facts
from visualizer.model.grouping import Grouping
from visualizer.model.levels import lacking, own_level, submissions_under
from visualizer.model.reading import FileReading
from visualizer.model.regrouping import Regrouper
from visualizer.reading.loader import Loader
from visualizer.reading.options import DataOptions
from visualizer.reading.tables.changes import unchanged
from visualizer.reading.tables.formats import Data
from visualizer.wording import examples
from visualizer.workspace.origin import Origin, read_with_origin
from visualizer.workspace.releases import Brought
from visualizer.workspace.upload_names import without_upload_folders

if TYPE_CHECKING:
    from visualizer.workspace.description import Description
    from visualizer.workspace.made_runs import MadeRuns
    from visualizer.workspace.views import View

_VIEWS_KEPT = 6
_OF_THE_MAP = ("boundaries", "aliases")
# Panels are asked for side by side, and all must get the same objects.
_MAKING_A_VIEW = threading.Lock()
_Value = TypeVar("_Value")


def _new_map_id() -> str:
    return os.urandom(8).hex()


@dataclass(frozen=True, eq=False)
class PublicData:
    """Counts by region and type that a mechanism may know for free."""

    path: str
    counts: Array
    notices: list[str]
    reading: FileReading | None


@dataclass(frozen=True, eq=False)
class Simulation:
    """One of the planner's options, run once. It has periods and groups of its own, and so a dataset of its own."""

    dataset: "OpenDataset"
    about: str


@dataclass(frozen=True, eq=False)
class OpenDataset:
    """A ground truth, its submissions and its map, with the files behind them.

    `loader` reads further submissions. `origins` has an entry for each submission that came from files,
    and `option_files` for each option that names a file.

    When files are `watched`, `resaved` names the last submission to change,
    `unreadable` has the reason for each that cannot be read now, and `replaced_truth` names a changed ground truth.
    `unused` has the reason for each file that lacks a column which every view needs, and `unused_files` its path.
    `offered` has groups that the switches can turn to, though the options ask for none.
    `set_aside` has submissions that were made here from the ground truth as it was read before.
    """

    title: str
    truth: GroundTruth = field(repr=False)
    submissions: tuple[Submission, ...] = field(repr=False)
    atlas: Atlas = field(repr=False)
    loader: Loader = field(repr=False)
    parameters: Parameters = field(default_factory=Parameters)
    origin: Origin | None = None
    origins: dict[str, Origin] = field(default_factory=dict)
    option_files: dict[str, Origin | None] = field(default_factory=dict, repr=False)
    public: PublicData | None = field(default=None, repr=False)
    simulated: bool = False
    watched: bool = False
    resaved: str | None = None
    unreadable: dict[str, str] = field(default_factory=dict)
    replaced_truth: str | None = None
    unused: dict[str, str] = field(default_factory=dict)
    unused_files: dict[str, str] = field(default_factory=dict)
    set_aside: dict[str, "MadeRuns"] = field(default_factory=dict, repr=False)
    simulations: dict[str, Simulation] = field(default_factory=dict, repr=False)
    offered: Grouping = field(default_factory=Grouping, repr=False)
    brought: Brought = field(default_factory=Brought, repr=False)
    facts_as_read: Facts = field(default=NO_FACTS, repr=False)
    map_id: str = field(default_factory=_new_map_id, repr=False)
    _views: dict["View", "OpenDataset"] = field(default_factory=dict, init=False, repr=False)

    @property
    def facts(self) -> Facts:
        """The facts about these regions. A view that merges the regions has none."""
        return self.facts_as_read.about(self.truth.regions.labels)

    @property
    def notices(self) -> list[str]:
        own = (notice for submission in self.submissions for notice in submission.notices)
        notices = [*self.truth.notices, *own, *self.atlas.notices, *self.loader.group_notices]
        notices += [*(self.public.notices if self.public else ()), *self.brought.notices, *self.facts_as_read.notices]
        notices += [f"{name} is left out of every view: {reason}." for name, reason in self.unused.items()]
        notices += [
            f"{name} is set aside: it was made from other counts. It comes back when the files are read as before."
            for name in self.set_aside
        ]
        return list(dict.fromkeys(map(without_upload_folders, notices)))

    @property
    def description(self) -> "Description":
        """The files and options that this was read from."""
        from visualizer.workspace.description import Description  # Only the app and the planner need it.

        return Description(
            self.origin.path if self.origin else None,
            {name: origin.path for name, origin in self.origins.items()} | self.unused_files,
            self.brought.taken_from(self.loader.options),
            self.public.path if self.public else None,
        )

    def made_here(self) -> list["MadeRuns"]:
        """The submissions that have no file."""
        from visualizer.workspace.made_runs import MadeRuns  # Only the app makes these.

        made = {item.name: MadeRuns.of(item, self.truth) for item in self.submissions if item.name not in self.origins}
        return list((self.set_aside | made).values())

    def with_made(self, made: Iterable["MadeRuns"]) -> "OpenDataset":
        dataset = self
        for item in made:
            if submission := item.laid_on(self.truth):
                dataset = dataset.with_submission(submission)
            else:
                dataset = replace(dataset, set_aside=dataset.set_aside | {item.name: item})
        return dataset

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

    def regroup(self, grouping: Grouping) -> "OpenDataset":
        """The counts added up in memory, without the submissions that are too coarse for that."""
        if grouping == Grouping() and not any(own_level(item, self.truth) for item in self.submissions):
            return self
        regrouper, atlas, map_id = Regrouper(self.truth, grouping), self.atlas, self.map_id
        if grouping.regions and atlas.drawn:
            from visualizer.maps.merging import merge_shapes

            atlas = merge_shapes(atlas, regrouper.regions)
        return replace(
            self,
            truth=regrouper.truth,
            submissions=submissions_under(self.submissions, self.truth, regrouper),
            atlas=atlas,
            public=self.public and replace(self.public, counts=regrouper.by_region_and_type(self.public.counts)),
            map_id=f"{map_id}-merged" if grouping.regions else map_id,
        )

    def grouping_of(self, view: "View") -> Grouping:
        return view.grouping(self.truth, self.loader.grouping, self.offered)

    def viewed(self, view: "View") -> "OpenDataset":
        """The last few views are kept, so that going back to one finds its results."""
        with _MAKING_A_VIEW:
            found = self._views.pop(view, None) or self.regroup(self.grouping_of(view))
            if found is not self:
                self._views[view] = found
            if len(self._views) > _VIEWS_KEPT:
                del self._views[next(iter(self._views))]
            return found

    def parts(self) -> set[Any]:
        """The objects that results are computed from."""
        own = (part for item in self.submissions for part in (item, item.truth, *item.runs))
        others = (*self._views.values(), *(simulation.dataset for simulation in self.simulations.values()))
        return {self.truth, self.atlas, *own}.union(*(other.parts() for other in others))

    def with_simulation(self, key: str, simulation: Simulation) -> "OpenDataset":
        """The last few are kept, so that the browser's Back finds them."""
        others = [(other, kept) for other, kept in self.simulations.items() if other != key]
        return replace(self, simulations=dict([*others, (key, simulation)][-_VIEWS_KEPT:]))

    def with_files(
        self, named: Mapping[str, Data], *, for_views: bool = False, with_origins: bool = True
    ) -> "OpenDataset":
        """Read submissions.

        `for_views` takes a file that has only some of the type columns, and passes over one that no view could use,
        as long as another of these can be used, and it would not take the place of one that is open.
        """
        read = self.loader.submission_in_part if for_views else self.loader.submission
        dataset, refusals = self, []
        for name, source in named.items():
            try:
                submission, origin = read_with_origin(
                    partial(read, source, name), source, self.loader.options.accept, wanted=with_origins
                )
            except MissingColumnError as error:
                if not for_views or name in self.origins:
                    raise
                refusals.append(error)
                dataset = dataset._with_unused(name, source, error.reason)
            else:
                dataset = dataset._without_unused(name).with_submission(submission, origin)
        if refusals and len(refusals) == len(named):
            raise refusals[0]
        return dataset

    def _with_unused(self, name: str, source: Data, reason: str) -> "OpenDataset":
        path = {name: os.fspath(source)} if isinstance(source, str | os.PathLike) else {}
        others = self.without_submission(name)
        return replace(others, unused=others.unused | {name: reason}, unused_files=others.unused_files | path)

    def _without_unused(self, name: str) -> "OpenDataset":
        return replace(self, unused=_without(self.unused, name), unused_files=_without(self.unused_files, name))

    def with_submission(self, submission: Submission, origin: Origin | None = None) -> "OpenDataset":
        """The dataset with this submission added, or put in the place of its namesake.

        One that was made from a simulation's counts joins that simulation.
        """
        for key, simulation in self.simulations.items():
            if submission.truth is simulation.dataset.truth:
                joined = simulation.dataset.with_submission(submission)
                return self.with_simulation(key, replace(simulation, dataset=joined))
        named = {item.name: item for item in self.submissions} | {submission.name: submission}
        origins = {**self.origins, submission.name: origin}
        changed = replace(self, submissions=tuple(named.values()), origins={k: v for k, v in origins.items() if v})
        changed = replace(changed, set_aside=_without(self.set_aside, submission.name))
        return changed if self.holds(submission) else changed.with_fresh_repairs(submission)

    def holds(self, submission: Submission) -> bool:
        """Whether these counts are open, perhaps under the names of another map."""
        return any(item.runs is submission.runs and item.name == submission.name for item in self.submissions)

    def with_fresh_repairs(self, source: Submission) -> "OpenDataset":
        dataset = self
        held: list[Submission | MadeRuns] = [*self.submissions, *self.set_aside.values()]
        for made in (item.repair_of for item in held):
            if made and made.source == source.name:
                from visualizer.repairs.repaired_runs import repaired_submission  # Only the app makes these.

                dataset = dataset.with_submission(repaired_submission(source, made.repair, made.max_records))
        return dataset

    def without_submission(self, name: str) -> "OpenDataset":
        kept = tuple(item for item in self.submissions if item.name != name)
        origins, unreadable = _without(self.origins, name), _without(self.unreadable, name)
        others = replace(self._without_unused(name), set_aside=_without(self.set_aside, name))
        return replace(others, submissions=kept, origins=origins, unreadable=unreadable)

    def with_map(self, options: DataOptions) -> "OpenDataset":
        """The same counts with other boundaries, aliases or facts."""
        from visualizer.reading.facts import read_facts
        from visualizer.workspace.map_attaching import attach_map

        renewed = _OF_THE_MAP if options.facts == self.loader.options.facts else (*_OF_THE_MAP, "facts")
        with unchanged(list(options.files().values()), options.accept) as changes:
            loader, atlas = attach_map(replace(self.loader, options=options))
            facts = read_facts(loader) if "facts" in renewed else self.facts_as_read
            read_again = origins_of_options(options)
        files = {name: origin for name, origin in self.option_files.items() if name not in renewed}
        files |= {name: origin for name, origin in read_again.items() if name in renewed and not changes}
        # The new map may call the regions by other names.
        olds = (item.truth for item in self.submissions)
        truths = {old: old if is_merged(old) else replace(old, regions=loader.truth.regions) for old in olds}
        truths[self.truth] = loader.truth
        renamed = tuple(replace(item, truth=truths[item.truth]) for item in self.submissions)
        mapped = replace(self, truth=loader.truth, submissions=renamed, loader=loader, atlas=atlas)
        return replace(mapped, option_files=files, facts_as_read=facts, simulations={}, map_id=_new_map_id())


def origins_of_options(options: DataOptions) -> dict[str, Origin | None]:
    return {name: Origin.of(path) for name, path in options.files().items() if Path(path).is_file()}


def _without(named: dict[str, _Value], name: str) -> dict[str, _Value]:
    return {key: value for key, value in named.items() if key != name}


def is_merged(truth: GroundTruth) -> bool:
    return bool(truth.grouping and truth.grouping.regions)
