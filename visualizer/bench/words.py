"""What a benchmark shows, in sentences and tables."""

from collections import Counter
from typing import NamedTuple

from visualizer.bench.grid import Row
from visualizer.bench.results import Results
from visualizer.bench.standing import standing, winners
from visualizer.bench.study import LITTLE_DATA, Check, study_checks
from visualizer.findings.measure_words import by_measure, disagreement
from visualizer.measures.measure import MEASURES, PIE
from visualizer.wording import WordedTable, counted, listed, percent, times

COMPETITIVE = "Competitive means the best, or too close to it for a t-test to tell."
# Each claim of the study, and what a grid needs in order to test it.
_CLAIMS = {
    "no_winner": ("No algorithm wins everywhere", "more than one setting"),
    "shape_matters": ("Error varies greatly with shape", "two shapes and an algorithm that adapts to the data"),
    "crossover": (
        "Algorithms that adapt to the data lead on little data and lose on much",
        "two values of records × ε and an algorithm that adapts to the data",
    ),
    "near_uniform": (
        "On little data, many do no better than uniform",
        f"a setting where records × ε is {LITTLE_DATA:,} or less",
    ),
}


class Finding(NamedTuple):
    """One of the study's claims. `holds` is None when the grid cannot test it."""

    claim: str
    holds: bool | None
    evidence: str

    @property
    def title(self) -> str:
        outcome = {True: "holds", False: "does not hold here", None: "this run cannot tell"}[self.holds]
        return f"{self.claim}: {outcome}"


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
    return disagreement(winners(results)) if results.measures else ""


def _evidence(key: str, check: Check) -> str:
    found = check.numbers
    if not found:
        return f"Testing this takes {_CLAIMS[key][1]}."
    if key == "no_winner":
        verb = "is" if len(check.names) == 1 else "are each"
        return f"{listed(check.names)} {verb} competitive in {found['wins']:,} of {found['settings']:,} settings."
    if key == "shape_matters":
        return (
            f"An algorithm that adapts to the data typically has {found['typical']:.1f} times as much error on its "
            f"worst shape as on its best. The most is {found['most']:,.1f} times."
        )
    if key == "crossover":
        return (
            f"Where records × ε is {found['low']:,.10g}, one of them beats the plain algorithms (identity, and hb if "
            f"it ran) in {percent(found['lead'])} of the settings. Where it is {found['high']:,.10g}, they lose "
            f"{percent(found['lose'])} of the time."
        )
    return (
        f"Where records × ε is {found['signal']:,.10g}, the others do no better than uniform "
        f"{percent(found['share'])} of the time."
    )


def study_findings(results: Results) -> list[Finding]:
    checks = study_checks(standing(results).compared)
    return [Finding(_CLAIMS[key][0], check.holds, _evidence(key, check)) for key, check in checks.items()]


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
