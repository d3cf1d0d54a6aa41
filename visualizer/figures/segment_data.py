"""The shape of the data that assets/segment.js draws. segment_view.py fills it."""

from typing import Literal, TypedDict

from visualizer.figures.theme import Spec

Mark = Literal["", "invented", "vanished"]


class PlotlyFigure(TypedDict):
    """Traces and a layout, handed to Plotly as they are."""

    data: list[Spec]
    layout: Spec


class PeriodRow(TypedDict):
    """`period` is the label in the URL. `score` is the length of the meter, which two runs side by side lack."""

    period: str
    name: str
    cells: list[str]
    score: float | None


class RegionView(TypedDict):
    """A region's table. `noun` is what the data calls a period, and each column has a name and a meaning.

    With `one_period` in all the data the table is not shown, and the map takes its room.
    """

    label: str
    title: str
    standing: str
    noun: str
    one_period: bool
    columns: list[tuple[str, str]]
    rows: list[PeriodRow]


class PieView(TypedDict):
    """`blank` says why there are no slices. `under` is the share and the count of records under the threshold."""

    title: str
    records: str
    blank: str
    under: tuple[str, str]
    trace: Spec


class LegendRow(TypedDict):
    """A record type, with its share and its count in each pie. `tag` words the mark."""

    name: str
    colour: str
    mark: Mark
    tag: str
    cells: list[tuple[str, str]]


# A bar of length `size` that starts at `from`. That name is a keyword in Python, so a class cannot declare it.
BreakdownStep = TypedDict("BreakdownStep", {"key": str, "label": str, "from": float, "size": float, "text": str})


class Breakdown(TypedDict):
    """From 1 point down to the score. `cap` explains a loss that was cut to 1 point."""

    title: str
    steps: list[BreakdownStep]
    cap: str


class SegmentView(TypedDict):
    """The true pie, then a pie and a breakdown for each run."""

    period: str
    title: str
    sentence: str
    pies: list[PieView]
    threshold: str
    legend: list[LegendRow]
    breakdowns: list[Breakdown]


class SegmentData(TypedDict):
    """`chosen` says why this period is shown when none was asked for. `layout` is what all such pies share."""

    region: RegionView
    segment: SegmentView
    chosen: str
    layout: PlotlyFigure
    config: Spec
