"""python -m benchmarks.learning rewrites learned.json. It is seeded, and takes a few minutes on one core."""

import json
from typing import Any

from benchmarks.learning.lessons import TUNABLE, choice_tree, parameter_tables
from visualizer.mechanisms.histograms.learned import FILE, learned
from visualizer.writing import whole_file

_CASES_A_ROW, _TREE_CASES = {1: 14, 2: 5}, 2400


def _save(lessons: dict[str, Any]) -> None:
    with whole_file(FILE) as stream:
        stream.write(json.dumps(lessons, indent=1).encode() + b"\n")
    learned.cache_clear()


def main() -> None:
    lessons: dict[str, Any] = {
        name: {dimensions: parameter_tables(name, dimensions, cases) for dimensions, cases in _CASES_A_ROW.items()}
        for name in TUNABLE
    }
    # Some of auto's candidates read these tables.
    _save(lessons)
    _save(lessons | {"auto": choice_tree(_TREE_CASES)})


if __name__ == "__main__":
    main()
