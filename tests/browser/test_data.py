import json

from tests.support import CASES, SUBMISSION, TRUTH, serving, squares

LINK = '<a href="x">x</a>'


def test_a_bad_file_leaves_what_is_open_and_its_mended_self_is_scored(write, visit):
    with serving(write("truth.csv", TRUTH), write("noisy.csv", SUBMISSION)) as address:
        tab = visit(address)
        before = tab.text("h1")
        tab.click("nav >> text=Data")
        tab.upload("add-submissions", write("noisy.csv", TRUTH.replace("60", "sixty")))
        assert tab.text(".toast").startswith("noisy.csv, row 2, column 'Theft': 'sixty' is not a number")
        tab.click("nav >> text=Explore")
        assert tab.text("h1") == before
        tab.click("nav >> text=Data")
        tab.upload("add-submissions", write("noisy.csv", TRUTH))
        tab.click("nav >> text=Explore")
        assert tab.text("h1") == "noisy scores 4.000 of 4"
        assert visit(address).text("h1") == before
        tab.click("nav >> text=Data")
        tab.click("[aria-label='Remove noisy']")
        tab.click("nav >> text=Explore")
        assert tab.text("h1") == "No submission is open yet"
        tab.click("text=Plan a release")
        assert tab.text("nav [aria-current=page]") == "Plan"


def test_unmatched_shapes_leave_tiles_and_tables(write, visit):
    shapes = write("map.geojson", json.dumps(squares("X", "Y")))
    with serving(write("truth.csv", TRUTH), write("noisy.csv", SUBMISSION), "--boundaries", shapes) as address:
        tab = visit(address)
        tab.click_region("New Bay")
        assert [row[-1] for row in tab.rows(".periods")] == ["20", "15"]
        tab.click("header summary")
        assert "0 of 2 matched" in tab.text("header .notices")


def test_labels_stay_text_on_every_page(write, visit):
    def hostile(text):
        quoted = '"' + LINK.replace('"', '""') + '"'
        return text.replace("Theft", quoted).replace("Old Town", quoted).replace("New Bay", "=1+1")

    files = write("truth.csv", hostile(TRUTH)), write("noisy.csv", hostile(SUBMISSION))
    with serving(*files, write("<b>other.csv", hostile(TRUTH))) as address:
        tab = visit(address)
        tab.click_region(LINK)
        assert tab.text(".table-card h2") == tab.rows(".legend")[0][0] == LINK
        assert LINK in tab.page.locator(".map-tip").text_content()
        assert ",'=1+1," in tab.page.request.get(address + "download/segments.csv").text()
        for at in range(tab.count("nav a")):
            tab.click(f"nav a >> nth={at}")
            assert tab.count("svg a, a[href=x]") == 0


def test_a_click_answers_a_question_and_the_answer_can_be_taken_back(visit, sample_app):
    tab = visit(sample_app + "data")
    tab.upload("truth", CASES / "22-rates-among-counts.csv")
    tab.click("text=Open these files")
    assert not tab.page.is_visible("text=Open these files")
    tab.click(".answers button:has-text('unit=Number')")
    assert "2,540 records" in tab.text("#open-summary") and not tab.count(".open-question")
    assert tab.page.input_value("select[name=unit]") == "filtered"
    tab.choose("unit", "added over")
    tab.click("text=Open these files")
    assert tab.count(".open-question") and "2,540 records" in tab.text("#open-summary")
    tab.click("text=Discard the changes")
    assert not tab.count(".open-question")
