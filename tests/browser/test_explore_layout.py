"""Nothing on Explore hides in an inner scroll on a laptop's screen."""

HIDDEN_HEIGHT = "(frame) => frame.scrollHeight - frame.clientHeight"


def test_december_and_every_slice_show_at_1366_by_768(sample_app, visit):
    # A low threshold makes a long legend, and a capped loss adds a note under the table.
    tab = visit(sample_app + "?region=213&epsilon=1&ft=0.02", 1366, 768)
    assert len(tab.rows(".legend")) > 8 and tab.count(".legend .tag.invented")
    for frame in (".periods-frame", ".legend-frame"):
        assert tab.page.locator(frame).evaluate(HIDDEN_HEIGHT) <= 1
    december = tab.page.locator(".periods tr[data-period='2019-12']").bounding_box()
    assert december["y"] + december["height"] <= 768
    assert tab.text("#segment-verdict").startswith("Verdict for ")
