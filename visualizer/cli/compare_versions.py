"""What `slicewise compare` prints for --against and --pair, and how --fail-if-worse ends."""

from visualizer.cli import ending, terminal
from visualizer.comparison import words
from visualizer.comparison.pair import Pair
from visualizer.comparison.version_comparison import VersionComparison
from visualizer.comparison.version_comparison_words import versions_table
from visualizer.errors import InputError


def show_versions(versions: VersionComparison) -> None:
    terminal.show_text(f"{versions.headline}.\n")
    terminal.show_table(*versions_table(versions.pairs, versions.level), text_columns=2)
    for note in versions.notes:
        terminal.show_text(f"\n{note}")
    for pair in versions.pairs:
        _show_breakdown(pair)
    terminal.show_text(f"\n{words.PARTS}")
    terminal.show_list("Warnings", versions.warnings)


def show_pair(pair: Pair) -> None:
    terminal.show_text(f"{pair.headline}. {pair.explanation}")
    _show_breakdown(pair)
    terminal.show_text(f"\n{words.PARTS}")
    terminal.show_list("Warnings", pair.warnings)


def _show_breakdown(pair: Pair) -> None:
    terminal.show_text(f"\n{words.where_sentence(pair)}.")
    terminal.show_table(*words.size_table(pair))
    if pair.disagreement:
        terminal.show_text(pair.disagreement)


def end_if_worse(versions: VersionComparison) -> None:
    if versions.failures:
        ending.end(ending.LOW_SCORE, " ".join(versions.failures))
    for pair in versions.pairs:
        if pair.outcome == "untested" and pair.gap < 0:
            raise InputError(
                f"{pair.first.title} is behind, but with one {pair.first.truth.regions.noun} `--fail-if-worse` cannot "
                "tell whether that is chance. Use a finer `--region`, or slicewise score with --fail-under."
            )
