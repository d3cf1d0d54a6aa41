"""`slicewise query` as one call."""

from typing import Unpack

from visualizer.library.asking import Members
from visualizer.library.keywords import DATA, DataKeywords, Keywords
from visualizer.library.opening import Submissions, read_dataset
from visualizer.queries.result import QueryResult
from visualizer.reading.tables.formats import Data


def query(
    truth: Data,
    submission: Submissions | None = None,
    *,
    types: Members | None = None,
    regions: Members | None = None,
    by: str | None = None,
    per: Members | None = None,
    cutoff: float | None = None,
    allocate: float | None = None,
    **keywords: Unpack[DataKeywords],
) -> QueryResult:
    """Count some types, regions and periods in the ground truth and in a submission.

    Args:
        truth: As for `score`.
        submission: As for `score`.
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
        InputError: A file cannot be read, or there is no such type, region or fact. The message gives the nearest.

    >>> sw.query("calls.csv", "noisy.csv", config="town.toml", types="Theft").true
    7475.0
    """
    dataset = read_dataset(truth, [submission], Keywords.of("query", keywords, DATA), with_origins=False)
    return dataset.query(types=types, regions=regions, by=by, per=per, cutoff=cutoff, allocate=allocate)
