"""slicewise plan"""

from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from visualizer import defaults
from visualizer.cli import options, terminal
from visualizer.cli.options import Settings

if TYPE_CHECKING:
    from visualizer.planning.result import Planning

_AREAS_SHOWN = 5


@options.command
@options.truth
@options.epsilon(defaults.PLAN_EPSILONS, "The privacy budgets to try.")
@options.max_records
@click.option("--every", metavar="month|quarter|year", help="Plan a series. Epsilon and --max-records hold for each.")
@click.option(
    "--goal", default=defaults.GOAL, metavar="SHARE", help="The share of the segments that should be faithful."
)
@click.option("--grains", metavar="A,B", help="Lengths of period to try. By default month, quarter and year.")
@click.option("--merge", default=defaults.MERGE, metavar="none|regions|types|both", help="What may be merged.")
@click.option("--mechanisms", metavar="A,B", help="Built-in ones. By default laplace, shrinkage and adaptive.")
@click.option("--public", is_flag=True, help="Anyone may see this data, so the plan may list its rare labels too.")
@click.option("--include", multiple=True, metavar="LABEL", help="List this label, though it is rare. Can be repeated.")
@options.public_data
@click.option("--trials", type=int, metavar="N", help="Runs for each option. By default 3 to 12, by the data's size.")
@options.trust
@options.total_tolerance
@options.seed
@options.output("Write the plan of the recommended option, as TOML.")
@click.option("--replace", is_flag=True, help="Let -o write over a file that exists.")
@click.option("--title", default="", metavar="TEXT", help="The plan's heading for the public page.")
@click.option("--publisher", default="", metavar="TEXT", help="Who publishes it, for the public page.")
@click.option("--description", default="", metavar="TEXT", help="What is counted, for the public page.")
@options.as_json
@options.workers
@options.scheduler
@options.with_settings
def plan(settings: Settings, output: Path | None, as_json: bool, **search: Any) -> None:
    """Find how much detail a release can have, and at what epsilon."""
    from visualizer.library.planning import plan as find_plan
    from visualizer.planning.words import add_command, release_template

    with terminal.passing_progress():
        planning = find_plan(settings.truth, output=output, **search, **settings.keywords.given)
    if as_json:
        terminal.show_json(planning.to_dict())
    else:
        _show(planning)
    for warning in planning.warnings:
        terminal.say(f"\nWarning: {warning}")
    if output:
        every = planning.search.every
        which = "recommended option" if planning.recommended else "nearest option, which misses the goal,"
        aim = "start the series" if every else "release"
        terminal.say(f"\nWrote the plan of the {which} to {output}. To {aim}, fill in the capitals:")
        terminal.say(f"  {release_template(planning.plan(), str(output))}")
        if every:
            terminal.say(f"To add each later {every}:\n  {add_command('DATA', every.upper(), str(output))}")
    elif not as_json:
        terminal.say("\nTo keep the plan, add -o plan.toml.")


def _show(planning: "Planning") -> None:
    from visualizer.planning import label_words, words

    search, level = planning.search, planning.chosen.level
    terminal.show_text(f"{planning.sentence}\n")
    terminal.show("Faithful segments, with the best mechanism\n")
    terminal.show_table(*words.levels_table(search, planning.chosen))
    if level.areas:
        lines = words.member_lines(level.areas, 4)
        more = [f"and {len(lines) - _AREAS_SHOWN:,} more: the plan lists them all"] if lines[_AREAS_SHOWN:] else []
        terminal.show_list(words.merging_sentence(level), lines[:_AREAS_SHOWN] + more)
    terminal.show_list(words.grouping_sentence(level), words.member_lines(level.type_groups))
    if held := label_words.held_back_sentences(search, level):
        terminal.show_list("Held back", [*held, f"{label_words.rule_sentence(search)} {label_words.HOW_TO_ADD}"])
    terminal.show_list("Single counts", planning.about_counts)
    terminal.show_list("Other choices", planning.alternatives)
    terminal.show_list("Privacy", planning.privacy)
    terminal.show_list("Bear in mind", [*planning.caveats, words.method_sentence(search)])
