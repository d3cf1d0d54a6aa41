"""The shape of the data that each widget's script draws.

assets/types/widgets.d.ts is generated from `WidgetData`: see docs/development.md.
"""

from typing import NotRequired, TypedDict

from visualizer.figures.map_data import MapFigure
from visualizer.figures.segment_data import SegmentData

# A value, and the text that stands for it.
Option = tuple[str, str]


class ControlData(TypedDict):
    """A control shows and sets `key` in the view, and removes the keys in `clears` as it does.

    With an `action` it leaves the view alone, and calls that action with the key and the value.
    `about` is the label's tooltip.
    """

    key: str
    label: str
    about: NotRequired[str]
    clears: NotRequired[list[str]]
    action: NotRequired[str]


class SelectData(ControlData):
    """`value` is shown while the view has none of the options. The report's view always has one."""

    options: list[Option]
    value: str


class ButtonsData(SelectData):
    """The same choice as a select's, with a button for each option."""


class TextData(ControlData):
    """`example` is shown while the field is empty."""

    value: str
    example: NotRequired[str]


class SliderData(ControlData):
    """`span` is the low end, the high end and the step."""

    value: str
    span: tuple[float, float, float]


class SeveralData(ControlData):
    """Any number of options, in the order picked. With none, `empty` is shown."""

    options: list[Option]
    value: list[str]
    empty: str


class SearchData(ControlData):
    """`noun` is what an option is called."""

    options: list[Option]
    noun: str


class LinkCell(TypedDict):
    """A cell that sets keys of the view and, with a `path`, opens that page."""

    text: str
    set: dict[str, str | None]
    path: str | None


class ActionCell(TypedDict):
    """A cell that calls an action. `act` is its name and its argument."""

    text: str
    act: tuple[str, object]


Cell = str | LinkCell | ActionCell


class TableData(TypedDict):
    """The first `words` columns hold words, and the rest numbers."""

    label: str
    header: list[str]
    rows: list[list[Cell]]
    words: int


class UploadLimit(TypedDict):
    """`message` follows the name of a file that is too large."""

    bytes: int
    message: str


class UploadData(TypedDict):
    """Once the files have arrived, `action` is called with the role and the batch."""

    role: str
    label: str
    hint: str
    action: str
    several: bool
    limit: UploadLimit


class MapData(TypedDict):
    """A click sets `region` in the view and, with a `path`, opens that page.

    Maps with the same `link` zoom and point together. With `picked`, those regions are outlined, and a click or a drag
    only sends the event "slicewise:pick", with `regions` (positions), `labels` (of every region) and `drag`.
    """

    title: str
    note: str
    footnote: str
    figure: MapFigure
    path: str | None
    link: NotRequired[str]
    picked: NotRequired[list[int]]


class WidgetData(TypedDict):
    """Each kind of widget, and its data."""

    select: SelectData
    buttons: ButtonsData
    text: TextData
    slider: SliderData
    several: SeveralData
    search: SearchData
    table: TableData
    upload: UploadData
    map: MapData
    segment: SegmentData
