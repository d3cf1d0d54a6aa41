"""Dragging a file onto the Data page, and moving Counts' maps together."""

from pathlib import Path

import pytest

from tests.support import TRUTH

MAPS = [f"#{name}-count-map [data-widget=map]" for name in ("true", "published", "difference")]


def drag(tab, selector, name):
    """Brings a file over an element, as a drag from the desktop does. Gives a function that lets go of it."""
    target = tab.page.locator(selector).first
    target.scroll_into_view_if_needed()
    box, session = target.bounding_box(), tab.page.context.new_cdp_session(tab.page)
    place = {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}
    data = {"items": [], "files": [str(Path(name).resolve())], "dragOperationsMask": 1}

    def send(kind):
        session.send("Input.dispatchDragEvent", {"type": kind, "data": data, **place})
        tab.settle()

    send("dragEnter")
    send("dragOver")
    return lambda: send("drop")


def test_a_dropped_file_is_read_and_one_that_misses_is_not(sample_app, visit, write):
    tab = visit(sample_app + "data")
    drag(tab, "h1", write("missed.csv", TRUTH))()
    assert tab.page.url == sample_app + "data" and "missed" not in tab.text("main")
    let_go = drag(tab, ".zone:has([name=upload-truth])", write("dropped.csv", TRUTH))
    assert tab.count(".zone.over") == 1
    let_go()
    assert "dropped.csv" in tab.text("main") and tab.count(".zone.over, .toast") == 0


def test_the_maps_of_counts_zoom_together(sample_app, visit):
    tab = visit(sample_app + "counts")

    def boxes():
        """Where one region lies within each map."""
        script = """(node) => {
            const { x, y, width } = slicewise.map.regions(node)["213"].box;
            const frame = node.querySelector("canvas").getBoundingClientRect();
            return [x - frame.x, y - frame.y, width];
        }"""
        return [tab.page.locator(selector).evaluate(script) for selector in MAPS]

    whole = boxes()[0]
    tab.click(f"{MAPS[1]} [aria-label='Zoom in']")
    first, *others = boxes()
    assert first[2] > 1.3 * whole[2] and others == [pytest.approx(first, abs=1)] * 2
    tab.click(f"{MAPS[2]} [aria-label='Zoom out']")
    assert boxes() == [pytest.approx(whole, abs=1)] * 3
