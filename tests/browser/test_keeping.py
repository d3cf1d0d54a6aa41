from tests.support import CASES, SUBMISSION, TRUTH


def test_saved_work_brings_back_what_a_link_has_lost(sample_app, visit, write, tmp_path):
    tab = visit(sample_app + "data", 390, 800)
    tab.upload("truth", write("calls.csv", TRUTH))
    tab.upload("submissions", write("noisy.csv", SUBMISSION), write("unwanted.csv", TRUTH))
    tab.page.press("[aria-label='Remove unwanted']", "Enter")
    tab.settle()
    assert tab.page.evaluate("document.activeElement.id") == "new-files"
    assert tab.page.locator(".open-bar").bounding_box()["y"] < 800
    tab.page.evaluate("scrollTo(0, 1e6)")
    bar, last = (tab.page.locator(part).bounding_box() for part in (".open-bar", "#open-again"))
    assert last["y"] + last["height"] <= bar["y"] < 800
    tab.click("text=Open these files")
    tab.click("nav >> text=Explore")
    link, headline = tab.page.url, tab.text("h1")
    tab.click("nav >> text=Data")
    with tab.page.expect_download() as download:
        tab.click("text=Save this work")
    download.value.save_as(tmp_path / "work.zip")

    other = visit(link)
    assert other.text("h1") == "This link is for 'calls', which is not open"
    other.click("text=Go to the Data page")
    other.upload("work", tmp_path / "work.zip")
    assert (other.page.url, other.text("h1")) == (link, headline)

    tab.upload("truth", CASES / "22-rates-among-counts.csv")
    tab.click("text=Open these files")
    question, columns = (tab.page.locator(part).bounding_box() for part in (".open-question", "#new-columns"))
    assert 0 <= question["y"] < 800 and question["y"] + question["height"] <= columns["y"]
