"""What the algorithm `auto` chose, and why."""

from visualizer.bench.results import Results
from visualizer.bench.words import setting_name
from visualizer.mechanisms.histograms.choosing import MOST_SHARE, Decision, Reason
from visualizer.wording import WordedTable, capital, listed, percent

HOW_AUTO_CHOOSES = (
    f"auto spends up to {percent(MOST_SHARE)} of epsilon to learn how many records there are and how full the cells "
    "are. Rules learned on simulated data then pick the algorithm that gets the rest. The noise can change the choice "
    "from one trial to the next. The reasons shown are from one trial that made the commonest choice."
)
_FEATURES = {
    "signal": "records × ε is about {}",
    "fullness": "the cells are about {} full",
    "query_cells": "the number of cells in a query averages {}",
    "cells": "there are {} cells",
    "epsilon": "ε is {}",
}


def _reason(reason: Reason) -> str:
    def figure(value: float) -> str:
        if reason.feature == "fullness":
            return percent(value)
        return f"{value:,.0f}" if value >= 100 else f"{value:.3g}"

    limits = (("over", reason.above), ("at most", reason.at_most))
    rule = ", ".join(f"{word} {figure(limit)}" for word, limit in limits if limit is not None)
    return f"{_FEATURES[reason.feature].format(figure(reason.value))} ({rule})"


def choice_sentence(decision: Decision) -> str:
    if not decision.reasons:
        return f"On a grid it always runs {decision.algorithm}."
    return f"It chose {decision.algorithm}, because {listed([_reason(reason) for reason in decision.reasons])}."


def choices_table(results: Results) -> WordedTable:
    """A row for each setting in which auto chose, with the reasons of one trial that made the commonest choice."""
    lines = []
    for rows in results.settings.values():
        for row in (row for row in rows if "choices" in row):
            chosen = ", ".join(f"{name} in {count:,}" for name, count in row["choices"].items())
            why = listed([_reason(Reason(**reason)) for reason in row["reasons"]])
            best = next((other for other in rows if other is not row), row)
            ratio = results.mean_loss(row) / results.mean_loss(best)
            trials = f"{chosen} of {row['trials']:,} trials"
            lines.append([setting_name(row), trials, capital(why), best["algorithm"], f"{ratio:,.2f}"])
    return WordedTable(["Setting", "Chose", "Why", "Best other", "Error ÷ that one's"], lines)
