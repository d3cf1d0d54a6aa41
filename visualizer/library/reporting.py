"""The report's page, with the user's own words and questions, which are checked before any of it is made."""

from collections.abc import Mapping, Sequence
from typing import Any

from visualizer.assessment.verdicts import AssessmentSettings
from visualizer.errors import InputError
from visualizer.library.asking import read_question
from visualizer.measures.measure import PIE, Measure
from visualizer.measures.pie_chart.scorecard import Scorecard
from visualizer.model.facts import Facts
from visualizer.report.own_words import OwnWords
from visualizer.report.page import report_html
from visualizer.report.questions import Asked
from visualizer.wording import listed, quoted
from visualizer.workspace.dataset import OpenDataset

QUESTION_KEYWORDS = ("types", "regions", "since", "until", "by", "per", "cutoff", "allocate")


def report_page(
    dataset: OpenDataset,
    cards: Sequence[Scorecard],
    settings: AssessmentSettings,
    lead: str | None = None,
    epsilon: float | None = None,
    title: str | None = None,
    note: str | None = None,
    questions: Sequence[Mapping[str, Any]] = (),
    nouns: str | Sequence[str] | None = None,
    measure: Measure = PIE,
) -> str:
    if not isinstance(questions, Sequence) or not all(isinstance(question, Mapping) for question in questions):
        raise InputError("`questions` takes a list with the keywords of `query` for each, as in [{'cutoff': 5000}].")
    rows = [_for_each(cards, dataset.facts, question, number) for number, question in enumerate(questions, 1)]
    asked = {card.submission.name: [row[at] for row in rows] for at, card in enumerate(cards)}
    own = OwnWords(str(title or "").strip(), str(note or "").strip(), asked, *_nouns(nouns))
    return report_html(dataset, cards, settings, own, lead=lead, epsilon=epsilon, measure=measure)


def _for_each(cards: Sequence[Scorecard], facts: Facts, question: Mapping[str, Any], number: int) -> list[Asked | None]:
    """None for a submission that lacks a type which another one invented. A question that fits none is refused."""
    if unknown := [key for key in question if key not in QUESTION_KEYWORDS]:
        keys = listed(QUESTION_KEYWORDS, len(QUESTION_KEYWORDS))
        raise InputError(f"Question {number} has {quoted(str(unknown[0]))}. A question takes {keys}.")
    found: list[Asked | None] = []
    refusals = []
    for card in cards:
        try:
            found.append(read_question(card.truth, facts, **question))
        except InputError as error:
            found.append(None)
            refusals.append(error.marked)
    if refusals and not any(found):
        raise InputError(f"Question {number}: {refusals[0]}")
    return found


def _nouns(nouns: str | Sequence[str] | None) -> tuple[str, str]:
    if nouns is None:
        return "", ""
    given = [str(noun).strip() for noun in (nouns.split(",") if isinstance(nouns, str) else nouns)]
    if len(given) > 2 or not any(given):
        raise InputError("`--nouns` takes a word for one region and a word for one type, as in `--nouns county,race`.")
    return given[0], "".join(given[1:])
