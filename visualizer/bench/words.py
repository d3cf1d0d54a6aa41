"""What a benchmark shows, in sentences and tables."""

from collections import Counter

from visualizer.bench.grid import Row
from visualizer.bench.results import Results
from visualizer.bench.standing import standing
from visualizer.findings.measure_words import by_measure, disagreement
from visualizer.measures.measure import MEASURES, PIE
from visualizer.mechanisms.histograms.choosing import MOST_SHARE, Decision, Reason
from visualizer.wording import WordedTable, capital, counted, listed, percent, times
from visualizer.writing import ListColumns, as_columns

COMPETITIVE = "Competitive means the best, or too close to it for a t-test to tell."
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


def _setting_noun(results: Results) -> str:
    return "epsilon" if results.kind == "maps" else "setting"


def headline(results: Results) -> str:
    found = standing(results)
    leaders = listed(found.leaders, 4)
    judged = by_measure(MEASURES[results.measure])
    return {
        "nothing": f"No {results.contender}s can be compared",
        "alone": f"Only {leaders} ran to the end, so there is nothing to compare it with",
        "winner": f"{leaders} does best overall{judged}",
        "all_tie": f"The {len(found.leaders)} {results.contender}s cannot be told apart overall{judged}",
        "some_tie": f"{leaders} do best overall{judged}, and cannot be told apart",
    }[found.outcome]


def headline_note(results: Results) -> str:
    """The evidence for the headline, and what was left out of it."""
    found, sentences = standing(results), []
    compared, noun = found.compared, _setting_noun(results)
    if found.outcome == "winner":
        best, settings = found.leaders[0], len(compared.settings)
        where = f"{compared.wins[best]:,} of {counted(settings, noun)}"
        sentences.append(f"It is the best, or too close to the best to tell, in {where}.")
    elif found.outcome in ("all_tie", "some_tie"):
        sentences.append("The overall gap between them could be chance. More trials may separate them.")
    if results.failed:
        verb = "is" if len(results.failed) == 1 else "are"
        sentences.append(f"{listed(sorted(results.failed))} failed at least once, and {verb} not ranked.")
    if compared.measured and (unfinished := len(results.settings) - len(compared.settings)):
        sentences.append(f"The ranking leaves out {counted(unfinished, noun)} that not all of them ran.")
    return " ".join(sentences)


def measures_disagreement(results: Results) -> str:
    """Empty when one mechanism leads, or cannot be told from the leader, by every measure."""
    winners = {key: standing(results.ranked_by(key)).leaders for key in results.measures}
    return disagreement(winners) if winners else ""


def regret_table(results: Results) -> WordedTable:
    compared = standing(results).compared
    ranked = [
        [name, f"{regret:,.2f}", f"{compared.wins[name]:,} of {len(compared.settings):,}"]
        for name, regret in compared.regret.items()
    ]
    failed = [[name, "failed", ""] for name in sorted(results.failed)]
    return WordedTable([results.contender.capitalize(), "Regret", "Competitive in"], ranked + failed)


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
    figures = ["Mean score", "5th percentile"] if results.measure == PIE.key else ["Error", "95th percentile"]
    return WordedTable(
        ["Mechanism", "Epsilon", *figures, "Totals", "Competitive"],
        [
            [
                row["mechanism"],
                f"{row['epsilon']:g}",
                *(f"{value:,.3f}" for value in results.usual_and_unlucky(row)),
                times(row.get("total_ratio")),
                "yes" if row["competitive"] else "",
            ]
            for row in results.rows
        ],
    )


def failure_lines(results: Results) -> list[str]:
    failed = Counter((row[results.contender], row["error"]) for row in results.failures)
    noun = _setting_noun(results)
    return [f"{name} has no result in {counted(count, noun)}: {error}" for (name, error), count in failed.items()]


def regret_columns(results: Results) -> ListColumns:
    compared, contender = standing(results).compared, results.contender.capitalize()
    ranked = [
        {contender: name, "Regret": regret, "Competitive in": compared.wins[name], "Settings": len(compared.settings)}
        for name, regret in compared.regret.items()
    ]
    return as_columns([*ranked, *({contender: name} for name in sorted(results.failed))])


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
