"""One HTML file with everything inside it."""

import base64
import hashlib
from collections.abc import Sequence
from datetime import date
from importlib.metadata import version
from importlib.resources import files

import jinja2

from visualizer import wording
from visualizer.analysis import privacy
from visualizer.analysis.overview import main_cause
from visualizer.analysis.verdicts import AssessmentSettings
from visualizer.errors import InputError
from visualizer.figures import theme
from visualizer.figures.segment_view import pie_layout
from visualizer.measures.pie_chart.scorecard import Scorecard
from visualizer.report.views import MOST_SEGMENTS, packed, run_views
from visualizer.resources import ASSETS
from visualizer.results import tables
from visualizer.results.assessment import assess_card, remembering
from visualizer.results.comparison import compare_runs
from visualizer.workspace.dataset import OpenDataset

_STYLES = ("base.css", "deep-dive.css", "findings.css", "report/report.css")
_SCRIPTS = ("base.js", "controls.js", "map.js", "segment.js", "report/report.js")


def _leading_card(cards: Sequence[Scorecard], name: str | None) -> Scorecard:
    for card in cards:
        if name in (None, card.submission.name):
            return card
    names = wording.examples([card.submission.name for card in cards])
    raise InputError(f"The report cannot lead with {wording.quoted(str(name))}. Give --lead one of: {names}.")


def report_html(
    dataset: OpenDataset,
    cards: Sequence[Scorecard],
    settings: AssessmentSettings,
    *,
    lead: str | None = None,
    epsilon: float | None = None,
) -> str:
    """The report leads with the submission called `lead`, or the first, at `epsilon`, or at its largest."""
    chosen = _leading_card(cards, lead).run(epsilon)
    compute = remembering()
    truth, atlas = dataset.truth, dataset.atlas
    runs = [run for card in cards for run in reversed(assess_card(card, atlas, settings, compute).runs)]
    runs.sort(key=lambda assessed: assessed.run is not chosen)
    shared = {
        "shapes": atlas.geojson,
        "config": theme.CONFIG,
        "pies": pie_layout(2),
        "noun": truth.regions.noun,
        "footnote": "Approximate borders."
        if atlas.approximate
        else ""
        if atlas.drawn
        else "No map, so regions are ranked tiles.",
        "runs": [[str(at), assessed.run.title] for at, assessed in enumerate(runs)],
        "regions": [[label, truth.regions.title(at)] for at, label in enumerate(truth.regions.labels)],
        "periods": dict(zip(truth.periods.labels, truth.periods.names, strict=True)),
    }
    scripts = [
        (files("plotly") / "package_data" / "plotly.min.js").read_text("utf-8"),
        "\n".join((ASSETS / name).read_text("utf-8") for name in _SCRIPTS),
    ]
    environment = jinja2.Environment(autoescape=True, undefined=jinja2.StrictUndefined, trim_blocks=True)
    return environment.from_string((ASSETS / "report" / "report.html").read_text("utf-8")).render(
        dataset=dataset,
        cards=cards,
        runs=runs,
        settings=settings,
        comparison=compare_runs(truth, [item.run for item in runs], settings.seed) if len(runs) > 1 else None,
        origins=[origin for origin in (dataset.origin, *dataset.origins.values(), *dataset.option_origins()) if origin],
        shared=packed(shared),
        views=[packed(run_views(assessed, MOST_SEGMENTS // len(runs))) for assessed in runs],
        styles="\n".join((ASSETS / name).read_text("utf-8") for name in _STYLES),
        scripts=scripts,
        script_hashes=[base64.b64encode(hashlib.sha256(script.encode()).digest()).decode() for script in scripts],
        made=f"{date.today().isoformat()} by Slicewise {version('slicewise')}",
        main_cause=main_cause,
        privacy=privacy,
        tables=tables,
        wording=wording,
    )
