"""The public function that mends a submission."""

from typing import Unpack

from visualizer import defaults
from visualizer.errors import as_keyword, respelled
from visualizer.library.keywords import READING, Keywords, ReadingKeywords
from visualizer.library.telling import tell
from visualizer.notebook import DataFrame
from visualizer.reading.tables.formats import Data
from visualizer.repairs.repaired_file import Improved, check_not_truth, improve_table


def improve(
    submission: Data,
    repair: str = defaults.REPAIR,
    *,
    max_records: int | None = None,
    **keywords: Unpack[ReadingKeywords],
) -> DataFrame:
    """Mend a published table. It takes no ground truth, and so costs no privacy.

    Args:
        submission: A path or a DataFrame, which is not changed.
        repair: "denoise", "average", "prune" or "none". "auto" judges from the counts what was done to them, and
            leaves alone those that it cannot help.
        max_records: The most records that one person has. With epsilon it gives the size of the noise, where the
            counts do not show another. By default the plan's. With neither, only the counts tell.
        **keywords: The data options.

    Returns:
        The keys and the mended counts, with no other row or column. `attrs["notices"]` says what was found and done.

    Raises:
        InputError: The table cannot be read, or the repair is unknown or cannot apply.

    >>> sw.improve("noisy.csv", "denoise", max_records=5).shape
    (216, 10)
    """
    import pandas as pd

    given = Keywords(Keywords.of("improve", keywords, READING).given | {"max_records": max_records})
    improved = repair_file(submission, repair, given)
    table = pd.DataFrame(improved.typed_columns())
    if isinstance(submission, pd.DataFrame) and not (improved.changed and improved.reading.shape == "records"):
        table = _like(submission, table, improved)
    table.attrs["notices"] = [respelled(text, as_keyword) for text in (*improved.notices, *improved.outcomes)]
    return table


def repair_file(submission: Data, repair: str, keywords: Keywords) -> Improved:
    options, _ = keywords.for_opening()
    check_not_truth(submission, keywords.given.get("config"))
    improved = improve_table(submission, options, repair, keywords.stated_max_records(options))
    tell([improved.reading], improved.notices)
    return improved


def _like(given: DataFrame, mended: DataFrame, improved: Improved) -> DataFrame:
    """The caller's own index, titles and kinds of label, where the rows are still the same."""
    import pandas as pd

    titles = [title for title in given if str(title) in mended]
    levels = [str(name) for name in given.index.names if name is not None]
    if not improved.same_rows or {*map(str, titles), *levels} != set(mended) or set(levels) & set(improved.numeric):
        return mended
    recounted = improved.numeric if improved.changed else ()
    columns = {title: (mended[str(title)] if str(title) in recounted else given[title]).array for title in titles}
    return pd.DataFrame(columns, given.index)
