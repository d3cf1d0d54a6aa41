"""slicewise score"""

import functools
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from visualizer.cli import ending, options, terminal
from visualizer.cli.options import Settings
from visualizer.errors import InputError
from visualizer.settings import checked_number
from visualizer.wording import counted, times
from visualizer.writing import write_columns

if TYPE_CHECKING:
    from visualizer.measures.pie_chart.scorecard import Scorecard


def _with_challenge_names(command: options.Command) -> options.Command:
    @functools.wraps(command)
    def run(truth: Any, submission: Any, incidents_csv: Any, submission_csv: Any, **others: Any) -> None:
        if incidents_csv and truth and not submission:
            truth, submission = None, truth
        if (incidents_csv and truth) or (submission_csv and submission):
            raise InputError("A file is named twice. Give TRUTH SUBMISSION, or --incidents-csv and --submission-csv.")
        command(truth=incidents_csv or truth, submission=submission_csv or submission, **others)

    return run


@options.command
@options.truth
@options.submission
@options.as_json
@options.segments
@click.option("--fail-under", type=float, metavar="MEAN", help="Exit 1 if the mean score is lower.")
@click.option("--incidents-csv", metavar="FILE", help="The challenge's name for TRUTH.")
@click.option("--submission-csv", metavar="FILE", help="Its name for SUBMISSION.")
@click.option("--json-report", is_flag=True, help="Print the challenge's report.")
@options.scheduler
@_with_challenge_names
@options.with_settings
def score(
    settings: Settings,
    as_json: bool,
    json_report: bool,
    segments: Path | None,
    fail_under: float | None,
    scheduler: str | None,
) -> None:
    """Score a submission against the ground truth."""
    from visualizer.findings.blank_pie_words import card_caveats

    if fail_under is not None:
        checked_number("fail_under", fail_under, 0, 1)
    card = settings.open_first(with_map=False, scheduler=scheduler).score()
    if segments:
        write_columns(segments, card.columns())
    warnings = [f"{warning.code}: {warning.message}" for warning in card.warnings]
    if json_report or as_json:
        terminal.show_json(_challenge_report(card) if json_report else card.to_dict())
        terminal.say_notices(card_caveats(card))
        for warning in warnings:
            terminal.say(f"Warning: {warning}")
    else:
        _summarize(card)
        for caveat in card_caveats(card):
            terminal.show(f"\n{caveat}")
        terminal.show_list("Warnings", warnings)
    if fail_under is not None and card.mean < fail_under:
        ending.end(ending.LOW_SCORE, f"The mean score {card.mean:.6f} is under {fail_under:g}.")


def _summarize(card: "Scorecard") -> None:
    from visualizer.measures.measure import ERRORS
    from visualizer.measures.pie_chart.scorecard import COMPONENTS

    truth = card.truth
    terminal.show(f"{card.submission.name} scores {card.total:,.2f} of {card.maximum:,} (mean {card.mean:.3f})")
    terminal.show(
        ", ".join(counted(len(axis), axis.noun) for axis in (truth.regions, truth.periods, truth.types)) + "\n"
    )
    terminal.show_table(
        ["Epsilon", "Score", "Mean", "By records", "Totals", *(name.upper() for name in COMPONENTS)],
        [
            [
                *(run.epsilon_label, f"{run.total:,.2f}", f"{run.mean:.3f}"),
                "n/a" if run.weighted_mean is None else f"{run.weighted_mean:.3f}",
                times(run.total_ratio).replace("×", "x"),
                *(f"{points:,.2f}" for points in run.lost().values()),
            ]
            for run in card.runs
        ],
    )
    terminal.show(
        "\nPoints lost: " + "; ".join(f"{name.upper()}, {meaning}" for name, meaning in COMPONENTS.items()) + ".\n"
    )
    terminal.show_table(
        ["Other measures", *("Value" if run.epsilon is None else f"Epsilon {run.epsilon_label}" for run in card.runs)],
        [[measure.title, *(measure.text(run.measures[key]) for run in card.runs)] for key, measure in ERRORS.items()],
    )


def _challenge_report(card: "Scorecard") -> dict[str, Any]:
    from visualizer.model.periods import grain_of, year_of

    truth = card.truth
    if any(grain_of(label) != "month" for label in truth.periods.labels):
        raise InputError(f"--json-report is for monthly data, and {truth.name} is not by month. Use --json.")
    regions = [int(code) if code.isdecimal() and str(int(code)) == code else code for code in truth.regions.codes]
    months = [{"year": year_of(label) or None, "month": int(label[-2:])} for label in truth.periods.labels]
    details = [
        {"epsilon": run.epsilon, "neighborhood": regions[region], **months[period], "score": value}
        for run in card.runs
        for region, period, value in zip(truth.region_of, truth.period_of, run.segments.score.tolist(), strict=True)
    ]
    return {"score": card.total, "details": details}
