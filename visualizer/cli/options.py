"""The data and metric options, made from their dataclasses so that each is declared once."""

import functools
import inspect
from collections.abc import Callable, Sequence
from dataclasses import Field, dataclass, fields
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from visualizer.cli import terminal
from visualizer.errors import InputError
from visualizer.metric.parameters import Parameters, flag
from visualizer.reading.options import FILE_OPTIONS, DataOptions, split_settings

if TYPE_CHECKING:
    from visualizer.workspace.dataset import Dataset

Truth = Annotated[str | None, typer.Argument(metavar="TRUTH", help="The ground truth: a file, a folder or a pattern.")]
Submission = Annotated[str | None, typer.Argument(metavar="SUBMISSION", help="The privatized data.")]
Submissions = Annotated[list[str] | None, typer.Argument(metavar="SUBMISSION...", help="The privatized data.")]
AsJson = Annotated[bool, typer.Option("--json", help="Print the result as JSON.")]
Seed = Annotated[int | None, typer.Option(min=0, metavar="N", help="Makes the random draws repeat.")]
FixedSeed = Annotated[int, typer.Option(min=0, metavar="N", help="Another seed gives other random draws.")]
MaxRecords = Annotated[int, typer.Option(min=1, metavar="N", help="The most records that one person has.")]
Epsilons = Annotated[str, typer.Option(metavar="E,...", help="The privacy budget of each run.")]
Scheduler = Annotated[
    str | None, typer.Option(metavar="ADDRESS", help="Work on this Dask cluster, which then sees the data.")
]
Segments = Annotated[Path | None, typer.Option(metavar="FILE", help="Write a row for each segment: CSV or Parquet.")]


@dataclass(frozen=True)
class Settings:
    """The options of one command line, over those of its --config file."""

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
        if truth is None or len(named) < least:
            wanted = "the ground truth" + (" and a submission" if least else "")
            raise InputError(f"Name {wanted}, on the command line or in a --config file. See --help.")
        return truth, named

    def open(self, truth: str, submissions: list[str], *, with_map: bool = True) -> "Dataset":
        """Read the files, and tell the user what was assumed."""
        from visualizer.workspace.dataset import open_dataset

        dataset = open_dataset(truth, submissions, self.options, self.parameters, with_map=with_map)
        terminal.say_notices(dataset.notices)
        return dataset

    def inputs(self, *paths: str) -> list[str | None]:
        """Every file that is read, and so must not be written."""
        return [*paths, self.config, *(getattr(self.options, name) for name in FILE_OPTIONS)]


def _parameter(name: str, kind: Any, metavar: str, about: str) -> inspect.Parameter:
    option = typer.Option(flag(name), metavar=metavar or None, help=about, show_default=False)
    return inspect.Parameter(name, inspect.Parameter.KEYWORD_ONLY, default=None, annotation=Annotated[kind, option])


def _from_field(item: Field[Any]) -> inspect.Parameter:
    kinds = {bool: bool | None, float: float | None, tuple: list[str] | None}
    default = f"  [default: {item.default}]" if item.default else ""
    return _parameter(
        item.name, kinds.get(type(item.default), str | None), item.metadata["metavar"], item.metadata["help"] + default
    )


def with_settings(command: Callable[..., None]) -> Callable[..., None]:
    """Give a command every data and metric option, gathered into its `settings` argument."""
    shared = [_from_field(item) for kind in (Parameters, DataOptions) for item in fields(kind)]
    shared.append(_parameter("config", str | None, "FILE.toml", "A file that holds any of these options."))
    own = [item for item in inspect.signature(command).parameters.values() if item.name != "settings"]

    @functools.wraps(command)
    def run(**arguments: Any) -> None:
        given = {item.name: value for item in shared if (value := arguments.pop(item.name)) not in (None, [])}
        given |= {name: ",".join(value) for name, value in given.items() if isinstance(value, list) and name != "bin"}
        if path := given.pop("config", None):
            from visualizer.reading.config import read_config

            config = read_config(path)
            settings = Settings(*split_settings(config.settings | given), config.truth, config.submissions, path)
        else:
            settings = Settings(*split_settings(given))
        command(settings=settings, **arguments)

    run.__signature__ = inspect.Signature([*own, *shared])  # type: ignore[attr-defined]
    run.__annotations__ = {item.name: item.annotation for item in (*own, *shared)}
    return run
