"""slicewise bench"""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from visualizer.cli import terminal
from visualizer.cli.options import (
    AsJson,
    Epsilons,
    FixedSeed,
    MaxRecords,
    Scheduler,
    Settings,
    Truth,
    with_settings,
)
from visualizer.cli.privatize import PublicData, read_privatizer
from visualizer.progress import reporting_to
from visualizer.reading.options import numbers
from visualizer.writing import check_destination

if TYPE_CHECKING:
    from visualizer.bench.plan import Plan

Trials = Annotated[int, typer.Option(metavar="N", help="Runs for each setting.")]
Output = Annotated[
    Path | None,
    typer.Option(
        "-o", "--output", metavar="FILE", help="Save results as they come, as JSON. The same command resumes."
    ),
]
Workers = Annotated[int | None, typer.Option(metavar="N", help="Local processes. By default, one for each core.")]


@with_settings
def ranges(
    settings: Settings,
    more_data: Annotated[list[str] | None, typer.Argument(metavar="[FILE]...", hidden=True)] = None,
    data: Annotated[
        list[str] | None,
        typer.Option(metavar="FILE...", help="Histograms (.npy or CSV), or bell, power-law, spikes, steps, flat."),
    ] = None,
    truth: Annotated[str | None, typer.Option(metavar="FILE", help="Also take shapes from a ground truth.")] = None,
    algorithms: Annotated[
        str | None, typer.Option(metavar="A,B", help="Names or module:function. By default, all that fit.")
    ] = None,
    epsilon: Epsilons = "0.1",
    scale: Annotated[str, typer.Option(metavar="N,...", help="How many records to draw.")] = "1000,100000",
    domain: Annotated[str, typer.Option(metavar="1024|64x64", help="The cells; several sizes with commas.")] = "1024",
    workload: Annotated[
        str | None,
        typer.Option(metavar="NAME", help="prefix (usual in 1D), identity, or random-range:2000 (usual in 2D)."),
    ] = None,
    public_total: Annotated[bool, typer.Option("--public-total", help="Give algorithms the true total free.")] = False,
    norm: Annotated[str, typer.Option(metavar="l2|l1", help="How a workload's errors are summed.")] = "l2",
    trials: Trials = 20,
    seed: FixedSeed = 0,
    as_json: AsJson = False,
    output: Output = None,
    workers: Workers = None,
    scheduler: Scheduler = None,
) -> None:
    """Compare algorithms that answer range queries on a histogram."""
    from visualizer.bench.generator import SHAPES, parse_domain, shapes_of_truth
    from visualizer.bench.ranges import RangeConditions, plan_ranges, usual_workload
    from visualizer.bench.sources import find_shapes

    domains, files = [parse_domain(part) for part in domain.split(",")], [*(data or ()), *(more_data or ())]
    dimensions = len(domains[0])
    if output:
        check_destination(output, settings.inputs(*files, truth or ""))
    sources = find_shapes(files or (() if truth else SHAPES[:-1]), dimensions, settings.options.decimal)
    if truth:
        sources |= shapes_of_truth(settings.open(truth, [], with_map=False).truth, dimensions)
    conditions = RangeConditions(workload or usual_workload(dimensions), norm.lower(), public_total, trials, seed)
    chosen = None if algorithms is None else algorithms.split(",")
    plan = plan_ranges(sources, chosen, numbers("--epsilon", epsilon), numbers("--scale", scale), domains, conditions)
    _run(plan, as_json, output, workers, scheduler)


@with_settings
def maps(
    settings: Settings,
    truth: Truth = None,
    mechanisms: Annotated[
        str | None, typer.Option(metavar="A,B", help="Names or module:function. By default, all that can run.")
    ] = None,
    epsilon: Epsilons = "1,2,10",
    max_records: MaxRecords = 20,
    public_data: PublicData = None,
    trials: Trials = 10,
    seed: FixedSeed = 0,
    as_json: AsJson = False,
    output: Output = None,
    workers: Workers = None,
    scheduler: Scheduler = None,
) -> None:
    """Compare mechanisms for counts by place and time, by their Pie Chart score."""
    from visualizer.bench.maps import plan_maps

    truth, _ = settings.files(truth, [], least=0)
    epsilons, chosen = numbers("--epsilon", epsilon), None if mechanisms is None else mechanisms.split(",")
    if output:
        check_destination(output, settings.inputs(truth, public_data or ""))
    privatizer, _ = read_privatizer(settings, truth, max_records, public_data)
    _run(
        plan_maps(privatizer, chosen, epsilons, settings.parameters, trials, seed), as_json, output, workers, scheduler
    )


def _run(plan: "Plan", as_json: bool, output: Path | None, workers: int | None, scheduler: str | None) -> None:
    from visualizer.bench import findings
    from visualizer.bench.runner import run_plan

    terminal.say_notices(plan.notices)
    with terminal.progress_bars() as update, reporting_to(update):
        results = run_plan(plan, output, workers, scheduler)
    terminal.say_notices(findings.failure_lines(results))
    if as_json:
        terminal.show_json(results.to_dict())
        return
    terminal.show_text(f"{findings.headline(results)}.\n")
    if plan.kind == "maps":
        terminal.show_table(*findings.mechanism_table(results))
    else:
        terminal.show_table(*findings.regret_table(results))
        terminal.show()
        terminal.show_table(*findings.settings_table(results), text_columns=2)
        terminal.show_list(
            "The study's findings", [f"{item.title}. {item.evidence}" for item in findings.study_findings(results)]
        )
    terminal.show_list("Bear in mind", results.caveats)
