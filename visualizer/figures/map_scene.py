"""A map's shapes as the app's and the report's script takes them: laid flat, and packed."""

import base64
from typing import TypedDict

import numpy as np

from visualizer.model.arrays import Array
from visualizer.model.atlas import Atlas
from visualizer.model.axes import Axis

# Across a continent, a step is about four metres.
_STEPS = 2**20


class PackedScene(TypedDict):
    """What stays the same while a dataset is open. With no points, the regions are drawn as tiles in rank order.

    Four fields are little-endian 32-bit integers in base 64. `drawn` has the region of each shape, and a further
    shape is the surroundings. `shape_starts` has where each starts in the rings, and `ring_starts` where each ring
    starts in the points, followed by where the last ends. `points` has each x and y less the one before.
    `frames` are those of the insets. `names` is null where they are the labels.
    """

    labels: list[str]
    names: list[str] | None
    size: list[float]
    frames: list[list[float]]
    drawn: str
    shape_starts: str
    ring_starts: str
    points: str


def _packed(numbers: Array) -> str:
    return base64.b64encode(numbers.astype("<i4").tobytes()).decode()


def packed_scene(regions: Axis, atlas: Atlas) -> PackedScene:
    outlines, size, frames = atlas.outlines, [0.0, 0.0], []
    if atlas.drawn:
        from visualizer.figures.map_layout import laid_out  # PROJ is slow to load, and tiles do without it.

        layout = laid_out(outlines, len(atlas.drawn))
        outlines, size = layout.outlines, [layout.width * _STEPS, layout.height * _STEPS]
        frames = [[edge * _STEPS for edge in frame] for frame in layout.frames]
    # The script closes each ring itself.
    points = np.rint(np.delete(outlines.points, outlines.ring_starts[1:] - 1, axis=0) * _STEPS)
    return {
        "labels": list(regions.labels),
        "names": None if regions.names == regions.labels else list(regions.names),
        "size": size,
        "frames": frames,
        "drawn": _packed(np.array(atlas.drawn)),
        "shape_starts": _packed(outlines.polygon_starts[outlines.shape_starts]),
        "ring_starts": _packed(outlines.ring_starts - np.arange(len(outlines.ring_starts))),
        "points": _packed(np.diff(points, axis=0, prepend=0)),
    }
