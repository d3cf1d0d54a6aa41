"""The user's questions, each answered in a few sentences and a small table."""

from typing import NamedTuple

from visualizer.measures.pie_chart.scorecard import ScoredRun
from visualizer.queries import use_tables, use_words, words
from visualizer.queries.question import Query, QueryAnswer
from visualizer.queries.use_answer import UseAnswer
from visualizer.queries.uses import Uses
from visualizer.wording import WordedTable, listed

_ROWS, _GROUPS = 5, 12


class Asked(NamedTuple):
    """`notices` say what was assumed in reading the question."""

    query: Query
    uses: Uses
    notices: tuple[str, ...]


class Part(NamedTuple):
    sentence: str
    caption: str
    table: WordedTable


class Answered(NamedTuple):
    """`parts` has one for each use that was asked about, or else one on accuracy."""

    title: str
    lead: str
    parts: list[Part]
    notices: tuple[str, ...]


def answered(run: ScoredRun, asked: Asked) -> Answered:
    use = UseAnswer(QueryAnswer(run, asked.query), asked.uses)
    said, nouns = use_words.sentences(use), use.regions.nouns
    groups = f"The {_GROUPS} smallest of {len(use.groups):,} groups" if len(use.groups) > _GROUPS else "Each group"
    tables = {
        "accuracy_by": (groups, use_tables.group_table(use, _GROUPS)),
        "cutoff": (f"The {nouns} on the wrong side, by largest error", use_tables.cutoff_table(use, _ROWS)),
        "allocation": ("The largest losses", use_tables.allocation_table(use, _ROWS)),
    }
    parts = [Part(said[name], *table) for name, table in tables.items() if name in said]
    parts = parts or [Part(said["accuracy"], "The largest percent errors", use_tables.accuracy_table(use, _ROWS))]
    return Answered(_title(use), said.get("rate") or words.headline(use.answer), parts, asked.notices)


def _title(use: UseAnswer) -> str:
    uses, truth = use.uses, use.answer.truth
    about = ["as a rate"] if uses.per else []
    if by := uses.by:
        about.append(f"by {by.fact.name if by.fact else truth.types.noun if by.what == 'type' else 'size'}")
    if uses.cutoff is not None:
        about.append(f"against a cutoff of {uses.cutoff:,.12g}")
    if uses.allocate is not None:
        about.append(f"to share out {uses.allocate:,.15g}")
    scope = words.scope(truth, use.answer.query)
    return f"{scope}, {listed(about)}" if about else scope
