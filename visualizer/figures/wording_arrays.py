"""Words for many numbers at once."""

from collections.abc import Callable

import numpy as np

from visualizer.model.arrays import Array


def worded(word: Callable[[float], str], values: Array) -> list[str]:
    """The text of each value. Values repeat, so each distinct one is worded once."""
    distinct, places = np.unique(values, return_inverse=True)
    return list(np.array([word(value) for value in distinct.tolist()], dtype=object)[places])
