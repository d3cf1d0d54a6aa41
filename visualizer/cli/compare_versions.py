"""What `slicewise compare` prints for --against and --pair, and how --fail-if-worse ends."""

from visualizer.cli import ending, terminal
from visualizer.comparison import words
from visualizer.comparison.pair import Pair
from visualizer.comparison.version_comparison import VersionComparison, versions_table
from visualizer.errors import InputError


def show(part: Pair | VersionComparison) -> None:
    if isinstance(part, Pair):
        terminal.show_text(f"{part.headline}. {part.explanation}")
    else:
        terminal.show_text(f"{part.headline}.\n")
        terminal.show_table(*versions_table(part), text_columns=2)
        for note in part.notes:
            terminal.show_text(f"\n{note}")
    for pair in [part] if isinstance(part, Pair) else part.pairs:
        terminal.show_text(f"\n{words.where_sentence(pair)}.")
        terminal.show_table(*words.size_table(pair))
        if pair.disagreement:
            terminal.show_text(pair.disagreement)
    terminal.show_text(f"\n{words.PARTS}")
    terminal.show_list("Warnings", part.warnings)


def end_if_worse(versions: VersionComparison) -> None:
    if versions.failures:
        ending.end(ending.LOW_SCORE, " ".join(versions.failures))
    for pair in versions.pairs:
        if pair.outcome == "untested" and pair.gap < 0:
            raise InputError(
                f"{pair.first.title} is behind, but with one {pair.first.truth.regions.noun} `--fail-if-worse` cannot "
                "tell whether that is chance. Use a finer `--region`, or slicewise score with --fail-under."
            )
