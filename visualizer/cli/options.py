"""The options that commands share. Those for the data and the metric are made from their dataclasses."""

import functools
import os
import stat
import warnings
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import Field, fields
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

import click

from visualizer import defaults
from visualizer.cli import terminal
from visualizer.cli.asking import AskingCommand, answers_as_commands
from visualizer.errors import IgnoredKeywordWarning, InputError
from visualizer.inputs import Inputs, holds_both_sides
from visualizer.library.keywords import JUDGING, Keywords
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
_NAME_THE_FILES = "Name the ground truth{}, on the command line or in a --config file. "
_FILES = ("truth", "submission", "submissions")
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
    usual = ",".join(f"{value:g}" for value in default)
    return click.option(
        name, default=usual, metavar=metavar, help=about, callback=lambda _context, _option, text: numbers(name, text)
    )


def epsilon(default: Sequence[float], about: str = "The privacy budget of each run.") -> Callable[[Command], Command]:
    return number_list("--epsilon", default, "E,...", about)


def typed(arguments: dict[str, Any]) -> dict[str, Any]:
    """Without the options that were left out."""
    return {name: value for name, value in arguments.items() if value not in (None, ()) and value is not False}


def output(about: str, *, required: bool = False) -> Callable[[Command], Command]:
    return click.option("-o", "--output", type=WRITTEN, required=required, metavar="FILE", help=about)


class Settings(NamedTuple):
    """The files and options of one command line, over those of its --config file. `keywords` is for the library."""

    keywords: Keywords
    options: DataOptions
    named_truth: str | None
    named_submissions: tuple[str, ...]

    @property
    def truth(self) -> str:
        if self.named_truth is None:
            raise InputError(_NAME_THE_FILES.format("") + "See --help.")
        return self.named_truth

    def submissions(self, *, needed: bool = True) -> list[str]:
        if self.named_truth is not None and not self.named_submissions and holds_both_sides(self.options):
            return [self.named_truth]
        if needed and (self.named_truth is None or not self.named_submissions):
            hint = "See --help." if self.named_truth is None else _NO_SUBMISSION
            raise InputError(_NAME_THE_FILES.format(" and a submission") + hint)
        return list(self.named_submissions)

    def open(self, submissions: Sequence[str] = (), **how: Any) -> "Dataset":
        """The ground truth with these submissions, or else all. `how` goes to `read_dataset`."""
        from visualizer.library.opening import read_dataset

        submissions = submissions or self.submissions()
        return read_dataset(self.truth, submissions, self.keywords, **how)

    def open_first(self, **how: Any) -> "Dataset":
        """For a command that takes one submission. Of a config's several, it says which it took."""
        first, *others = self.submissions()
        if others:
            terminal.say(
                f"Notice: {self.keywords.given['config']} lists {counted(len(others) + 1, 'submission')}, and only the "
                f"first is scored: {first}. Name another after the ground truth, or rank them all with slicewise "
                "compare."
            )
        return self.open([first], **how)


def _settings(keywords: Keywords, truth: str | None, submissions: tuple[str, ...]) -> Settings:
    options, _ = keywords.for_opening()
    if config := keywords.given.get("config"):
        from visualizer.reading.config import read_config

        saved = read_config(config)
        truth, submissions = saved.truth if truth is None else truth, submissions or saved.submissions
    return Settings(keywords, options, truth, submissions)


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
    options = settings.options
    if "truth" in arguments and arguments.keys() & {"submission", "submissions"}:
        from visualizer.workspace.releases import with_releases

        # Releases among the submissions bring a plan and files of their own.
        used = settings.named_submissions[: None if "submissions" in arguments else 1]
        options, _ = with_releases(options, settings.named_truth, used)
    return settings.keywords.inputs(options, *read)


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
    """Give a command every data and metric option, and check its outputs.

    Its `settings` argument gathers those, its TRUTH and SUBMISSION, and its --trust, --seed and the like.
    """
    shared = [*fields(Parameters), *fields(DataOptions)]

    @functools.wraps(function)
    def run(**arguments: Any) -> None:
        context = click.get_current_context()
        if context.get_parameter_source("max_records") is click.core.ParameterSource.DEFAULT:
            arguments["max_records"] = None  # The library then takes the plan's, if there is a plan.
        values = {name: arguments.pop(name, None) for name in ("config", *JUDGING, *(item.name for item in shared))}
        given = {
            name: ",".join(value) if isinstance(value, tuple) and name not in REPEATED_OPTIONS else value
            for name, value in typed(values).items()
        }
        one = arguments.get("submission")
        named = arguments.get("submissions", () if one is None else (one,))
        settings = _settings(Keywords(given), arguments.get("truth"), named)
        arguments |= _checked_outputs(settings, arguments)
        # Every command takes every data and metric option, so that one command line can be reused for the next.
        with (
            answers_as_commands(settings.options.where),
            telling_to(terminal.say_what_was_read),
            warnings.catch_warnings(action="ignore", category=IgnoredKeywordWarning),
        ):
            function(settings, **{name: value for name, value in arguments.items() if name not in _FILES})

    click.option("--config", metavar="FILE.toml", help="A file that holds any of these options.")(run)
    for item in reversed(shared):
        _from_field(item)(run)
    return run
