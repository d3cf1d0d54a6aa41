"""slicewise bench"""

from collections.abc import Callable, Sequence
from functools import reduce
from typing import TYPE_CHECKING, Any

import click

from visualizer import defaults, limits
from visualizer.cli import options, terminal
from visualizer.cli.asking import AskingCommand
from visualizer.cli.options import Settings

if TYPE_CHECKING:
    from visualizer.bench.results import Results


@click.group()
def bench() -> None:
    """Find which algorithm does best, by the DPBench method."""


def _running(trials: int) -> Callable[[options.Command], options.Command]:
    shared = (
        click.option("--trials", default=trials, metavar="N", help="Runs for each setting."),
        options.seed,
        options.as_json,
        options.output("Save results as they come, as JSON. The same command resumes."),
        options.workers,
        options.scheduler,
        click.option(
            "--time-limit",
            type=float,
            default=limits.PLUGIN_SECONDS,
            metavar="SECONDS",
            help="Stop a plug-in when one call takes longer. Not on a cluster.",
        ),
    )
    return lambda command: reduce(lambda wrapped, option: option(wrapped), reversed(shared), command)


@bench.command(cls=AskingCommand)
@click.argument("more_data", nargs=-1, metavar="[--data FILE...]")
@click.option(
    "--data",
    multiple=True,
    metavar="FILE...",
    help="Histograms (.npy or CSV), or bell, power-law, spikes, steps, flat.",
)
@click.option("--truth", "shapes_from", metavar="FILE", help="Also take shapes from a ground truth.")
@click.option("--algorithms", metavar="A,B", help="Names or module:function. By default, all that fit.")
@options.epsilon([defaults.RANGE_EPSILON])
@options.number_list("--scale", defaults.SCALES, "N,...", "How many records to draw.")
@click.option(
    "--domain", default=str(defaults.DOMAIN), metavar="1024|64x64", help="The cells; several sizes with commas."
)
@click.option("--workload", metavar="NAME", help="prefix (usual in 1D), identity, or random-range:2000 (usual in 2D).")
@click.option("--public-total", is_flag=True, help="Give algorithms the true total free.")
@click.option("--norm", default=defaults.NORM, metavar="l2|l1", help="How a workload's errors are summed.")
@_running(trials=defaults.RANGE_TRIALS)
@options.with_settings
def ranges(settings: Settings, more_data: Sequence[str], data: Sequence[str], as_json: bool, **asked: Any) -> None:
    """Compare algorithms that answer range queries on a histogram."""
    from visualizer.library.benchmarking import bench_ranges

    with terminal.progress_bars():
        results = bench_ranges(
            [*data, *more_data] or None, truth=asked.pop("shapes_from"), **asked, **settings.keywords.given
        )
    _show(results, as_json)


@bench.command(cls=AskingCommand)
@options.truth
@click.option("--mechanisms", metavar="A,B", help="Names or module:function. By default, all that can run.")
@options.epsilon(defaults.EPSILONS)
@options.measure
@options.max_records
@options.public_data
@_running(trials=defaults.MAP_TRIALS)
@options.with_settings
def maps(settings: Settings, public_data: str | None, as_json: bool, **asked: Any) -> None:
    """Compare mechanisms for counts by place and time, by their Pie Chart score or another measure."""
    from visualizer.library.benchmarking import bench_maps

    with terminal.progress_bars():
        results = bench_maps(settings.truth, public_data=public_data or None, **asked, **settings.keywords.given)
    _show(results, as_json)


def _show(results: "Results", as_json: bool) -> None:
    from visualizer.bench import words as findings
    from visualizer.bench.origin import made_from
    from visualizer.bench.study import study_findings

    terminal.say_notices(findings.failure_lines(results))
    if as_json:
        terminal.show_json(results.to_dict())
        return
    terminal.show_text(f"{findings.headline(results)}. {findings.headline_note(results)}".rstrip())
    terminal.show_text(f"{made_from(results)}\n")
    if results.kind == "maps":
        if disagreement := findings.measures_disagreement(results):
            terminal.show_text(f"{disagreement} Choose one with --measure.\n")
        terminal.show_table(*findings.mechanism_table(results))
    else:
        terminal.show_table(*findings.regret_table(results))
        terminal.show()
        terminal.show_table(*findings.settings_table(results), text_columns=2)
        terminal.show_list(
            "The study's findings", [f"{item.title}. {item.evidence}" for item in study_findings(results)]
        )
    terminal.show_list("Bear in mind", [findings.COMPETITIVE, *results.caveats])
