"""slicewise assess"""

from pathlib import Path

import click

from visualizer.cli import options, terminal
from visualizer.cli.options import Settings
from visualizer.writing import write_columns


@options.command
@options.truth
@options.submission
@options.trust
@options.total_tolerance
@options.max_records
@options.seed
@options.as_json
@options.segments
@click.option("--unfit", type=options.WRITTEN, metavar="FILE", help="Write only the unfit segments, the largest first.")
@options.with_settings
def assess(settings: Settings, as_json: bool, segments: Path | None, unfit: Path | None) -> None:
    """Say how much is faithful, and what the score hides."""
    from visualizer.assessment import privacy_words
    from visualizer.assessment.advice_words import advice
    from visualizer.assessment.tables import verdict_table

    assessment = settings.open_first().assess()
    with terminal.passing_progress():
        content = assessment.to_dict()
    if segments:
        write_columns(segments, assessment.columns())
    if unfit:
        write_columns(unfit, assessment.unfit_columns())
    if as_json:
        terminal.show_json(content)
        return
    for assessed in assessment.runs:
        terminal.show_text(f"{assessed.headline}." + ("" if assessed.blank_truth else f" {assessed.standing}"))
        for alert in assessed.alerts:
            terminal.show_text(alert, "! ")
        terminal.show()
        terminal.show_table(*verdict_table(assessed))
        terminal.show_list("What the score misses", [f"{spot.code}: {spot.message}" for spot in assessed.warnings])
        steps = advice(assessed.steps, assessed.run.truth, assessed.settings.max_records, flags=True)
        terminal.show_list("What to try next", [f"{title}. {text}" for title, text in steps.items()])
        terminal.show_list("Limits of this assessment", assessed.caveats)
        terminal.show()
    cost = privacy_words.cost_sentence(assessment.card)
    terminal.show_text(" ".join([cost, privacy_words.CONFIDENTIAL, privacy_words.SAFE_RULE, privacy_words.NO_PROOF]))
