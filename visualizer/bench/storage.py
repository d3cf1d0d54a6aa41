"""Saved results: the same JSON that --json prints."""

import json
import math
import os
from pathlib import Path
from typing import Any

import numpy as np

from visualizer import limits
from visualizer.bench.generator import SHAPES
from visualizer.bench.grid import KEYS, Grid, Row
from visualizer.bench.map_benchmark import CUT_DOWN
from visualizer.bench.results import FORMAT, VERSION, Results
from visualizer.errors import InputError
from visualizer.measures.measure import ERRORS
from visualizer.mechanisms.histograms.choosing import FEATURES, Reason
from visualizer.reading.tables.encoding import UTF8, read_text
from visualizer.reading.tables.sources import Source
from visualizer.writing import whole_file

_TEXTS = ("dataset", "domain", "algorithm", "mechanism", "error")
_LISTS = ("results", "failures", "notices", "superseded")
_PARTS = {"kind": str, "conditions": dict, "fingerprints": dict} | dict.fromkeys(_LISTS, list)
_FIGURES = {
    "ranges": ("trials", "mean_error", "p95_error", "bias_share"),
    "maps": ("trials", "mean_score", "p05_score"),
}


def results_json(results: Results) -> bytes:
    return json.dumps(results.to_dict(), allow_nan=False).encode()


def save_results(path: Path, results: Results) -> None:
    with whole_file(path) as stream:
        stream.write(results_json(results))


def _is_amount(value: Any) -> bool:
    return type(value) in (int, float) and 0 <= value < math.inf


def _is_sound(row: Any, keys: tuple[str, ...]) -> bool:
    return isinstance(row, dict) and all(
        isinstance(row.get(key), str) if key in _TEXTS else _is_amount(row.get(key)) for key in keys
    )


def _has_sound_measures(row: Row) -> bool:
    if "measures" not in row:
        return True
    found = row["measures"]
    return (
        isinstance(found, dict)
        and found.keys() == ERRORS.keys()
        and all(isinstance(trials, list) and len(trials) == len(row["losses"]) for trials in found.values())
        and all(type(value) in (int, float) and abs(value) < 1e100 for trials in found.values() for value in trials)
    )


def _has_sound_choices(row: Row) -> bool:
    if "choices" not in row:
        return True
    choices, reasons = row["choices"], row.get("reasons")
    return (
        isinstance(choices, dict)
        and all(map(_is_amount, choices.values()))
        and isinstance(reasons, list)
        and all(
            _is_sound(reason, ("value",))
            and reason.keys() == set(Reason._fields)
            and reason["feature"] in FEATURES
            and all(reason[key] is None or _is_amount(reason[key]) for key in ("above", "at_most"))
            for reason in reasons
        )
    )


def load_results(path: str | os.PathLike[str]) -> Results:
    """Open the results that a benchmark saved.

    Args:
        path: The JSON file.

    Returns:
        The results, without running anything again.

    Raises:
        InputError: The file is damaged, or is of a newer version.

    >>> saved = sw.bench_ranges("bell", "hb", domain=16, trials=2, workers=1, output="saved.json")
    >>> sw.load_results("saved.json").regret == saved.regret
    True
    """
    name = os.fspath(path)
    text = read_text(Source(Path(path), name), limits.WHOLE_FILE_BYTES, UTF8)
    try:
        content = json.loads(text)
    except (ValueError, RecursionError):
        content = None
    if not isinstance(content, dict) or content.get("format") != FORMAT:
        raise InputError(
            f"{name}: these are not the whole results of a benchmark. Name a file that slicewise bench wrote, or "
            "a new one."
        )
    if str(content.get("version")) == "1":
        # Its rows name no revision, which stands for the first.
        content |= {"version": 2, "superseded": []}
    if str(content.get("version")) != str(VERSION):
        raise InputError(
            f"{name}: its format is version {content.get('version')!r}, and this Slicewise reads {VERSION}. "
            "Upgrade Slicewise."
        )
    for key, expected in _PARTS.items():
        if not isinstance(content.get(key), expected) or content["kind"] not in KEYS:
            raise InputError(f"{name}: its {key!r} is missing or damaged. Run the benchmark again.")
    kind = content["kind"]
    for number, row in enumerate(content["results"], 1):
        losses = row.get("losses") if _is_sound(row, (*KEYS[kind], *_FIGURES[kind])) else None
        if (
            not isinstance(losses, list)
            or len(losses) < 2
            or not all(map(_is_amount, [*losses, row.get("total_ratio") or 0]))
            or not _has_sound_measures(row)
            or not _has_sound_choices(row)
        ):
            raise InputError(f"{name}: result {number} is damaged. Remove it, and run the benchmark again.")
    if not all(_is_sound(row, (*KEYS[kind], "error")) for row in content["failures"]):
        raise InputError(f"{name}: its 'failures' is damaged. Run the benchmark again.")
    results = Results(
        kind,
        content["conditions"],
        content["fingerprints"],
        content["results"],
        content["failures"],
        list(map(str, content["notices"])),
        truth_name if isinstance(truth_name := content.get("truth_name"), str) else None,
        superseded=content["superseded"],
    )
    if "measure" not in content:
        return results
    if content["measure"] not in results.measures:
        raise InputError(f"{name}: its 'measure' is damaged. Run the benchmark again.")
    return results.ranked_by(content["measure"])


def _is_same_generated_shape(name: str, saved: Results, grid: Grid) -> bool:
    """A generated shape's last digits, and so its hash, vary with the processor.

    The error of uniform depends on the whole shape, so one saved setting of it is run again to tell.
    """
    if name in SHAPES:
        tasks = [task for task in grid.tasks if task.setting.items() >= {("dataset", name), ("algorithm", "uniform")}]
        for row in saved.measured:
            for task in tasks:
                if task.setting.items() <= row.items():
                    losses = task.work()["losses"]
                    return len(losses) == len(row["losses"]) and np.allclose(losses, row["losses"], 1e-9, 0)
    return False


def results_to_resume(path: Path, grid: Grid) -> Results | None:
    """What an earlier run left at `path`. A file that this grid could not add to is never overwritten."""
    if not path.is_file() or not path.stat().st_size:
        return None
    saved = load_results(path)
    before, now = {"kind": saved.kind, **saved.conditions}, {"kind": grid.kind, **grid.conditions}
    differences = [
        f"its {key} is {before.get(key)}, not {value}"
        for key, value in now.items()
        if key != CUT_DOWN and before.get(key) != value
    ]
    differences = differences or [
        f"{name} has changed"
        for name, digest in grid.fingerprints.items()
        if saved.fingerprints.get(name, digest) != digest and not _is_same_generated_shape(name, saved, grid)
    ]
    if before.get(CUT_DOWN) != now.get(CUT_DOWN):
        then, since = ("were", "are not") if before.get(CUT_DOWN) else ("were not", "are")
        differences.append(f"its people {then} cut down to `--max-records`, and now they {since}")
    if differences:
        raise InputError(
            f"{path}: it holds another benchmark ({differences[0]}). Give -o another name, or remove the file."
        )
    return saved
