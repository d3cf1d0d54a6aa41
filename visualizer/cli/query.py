"""slicewise query"""

from typing import Any

import click

from visualizer.cli import options, terminal
from visualizer.cli.options import Settings


@options.command
@options.truth
@options.submission
@click.option("--types", multiple=True, metavar="X,Y", help="Count these record types, by label or name.")
@click.option("--regions", multiple=True, metavar="A,B", help="Count these regions, by label or name.")
@click.option("--by", metavar="size|type|FACT", help="Group the errors. Numbers take edges: size=0,500,1000.")
@click.option("--per", multiple=True, metavar="all|X,Y|FACT", help="Ask about a rate: divide each count by this.")
@click.option("--cutoff", type=float, metavar="X", help="Find the regions that cross this value by noise.")
@click.option("--allocate", type=float, metavar="AMOUNT", help="Share this in proportion, and find who loses.")
@options.as_json
@options.with_settings
def query(settings: Settings, as_json: bool, **question: Any) -> None:
    """Count some types, regions and periods in both files.

    What is not named is counted whole. --since and --until choose the periods.
    """
    dataset = settings.open_first(with_map=False)
    result = dataset.query(**options.typed(question))
    terminal.say_notices(notice for notice in result.notices if notice not in dataset.notices)
    if as_json:
        terminal.show_json(result.to_dict())
        return
    terminal.show_text(result.question + "\n")
    terminal.show_table(*result.table())
    terminal.show()
    run = result.run()
    terminal.show_text(run.headline)
    for finding in run.findings:
        terminal.show_text(finding, "- ")
    tables = run.tables
    for name, sentence in run.sentences.items():
        terminal.show()
        terminal.show_text(sentence)
        if name in tables:
            terminal.show()
            terminal.show_table(*tables[name])
