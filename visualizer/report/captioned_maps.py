"""The report's maps, with their captions, as the map widget takes them."""

from visualizer.assessment.assessed_run import AssessedRun
from visualizer.figures.map_data import MapFigure
from visualizer.figures.score_maps import score_map_spec, verdict_map_spec
from visualizer.figures.theme import Spec
from visualizer.wording import counted

# Every map names its shapes by this, and the script puts the one copy in.
SHAPES = "shapes"


def _footnote(assessed: AssessedRun) -> str:
    atlas, regions = assessed.atlas, assessed.run.truth.regions
    if atlas.past_limit:
        return f"The borders are left out: {atlas.past_limit}. Each {regions.noun} is a tile."
    if not atlas.drawn:
        return f"There is no map, so each {regions.noun} is a tile."
    if missing := len(regions) - len(atlas.drawn):
        return f"Not shown: {counted(missing, regions.noun)} with no shape."
    return "The borders are approximate." if atlas.approximate else ""


def run_maps(assessed: AssessedRun, *, by_period: bool) -> dict[str, dict[str, Spec]]:
    """Maps by colouring, then by period, where "" is all periods."""
    run, truth = assessed.run, assessed.run.truth
    periods = {"": None, **(truth.periods.position if by_period else {})}

    def captioned(colouring: str, summary: str, period: int | None, figure: MapFigure) -> Spec:
        when = f": {summary} {counted(len(truth.periods), truth.periods.noun)}" if len(truth.periods) > 1 else ""
        return {
            "title": f"{colouring} by {truth.regions.noun}",
            "note": f"{run.title}{when if period is None else f', {truth.periods.names[period]}'}.",
            "footnote": _footnote(assessed),
            "figure": figure,
            "path": None,
        }

    return {
        "score": {
            label: captioned("Score", "the mean over", at, score_map_spec(run, assessed.atlas, at, shapes_url=SHAPES))
            for label, at in periods.items()
        },
        "verdict": {
            label: captioned("Verdict", "all", at, verdict_map_spec(assessed, at, SHAPES))
            for label, at in periods.items()
        },
    }
