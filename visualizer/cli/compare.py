"""slicewise compare"""

from collections.abc import Sequence

from visualizer.cli import options, terminal
from visualizer.cli.options import Settings


@options.command
@options.truth
@options.submissions
@options.seed
@options.as_json
@options.with_settings
def compare(settings: Settings, truth: str | None, submissions: Sequence[str], seed: int, as_json: bool) -> None:
    """Rank two or more submissions or epsilons."""
    from visualizer.results.comparison import compare_cards
    from visualizer.results.tables import ranking_table

    dataset = settings.open(*settings.files(truth, submissions), with_map=False)
    with terminal.passing_progress():
        comparison = compare_cards(dataset.truth, dataset.cards(), seed)
    if as_json:
        terminal.show_json(comparison.to_dict())
        return
    terminal.show_text(f"{comparison.pair().headline}. {comparison.pair().explanation}\n")
    terminal.show_table(*ranking_table(comparison))
    terminal.show_list("Warnings", [f"{warning.code}: {warning.message}" for warning in comparison.warnings])
    terminal.show()
    terminal.show_text(comparison.caveat)
