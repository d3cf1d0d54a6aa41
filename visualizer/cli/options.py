"""The options that commands share. Those for the data and the metric are made from their dataclasses."""

import functools
import os
import stat
import warnings
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import Field, dataclass, fields, replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from visualizer import defaults
from visualizer.cli import terminal
from visualizer.cli.asking import AskingCommand, answers_as_commands
from visualizer.errors import IgnoredKeywordWarning, InputError
from visualizer.inputs import Inputs, holds_both_sides
from visualizer.library.keywords import Keywords
from visualizer.library.telling import telling_to
from visualizer.measures.measure import measure_named
from visualizer.measures.pie_chart.parameters import Parameters
from visualizer.reading.options import REPEATED_OPTIONS, DataOptions, numbers
from visualizer.settings import flag
from visualizer.wording import counted

if TYPE_CHECKING:
    from visualizer.library.dataset import Dataset

Command = Callable[..., Any]
# The type of an option that names a file to write. `with_settings` keeps it off all that the command reads.
WRITTEN = click.Path(readable=False, path_type=Path)
_NO_SUBMISSION = (
    "With no submission yet, slicewise plan finds what you could publish, and slicewise privatize makes one."
)
_PLUGIN_OPTIONS = ("mechanism", "mechanisms", "algorithms")

truth = click.argument("truth", required=False)
submission = click.argument("submission", required=False)
submissions = click.argument("submissions", nargs=-1, metavar="[SUBMISSION]...")
as_json = click.option("--json", "as_json", is_flag=True, help="Print the result as JSON.")
seed = click.option(
    "--seed",
    type=click.IntRange(min=0),
    default=defaults.SEED,
    metavar="N",
    help="Another seed gives other random draws.",
)
max_records = click.option(
    "--max-records", default=defaults.MAX_RECORDS, metavar="N", help="The most records that one person has."
)
measure = click.option(
    "--measure",
    default=defaults.MEASURE,
    callback=lambda _context, _option, name: measure_named(name).key,
    metavar="NAME",
    help="Rank by pie (the score), tvd, mae, rmse or mean_error.",
)
trust = click.option("--trust", default=defaults.TRUST, metavar="SCORE", help="The least score at which a pie matches.")
total_tolerance = click.option(
    "--total-tolerance",
    default=defaults.TOTAL_TOLERANCE,
    metavar="SHARE",
    help="How far a total may be from the truth.",
)
public_data = click.option("--public-data", metavar="FILE", help="A public year of the same data, for public-prior.")
scheduler = click.option("--scheduler", metavar="ADDRESS", help="Work on this Dask cluster, which then sees the data.")
workers = click.option("--workers", type=int, metavar="N", help="Local processes. By default, one for each core.")
segments = click.option(
    "--segments", type=WRITTEN, metavar="FILE", help="Write a row for each segment: CSV or Parquet."
)


def command(function: Command) -> click.Command:
    return click.command(cls=AskingCommand)(function)


def number_list(name: str, default: Sequence[float], metavar: str, about: str) -> Callable[[Command], Command]:
    """An option that is typed as 1,2,10, and reaches the command as a list."""
    typed = ",".join(f"{value:g}" for value in default)
    return click.option(
        name, default=typed, metavar=metavar, help=about, callback=lambda _context, _option, text: numbers(name, text)
    )


def epsilon(default: Sequence[float], about: str = "The privacy budget of each run.") -> Callable[[Command], Command]:
    return number_list("--epsilon", default, "E,...", about)


def output(about: str, *, required: bool = False) -> Callable[[Command], Command]:
    return click.option("-o", "--output", type=WRITTEN, required=required, metavar="FILE", help=about)


@dataclass(frozen=True)
class Settings:
    """The options of one command line, over those of its --config file. `keywords` is for the library."""

    keywords: Keywords
    options: DataOptions
    parameters: Parameters
    truth: str | None = None
    submissions: tuple[str, ...] = ()
    config: str | None = None

    def files(
        self, truth: str | None, submissions: Sequence[str | None] | None, least: int = 1
    ) -> tuple[str, list[str]]:
        """The files named on the command line, or else in the config."""
        named = [path for path in submissions or () if path is not None] or list(self.submissions)
        truth = self.truth if truth is None else truth
        if truth is not None and not named and holds_both_sides(self.options):
            named = [truth]
        if truth is None or len(named) < least:
            wanted = "the ground truth" + (" and a submission" if least else "")
            hint = "See --help." if truth is None else _NO_SUBMISSION
            raise InputError(f"Name {wanted}, on the command line or in a --config file. {hint}")
        return truth, named

    def pair(self, truth: str | None, submission: str | None) -> tuple[str, str]:
        """The files of a command that takes one submission. Of a config's several, it says which it took."""
        truth, (first, *others) = self.files(truth, [submission])
        if others:
            terminal.say_notices(
                [
                    f"{self.config} lists {counted(len(others) + 1, 'submission')}, and only the first is scored: "
                    f"{first}. Name another after the ground truth, or rank them all with slicewise compare."
                ]
            )
        return truth, first

    def only_truth(self, truth: str | None) -> str:
        return self.files(truth, [], least=0)[0]

    def open(self, truth: str, submissions: Sequence[str], judging: dict[str, Any], **how: Any) -> "Dataset":
        """`judging` has the command's --trust, --seed and the like. `how` goes to `read_dataset`."""
        from visualizer.library.opening import read_dataset

        given = {name: value for name, value in judging.items() if value is not None}
        how.setdefault("with_origins", False)
        return read_dataset(truth, submissions, Keywords(self.keywords.given | given), **how)


def _with_releases(settings: Settings, arguments: dict[str, Any]) -> Settings:
    """With the plan and the files that the releases among a command's submissions bring."""
    if "truth" not in arguments or not arguments.keys() & {"submission", "submissions"}:
        return settings
    from visualizer.workspace.releases import with_releases

    named = arguments.get("submissions") or [arguments.get("submission") or arguments.get("submission_csv")]
    saved = settings.submissions if "submissions" in arguments else settings.submissions[:1]
    truth = arguments.get("incidents_csv") or arguments["truth"] or settings.truth
    return replace(settings, options=with_releases(settings.options, truth, named if any(named) else saved)[0])


def _inputs(settings: Settings, arguments: dict[str, Any]) -> Inputs:
    """All that the running command reads: its arguments, its other FILE options, its plug-ins and its settings."""
    read = [
        arguments.get(parameter.name or "")
        for parameter in click.get_current_context().command.params
        if parameter.type is not WRITTEN
        and (isinstance(parameter, click.Argument) or (parameter.metavar or "").startswith(("FILE", "FOLDER")))
    ]
    if plugins := [part for name in _PLUGIN_OPTIONS for part in (arguments.get(name) or "").split(",") if ":" in part]:
        from visualizer.mechanisms.plugins import source_files

        read.append(source_files(plugins))
    return Inputs.of(*read, options=settings.options, config=settings.config)


def _checked_outputs(settings: Settings, arguments: dict[str, Any]) -> dict[str, Path]:
    """The command's destinations, none of which would harm an input. Standard output is one too."""
    inputs = _inputs(settings, arguments)
    with suppress(OSError):
        if stat.S_ISREG((status := os.fstat(1)).st_mode) and (file := inputs.holding(status)):
            raise InputError(f"{file}: this is an input, and standard output goes to it. Send the output elsewhere.")
    written = [item.name for item in click.get_current_context().command.params if item.type is WRITTEN]
    return {name: inputs.destination(arguments[name]) for name in written if name and arguments[name]}


def _from_field(item: Field[Any]) -> Callable[[Command], Command]:
    kinds: dict[type, dict[str, Any]] = {bool: {"is_flag": True}, float: {"type": float}, tuple: {"multiple": True}}
    about = item.metadata["help"] + (f"  [default: {item.default}]" if item.default else "")
    return click.option(
        flag(item.name), metavar=item.metadata["metavar"], help=about, **kinds.get(item.metadata["kind"], {})
    )


def with_settings(function: Command) -> Command:
    """Give a command every data and metric option, gathered into its `settings` argument, and check its outputs."""
    shared = [*fields(Parameters), *fields(DataOptions)]

    @functools.wraps(function)
    def run(config: str | None, **arguments: Any) -> None:
        values = {item.name: arguments.pop(item.name) for item in shared}
        given = {name: value for name, value in values.items() if value not in (None, ()) and value is not False}
        given |= {
            name: ",".join(value)
            for name, value in given.items()
            if isinstance(value, tuple) and name not in REPEATED_OPTIONS
        }
        keywords = Keywords(given | ({"config": config} if config else {}))
        settings = Settings(keywords, *keywords.for_opening())
        if config:
            from visualizer.reading.config import read_config

            saved = read_config(config)
            settings = replace(settings, truth=saved.truth, submissions=saved.submissions, config=config)
        if click.get_current_context().get_parameter_source("max_records") is click.core.ParameterSource.DEFAULT:
            arguments["max_records"] = None  # The library then takes the plan's, if there is a plan.
        arguments |= _checked_outputs(_with_releases(settings, arguments), arguments)
        # Every command takes every data and metric option, so that one command line can be reused for the next.
        with (
            answers_as_commands(settings.options.where),
            telling_to(terminal.say_what_was_read),
            warnings.catch_warnings(action="ignore", category=IgnoredKeywordWarning),
        ):
            function(settings=settings, **arguments)

    click.option("--config", metavar="FILE.toml", help="A file that holds any of these options.")(run)
    for item in reversed(shared):
        _from_field(item)(run)
    return run
