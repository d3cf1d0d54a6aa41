"""A dataset that was read once, and everything that can be asked of it."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from operator import call
from typing import TYPE_CHECKING, Any, Unpack

from visualizer import defaults
from visualizer.errors import InputError
from visualizer.findings.missing_noise import find_too_good
from visualizer.inputs import Inputs
from visualizer.library.keywords import (
    COMPARING,
    JUDGING,
    METRIC,
    PLANNING,
    TUNING,
    File,
    JudgingKeywords,
    Keywords,
    Names,
    PlanningKeywords,
    Views,
    listed_names,
)
from visualizer.measures.pie_chart.parameters import MetricKeywords, Parameters
from visualizer.measures.pie_chart.scorecard import Scorecard, ScoredRun, ScoreWarning, score_submission
from visualizer.model.atlas import Atlas
from visualizer.model.axes import Axis
from visualizer.model.counts import GroundTruth
from visualizer.model.grouping import Grouping, Pairs, keep_type_columns
from visualizer.notebook import result_html
from visualizer.reading.tables.formats import Data
from visualizer.wording import counted, listed
from visualizer.workspace.dataset import OpenDataset
from visualizer.writing import whole_file

# `score` should not wait for the analyses to load.
if TYPE_CHECKING:
    from visualizer.assessment.computing_once import Compute
    from visualizer.assessment.result import Assessment
    from visualizer.assessment.verdicts import AssessmentSettings
    from visualizer.comparison.pair import Pair
    from visualizer.comparison.result import Comparison
    from visualizer.library.asking import Members, Moment
    from visualizer.planning.result import Planning
    from visualizer.queries.result import QueryResult
    from visualizer.tuning.result import Tuning


class Dataset:
    """A ground truth, its submissions and its map. `open` makes one, and its tables are never read again.

    Every method that scores takes the metric's parameters as keywords, in the place of those that it was opened with.

    Attributes:
        truth: The ground truth's counts, with its `regions`, `periods` and `types`.
        names: The submissions' names.
        atlas: The map, for `visualizer.figures`.
        parameters: The metric's parameters.
        notices: What was guessed or left out while reading.
    """

    def __init__(
        self,
        contents: OpenDataset,
        inputs: Inputs,
        judging: Mapping[str, Any],
        *,
        lead: Sequence[str] | None = None,
        regroupings: Sequence[Grouping] = (),
        cached: "Compute" = call,
        awaited: "Compute | None" = None,
    ) -> None:
        """The app gives `cached` and `awaited`, which keep quick work and long work for the next request."""
        self._contents, self._inputs, self._judging = contents, inputs, judging
        self._lead = tuple(contents.truth.types.column_values) if lead is None else lead
        self._regroupings, self._cached, self._awaited = regroupings, cached, awaited
        self.truth: GroundTruth = contents.truth
        self.atlas: Atlas = contents.atlas
        self.parameters: Parameters = contents.parameters

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(submission.name for submission in self._contents.submissions)

    @property
    def notices(self) -> tuple[str, ...]:
        return tuple(self._contents.notices)

    @property
    def _size(self) -> str:
        return ", ".join(
            counted(len(axis), axis.noun) for axis in (self.truth.regions, self.truth.periods, self.truth.types)
        )

    def _repr_html_(self) -> str:
        rows = [
            {"submission": item.name, "epsilon": listed([run.label for run in item.runs])}
            for item in self._contents.submissions
        ]
        return result_html(f"{self._contents.title}: {self._size}", rows, self.notices)

    def __repr__(self) -> str:
        return f"<Dataset {self._contents.title!r}: {self._size}; {listed(self.names) or 'no submission'}>"

    def _cards(self, names: Sequence[str | None], keywords: Keywords) -> tuple[Scorecard, ...]:
        parameters = self.parameters.changed_by(keywords.only(METRIC))
        chosen = names or self.names or [None]
        return tuple(self._cached(score_submission, self._contents.submission(name), parameters) for name in chosen)

    def _settings(self, keywords: Keywords) -> "AssessmentSettings":
        return Keywords({**self._judging, **keywords.given}).assessment_settings(self._contents.loader.plan)

    def add(self, name: str, data: Data) -> "Dataset":
        """Add a submission, or replace the one of that name. The ground truth is not read again.

        Args:
            name: What to call it.
            data: A DataFrame or a path, as for `open`.

        Returns:
            This same dataset. Results that it gave earlier stay as they are.

        Raises:
            InputError: The data cannot be read, or does not fit the ground truth. The dataset then stays as it was.

        >>> data.add("v2", "noisy.csv").names
        ('noisy', 'v2')
        """
        if not isinstance(name, str) or not name.strip():
            raise InputError('Give the name first, as text, and then the data: add("v2", frame).')
        # It is matched to the ground truth as that was read, and then added up by the same steps.
        loader = self._contents.loader
        alone = OpenDataset(self._contents.title, loader.truth, (), Atlas(), loader).with_files({name: data})
        for grouping in (loader.grouping, *self._regroupings):
            alone = alone.regroup(grouping)
        added, truth = alone.submission(name), self.truth
        types, known = added.truth.types, len(truth.types)
        if len(types) > known:
            truth = truth.with_types(types.labels[known:], types.names[known:])
        self._contents = self._contents.with_submission(replace(added, truth=truth), alone.origins.get(name))
        self._inputs = replace(self._inputs, locations=self._inputs.locations + Inputs.of(data).locations)
        return self

    def score(self, submission: str | None = None, **keywords: Unpack[MetricKeywords]) -> Scorecard:
        """Score one submission.

        Args:
            submission: Its name. The only one needs none.
            **keywords: The metric's parameters.

        Returns:
            The scores of each run and segment.

        Raises:
            InputError: There is no such submission, or a keyword's value cannot be used.

        >>> data.score(frequency_threshold=0.1).maximum
        216
        """
        (card,) = self._cards([submission], Keywords.of("score", keywords, METRIC))
        return replace(card, warnings=tuple(filter(None, map(_too_good, card.runs))))

    def assess(self, submission: str | None = None, **keywords: Unpack[JudgingKeywords]) -> "Assessment":
        """Say how much of one submission is faithful, what its score hides, and what would help.

        Args:
            submission: Its name. The only one needs none.
            **keywords: The metric's parameters, `trust`, `total_tolerance`, `max_records` and `seed`.

        Returns:
            The yardsticks, verdicts, warnings and remedies of each run.

        Raises:
            InputError: There is no such submission, or a keyword's value cannot be used.

        >>> data.assess(max_records=5).run(epsilon=10).unfit().size
        2
        """
        from visualizer.assessment.result import assess_card

        given = Keywords.of("assess", keywords, METRIC | JUDGING)
        return assess_card(self._cards([submission], given)[0], self.atlas, self._settings(given), self._awaited)

    def query(
        self,
        submission: str | None = None,
        *,
        types: "Members | None" = None,
        regions: "Members | None" = None,
        since: "Moment | None" = None,
        until: "Moment | None" = None,
        by: str | None = None,
        per: "Members | None" = None,
        cutoff: float | None = None,
        allocate: float | None = None,
    ) -> "QueryResult":
        """Count some types, regions and periods in the ground truth and in one submission.

        Args:
            submission: Its name. The only one needs none.
            types: One or several record types, by label or name. By default all.
            regions: One or several regions, by label or name. By default all.
            since: The first period, such as "2019-06".
            until: The last period.
            by: Group the errors by "size", "type" or a fact. Numbers take edges: "size=0,500,1000".
            per: Ask about a rate: divide by "all" records, by those of some types, or by a fact.
            cutoff: Find who is at or above this value.
            allocate: Share this amount in proportion.

        Returns:
            The true count, and each run's published one.

        Raises:
            InputError: There is no such submission, type, region, period or fact. The message gives the nearest.

        >>> data.query(types="Theft", since="2024-06").true
        4357.0
        """
        from visualizer.library.asking import read_question
        from visualizer.queries.result import query_card

        (card,) = self._cards([submission], Keywords({}))
        facts = self._contents.facts
        asked = read_question(card.truth, facts, types, regions, since, until, by, per, cutoff, allocate)
        return query_card(card, asked.query, self.atlas, (*facts.notices, *asked.notices), asked.uses)

    def compare(
        self, *submissions: str, view: Views = (), measure: str = defaults.MEASURE, **keywords: Unpack[JudgingKeywords]
    ) -> "Comparison":
        """Rank every run of some submissions.

        Args:
            *submissions: Their names. With none, all are ranked.
            view: Record types to rank by as well, each made of some of the `type` columns: `["EDU", "SEX,RAC1P"]`.
            measure: What to rank by: "pie", "tvd", "mae", "rmse" or "mean_error".
            **keywords: The metric's parameters, `max_records` and `seed`.

        Returns:
            The runs, the best first, with intervals and warnings. With `view`, a `Leaderboard`.

        Raises:
            InputError: There is no such submission, or there are fewer than two runs.

        >>> data.compare(measure="mae").runs[0].title
        'noisy at ε 10'
        """
        from visualizer.comparison.result import compare_cards
        from visualizer.library.views import checked_views, compare_views

        given = Keywords.of("compare", keywords, COMPARING)
        settings = self._settings(given)
        if views := checked_views(view):
            chosen = tuple(map(self._contents.submission, submissions or self.names))
            parameters = self.parameters.changed_by(given.only(METRIC))
            contents = replace(self._contents, submissions=chosen, parameters=parameters)
            return compare_views(contents, views, self._lead, settings.seed, settings.max_records, measure)
        cards = self._cards(submissions, given)
        return (self._awaited or call)(compare_cards, self.truth, cards, settings.seed, settings.max_records, measure)

    def pair(
        self, first: str, second: str, *, measure: str = defaults.MEASURE, **keywords: Unpack[JudgingKeywords]
    ) -> "Pair":
        """Set one run against another, and break the gap down.

        Args:
            first: A submission and an epsilon, such as "v3@2". A submission with one run needs no epsilon.
            second: The run to set it against.
            measure: What to rank by: "pie", "tvd", "mae", "rmse" or "mean_error".
            **keywords: The metric's parameters, `max_records` and `seed`.

        Returns:
            The gap with its interval, by size of segment and by component.

        Raises:
            InputError: There is no such run.

        >>> data.pair("noisy@10", "noisy@2").gap > 0
        True
        """
        from visualizer.comparison.run_names import submission_in

        names = dict.fromkeys(submission_in(run, self.names) for run in (str(first), str(second)))
        return self.compare(*names, measure=measure, **keywords).pair(str(first), str(second))

    def tune(self, *submissions: str, **keywords: Unpack[JudgingKeywords]) -> "Tuning":
        """Run the experiments of the metric's authors, and see whether the ranking survives other parameters.

        Args:
            *submissions: Their names. With none, all are used. The open questions are answered for the first.
            **keywords: The metric's parameters, `trust` and `seed`.

        Returns:
            The experiments, the answers and the ranking under each setting.

        Raises:
            InputError: There is no such submission, or a keyword's value cannot be used.

        >>> len(data.tune().answers)
        5
        """
        from visualizer.tuning.result import Tuning

        given = Keywords.of("tune", keywords, TUNING)
        cards = self._cards(submissions, given)
        return Tuning(self.truth, cards, cards[0].run(), self._settings(given), self._awaited or call)

    def plan(self, **keywords: Unpack[PlanningKeywords]) -> "Planning":
        """Simulate ways to release the ground truth, and recommend one. It is confidential unless `public=True`.

        Args:
            **keywords: Those of `visualizer.plan`, such as `epsilon`, `goal` and `output`, but for the data options.

        Returns:
            Every option with its forecast, and the recommended one.

        Raises:
            InputError: A value cannot be used, the search is too large, or this dataset came from `regroup`.

        >>> data.plan(epsilon=10, mechanisms="laplace", workers=1).chosen.epsilon
        10.0
        """
        from visualizer.library.planning import OpenTruth, plan

        asked: dict[str, Any] = {name: value for name, value in keywords.items() if name in PLANNING}
        others = {name: value for name, value in keywords.items() if name not in PLANNING}
        given = Keywords.of("plan", others, METRIC | PLANNING)
        parameters = self.parameters.changed_by(given.only(METRIC))
        opened = OpenTruth(replace(self._contents, parameters=parameters), self._inputs)
        return plan(opened, **asked)

    def write_report(
        self,
        output: File,
        *submissions: str,
        lead: str | None = None,
        epsilon: float | None = None,
        title: str | None = None,
        note: str | None = None,
        questions: Sequence[Mapping[str, Any]] = (),
        nouns: str | Sequence[str] | None = None,
        **keywords: Unpack[JudgingKeywords],
    ) -> None:
        """Write the HTML report. It holds true counts, and so is confidential.

        Args:
            output: The file to write, whole or not at all.
            *submissions: Their names. With none, all are in it.
            lead: The name of the submission that the report leads with; by default the first.
            epsilon: Its run to lead with; by default the one with the largest epsilon.
            title: A title of your own.
            note: A paragraph of your own, under the title.
            questions: For each question to answer, the keywords of `query`: `[{"types": "Theft", "cutoff": 500}]`.
            nouns: What to call one region and one type, such as "county,race". By default, what the data calls them.
            **keywords: Those of `assess`.

        Raises:
            InputError: There is no such submission or run, a question is bad, or `output` cannot be written.

        >>> data.write_report("report.html", epsilon=2)
        """
        from visualizer.library.reporting import report_page

        given = Keywords.of("write_report", keywords, METRIC | JUDGING)
        path = self._inputs.destination(output)
        cards, settings = self._cards(submissions, given), self._settings(given)
        page = report_page(self._contents, cards, settings, lead, epsilon, title, note, questions, nouns)
        with whole_file(path) as stream:
            stream.write(page.encode())

    def regroup(
        self,
        *,
        period: str | None = None,
        regions: Mapping[Any, object] | None = None,
        type: Names | None = None,
        types: Mapping[Any, object] | None = None,
    ) -> "Dataset":
        """Add up the counts at a coarser level, in memory. This dataset stays as it is.

        Args:
            period: "week", "month", "quarter", "year", or "all" for one period.
            regions: The group of each region, by its label or name. Those left out stay alone.
            type: Some of the columns that the dataset was opened with as `type`.
            types: The group of each record type, by its label or name. It applies after `type`.

        Returns:
            A dataset with the coarser segments and types, and the map of the merged regions.

        Raises:
            InputError: A period does not fit in one of the new length, or a label or a column is not in the data.

        >>> data.regroup(period="quarter").truth.periods.labels
        ('2024-Q1', '2024-Q2', '2024-Q3', '2024-Q4')
        """
        columns = listed_names(type) or ()
        kept_types = keep_type_columns(self.truth.types, columns).axis
        grouping = Grouping(period, _by_label(self.truth.regions, regions), columns, _by_label(kept_types, types))
        return Dataset(self._contents.regroup(grouping), self._inputs, {}, regroupings=(*self._regroupings, grouping))


def _by_label(axis: Axis, groups: Mapping[Any, object] | None) -> Pairs:
    return tuple((axis.labels[axis.index(member)], str(group)) for member, group in dict(groups or {}).items())


def _too_good(run: ScoredRun) -> ScoreWarning | None:
    """The one warning that `score` gives: a run that is too good to be private."""
    if not find_too_good(run):
        return None
    from visualizer.assessment.warning_words import privacy_warning  # Slow to load, and most runs never need it.

    spot = privacy_warning(run, defaults.MAX_RECORDS)
    return ScoreWarning(spot.code, f"{run.title}: {spot.message}", run.epsilon) if spot else None
