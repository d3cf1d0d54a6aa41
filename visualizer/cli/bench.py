"""slicewise bench"""

from collections.abc import Callable, Sequence
from functools import reduce
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from visualizer import limits
from visualizer.cli import options, terminal
from visualizer.cli.options import Settings
from visualizer.cli.topics import CommandWithTopics
from visualizer.progress import reporting_to
from visualizer.reading.options import numbers

if TYPE_CHECKING:
    from visualizer.bench.grid import Grid


@click.group()
def bench() -> None:
    """Find which algorithm does best, by the DPBench method."""


def _running(trials: int) -> Callable[[options.Command], options.Command]:
    shared = (
        click.option("--trials", default=trials, metavar="N", help="Runs for each setting."),
        options.seed,
        options.as_json,
        options.output("Save results as they come, as JSON. The same command resumes."),
        click.option("--workers", type=int, metavar="N", help="Local processes. By default, one for each core."),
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


@bench.command(cls=CommandWithTopics)
@click.argument("more_data", nargs=-1, metavar="[--data FILE...]")
@click.option(
    "--data",
    multiple=True,
    metavar="FILE...",
    help="Histograms (.npy or CSV), or bell, power-law, spikes, steps, flat.",
)
@click.option("--truth", metavar="FILE", help="Also take shapes from a ground truth.")
@click.option("--algorithms", metavar="A,B", help="Names or module:function. By default, all that fit.")
@options.epsilon("0.1")
@click.option("--scale", default="1000,100000", metavar="N,...", help="How many records to draw.")
@click.option("--domain", default="1024", metavar="1024|64x64", help="The cells; several sizes with commas.")
@click.option("--workload", metavar="NAME", help="prefix (usual in 1D), identity, or random-range:2000 (usual in 2D).")
@click.option("--public-total", is_flag=True, help="Give algorithms the true total free.")
@click.option("--norm", default="l2", metavar="l2|l1", help="How a workload's errors are summed.")
@_running(trials=20)
@options.with_settings
def ranges(
    settings: Settings,
    more_data: Sequence[str],
    data: Sequence[str],
    truth: str | None,
    algorithms: str | None,
    epsilon: str,
    scale: str,
    domain: str,
    workload: str | None,
    public_total: bool,
    norm: str,
    trials: int,
    seed: int,
    **running: Any,
) -> None:
    """Compare algorithms that answer range queries on a histogram."""
    from visualizer.bench.generator import SHAPES, parse_domain, shapes_of_truth
    from visualizer.bench.range_benchmark import RangeConditions, ranges_grid, usual_workload
    from visualizer.bench.sources import find_shapes

    domains, files = [parse_domain(part) for part in domain.split(",")], [*data, *more_data]
    dimensions = len(domains[0])
    sources = find_shapes(files or (() if truth else SHAPES[:-1]), dimensions, settings.options.decimal)
    truth_name = None
    if truth:
        opened = settings.open(truth, [], with_map=False).truth
        sources, truth_name = sources | shapes_of_truth(opened, dimensions), opened.name
    conditions = RangeConditions(workload or usual_workload(dimensions), norm.lower(), public_total, trials, seed)
    chosen = None if algorithms is None else algorithms.split(",")
    epsilons, scales = numbers("--epsilon", epsilon), numbers("--scale", scale)
    _run(ranges_grid(sources, chosen, epsilons, scales, domains, conditions, truth_name), **running)


@bench.command(cls=CommandWithTopics)
@options.truth
@click.option("--mechanisms", metavar="A,B", help="Names or module:function. By default, all that can run.")
@options.epsilon("1,2,10")
@options.measure
@options.max_records
@options.public_data
@_running(trials=10)
@options.with_settings
def maps(
    settings: Settings,
    truth: str | None,
    mechanisms: str | None,
    epsilon: str,
    measure: str,
    max_records: int,
    public_data: str | None,
    trials: int,
    seed: int,
    **running: Any,
) -> None:
    """Compare mechanisms for counts by place and time, by their Pie Chart score or another measure."""
    from visualizer.bench.map_benchmark import maps_grid
    from visualizer.bench.origin_words import truth_caveats
    from visualizer.measures.measure import PIE, measure_named
    from visualizer.workspace.privatizer import read_privatizer

    truth, _ = settings.files(truth, [], least=0)
    epsilons, chosen = numbers("--epsilon", epsilon), None if mechanisms is None else mechanisms.split(",")
    measure = measure_named(measure).key
    privatizer, _ = read_privatizer(truth, settings.options, max_records, public_data or None)
    terminal.say_readings(privatizer.readings)
    if measure == PIE.key:
        terminal.say_notices(truth_caveats(privatizer.truth, settings.parameters, flags=True))
    _run(maps_grid(privatizer, chosen, epsilons, settings.parameters, trials, seed, measure), **running)


def _run(
    grid: "Grid", as_json: bool, output: Path | None, workers: int | None, scheduler: str | None, time_limit: float
) -> None:
    from visualizer.bench import words as findings
    from visualizer.bench.origin_words import made_from
    from visualizer.bench.runner import run_grid

    terminal.say_notices(grid.notices)
    with terminal.progress_bars() as update, reporting_to(update):
        results = run_grid(grid, output, workers, scheduler, time_limit)
    terminal.say_notices(findings.failure_lines(results))
    if as_json:
        terminal.show_json(results.to_dict())
        return
    terminal.show_text(f"{findings.headline(results)}. {findings.headline_note(results)}".rstrip())
    terminal.show_text(f"{made_from(results)}\n")
    if grid.kind == "maps":
        if disagreement := findings.measures_disagreement(results):
            terminal.show_text(f"{disagreement} Choose one with --measure.\n")
        terminal.show_table(*findings.mechanism_table(results))
    else:
        terminal.show_table(*findings.regret_table(results))
        terminal.show()
        terminal.show_table(*findings.settings_table(results), text_columns=2)
        terminal.show_list(
            "The study's findings", [f"{item.title}. {item.evidence}" for item in findings.study_findings(results)]
        )
    terminal.show_list("Bear in mind", [findings.COMPETITIVE, *results.caveats])
