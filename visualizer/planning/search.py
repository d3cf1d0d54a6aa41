"""Trying every level of detail, mechanism and epsilon, and choosing among them."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any

from visualizer import limits
from visualizer.assessment.verdicts import AssessmentSettings
from visualizer.bench.grid import Task
from visualizer.bench.runner import run_tasks
from visualizer.cluster import Scheduler
from visualizer.errors import InputError
from visualizer.measures.pie_chart.parameters import Parameters
from visualizer.mechanisms.maps import WITH_USEFUL_RANGES
from visualizer.mechanisms.privatizing import Privatizer
from visualizer.model.arrays import Array
from visualizer.model.atlas import Atlas
from visualizer.model.counts import GroundTruth, Submission
from visualizer.model.grouping import Grouping
from visualizer.model.regrouping import Regrouper
from visualizer.planning.held_back import HeldBack
from visualizer.planning.levels import Level, levels_to_try
from visualizer.planning.outlook import Outlook
from visualizer.planning.people import RecordsSpread, records_spread
from visualizer.planning.space import Space
from visualizer.planning.subtotals import subtotals
from visualizer.planning.trials import Simulator

# Small data gets more trials, until the finest level has had about this many segments judged.
_SEGMENTS_JUDGED, _FEWEST_TRIALS, _MOST_TRIALS = 1500, 3, 12
_AS_READ = Grouping()
_NOTHING = HeldBack()


@dataclass(frozen=True, eq=False)
class Option:
    """One way to release the data, with what its trials gave on average.

    Attributes:
        level: Its `period`, how many `regions`, `types` and `segments` it has, and its `areas` and `type_groups`.
        mechanism: The name of the mechanism.
        epsilon: The privacy that it spends.
        mean: The mean Pie Chart score.
        share_faithful: The share of the segments with records that are faithful.
        faithful_range: That share in the worst trial and in the best.
        share_blank: The share whose true pie has no slice. Those are never faithful.
    """

    level: Level
    mechanism: str
    epsilon: float
    mean: float
    share_faithful: float
    faithful_range: tuple[float, float]
    share_blank: float

    @property
    def grouping(self) -> Grouping:
        return self.level.grouping

    @property
    def key(self) -> str:
        return f"{self.level.key}-{self.mechanism}-{self.epsilon:.12g}".replace("+", "")

    def reaches(self, goal: float) -> bool:
        return self.share_faithful >= goal - 1e-12

    def to_dict(self) -> dict[str, Any]:
        sizes = {name: getattr(self.level, name) for name in ("period", "regions", "types", "segments")}
        names = ("mechanism", "epsilon", "mean", "share_faithful", "share_blank", "key")
        return sizes | {name: getattr(self, name) for name in names}


@dataclass(frozen=True, eq=False)
class Search:
    """Options by epsilon, then by level as in `levels`, which has the most detailed first."""

    options: tuple[Option, ...] = field(repr=False)
    levels: tuple[Level, ...] = field(repr=False)
    space: Space
    trials: int
    atlas: Atlas = field(repr=False)
    spread: RecordsSpread | None
    simulator: Simulator = field(repr=False)
    held_back: HeldBack = field(default=_NOTHING, repr=False)
    subtotals: tuple[str, ...] = ()
    _outlooks: dict[str, Outlook] = field(default_factory=dict, init=False, repr=False)

    @property
    def epsilons(self) -> tuple[float, ...]:
        return self.space.epsilons

    @property
    def every(self) -> str | None:
        return self.space.every

    @property
    def truth(self) -> GroundTruth:
        return self.simulator.truth

    @property
    def max_records(self) -> int:
        return self.simulator.settings.max_records

    def option(self, key: str | None) -> Option | None:
        return next((option for option in self.options if option.key == key), None)

    def best(self, level: Level, epsilon: float) -> Option:
        """The option with the most faithful mechanism."""
        rivals = (option for option in self.options if option.level is level and option.epsilon == epsilon)
        return max(rivals, key=lambda option: (option.share_faithful, option.mean))

    def recommended(self, goal: float) -> Option | None:
        """The smallest epsilon at which any option reaches the goal, and there the one with the most detail."""
        return min(
            (option for option in self.options if option.reaches(goal)),
            key=lambda option: (option.epsilon, self.levels.index(option.level), -option.share_faithful, -option.mean),
            default=None,
        )

    @property
    def nearest(self) -> Option:
        """The most faithful option. Of equals it is the first, which spends least and then shows most."""
        option = max(self.options, key=lambda option: option.share_faithful)
        return self.best(option.level, option.epsilon)

    def outlook(self, option: Option) -> Outlook:
        """It takes a trial, so it is made only for the options that are shown."""
        if option.key not in self._outlooks:
            self._outlooks[option.key] = self.simulator.outlook(option.grouping, option.mechanism, option.epsilon)
        return self._outlooks[option.key]

    def simulate(self, option: Option) -> Submission:
        """One of the option's trials, on the ground truth at its level."""
        name = f"{option.mechanism} (simulated)"
        return self.simulator.submission(option.grouping, option.mechanism, option.epsilon, name)


def search(
    truth: GroundTruth,
    atlas: Atlas,
    space: Space,
    settings: AssessmentSettings,
    parameters: Parameters,
    *,
    asked: Grouping = _AS_READ,
    public: Array | None = None,
    held_back: HeldBack = _NOTHING,
    workers: int | None = None,
    scheduler: Scheduler | None = None,
) -> Search:
    """`truth`, `atlas` and `public` are ungrouped, without what was `held_back`. Groups that were `asked` for stay."""
    check_has_records(truth)
    levels = levels_to_try(truth, atlas.neighbours, space, asked, held_back.catch_all)
    mechanisms = _mechanisms(truth, max(levels, key=lambda level: level.cells), space, public)
    trials = space.trials or min(max(math.ceil(_SEGMENTS_JUDGED / levels[0].segments), _FEWEST_TRIALS), _MOST_TRIALS)
    _check_size(levels, len(mechanisms) * len(space.epsilons), trials)

    spread = records_spread(truth, space.every)
    simulator = Simulator.of(truth, public, settings, parameters, space.every)
    simulators = {name: replace(simulator, bounded=simulator.bounded.for_mechanism(name)) for name in mechanisms}
    tasks = [
        Task(
            {"level": level.key, "mechanism": name},
            partial(simulators[name].measure, level.grouping, name, space.epsilons, trials),
        )
        # The longest first, so that no worker is left with a long one at the end.
        for level in sorted(levels, key=lambda level: -level.cells)
        for name in reversed(mechanisms)
    ]
    outcomes = {}
    for row in run_tasks(tasks, "Trying the options", workers, scheduler):
        if "error" in row:
            raise InputError(
                f"The trials of {row['mechanism']} failed: {row['error'].rstrip('.')}. Give fewer `--workers`, or "
                "leave it out of `--mechanisms`."
            )
        outcomes[row["level"], row["mechanism"]] = row["outcomes"]
    options = tuple(
        _option(level, name, epsilon, outcomes[level.key, name][at])
        for at, epsilon in enumerate(space.epsilons)
        for level in levels
        for name in mechanisms
    )
    return Search(options, levels, space, trials, atlas, spread, simulator, held_back, subtotals(truth))


def check_has_records(truth: GroundTruth) -> None:
    if not truth.totals.any():
        raise InputError(f"{truth.name}: there are no records to plan on. Choose other periods, or another file.")


def _option(level: Level, mechanism: str, epsilon: float, trials: Array) -> Option:
    (mean, faithful, blank), shares = trials.mean(axis=0).tolist(), trials[:, 1].tolist()
    return Option(level, mechanism, epsilon, mean, faithful, (min(shares), max(shares)), blank)


def _mechanisms(truth: GroundTruth, largest: Level, space: Space, public: Array | None) -> list[str]:
    """Those that were asked for or, with none, those with useful ranges that can run at every level."""
    coarser = Regrouper(replace(truth, people=None), largest.grouping).truth
    privatizer = Privatizer(replace(coarser, people=truth.people), public=public)
    usual = [name for name in WITH_USEFUL_RANGES if not privatizer.lacks(name)]
    return list(privatizer.choose(space.mechanisms or usual))


def _check_size(levels: Sequence[Level], settings: int, trials: int) -> None:
    """`settings` is how many mechanisms and epsilons each level is tried with."""
    options, cells = len(levels) * settings, sum(level.cells for level in levels) * settings * trials
    fitting = min(limits.SEARCH_RUNS, options * trials * limits.SEARCH_CELLS // cells)
    if options > limits.SEARCH_OPTIONS or options * trials > fitting:
        raise InputError(
            f"The search is too large: {options:,} options × {trials:,} trials. At this size {fitting:,} runs in up to "
            f"{limits.SEARCH_OPTIONS:,} options would fit. Give fewer values to `--epsilon`, `--grains` or "
            "`--mechanisms`, or fewer `--trials`."
        )
