"""Whether the findings of the DPBench study hold for one grid."""

from collections import defaultdict
from typing import NamedTuple

import numpy as np

from visualizer.bench.grid import Row
from visualizer.bench.results import Results
from visualizer.mechanisms.histograms import ALGORITHMS

# The largest scale × epsilon that counts as little data.
LITTLE_DATA = 1000


class Check(NamedTuple):
    """`holds` is None when the grid cannot test the claim. `names` and `numbers` are the evidence."""

    holds: bool | None
    numbers: dict[str, float]
    names: tuple[str, ...] = ()


_UNTESTED = Check(None, {})


def _data_dependent(row: Row) -> bool:
    name = row["algorithm"]
    return name in ALGORITHMS and ALGORITHMS[name].adaptive and name != "uniform"


def _no_winner(results: Results) -> Check:
    if (settings := len(results.settings)) < 2:
        return _UNTESTED
    most = max(results.wins.values())
    names = tuple(name for name in results.regret if results.wins[name] == most)
    # Several that are competitive everywhere neither show a winner nor rule one out.
    holds = True if most < settings else False if len(names) == 1 else None
    return Check(holds, {"wins": most, "settings": settings}, names)


def _shape_matters(results: Results) -> Check:
    errors = defaultdict(list)
    for row in results.rows:
        if _data_dependent(row) and row["mean_error"]:
            errors[row["algorithm"], row["domain"], row["scale"], row["epsilon"]].append(row["mean_error"])
    spreads = [max(values) / min(values) for values in errors.values() if len(values) > 1]
    if not spreads:
        return _UNTESTED
    typical = float(np.median(spreads))
    return Check(typical >= 1.5, {"typical": typical, "most": max(spreads)})


def _by_signal(results: Results) -> dict[float, list[list[Row]]]:
    """The settings by scale × epsilon."""
    groups = defaultdict(list)
    for rows in results.settings.values():
        groups[float(f"{rows[0]['scale'] * rows[0]['epsilon']:.6g}")].append(rows)
    return groups


def _crossover(results: Results) -> Check:
    def ahead(rows: list[Row]) -> list[bool]:
        plain = min((row["mean_error"] for row in rows if row["algorithm"] in ("identity", "hb")), default=0)
        return [row["mean_error"] < plain for row in rows if _data_dependent(row)]

    groups = {signal: [ahead(rows) for rows in settings] for signal, settings in _by_signal(results).items()}
    low, high = min(groups), max(groups)
    if low == high or not any(groups[high]):
        return _UNTESTED
    lead, lose = float(np.mean([any(flags) for flags in groups[low]])), 1 - float(np.concatenate(groups[high]).mean())
    return Check(lead > 0.5 and lose > 0.5, {"low": low, "high": high, "lead": lead, "lose": lose})


def _near_uniform(results: Results) -> Check:
    groups = _by_signal(results)
    signal = min(groups)
    outcomes = [
        row["mean_error"] >= plain["mean_error"]
        for rows in groups[signal]
        for plain in rows
        if plain["algorithm"] == "uniform"
        for row in rows
        if row is not plain
    ]
    if not outcomes or signal > LITTLE_DATA:
        return _UNTESTED
    share = float(np.mean(outcomes))
    return Check(share >= 0.25, {"signal": signal, "share": share})


def study_checks(results: Results) -> dict[str, Check]:
    checks = {
        "no_winner": _no_winner,
        "shape_matters": _shape_matters,
        "crossover": _crossover,
        "near_uniform": _near_uniform,
    }
    return {key: check(results) for key, check in checks.items() if results.measured}
