"""A command that shows its options under headings, and offers each answer to a question as a command line."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import fields

import click

from visualizer.errors import InputError
from visualizer.measures.pie_chart.parameters import Parameters
from visualizer.questions import Choice, Question
from visualizer.reading.options import DataOptions
from visualizer.settings import flag
from visualizer.wording import shell_command

_OWN = "Options"
_VALUES = "How values are read"
_TOPICS = {
    "What the columns mean": "codebook region time type count submission_count columns suffixes person bin",
    "Which rows and periods": "where since until period",
    "A coarser level": "group_regions group_types plan",
    "The map, and names": "boundaries boundary_key layer aliases point crs region_name labels facts",
    _VALUES: "",
    "The metric": " ".join(item.name for item in fields(Parameters)),
}
_TOPIC_OF = {item.name: _VALUES for item in fields(DataOptions)} | {
    name: topic for topic, names in _TOPICS.items() for name in names.split()
}
_TYPED = "slicewise.typed"


class AskingCommand(click.Command):
    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        """Remembers how it was typed."""
        ctx.meta[_TYPED] = [*ctx.command_path.split()[1:], *args]
        return super().parse_args(ctx, args)

    def format_options(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        rows: dict[str, list[tuple[str, str]]] = {topic: [] for topic in (_OWN, *_TOPICS)}
        for parameter in self.get_params(ctx):
            if isinstance(parameter, click.Option) and (row := parameter.get_help_record(ctx)):
                rows[_TOPIC_OF.get(parameter.name or "", _OWN)].append(row)
        for topic in filter(rows.get, rows):
            with formatter.section(topic):
                formatter.write_dl(rows[topic])


@contextmanager
def answers_as_commands(where: Sequence[str] = ()) -> Iterator[None]:
    """`where` has the rules in force. Those of a config or a plan would give way to a typed one, so they are typed."""
    try:
        yield
    except Question as question:
        context = click.get_current_context()
        lines = [question.asked]
        for choice in question.choices:
            lines += ["", choice.meaning if question.plan_lines(choice) else f"{choice.marked}: {choice.meaning}"]
            lines += [f"  {line}" for line in _answer(context, question, choice, where)]
        raise InputError("\n".join(lines)) from None


def _answer(context: click.Context, question: Question, choice: Choice, where: Sequence[str]) -> list[str]:
    lines = question.plan_lines(choice)
    options = {name: value for name, value in choice.options.items() if name not in lines}
    steps = ["In the plan, under [reading], write", *(f"  {line}" for line in lines.values())] if lines else []
    if not options:
        return steps
    added = []
    for name, value in options.items():
        if name == "where":
            added += [word for rule in dict.fromkeys([*where, str(value)]) for word in (flag(name), rule)]
        elif value is not False:
            added += [flag(name)] if value is True else [flag(name), value]
    kept, rest = _typed_without(context, {flag(name) for name in options})
    return [*steps, shell_command(["slicewise", *kept, *added, *rest])]


def _typed_without(context: click.Context, flags: set[str]) -> tuple[list[str], list[str]]:
    """The typed words, less these options and their values: those before a `--`, and the rest."""
    options = (item for item in context.command.params if isinstance(item, click.Option))
    with_a_value = {name for option in options if not option.is_flag for name in option.opts}
    words, kept = iter(context.meta[_TYPED]), list[str]()
    for word in words:
        if word == "--":
            return kept, [word, *words]
        whole = [word, next(words)] if word in with_a_value else [word]
        if word.partition("=")[0] not in flags:
            kept += whole
    return kept, []
