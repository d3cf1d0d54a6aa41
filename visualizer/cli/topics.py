"""A command's --help, with its options under headings."""

from dataclasses import fields

import click

from visualizer.measures.pie_chart.parameters import Parameters
from visualizer.reading.options import DataOptions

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


class CommandWithTopics(click.Command):
    def format_options(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        rows: dict[str, list[tuple[str, str]]] = {topic: [] for topic in (_OWN, *_TOPICS)}
        for parameter in self.get_params(ctx):
            if isinstance(parameter, click.Option) and (row := parameter.get_help_record(ctx)):
                rows[_TOPIC_OF.get(parameter.name or "", _OWN)].append(row)
        for topic in filter(rows.get, rows):
            with formatter.section(topic):
                formatter.write_dl(rows[topic])
