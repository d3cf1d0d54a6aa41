"""The public function that mends a submission."""

from typing import Unpack

import pandas as pd

from visualizer.errors import as_keyword, respelled
from visualizer.library.keywords import READING, Keywords, ReadingKeywords
from visualizer.library.records_bound import UNSTATED, stated_or_planned
from visualizer.reading.tables.formats import Data
from visualizer.repairs.methods import AUTO
from visualizer.repairs.repaired_file import Improved, check_not_truth, improve_table


def improve(
    submission: Data, repair: str = AUTO, *, max_records: int = UNSTATED, **keywords: Unpack[ReadingKeywords]
) -> pd.DataFrame:
    """Mend a published table. It takes no ground truth, and so costs no privacy.

    Args:
        submission: A path or a DataFrame, which is not changed.
        repair: "denoise", "average", "prune" or "none". "auto" judges from the counts what was done to them, and
            leaves alone those that it cannot help.
        max_records: The most records that one person has. With epsilon it gives the size of the noise, where the
            counts do not show another.
        **keywords: The data options.

    Returns:
        The keys and the mended counts, with no other row or column. `attrs["notices"]` says what was found and done.

    Raises:
        InputError: The table cannot be read, or the repair is unknown or cannot apply.
    """
    options, _ = Keywords.of("improve", keywords, READING).for_opening()
    check_not_truth(submission, keywords.get("config"))
    improved = improve_table(submission, options, repair, stated_or_planned(max_records, options))
    frame = pd.DataFrame(improved.typed_columns())
    if isinstance(submission, pd.DataFrame) and not (improved.changed and improved.reading.shape == "records"):
        frame = _like(submission, frame, improved)
    frame.attrs["notices"] = [respelled(text, as_keyword) for text in (*improved.notices, *improved.outcomes)]
    return frame


def _like(given: pd.DataFrame, mended: pd.DataFrame, improved: Improved) -> pd.DataFrame:
    """The caller's own index, titles and kinds of label, where the rows are still the same."""
    titles = [title for title in given if str(title) in mended]
    levels = [str(name) for name in given.index.names if name is not None]
    if not improved.same_rows or {*map(str, titles), *levels} != set(mended) or set(levels) & set(improved.numeric):
        return mended
    recounted = improved.numeric if improved.changed else ()
    columns = {title: (mended[str(title)] if str(title) in recounted else given[title]).array for title in titles}
    return pd.DataFrame(columns, given.index)
