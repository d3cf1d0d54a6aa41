"""What a benchmark shows, in sentences and tables."""

from collections import Counter, defaultdict
from typing import NamedTuple

import numpy as np

from visualizer.bench.grid import Row
from visualizer.bench.results import Results
from visualizer.mechanisms.histograms import ALGORITHMS
from visualizer.wording import WordedTable, counted, listed, percent, times


class Finding(NamedTuple):
    """One of the study's claims. `holds` is None when the grid cannot test it."""

    claim: str
    holds: bool | None
    evidence: str

    @property
    def title(self) -> str:
        return (
            f"{self.claim}: {'not tested' if self.holds is None else 'holds' if self.holds else 'does not hold here'}"
        )


def wins(results: Results) -> Counter[str]:
    return Counter(row[results.contender] for row in results.rows if row["competitive"])


def headline(results: Results) -> str:
    if not results.measured:
        return "Nothing ran to its end"
    best, regret = next(iter(results.regret.items()))
    noun = "epsilon" if results.kind == "maps" else "setting"
    share = f"competitive in {wins(results)[best]:,} of {counted(len(results.settings), noun)}"
    return f"{best} does best: {share}" + (
        f", with {regret:.2f} times the least error on average" if results.kind == "ranges" else ""
    )


def _adaptive(row: Row) -> bool | None:
    return ALGORITHMS[row["algorithm"]].adaptive if row["algorithm"] in ALGORITHMS else None


def _no_winner(results: Results) -> tuple[bool | None, str]:
    if (settings := len(results.settings)) < 2:
        return None, "It takes more than one setting."
    name, count = wins(results).most_common(1)[0]
    return count < settings, f"{name} is competitive most often, in {count:,} of {settings:,} settings."


def _shape_matters(results: Results) -> tuple[bool | None, str]:
    errors = defaultdict(list)
    for row in results.rows:
        if _adaptive(row) and row["algorithm"] != "uniform" and row["mean_error"]:
            errors[row["algorithm"], row["domain"], row["scale"], row["epsilon"]].append(row["mean_error"])
    spreads = [max(values) / min(values) for values in errors.values() if len(values) > 1]
    if not spreads:
        return None, "It takes two shapes and a data-dependent algorithm."
    typical = float(np.median(spreads))
    return (
        typical >= 1.5,
        f"From its best shape to its worst, a data-dependent algorithm's error typically grows {typical:.1f} "
        f"times, and at most {max(spreads):,.0f}.",
    )


def _by_signal(results: Results) -> dict[float, list[list[Row]]]:
    """The settings by scale × epsilon, ascending."""
    groups = defaultdict(list)
    for rows in results.settings.values():
        groups[float(f"{rows[0]['scale'] * rows[0]['epsilon']:.6g}")].append(rows)
    return dict(sorted(groups.items()))


def _crossover(results: Results) -> tuple[bool | None, str]:
    def ahead(rows: list[Row]) -> list[bool]:
        plain = min((row["mean_error"] for row in rows if row["algorithm"] in ("identity", "hb")), default=0)
        return [row["mean_error"] < plain for row in rows if _adaptive(row) and row["algorithm"] != "uniform"]

    groups = {signal: [ahead(rows) for rows in settings] for signal, settings in _by_signal(results).items()}
    low, high = min(groups), max(groups)
    if low == high or not any(groups[high]):
        return None, "It takes two values of scale × epsilon and a data-dependent algorithm."
    lead, lose = float(np.mean([any(flags) for flags in groups[low]])), 1 - float(np.concatenate(groups[high]).mean())
    return (
        lead > 0.5 and lose > 0.5,
        f"At scale × ε = {low:,.10g} one of them beats identity and hb in {percent(lead)} of the settings. At "
        f"{high:,.10g}, {percent(lose)} of their results lose.",
    )


def _near_uniform(results: Results) -> tuple[bool | None, str]:
    signal, settings = next(iter(_by_signal(results).items()))
    outcomes = [
        row["mean_error"] >= plain["mean_error"]
        for rows in settings
        for plain in rows
        if plain["algorithm"] == "uniform"
        for row in rows
        if row is not plain
    ]
    if not outcomes or signal > 1000:
        return None, "It takes a scale × epsilon of 1,000 or less."
    share = float(np.mean(outcomes))
    return share >= 0.25, f"At scale × ε = {signal:,.10g}, {percent(share)} of the others' results are no better."


def study_findings(results: Results) -> list[Finding]:
    checks = {
        "No algorithm wins everywhere": _no_winner,
        "Error varies greatly with shape": _shape_matters,
        "Data-dependent algorithms lead on little data and lose on much": _crossover,
        "On little data, many do no better than uniform": _near_uniform,
    }
    return [Finding(claim, *check(results)) for claim, check in checks.items() if results.measured]


def regret_table(results: Results) -> WordedTable:
    counts, tried = wins(results), Counter(row[results.contender] for row in results.rows)
    return WordedTable(
        [results.contender.capitalize(), "Regret", "Competitive in"],
        [[name, f"{regret:,.2f}", f"{counts[name]:,} of {tried[name]:,}"] for name, regret in results.regret.items()],
    )


def setting_name(row: Row) -> str:
    return f"{row['dataset']}, {row['domain']} cells, {row['scale']:,} records, ε {row['epsilon']:g}"


def settings_table(results: Results) -> WordedTable:
    return WordedTable(
        ["Setting", "Competitive, the best first", "Least error", "95th percentile", "Beats the baselines"],
        [
            [
                setting_name(rows[0]),
                listed([row["algorithm"] for row in rows if row["competitive"]], 20),
                *(f"{rows[0][key]:.2e}" for key in ("mean_error", "p95_error")),
                "yes" if rows[0]["baselines_beaten"] else "no",
            ]
            for rows in results.settings.values()
        ],
    )


def mechanism_table(results: Results) -> WordedTable:
    return WordedTable(
        ["Mechanism", "Epsilon", "Mean score", "5th percentile", "Totals", "Competitive"],
        [
            [
                row["mechanism"],
                f"{row['epsilon']:g}",
                f"{row['mean_score']:.3f}",
                f"{row['p05_score']:.3f}",
                times(row.get("total_ratio")),
                "yes" if row["competitive"] else "",
            ]
            for row in results.rows
        ],
    )


def failure_lines(results: Results) -> list[str]:
    failed = Counter((row[results.contender], row["error"]) for row in results.failures)
    return [f"{name} has no result in {counted(count, 'setting')}: {error}" for (name, error), count in failed.items()]
