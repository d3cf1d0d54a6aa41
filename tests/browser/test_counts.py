"""The question on Counts, where the browser keeps it."""


def test_from_and_to_never_cross(sample_app, visit):
    tab = visit(sample_app + "counts")
    months = tab.page.locator("select[name=from] option").evaluate_all("(all) => all.map((one) => one.value)")

    def shown():
        return [tab.page.input_value(f"select[name={end}]") for end in ("from", "to")]

    tab.choose("to", months[2])
    tab.choose("from", months[8])
    assert shown() == [months[8]] * 2 and "in September" in tab.text("h1")
    tab.page.goto(f"{sample_app}counts?types=*&from={months[8]}&to={months[2]}")
    tab.settle()
    assert shown() == [months[2], months[8]] and "from March to September" in tab.text("h1")

    assert tab.text("#cleared-picks") == ""
    tab.choose("grain", "quarter")
    assert "other periods, so those that you picked were cleared" in tab.text("#cleared-picks")
    tab.page.go_back()
    tab.settle()
    assert tab.text("#cleared-picks") == "" and shown() == [months[2], months[8]]


def test_the_region_from_explore_comes_along_each_time(sample_app, visit):
    tab = visit(sample_app)
    for label in list(tab.regions())[3:5]:
        tab.click_region(label)
        tab.click("nav >> text=Counts")
        assert tab.query["regions"] == label and tab.count("button.chip") == 1
        tab.click("button.chip")
        assert tab.count("button.chip") == 0
        tab.click("nav >> text=Explore")


def test_the_table_of_groups_fits_a_phone(sample_app, visit):
    tab = visit(sample_app + "counts?use=by&by=size", width=360)
    frame = tab.page.locator("#use-table .scroll")
    assert tab.rows("#use-table") and frame.evaluate("(node) => node.scrollWidth <= node.clientWidth")
