"""Projections, insets and packing, on the real US counties and on made-up islands."""

import base64
from importlib.resources import files
from itertools import combinations

import geopandas as gpd
import numpy as np
import pandas as pd
import pytest
import shapely

import visualizer as sw
from visualizer.figures.map_data import map_shapes
from visualizer.figures.map_layout import laid_out
from visualizer.figures.map_scene import packed_scene
from visualizer.maps.outlining import outlines_of, shapes_of
from visualizer.model.atlas import Atlas, Drawing
from visualizer.model.axes import Axis
from visualizer.model.merging import merge_sparse_regions


def block(west, south, side=6, step=1.0):
    corners = [(west + x * step, south + y * step) for x in range(side) for y in range(side)]
    return [shapely.box(x, y, x + step, y + step) for x, y in corners]


def layout_of(regions, surroundings=()):
    return laid_out(outlines_of(np.array([*regions, *surroundings])), len(regions))


def test_the_real_counties_have_five_insets_and_true_areas():
    counties = gpd.read_file(files("_plotly_geo") / "package_data" / "cb_2016_us_county_500k.shp")
    layout = layout_of(shapely.simplify(counties.geometry.to_numpy(), 0.002, preserve_topology=False))
    shapes, frames = shapes_of(layout.outlines), [shapely.box(*frame) for frame in layout.frames]
    inside = [shapely.covers(frame, shapely.envelope(shapes)) for frame in frames]
    states = sorted(sorted(set(counties.STATEFP[own])) for own in inside)
    assert states == [["02"], ["15"], ["60"], ["66", "69"], ["72", "78"]]
    main = ~np.any(inside, axis=0)
    assert main.sum() == 3108 and not shapely.is_empty(shapes).any()
    assert shapely.total_bounds(shapes[main])[[0, 2]] == pytest.approx([0, 1], abs=1e-6)
    assert not any(shapely.intersects(frame, shapes[main]).any() for frame in frames)
    assert not any(one.intersects(other) for one, other in combinations(frames, 2))
    scales = (shapely.area(shapes) / (counties.ALAND + counties.AWATER))[main]
    assert scales[counties.STATEFP == "38"].median() == pytest.approx(scales[counties.STATEFP == "48"].median(), 0.01)


@pytest.mark.parametrize(
    ("others", "insets"),
    [(block(50, 40, 2), 1), (block(16.2, 40, 2), 0), (block(50, 40), 0), (block(-40, 0, 1) + block(60, 0, 1), 2)],
    ids=["far", "near", "as large", "either side"],
)
def test_only_small_far_parts_go_in_insets(others, insets):
    assert len(layout_of(block(10, 40) + others).frames) == insets


def test_land_between_two_parts_joins_them():
    assert not layout_of(block(10, 40) + block(50, 40, 2), [shapely.box(16, 40, 50, 41)]).frames


def test_a_map_is_fitted_to_its_regions_and_not_their_surroundings():
    alone, surrounded = layout_of(block(10, 40)), layout_of(block(10, 40), [shapely.box(16, 40, 18, 41)])
    assert (alone.width, alone.height) == (surrounded.width, surrounded.height)


@pytest.mark.parametrize(
    "regions",
    [block(177, -19, 3) + block(-180, -19, 3), block(-3, -3), block(20, -50), block(-76.6, 39.3, step=0.001)],
    ids=["across 180", "equator", "south", "a few streets"],
)
def test_north_is_up_and_east_is_right_anywhere(regions):
    layout = layout_of(regions)
    first, last = shapely.centroid(shapes_of(layout.outlines)[[0, -1]])
    assert first.x < last.x and first.y > last.y and not layout.frames
    assert min(layout.width, layout.height) > 0.45


@pytest.mark.parametrize("south", [-40, 70], ids=["world", "pole"])
def test_a_map_all_the_way_round(south):
    layout = layout_of([shapely.box(west, south, west + 10, 80) for west in range(-180, 180, 10)])
    areas = shapely.area(shapes_of(layout.outlines))
    assert areas.min() == pytest.approx(areas.max()) and layout.height > 0.3


def test_the_script_and_a_notebook_get_the_same_insets():
    shapes = np.array(block(10, 40) + block(50, 40, 1))
    regions = Axis("region", tuple(map(str, range(38))), tuple(map(str, range(38))))
    atlas = Atlas(lambda: Drawing(outlines_of(shapes)), tuple(range(1, 38)))
    scene, notebook = packed_scene(regions, atlas), map_shapes(regions, atlas)
    drawn, steps = (np.frombuffer(base64.b64decode(scene[key]), "<i4") for key in ("drawn", "points"))
    points = steps.reshape(-1, 2).cumsum(axis=0) / max(scene["size"])
    assert drawn.tolist() == [int(feature["id"]) for feature in notebook["features"]] == list(range(1, 38))
    assert points[-4:] * (1, -1) == pytest.approx(
        np.array(notebook["features"][-1]["geometry"]["coordinates"][0][:4]), abs=1e-5
    )


def test_a_chain_of_merges_ends_in_one_group():
    volumes, neighbours = np.array([1.0, 2, 4, 8, 100]), ((0, 1), (1, 2), (2, 3))
    assert merge_sparse_regions(volumes, neighbours).tolist() == [3, 3, 3, 3, 4]


def test_merging_fills_slivers_but_not_enclaves(write):
    ring = shapely.box(0, 0, 5, 5) - shapely.box(1, 1, 2, 2) - shapely.box(3, 3, 3.02, 4)
    shapes = [ring, shapely.box(5, 0, 6, 5), shapely.box(1, 1, 2, 2)]
    borders = write("m.json", gpd.GeoDataFrame({"name": list("ABC")}, geometry=shapes, crs=4326).to_json())
    data = sw.open(pd.DataFrame({"region": list("ABC"), "x": 5, "y": 7}), boundaries=borders)
    assert shapely.area(shapes_of(data.regroup(regions={"B": "A"}).atlas.outlines)).tolist() == [29, 1]
