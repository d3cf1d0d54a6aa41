"""One HTML file with everything inside it."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import date
from importlib.metadata import version
from importlib.resources import files
from pathlib import Path

from visualizer import wording
from visualizer.assessment import privacy_words as privacy
from visualizer.assessment.assessed_run import AssessedRun, computing_ahead
from visualizer.assessment.computing_once import remembering
from visualizer.assessment.result import assess_card
from visualizer.assessment.verdicts import AssessmentSettings
from visualizer.comparison.result import compare_runs
from visualizer.comparison.tables import ranking_table
from visualizer.comparison.words import total_name
from visualizer.errors import InputError, with_flags
from visualizer.figures import theme
from visualizer.figures.map_scene import packed_scene
from visualizer.figures.segment_view import pie_layout
from visualizer.findings.overview_words import main_cause
from visualizer.measures.measure import PIE, Measure
from visualizer.measures.pie_chart.scorecard import Scorecard, readings_of
from visualizer.model.counts import GroundTruth
from visualizer.model.reading import FileReading
from visualizer.reading.cells.labels import column_key
from visualizer.reading.geo.names import find_options
from visualizer.report import memo
from visualizer.report.own_words import OwnWords, in_own_nouns
from visualizer.report.questions import answered
from visualizer.report.single_file import MAP_SCRIPTS, packed, single_file
from visualizer.report.views import report_views
from visualizer.resources import joined_assets
from visualizer.workspace.dataset import OpenDataset
from visualizer.workspace.subject import Subject

_STYLES = ("base.css", "deep-dive.css", "findings.css", "map.css", "report/report.css")
_WIDGETS = ("base.js", "controls.js", "find.js", "selection.js", *MAP_SCRIPTS, "segment.js")


def _leading_card(cards: Sequence[Scorecard], name: str | None) -> Scorecard:
    for card in cards:
        if name in (None, card.submission.name):
            return card
    names = wording.examples([card.submission.name for card in cards])
    raise InputError(f"The report cannot lead with {wording.quoted(str(name))}. Give `--lead` one of: {names}.")


def _without_folders(dataset: OpenDataset, cards: Sequence[Scorecard]) -> list[str]:
    """The notices, with files by their bare names. A report is sent on, and its reader has other folders."""
    paths = {*(reading.file for reading in readings_of(cards)), *map(str, dataset.loader.options.files().values())}
    notices = [*map(with_flags, dataset.notices)]
    for path in sorted(paths, key=len, reverse=True):
        notices = [notice.replace(path, Path(path).name) for notice in notices]
    return notices


def _as_counted(reading: FileReading, truth: GroundTruth) -> FileReading:
    """With the type columns that the report's view keeps, and the file by its bare name, as among the checksums."""
    wanted = set(map(column_key, truth.grouping.type_columns if truth.grouping else ()))
    kept = tuple(column for column in reading.type if column_key(column) in wanted)
    return replace(reading, file=Path(reading.file).name, type=kept or reading.type)


def report_html(
    dataset: OpenDataset,
    cards: Sequence[Scorecard],
    settings: AssessmentSettings,
    own: OwnWords,
    *,
    lead: str | None = None,
    epsilon: float | None = None,
    measure: Measure = PIE,
) -> str:
    """The report leads with the submission called `lead`, or the first, at `epsilon`, or at its largest.

    `measure` ranks the runs.
    """
    dataset, cards = in_own_nouns(dataset, cards, own)
    chosen = _leading_card(cards, lead).run(epsilon)
    compute = remembering()
    runs = [run for card in cards for run in reversed(assess_card(card, dataset.atlas, settings, compute).runs)]
    runs.sort(key=lambda assessed: assessed.run is not chosen)
    with computing_ahead(runs):
        return _filled_page(dataset, cards, runs, own, measure)


def _filled_page(
    dataset: OpenDataset, cards: Sequence[Scorecard], runs: Sequence[AssessedRun], own: OwnWords, measure: Measure
) -> str:
    truth, atlas, chosen, settings = dataset.truth, dataset.atlas, runs[0].run, runs[0].settings
    subject = Subject(dataset, periods=range(len(truth.periods)), parameters=chosen.parameters, settings=settings)
    scored = [assessed.run for assessed in runs]
    comparison = compare_runs(truth, scored, settings.seed, settings.max_records, measure.key) if runs[1:] else None
    shared = {
        "shapes": packed_scene(truth.regions, atlas),
        "config": theme.CONFIG,
        "pies": pie_layout(2),
        "noun": truth.regions.noun,
        "periodNoun": truth.periods.noun.capitalize(),
        "runs": [[str(at), assessed.run.title] for at, assessed in enumerate(runs)],
        "regions": find_options(truth.regions),
        "periods": list(zip(truth.periods.labels, truth.periods.names, strict=True)),
    }
    scripts = [
        (files("plotly") / "package_data" / "plotly.min.js").read_text("utf-8"),
        joined_assets(*_WIDGETS, "report/unpack.js", "report/segments.js", "report/report.js"),
    ]
    return single_file(
        "report/report.html",
        joined_assets(*_STYLES),
        scripts,
        dataset=dataset,
        subject=subject,
        total_name=total_name(chosen.parameters),
        cards=cards,
        runs=runs,
        settings=settings,
        comparison=comparison,
        card_of={run: card for card in cards for run in card.runs},
        risks=[memo.risks(assessed, comparison.warnings if comparison else ()) for assessed in runs],
        own=own,
        answers=[[asked and answered(run, asked) for asked in own.questions[run.name]] for run in scored],
        memo_items=memo.MEMO_ITEMS,
        totals=memo.totals_table(cards),
        readings=[_as_counted(reading, truth) for reading in readings_of(cards)],
        notices=_without_folders(dataset, cards),
        origins=[
            origin for origin in (dataset.origin, *dataset.origins.values(), *dataset.option_files.values()) if origin
        ],
        shared=packed(shared),
        views=list(map(packed, report_views(runs))),
        today=date.today().isoformat(),
        version=version("slicewise"),
        main_cause=main_cause,
        privacy=privacy,
        ranking_table=ranking_table,
        wording=wording,
    )
