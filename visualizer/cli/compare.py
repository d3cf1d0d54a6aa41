"""slicewise compare"""

from collections.abc import Sequence

from visualizer.cli import options, terminal
from visualizer.cli.options import Settings


@options.command
@options.truth
@options.submissions
@options.measure
@options.max_records
@options.seed
@options.as_json
@options.with_settings
def compare(
    settings: Settings,
    truth: str | None,
    submissions: Sequence[str],
    measure: str,
    max_records: int,
    seed: int,
    as_json: bool,
) -> None:
    """Rank two or more submissions or epsilons."""
    from visualizer.measures.measure import measure_named
    from visualizer.narrative.comparison import totals_sentence
    from visualizer.results.comparison import compare_cards
    from visualizer.results.tables import ranking_table

    measure = measure_named(measure).key
    dataset = settings.open(*settings.files(truth, submissions), with_map=False)
    with terminal.passing_progress():
        comparison = compare_cards(dataset.truth, dataset.cards(), seed, max_records, measure)
    if as_json:
        terminal.show_json(comparison.to_dict())
        return
    for caveat in comparison.worded_alerts(flags=True):
        terminal.show_text(f"{caveat}\n")
    terminal.show_text(f"{comparison.pair().headline}. {comparison.pair().explanation}\n")
    if comparison.disagreement:
        terminal.show_text(f"{comparison.disagreement} Choose one with --measure.\n")
    terminal.show_table(*ranking_table(comparison), text_columns=2 if comparison.warnings else 1)
    terminal.show_text(f"\n{totals_sentence(comparison.totals)}")
    terminal.show_list("Warnings", [f"{warning.code}: {warning.message}" for warning in comparison.warnings])
    terminal.show()
    terminal.show_text(comparison.caveat)
