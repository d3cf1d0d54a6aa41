"""Whether the findings of the DPBench study hold for one grid."""

from collections import defaultdict
from typing import NamedTuple

import numpy as np

from visualizer.bench.grid import Row
from visualizer.bench.results import Results
from visualizer.bench.standing import standing
from visualizer.mechanisms.histograms import ALGORITHMS
from visualizer.wording import listed, percent

# The largest scale × epsilon that counts as little data.
LITTLE_DATA = 1000


class Finding(NamedTuple):
    """One of the study's claims. `holds` is None when the grid cannot test it."""

    claim: str
    holds: bool | None
    evidence: str

    @property
    def title(self) -> str:
        outcome = {True: "holds", False: "does not hold here", None: "this run cannot tell"}[self.holds]
        return f"{self.claim}: {outcome}"


def study_findings(results: Results) -> list[Finding]:
    compared = standing(results).compared
    return [check(compared) for check in (_no_winner, _shape_matters, _crossover, _near_uniform) if compared.measured]


def _data_dependent(row: Row) -> bool:
    name = row["algorithm"]
    return name in ALGORITHMS and ALGORITHMS[name].adaptive and name != "uniform"


def _no_winner(results: Results) -> Finding:
    claim = "No algorithm wins everywhere"
    if (settings := len(results.settings)) < 2:
        return Finding(claim, None, "Testing this takes more than one setting.")
    most = max(results.wins.values())
    names = [name for name in results.regret if results.wins[name] == most]
    # Several that are competitive everywhere neither show a winner nor rule one out.
    holds = True if most < settings else False if len(names) == 1 else None
    verb = "is" if len(names) == 1 else "are each"
    return Finding(claim, holds, f"{listed(names)} {verb} competitive in {most:,} of {settings:,} settings.")


def _shape_matters(results: Results) -> Finding:
    claim, errors = "Error varies greatly with shape", defaultdict(list)
    for row in results.rows:
        if _data_dependent(row) and row["mean_error"]:
            errors[row["algorithm"], row["domain"], row["scale"], row["epsilon"]].append(row["mean_error"])
    spreads = [max(values) / min(values) for values in errors.values() if len(values) > 1]
    if not spreads:
        return Finding(claim, None, "Testing this takes two shapes and an algorithm that adapts to the data.")
    typical = float(np.median(spreads))
    evidence = (
        f"An algorithm that adapts to the data typically has {typical:.1f} times as much error on its worst shape as "
        f"on its best. The most is {max(spreads):,.1f} times."
    )
    return Finding(claim, typical >= 1.5, evidence)


def _by_signal(results: Results) -> dict[float, list[list[Row]]]:
    """The settings by scale × epsilon."""
    groups = defaultdict(list)
    for rows in results.settings.values():
        groups[float(f"{rows[0]['scale'] * rows[0]['epsilon']:.6g}")].append(rows)
    return groups


def _crossover(results: Results) -> Finding:
    def ahead(rows: list[Row]) -> list[bool]:
        plain = min((row["mean_error"] for row in rows if row["algorithm"] in ("identity", "hb")), default=0)
        return [row["mean_error"] < plain for row in rows if _data_dependent(row)]

    claim = "Algorithms that adapt to the data lead on little data and lose on much"
    groups = {signal: [ahead(rows) for rows in settings] for signal, settings in _by_signal(results).items()}
    low, high = min(groups), max(groups)
    if low == high or not any(groups[high]):
        needs = "two values of records × ε and an algorithm that adapts to the data"
        return Finding(claim, None, f"Testing this takes {needs}.")
    lead, lose = float(np.mean([any(flags) for flags in groups[low]])), 1 - float(np.concatenate(groups[high]).mean())
    evidence = (
        f"Where records × ε is {low:,.10g}, one of them beats the plain algorithms (identity, and hb if it ran) in "
        f"{percent(lead)} of the settings. Where it is {high:,.10g}, they lose {percent(lose)} of the time."
    )
    return Finding(claim, lead > 0.5 and lose > 0.5, evidence)


def _near_uniform(results: Results) -> Finding:
    claim, groups = "On little data, many do no better than uniform", _by_signal(results)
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
        return Finding(claim, None, f"Testing this takes a setting where records × ε is {LITTLE_DATA:,} or less.")
    share = float(np.mean(outcomes))
    evidence = (
        f"Where records × ε is {signal:,.10g}, the others do no better than uniform {percent(share)} of the time."
    )
    return Finding(claim, share >= 0.25, evidence)
