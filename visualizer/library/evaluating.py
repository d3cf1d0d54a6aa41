"""Each command's work as one call, from files or DataFrames. To ask several things of the same files, use `open`."""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any, Unpack

from visualizer import defaults
from visualizer.cluster import Scheduler
from visualizer.library.keywords import (
    COMPARING,
    DATA,
    JUDGING,
    MAP,
    METRIC,
    READING,
    TUNING,
    AssessingKeywords,
    DataKeywords,
    File,
    Keywords,
    MapKeywords,
    ScoringKeywords,
    Views,
)
from visualizer.library.opening import Submissions, read_dataset
from visualizer.measures.pie_chart.scorecard import Scorecard
from visualizer.model.atlas import Atlas
from visualizer.reading.loader import Loader
from visualizer.reading.tables.formats import Data
from visualizer.workspace.map_attaching import attach_map

if TYPE_CHECKING:
    from geopandas import GeoDataFrame

    from visualizer.assessment.result import Assessment
    from visualizer.comparison.result import Comparison
    from visualizer.library.asking import Members
    from visualizer.queries.result import QueryResult
    from visualizer.tuning.result import Tuning


class _LoadMapKeywords(MapKeywords, total=False):
    config: File | None


def score(
    truth: Data,
    submission: Submissions | None = None,
    *,
    scheduler: Scheduler | None = None,
    **keywords: Unpack[ScoringKeywords],
) -> Scorecard:
    """Score a submission against the ground truth.

    Args:
        truth: A path, a folder, a pattern, a list of paths that make one table, or a DataFrame.
        submission: Given as the truth is, or as a dict of one, which names it. A file that holds both sides needs none.
        scheduler: A Dask `Client`, or the address of a cluster, to count several files. It then sees the data.
        **keywords: The data options and the metric's parameters.

    Returns:
        The scores of each run and segment.

    Raises:
        InputError: A file cannot be read or does not fit, or an argument cannot be used. The message gives the fix.

    >>> sw.score("calls.csv", "noisy.csv", config="town.toml").maximum
    216
    """
    given = Keywords.of("score", keywords, READING | METRIC)
    return read_dataset(truth, [submission], given, with_map=False, scheduler=scheduler).score()


def assess(truth: Data, submission: Submissions | None = None, **keywords: Unpack[AssessingKeywords]) -> "Assessment":
    """Say how much of a submission is faithful, what its score hides, and what would help.

    Args:
        truth: A path, a folder, a pattern, a list of paths that make one table, or a DataFrame.
        submission: Given as the truth is, or as a dict of one, which names it. A file that holds both sides needs none.
        **keywords: Those of `score`, `boundaries`, `trust`, `total_tolerance`, `max_records` and `seed`.

    Returns:
        The yardsticks, verdicts, warnings and remedies of each run.

    Raises:
        InputError: A file cannot be read or does not fit, or an argument cannot be used. The message gives the fix.

    >>> sw.assess("calls.csv", "noisy.csv", config="town.toml", max_records=5).run(epsilon=10).unfit().size
    2
    """
    given = Keywords.of("assess", keywords, DATA | METRIC | JUDGING)
    return read_dataset(truth, [submission], given).assess()


def query(
    truth: Data,
    submission: Submissions | None = None,
    *,
    types: "Members | None" = None,
    regions: "Members | None" = None,
    by: str | None = None,
    per: "Members | None" = None,
    cutoff: float | None = None,
    allocate: float | None = None,
    **keywords: Unpack[DataKeywords],
) -> "QueryResult":
    """Count some types, regions and periods in the ground truth and in a submission.

    Args:
        truth: A path, a folder, a pattern, a list of paths that make one table, or a DataFrame.
        submission: Given as the truth is, or as a dict of one, which names it. A file that holds both sides needs none.
        types: One or several record types, by label or name. By default all.
        regions: One or several regions, by label or name. By default all.
        by: Group the errors by "size", "type" or a fact. Numbers take edges: "size=0,500,1000".
        per: Ask about a rate: divide by "all" records, by those of some types, or by a fact.
        cutoff: Find who is at or above this value.
        allocate: Share this amount in proportion.
        **keywords: The data options. `since` and `until` choose the periods, `facts` is a table by region, and
            `boundaries` gives figures a map.

    Returns:
        The true count, and each run's published one.

    Raises:
        InputError: A file cannot be read or does not fit, or an argument cannot be used. The message gives the fix.

    >>> sw.query("calls.csv", "noisy.csv", config="town.toml", types="Theft").true
    7475.0
    """
    dataset = read_dataset(truth, [submission], Keywords.of("query", keywords, DATA))
    return dataset.query(types=types, regions=regions, by=by, per=per, cutoff=cutoff, allocate=allocate)


def compare(
    truth: Data,
    *submissions: Submissions,
    view: Views = (),
    measure: str = defaults.MEASURE,
    **keywords: Unpack[AssessingKeywords],
) -> "Comparison":
    """Rank every run of the submissions.

    Args:
        truth: A path, a folder, a pattern, a list of paths that make one table, or a DataFrame.
        *submissions: Each is named after its file. A dict names them itself.
        view: Record types to rank by as well, each made of some of the `type` columns: `["EDU", "SEX,RAC1P"]`.
        measure: What to rank by: "pie", "tvd", "mae", "rmse" or "mean_error".
        **keywords: Those of `score`, `max_records` and `seed`.

    Returns:
        The runs, the best first, with intervals and warnings. With `view`, a `Leaderboard`.

    Raises:
        InputError: A file cannot be read or does not fit, or an argument cannot be used. The message gives the fix.

    >>> sw.compare("calls.csv", "noisy.csv", config="town.toml").runs[0].title
    'noisy at ε 10'
    """
    from visualizer.library.views import checked_views

    given = Keywords.of("compare", keywords, READING | COMPARING)
    views = checked_views(view)
    dataset = read_dataset(truth, submissions, given, views=views, with_map=False)
    return dataset.compare(view=views, measure=measure)


def tune(truth: Data, *submissions: Submissions, **keywords: Unpack[AssessingKeywords]) -> "Tuning":
    """Run the experiments of the metric's authors, and see whether the ranking survives other parameters.

    Args:
        truth: A path, a folder, a pattern, a list of paths that make one table, or a DataFrame.
        *submissions: As for `compare`. The open questions are answered for the first.
        **keywords: Those of `score`, `trust` and `seed`.

    Returns:
        The experiments, the answers and the ranking under each setting.

    Raises:
        InputError: A file cannot be read or does not fit, or an argument cannot be used. The message gives the fix.

    >>> len(sw.tune("calls.csv", "noisy.csv", config="town.toml").answers)
    5
    """
    given = Keywords.of("tune", keywords, READING | TUNING)
    return read_dataset(truth, submissions, given, with_map=False).tune()


def write_report(
    truth: Data,
    *submissions: Submissions,
    output: File,
    lead: str | None = None,
    epsilon: float | None = None,
    title: str | None = None,
    note: str | None = None,
    questions: Sequence[Mapping[str, Any]] = (),
    nouns: str | Sequence[str] | None = None,
    **keywords: Unpack[AssessingKeywords],
) -> None:
    """Write the HTML report. It holds true counts, and so is confidential.

    Args:
        truth: A path, a folder, a pattern, a list of paths that make one table, or a DataFrame.
        *submissions: Each is named after its file. A dict names them itself.
        output: The file to write, whole or not at all.
        lead: The name of the submission that the report leads with; by default the first.
        epsilon: Its run to lead with; by default the one with the largest epsilon.
        title: A title of your own.
        note: A paragraph of your own, under the title.
        questions: For each question to answer, the keywords of `query`: `[{"types": "Theft", "cutoff": 500}]`.
        nouns: What to call one region and one type, such as "county,race". By default, what the data calls them.
        **keywords: Those of `assess`.

    Raises:
        InputError: A file cannot be read or does not fit, or an argument cannot be used. The message gives the fix.

    >>> sw.write_report("calls.csv", "noisy.csv", config="town.toml", output="report.html")
    """
    given = Keywords.of("write_report", keywords, DATA | METRIC | JUDGING)
    read_dataset(truth, submissions, given, output=output, with_origins=True).write_report(
        output, lead=lead, epsilon=epsilon, title=title, note=note, questions=questions, nouns=nouns
    )


def load_map(
    card: Scorecard, boundaries: "File | GeoDataFrame | None" = None, **keywords: Unpack[_LoadMapKeywords]
) -> Atlas:
    """Read the map of a scorecard's regions. A `Dataset` has its own, as `atlas`.

    Args:
        card: The scorecard whose regions are to be drawn.
        boundaries: The file of shapes, or a GeoDataFrame. Baltimore needs none.
        **keywords: `boundary_key`, `layer`, `aliases`, `crs` and `config`.

    Returns:
        The map, for `visualizer.figures`.

    Raises:
        InputError: The boundaries cannot be read.

    >>> sw.load_map(data.score(), "districts.geojson").key
    'name'
    """
    options, _ = Keywords.of("load_map", {"boundaries": boundaries, **keywords}, MAP | {"config"}).for_opening()
    return attach_map(Loader(card.truth, options))[1]
