"""The report's maps, with their captions, as the map widget takes them."""

from visualizer.figures import theme
from visualizer.figures.maps import score_map_spec, verdict_map_spec
from visualizer.figures.theme import Spec
from visualizer.results.assessment import AssessedRun
from visualizer.wording import counted

# Every map names its shapes by this, and the script puts the one copy in.
SHAPES = "shapes"


def _footnote(assessed: AssessedRun) -> str:
    atlas, regions = assessed.atlas, assessed.run.truth.regions
    if not atlas.drawn:
        return f"There is no map, so each {regions.noun} is a tile."
    if missing := len(regions) - len(atlas.drawn):
        return f"Not shown: {counted(missing, regions.noun)} with no shape."
    return "The borders are approximate." if atlas.approximate else ""


def run_maps(assessed: AssessedRun, *, by_period: bool) -> dict[str, dict[str, Spec]]:
    """Maps by colouring, then by period, where "" is all periods."""
    run, truth = assessed.run, assessed.run.truth
    periods = {"": None, **(truth.periods.position if by_period else {})}
    legend = [count.verdict[:2] for count in assessed.counts if count.segments]

    def captioned(colouring: str, summary: str, period: int | None, figure: Spec) -> Spec:
        when = f": {summary} over {counted(len(truth.periods), truth.periods.noun)}" if len(truth.periods) > 1 else ""
        return {
            "title": f"{colouring} by {truth.regions.noun}",
            "note": f"{run.title}{when if period is None else f', {truth.periods.names[period]}'}.",
            "footnote": _footnote(assessed),
            "legend": legend if colouring == "Verdict" else [],
            "figure": figure,
            "config": theme.CONFIG,
            "zoomable": bool(assessed.atlas.drawn),
        }

    return {
        "score": {
            label: captioned("Score", "the mean", at, score_map_spec(run, assessed.atlas, at, shapes_url=SHAPES))
            for label, at in periods.items()
        },
        "verdict": {
            label: captioned("Verdict", "the commonest", at, verdict_map_spec(assessed, at, SHAPES))
            for label, at in periods.items()
        },
    }
