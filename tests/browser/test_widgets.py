def test_a_slices_tooltip_goes_when_another_segment_is_shown(sample_app, visit):
    tab = visit(f"{sample_app}?period=2019-01")
    tab.page.locator(".periods tr[aria-current=true] button").focus()
    box = tab.page.locator(".pies .trace").first.bounding_box()
    tab.page.mouse.move(box["x"] + box["width"] * 0.6, box["y"] + box["height"] * 0.3)
    tab.page.locator(".pies .hovertext").wait_for()
    tab.page.keyboard.press("ArrowDown")
    tab.settle()
    assert tab.query["period"] == "2019-02"
    assert tab.count(".pies .hovertext") == 0
