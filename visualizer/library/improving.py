"""The public function that mends a submission."""

from typing import Unpack

import pandas as pd

from visualizer.errors import as_keyword, respelled
from visualizer.library.keywords import READING, Keywords, ReadingKeywords
from visualizer.library.records_bound import UNSTATED, stated_or_planned
from visualizer.mechanisms.repairs import AUTO
from visualizer.reading.tables.formats import Data
from visualizer.workspace.improving import improve_table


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
        The same rows and columns, with mended counts. `attrs["notices"]` says what was found and done.

    Raises:
        InputError: The table cannot be read, or the repair is unknown or cannot apply.
    """
    options, _ = Keywords.of("improve", keywords, READING).for_opening()
    improved = improve_table(submission, options, repair, stated_or_planned(max_records, options))
    frame = pd.DataFrame(improved.typed_columns())
    if isinstance(submission, pd.DataFrame) and not improved.changed:
        frame = submission.copy()
    elif isinstance(submission, pd.DataFrame) and improved.reading.shape != "records":
        frame = _like(submission, frame, improved.numeric)
    frame.attrs["notices"] = [respelled(text, as_keyword) for text in (*improved.notices, *improved.outcomes)]
    return frame


def _like(given: pd.DataFrame, mended: pd.DataFrame, numeric: tuple[str, ...]) -> pd.DataFrame:
    """The caller's own index, titles and kinds of label, where the rows are still the same."""
    if len(given) != len(mended) or not set(numeric) <= set(map(str, given.columns)):
        return mended
    columns = {title: (mended[str(title)] if str(title) in numeric else given[title]).array for title in given}
    return pd.DataFrame(columns, given.index)
