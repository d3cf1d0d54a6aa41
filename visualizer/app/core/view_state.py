"""What a request asks to see: the URL's keys, resolved against the open dataset."""

from collections.abc import Callable, Collection, Hashable, Mapping
from dataclasses import replace
from functools import cached_property
from typing import Any
from urllib.parse import urlencode

from visualizer.app.core.spellings import label_named, same_number, without_thousands
from visualizer.assessment.assessed_run import AssessedRun
from visualizer.assessment.verdicts import AssessmentSettings
from visualizer.errors import InputError
from visualizer.findings.overview import default_region
from visualizer.inputs import Inputs
from visualizer.library.dataset import Dataset
from visualizer.library.keywords import Keywords
from visualizer.measures.measure import MEASURES, PIE, Measure
from visualizer.measures.pie_chart.parameters import Parameters
from visualizer.measures.pie_chart.scorecard import Scorecard, ScoredRun, score_submission
from visualizer.model.counts import GroundTruth, Submission
from visualizer.reading.options import join_list
from visualizer.wording import quoted
from visualizer.workspace import views
from visualizer.workspace.dataset import OpenDataset, Simulation
from visualizer.workspace.jobs import Result
from visualizer.workspace.subject import PARAMETER_KEYS, Subject
from visualizer.workspace.workspace import Workspace

# What Compare and Benchmark rank by. Not "measure", which says what the charts of histogram algorithms show.
RANK = "rank"
# The user's own settings, which mean the same whatever data is open.
_SETTING_KEYS = (*PARAMETER_KEYS, "trust", "tolerance", "records", "seed", "spend", "goal")
_JUDGING: dict[str, tuple[str, type, float, float]] = {
    "trust": ("trust", float, 0, 1),
    "tolerance": ("total_tolerance", float, 0, 1000),
    "records": ("max_records", int, 1, 10**6),
    "seed": ("seed", int, 0, 2**32),
}
# What the user said about the open data on the Plan page. Other data must not inherit "public".
_PLANNING_KEYS = ("public", "until", "include", "every", "heading", "publisher", "description")
# These name a part of the data on screen, and mean nothing in other data.
SELECTION_KEYS = ("submission", "epsilon", "a", "b", "region", "period", "regions", "types", "from", "to")


class Query:
    """The URL's values. It notes each key that is asked for, which is how the app knows what a panel depends on."""

    def __init__(self, values: Mapping[str, object]) -> None:
        self._values = {key: value for key, value in values.items() if isinstance(value, str) and value}
        self.keys_read: set[str] = set()

    def get(self, key: str, default: str = "") -> str:
        self.keys_read.add(key)
        return self._values.get(key, default)

    def unread_copy(self) -> "Query":
        return Query(self._values)

    def changed(self, changes: Mapping[str, object]) -> "Query":
        """Other values, whose reading still counts as reading these."""
        other = Query(self._values | dict(changes))
        other.keys_read = self.keys_read
        return other


class ViewState:
    """A value that does not fit the data gives way to the default, and is listed in `ignored`.

    One that is only written another way, such as epsilon=1.0, is listed in `respelled` as the app writes it.
    `opened` is the data as it was read, and `dataset` is that data in the URL's view, or one of its simulations.
    """

    def __init__(self, workspace: Workspace, query: Mapping[str, object]) -> None:
        self.workspace = workspace
        self.opened = workspace.dataset
        self.query = Query(query)
        self.ignored: dict[str, str] = {}
        self.respelled: dict[str, str] = {}

    def unread_copy(self) -> "ViewState":
        """The same view of the same dataset, with nothing read or remembered yet.

        Each panel gets one, so that a cached property which another panel filled cannot hide the keys behind it.
        The copies share `ignored` and `respelled`.
        """
        copy = ViewState(self.workspace, {})
        copy.opened = self.opened
        copy.ignored, copy.respelled = self.ignored, self.respelled
        copy.query = self.query.unread_copy()
        return copy

    def asking(self, changes: Mapping[str, object]) -> "ViewState":
        """What the URL would show with these changes."""
        copy = self.unread_copy()
        copy.query = self.query.changed(changes)
        return copy

    def address(self, path: str, **keys: str) -> str:
        """A URL for an action to go to. It keeps the user's settings, and leaves what was selected behind."""
        kept = (
            _SETTING_KEYS
            if path == "/data"
            else (*_SETTING_KEYS, *_PLANNING_KEYS, "simulated", "saved", "title", "note")
        )
        settings = {key: value for key in kept if (value := self.query.get(key))}
        return f"{path}?{urlencode(settings | keys)}".removesuffix("?")

    def choice(
        self, key: str, allowed: Collection[str], meant: Callable[[str], str | None] | None = None
    ) -> str | None:
        """The key's value, if it is allowed. `meant` finds the allowed value for one that is written another way."""
        value = self.query.get(key)
        if not value or value in allowed:
            return value or None
        if found := meant(value) if meant else same_number(value, allowed):
            self.respelled[key] = found
            return found
        self.ignored[key] = quoted(value)
        return None

    def number(self, key: str, low: float, high: float) -> float | None:
        try:
            if not (text := self.query.get(key)):
                return None
            if low <= (value := float(without_thousands(text))) <= high:
                return value
        except ValueError:
            pass
        self.ignored[key] = quoted(self.query.get(key))
        return None

    def cached(self, compute: Callable[..., Result], /, *arguments: Hashable) -> Result:
        return self.workspace.cache.get((compute, *arguments), lambda: compute(*arguments))

    def awaited(self, compute: Callable[..., Result], /, *arguments: Hashable) -> Result:
        """Like `cached`, for long work. Until it is done this raises Pending, and the panel shows progress."""
        return self.workspace.jobs.result((compute, *arguments), lambda: compute(*arguments))

    def subject(self, periods: range | None = None) -> Subject:
        """What is being looked at, as far as it has been read. So ask once the numbers have been computed."""
        read = set(self.query.keys_read)
        return Subject(
            self.dataset,
            submission=self.submission if "submission" in read else None,
            run=self.run if read >= {"submission", "epsilon"} else None,
            periods=periods,
            measure=self.measure if RANK in read else None,
            parameters=self.parameters if read.issuperset(PARAMETER_KEYS) else None,
            settings=self.assessment_settings if "trust" in read else None,
        )

    @cached_property
    def measure(self) -> Measure:
        return MEASURES[self.choice(RANK, MEASURES) or PIE.key]

    @cached_property
    def view(self) -> views.View:
        if self.simulation:
            return views.View()
        truth, asked, offered = self.opened.truth, self.opened.loader.grouping, self.opened.offered
        return views.View(
            self.choice("view", views.type_choices(truth, asked, offered), self._type_columns) or "",
            self.choice("grain", self.cached(views.grain_choices, truth)) or "",
            self.choice("level", views.level_choices(truth, asked, offered)) or "",
        )

    def _type_columns(self, typed: str) -> str | None:
        """Any of the type's columns make a view, though the switch lists only some."""
        try:
            columns = views.type_columns(self.opened.truth, typed)
        except InputError:
            return None
        return join_list([column for column in self.opened.truth.types.column_values if column in columns])

    @cached_property
    def simulation(self) -> Simulation | None:
        return self.opened.simulations.get(self.choice("simulated", self.opened.simulations) or "")

    @cached_property
    def dataset(self) -> OpenDataset:
        return self.simulation.dataset if self.simulation else self.opened.viewed(self.view)

    @property
    def truth(self) -> GroundTruth:
        return self.dataset.truth

    @property
    def usual_max_records(self) -> int:
        """The records a person where the URL names none: the open plan's, if there is one."""
        return Keywords({}).assessment_settings(self.opened.loader.plan).max_records

    @cached_property
    def judging(self) -> dict[str, Any]:
        """The library's keywords for what counts as faithful, as far as the URL gives them."""
        found = ((name, kind, self.number(key, *span)) for key, (name, kind, *span) in _JUDGING.items())
        return {name: kind(value) for name, kind, value in found if value is not None}

    @cached_property
    def assessment_settings(self) -> AssessmentSettings:
        return Keywords(self.judging).assessment_settings(self.opened.loader.plan)

    def library(self, *, judged: bool = True) -> Dataset:
        """The view as Python's `Dataset`. A panel that is not `judged` stays as it is when those settings change."""
        contents, judging = replace(self.dataset, parameters=self.parameters), self.judging if judged else {}
        return Dataset(contents, Inputs(), judging, cached=self.cached, awaited=self.awaited)

    @cached_property
    def parameters(self) -> Parameters:
        parameters = self.dataset.parameters
        for key, name in PARAMETER_KEYS.items():
            if value := self.query.get(key):
                try:
                    parameters = replace(parameters, **{name: value if key == "base" else float(value)})  # type: ignore[arg-type]
                except ValueError:
                    self.ignored[key] = quoted(value)
        return parameters

    @cached_property
    def submission(self) -> Submission:
        named = {submission.name: submission for submission in self.dataset.submissions}
        if not named:
            raise InputError("No submission is open. Add one on the Data page.")
        return named[self.choice("submission", named) or next(iter(named))]

    def card_of(self, submission: Submission) -> Scorecard:
        return self.cached(score_submission, submission, self.parameters)

    @cached_property
    def card(self) -> Scorecard:
        return self.card_of(self.submission)

    @cached_property
    def asked_epsilon(self) -> str | None:
        """It may be one that only another submission has: it is kept for when the user goes back to that one."""
        return self.choice("epsilon", [run.label for item in self.dataset.submissions for run in item.runs])

    @cached_property
    def run(self) -> ScoredRun:
        runs = {run.epsilon_label: run for run in self.card.runs}
        return runs.get(self.asked_epsilon or "", self.card.runs[-1])

    @cached_property
    def all_runs(self) -> tuple[ScoredRun, ...]:
        return tuple(run for submission in self.dataset.submissions for run in self.card_of(submission).runs)

    @cached_property
    def assessed(self) -> AssessedRun:
        return self.library().assess(self.submission.name).run(self.run.epsilon)

    @cached_property
    def region(self) -> int:
        regions = self.truth.regions
        if label := self.choice("region", regions.position, lambda name: self.cached(label_named, regions, name)):
            return regions.position[label]
        # From the first submission alone, so that the selection stays put while the pickers change.
        first = self.cached(score_submission, self.dataset.submissions[0], self.dataset.parameters)
        return self.cached(default_region, first.runs[-1])

    @cached_property
    def period(self) -> int | None:
        periods = self.truth.periods
        label = self.choice("period", periods.position, lambda name: label_named(periods, name))
        return periods.position.get(label or "")
