"""slicewise plan"""

from pathlib import Path
from typing import TYPE_CHECKING

import click

from visualizer.cli import options, terminal
from visualizer.cli.options import Settings
from visualizer.reading.options import numbers

if TYPE_CHECKING:
    from visualizer.results.planning import Planning

_AREAS_SHOWN = 5


@options.command
@options.truth
@click.option("--epsilon", default="0.5,1,2,5,10", metavar="E,...", help="The privacy budgets to try.")
@options.max_records
@click.option("--goal", default=0.8, metavar="SHARE", help="The share of the segments that should be faithful.")
@click.option("--grains", metavar="A,B", help="Lengths of period to try. By default month, quarter and year.")
@click.option("--merge", default="both", metavar="none|regions|types|both", help="What may be merged.")
@click.option("--mechanisms", metavar="A,B", help="Built-in mechanisms. By default, all that can run but pooled.")
@options.public_data
@click.option("--trials", type=int, metavar="N", help="Runs for each option. By default 3 to 12, by the data's size.")
@options.trust
@options.total_tolerance
@options.seed
@options.output("Write the plan of the recommended option, as TOML.")
@click.option("--title", default="", metavar="TEXT", help="The plan's heading for the public page.")
@options.as_json
@click.option("--workers", type=int, metavar="N", help="Local processes. By default, one for each core.")
@options.scheduler
@options.with_settings
def plan(
    settings: Settings,
    truth: str | None,
    epsilon: str,
    max_records: int,
    goal: float,
    grains: str | None,
    merge: str,
    mechanisms: str | None,
    public_data: str | None,
    trials: int | None,
    trust: float,
    total_tolerance: float,
    seed: int,
    output: Path | None,
    title: str,
    as_json: bool,
    workers: int | None,
    scheduler: str | None,
) -> None:
    """Find how much detail a release can have, and at what epsilon. Give it public data."""
    from visualizer.analysis.verdicts import AssessmentSettings
    from visualizer.library.planning import names, plan_dataset, read_for_planning
    from visualizer.narrative.planning import PUBLIC_DATA_ONLY, release_template
    from visualizer.planning.space import Space, checked_goal
    from visualizer.workspace.opening import with_public_data

    space = Space(tuple(numbers("--epsilon", epsilon)), names(grains), merge, names(mechanisms), trials)
    judging, goal = AssessmentSettings(trust, total_tolerance, max_records, seed), checked_goal(goal)
    truth, _ = settings.files(truth, [], least=0)
    dataset = with_public_data(read_for_planning(truth, settings.options, settings.parameters), public_data)
    terminal.say_readings(dataset.readings)
    terminal.say_notices([*dataset.notices, PUBLIC_DATA_ONLY])
    with terminal.passing_progress():
        planning = plan_dataset(dataset, space, judging, goal, workers, scheduler)
    if output:
        planning.write_plan(output, title=title)
    if as_json:
        terminal.show_json(planning.to_dict())
    else:
        _show(planning)
    if output:
        which = "recommended option" if planning.recommended else "nearest option, which misses the goal,"
        terminal.say(f"\nWrote the plan of the {which} to {output}. To release, fill in the capitals:")
        terminal.say(f"  {release_template(planning.plan(), str(output))}")
    elif not as_json:
        terminal.say("\nTo keep the plan, add -o plan.toml.")


def _show(planning: "Planning") -> None:
    from visualizer.narrative import planning as words

    search, level = planning.search, planning.chosen.level
    terminal.show_text(f"{planning.sentence}\n")
    terminal.show("Faithful segments, with the best mechanism\n")
    terminal.show_table(*words.levels_table(search, planning.chosen))
    if level.areas:
        lines = words.member_lines(level.areas, 4)
        more = [f"and {len(lines) - _AREAS_SHOWN:,} more: the plan lists them all"] if lines[_AREAS_SHOWN:] else []
        terminal.show_list(words.merging_sentence(level), lines[:_AREAS_SHOWN] + more)
    terminal.show_list(words.grouping_sentence(level), words.member_lines(level.type_groups))
    terminal.show_list("Other choices", planning.alternatives)
    terminal.show_list("Privacy", planning.privacy)
    terminal.show_list("Bear in mind", [*planning.caveats, words.method_sentence(search)])
