"""The data of the two widgets that pages share: the map and the segment."""

from urllib.parse import urlencode

from visualizer.app.components import offers
from visualizer.app.components.widget_data import MapData
from visualizer.app.core.view_state import ViewState
from visualizer.figures import theme
from visualizer.figures.map_data import MapFigure
from visualizer.figures.segment_data import SegmentData
from visualizer.figures.segment_view import SegmentViews, pie_layout
from visualizer.findings.segment_columns import region_columns, slice_columns
from visualizer.model.atlas import UNUSED
from visualizer.wording import counted


def shapes_url(state: ViewState) -> str:
    keys = {key: value for key in ("level", "simulated") if (value := state.query.get(key))}
    return f"/shapes/{state.dataset.map_id}.json?{urlencode(keys)}".removesuffix("?")


def map_widget(state: ViewState, title: str, note: str, figure: MapFigure, path: str | None = None) -> MapData:
    atlas, regions = state.dataset.atlas, state.truth.regions
    if atlas.past_limit:
        footnote = f"The borders are left out: {atlas.past_limit}. Each {regions.noun} is a tile, in rank order."
    elif not atlas.drawn and atlas.key:
        footnote = "These are tiles in rank order. The notices say why the boundaries are not drawn."
    elif not atlas.drawn:
        footnote = "No map, so these are tiles in rank order. Add boundaries on the Data page."
    elif atlas.approximate:
        footnote = "Approximate borders. Exact ones: slicewise fetch baltimore-2019"
    elif missing := len(regions) - len(atlas.drawn):
        footnote = f"{counted(missing, regions.noun)} with no shape: the notices say which."
    else:
        footnote = ""
    if UNUSED in atlas.feature_ids and atlas.drawn:
        footnote = f"{footnote} Grey shapes have no data.".strip()
    return {"title": title, "note": note, "footnote": footnote, "figure": figure, "path": path}


def segment_widget(state: ViewState, views: SegmentViews) -> SegmentData:
    segment = views.segment_for(state.region, state.period)
    offers.current().tables["Scores by period"] = lambda: region_columns(views.runs, state.region)
    offers.current().tables["Slices"] = lambda: slice_columns(views.runs, segment)
    if state.period is None:
        chosen = views.fallback_note()
    elif state.truth.period_of[segment] == state.period:
        chosen = ""
    else:
        chosen = f"No data for {state.truth.periods.names[state.period]}. {views.fallback_note()}"
    return {
        "region": views.region(state.region),
        "segment": views.segment(segment),
        "chosen": chosen,
        "layout": pie_layout(len(views.runs) + 1),
        "config": theme.CONFIG,
    }
