"""The keywords that the public functions share: the command line's options, with underscores."""

import os
import warnings
from collections.abc import Mapping, Sequence
from datetime import date
from typing import TYPE_CHECKING, Any, NamedTuple, TypedDict

from visualizer.cluster import Scheduler
from visualizer.errors import IgnoredKeywordWarning, InputError
from visualizer.inputs import Inputs
from visualizer.library.shape_frames import as_file
from visualizer.measures.pie_chart.parameters import MetricKeywords, Parameters
from visualizer.reading.options import DataOptions, split_settings

if TYPE_CHECKING:
    from geopandas import GeoDataFrame

    from visualizer.assessment.verdicts import AssessmentSettings
    from visualizer.reading.plans.plan import Plan

File = str | os.PathLike[str]
# Names in a list, or in one text with commas.
Names = str | Sequence[str]
Views = str | Sequence[Names]


class ReadingKeywords(TypedDict, total=False):
    """What the columns mean, and how the files are written."""

    config: File | None
    codebook: File | None
    region: str | None
    time: Names | None
    period: str | None
    type: Names | None
    count: str | None
    person: str | None
    bin: Names | Mapping[str, float | Sequence[float]] | None
    point: Names | None
    date_format: str | None
    decimal: str | None
    encoding: str | None
    separator: str | None
    header_row: int | str | None
    sheet: str | int | None
    clip_negatives: bool | None
    submission_count: str | None
    columns: Names | None
    suffixes: Names | None
    where: str | Sequence[str] | None
    since: str | int | date | None
    until: str | int | date | None
    suppressed: str | None
    time_zone: str | None
    region_name: str | None
    labels: File | None
    facts: File | None
    stated_epsilon: float | None
    keep_sums: bool
    running_totals: str | None
    accept: Names | None
    rescale: bool | None
    group_regions: File | None
    group_types: File | None
    plan: File | None


class MapKeywords(TypedDict, total=False):
    """How the boundaries match the regions."""

    boundary_key: str | None
    crs: str | int | None
    aliases: File | None
    layer: str | None


class DataKeywords(ReadingKeywords, MapKeywords, total=False):
    boundaries: "File | GeoDataFrame | None"


class ScoringKeywords(DataKeywords, MetricKeywords, total=False):
    """All that it takes to open files and score them."""


class JudgingKeywords(MetricKeywords, total=False):
    """The metric's parameters, and what counts as faithful."""

    trust: float | None
    total_tolerance: float | None
    max_records: int | None
    seed: int | None


class AssessingKeywords(DataKeywords, JudgingKeywords, total=False):
    """All that it takes to open files and assess them."""


class PlanningKeywords(JudgingKeywords, total=False):
    """All that it takes to plan on data that is open."""

    epsilon: float | Sequence[float]
    goal: float
    grains: Names | None
    merge: str
    mechanisms: Names | None
    public_data: File | None
    trials: int | None
    every: str | None
    title: str
    publisher: str
    description: str
    public: bool
    include: str | Sequence[str]
    output: File | None
    replace: bool
    workers: int | None
    scheduler: Scheduler | None


READING = frozenset(ReadingKeywords.__annotations__)
DATA = frozenset(DataKeywords.__annotations__)
MAP = DATA - READING
METRIC = frozenset(MetricKeywords.__annotations__)
JUDGING = frozenset(JudgingKeywords.__annotations__) - METRIC
PLANNING = frozenset(PlanningKeywords.__annotations__) - METRIC
COMPARING = METRIC | {"max_records", "seed"}
TUNING = METRIC | {"seed", "trust"}


class Keywords(NamedTuple):
    """The keywords of one call, checked."""

    given: dict[str, Any]

    @classmethod
    def of(cls, function: str, keywords: Mapping[str, object], used: frozenset[str]) -> "Keywords":
        """Refuse an unknown keyword. Drop, with a warning, one that `function` would not use."""
        given = {name: value for name, value in keywords.items() if value is not None}
        if unknown := sorted(given.keys() - DATA - METRIC - JUDGING):
            raise InputError(f"{unknown[0]!r} is not an option. The options are: {', '.join(sorted(used))}.")
        if "boundaries" in given:
            given["boundaries"] = as_file(given["boundaries"])
        if given.get("point") or given.keys() & {"boundaries", "config", "plan"}:
            # The map names coded regions and places records with coordinates, and a config or a plan may give one.
            used |= MAP if used >= READING else frozenset()
        for name in sorted(given.keys() - used):
            warnings.warn(f"{function}() ignores {name}=.", IgnoredKeywordWarning, stacklevel=3)
        return cls({name: value for name, value in given.items() if name in used})

    def for_opening(self) -> tuple[DataOptions, Parameters]:
        """The keywords win over those of a `config` file."""
        given = {name: value for name, value in self.given.items() if name not in JUDGING}
        if config := given.pop("config", None):
            from visualizer.reading.config import read_config

            given = read_config(config).settings | given
        options, parameters = split_settings(given)
        if options.plan:
            from visualizer.reading.plans.pins import with_plan

            options = with_plan(options, with_files=True)
        return options, parameters

    def assessment_settings(self, plan: "Plan | None" = None) -> "AssessmentSettings":
        """A plan's bound on records holds unless another is given."""
        from visualizer.assessment.verdicts import AssessmentSettings

        stated = ({"max_records": plan.max_records} if plan else {}) | self.only(JUDGING)
        return AssessmentSettings(**stated, max_records_stated="max_records" in stated)

    def stated_max_records(self, options: DataOptions) -> int | None:
        """The bound that the caller stated, or else the plan's."""
        if self.given.get("max_records") is None and options.plan:
            from visualizer.reading.plans.record import plan_at

            return plan_at(options.plan).max_records
        return self.given.get("max_records")

    def inputs(self, options: DataOptions, *files: object) -> Inputs:
        """All that the call reads: these files, and those that the options and the config name."""
        return Inputs.of(*files, options=options, config=self.given.get("config"))

    def only(self, names: frozenset[str]) -> dict[str, Any]:
        return {name: value for name, value in self.given.items() if name in names}


def listed_names(given: Names | None) -> tuple[str, ...] | None:
    if given is None:
        return None
    return tuple(filter(None, map(str.strip, given.split(",")))) if isinstance(given, str) else tuple(given)
