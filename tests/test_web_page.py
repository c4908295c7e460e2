"""The page, end to end in headless Chromium."""

import json
import os
import re
import shutil

import pytest
from made_files import column, pdf
from playwright.sync_api import expect, sync_playwright
from serving import ARTICLE, book, serving

from anygist import Summarizer, summarize

_OFFLINE = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]
expect.set_options(timeout=30_000)


@pytest.fixture(scope="module")
def browser():
    path = shutil.which("chromium") or shutil.which("chromium-browser")
    if path is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("needs chromium on PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=["--disable-gpu", *_OFFLINE])


@pytest.fixture(scope="module")
def url(browser):
    with serving() as url:
        yield url


@pytest.fixture
def page(browser, url):
    """The start page. A script error, a blocked resource or an outside request fails the test."""
    page = browser.new_page(permissions=["clipboard-read", "clipboard-write"])
    faults = []
    page.on("pageerror", lambda error: faults.append(error))
    page.on("console", lambda line: "Security Policy" in line.text and faults.append(line.text))
    page.on("request", lambda sent: url in sent.url or faults.append(sent.url))
    page.goto(url)
    yield page
    page.close()
    assert not faults


def enter(page, text):
    page.get_by_label("Text to summarize").fill(text)
    page.get_by_role("button", name="Summarize").click()
    settle(page)


def settle(page):
    expect(page.locator("#result")).to_have_attribute("aria-busy", "false")


def drop(page, files):
    page.evaluate(
        """files => {
            const dataTransfer = new DataTransfer();
            for (const [name, text] of Object.entries(files))
                dataTransfer.items.add(new File([text], name));
            document.body.dispatchEvent(new DragEvent("drop", {dataTransfer, bubbles: true}));
        }""",
        files,
    )


def expect_summary(page, summary):
    texts = [sentence.text for sentence in summary.sentences]
    assert texts
    expect(page.locator(".pick .words")).to_have_text(texts)
    expect(page.locator("#source mark")).to_have_text(texts)


def test_highlights_are_right_after_emoji(page):
    text = "👩‍👩‍👧 𠮷 🎉 " + ARTICLE.replace("dam", "dam 🌊")
    enter(page, text)
    expect_summary(page, summarize(text))
    page.get_by_label("Length").fill("100")
    expect_summary(page, summarize(text, ratio=1))
    assert page.locator("#source p").all_text_contents() == text.split("\n\n")


def test_by_keyboard_alone(page):
    page.keyboard.insert_text(ARTICLE)
    page.keyboard.press("Control+Enter")
    settle(page)
    page.keyboard.press("Tab")
    page.keyboard.type("county")
    expect_summary(page, summarize(ARTICLE, query="county"))
    for key in ("Tab", "End"):
        page.keyboard.press(key)
    expect(page.locator(".pick")).to_have_count(6)
    settle(page)
    for key in [*["Tab"] * 6, "Enter"]:
        page.keyboard.press(key)
    expect(page.locator("#source .current")).to_contain_text("The dam above the town")


def test_questions_and_key_phrases(page):
    enter(page, ARTICLE)
    page.get_by_label("Question").fill("zzzzqq")
    expect(page.locator("#status")).to_contain_text("Nothing in the text matches")
    phrase = page.locator("#phrases button").first
    phrase.click()
    expect_summary(page, summarize(ARTICLE, query=phrase.text_content()))


def test_two_methods_side_by_side(page):
    enter(page, ARTICLE)
    page.get_by_label("Length").fill("70")
    words = int(re.search(r"\d+", page.locator("#budget").text_content())[0])
    page.get_by_label("Method").select_option("lead")
    page.get_by_label("Compare").check()
    page.get_by_label("Against").select_option("random")
    for side, method in enumerate(["lead", "random"]):
        texts = [one.text for one in summarize(ARTICLE, method=method, words=words).sentences]
        expect(page.locator(".columns section").nth(side).locator(".words")).to_have_text(texts)


def test_why_shows_any_sentences_evidence(page):
    text = book(50)
    enter(page, text)
    page.get_by_label("Why").check()
    expect(page.locator("#source mark")).to_have_count(50)
    explained = Summarizer().explain(text)
    worst = min((one for one in explained if one.rank is None), key=lambda one: one.score)
    page.locator("#source mark", has_text=worst.text).click()
    reason = page.locator(".reasons li:has(.current)")
    expect(reason).to_contain_text(f"{worst.text}Not chosen")
    score = float(reason.locator(".value").first.text_content().replace(",", ""))
    assert score == pytest.approx(worst.score, rel=0.01)


def test_copy_download_and_edit(page):
    enter(page, ARTICLE)
    expected = summarize(ARTICLE).text
    page.get_by_role("button", name="Copy").click()
    expect(page.locator("#toast")).to_have_text("Copied")
    assert page.evaluate("navigator.clipboard.readText()") == expected
    for button, text_in in [
        ("#download", str.strip),
        ("#download-json", lambda saved: json.loads(saved)["text"]),
    ]:
        with page.expect_download() as download:
            page.click(button)
        assert text_in(download.value.path().read_text("utf-8")) == expected
    page.get_by_role("button", name="Edit").click()
    expect(page.get_by_label("Text to summarize")).to_have_value(ARTICLE)


def test_dropped_files_stay_text_and_a_bad_one_loses_nothing(page):
    name, markup = '<img src=x onerror="boom()">.txt', "We wrote <img src=x> and &amp; today."
    drop(page, {name: ARTICLE, "<i>empty.txt": " ", "b.txt": markup})
    expect(page.locator(".file h3")).to_have_text([name, "b.txt"])
    expect(page.get_by_role("alert")).to_contain_text("<i>empty.txt")
    page.get_by_role("button", name=f"Remove {name}").click()
    expect(page.locator(".pick")).to_have_text([markup])
    expect(page.locator("main img")).to_have_count(0)


def test_a_file_with_scanned_pages_opens_with_a_notice(page):
    content = pdf(column("The harbour closed for a week."), None)
    upload = {"name": "a.pdf", "mimeType": "application/pdf", "buffer": content}
    page.locator("input[type=file]").first.set_input_files(upload)
    expect(page.locator(".pick")).to_contain_text("The harbour closed for a week.")
    expect(page.get_by_role("alert")).to_contain_text("a.pdf: skipped page 2")


def test_samples_in_every_script_on_a_dark_phone(page):
    page.set_viewport_size({"width": 340, "height": 700})
    page.emulate_media(color_scheme="dark")
    expect(page.locator("body")).to_have_css("background-color", "rgb(22, 22, 21)")
    for language in ("ur", "ar", "he", "zh", "th", "hi"):
        page.locator(f"#samples [lang={language}]").click()
        for node in (page.locator(".pick").first, page.locator("#source p").first):
            expect(node).to_have_attribute("lang", language)
            expect(node).to_have_css(
                "direction", "rtl" if language in ("ur", "ar", "he") else "ltr"
            )
            assert node.evaluate("node => node.scrollWidth <= node.clientWidth")
        assert page.evaluate("document.documentElement.scrollWidth") == 340
        page.get_by_role("button", name="New text").click()


def test_a_latin_name_does_not_turn_a_hebrew_paragraph(page):
    enter(page, "BBC דיווחה היום כי העירייה נטעה עצים.\nThe city planted trees.")
    assert [one.get_attribute("dir") for one in page.locator("#source p").all()] == ["rtl", "ltr"]


def test_a_click_goes_to_the_place_in_a_book(page):
    drop(page, {"book.txt": book(20_000) + " 😀 The zebra waited at the very end."})
    expect(page.locator(".pick").first).to_be_visible()
    page.get_by_label("Question").fill("zebra")
    page.locator(".pick", has_text="zebra").click()
    expect(page.locator("#source .current")).to_contain_text("zebra waited at the very end.")
    expect(page.locator("#source .current")).to_be_in_viewport()
    assert page.locator("#source p").count() < 500


def test_a_lost_server_is_reported_and_the_text_kept(page):
    enter(page, ARTICLE)
    page.route("**/api/*", lambda route: route.abort())
    page.get_by_label("Length").fill("100")
    expect(page.get_by_role("alert")).to_contain_text("does not answer")
    page.unroute("**/api/*")
    page.get_by_label("Method").select_option("lead")
    expect_summary(page, summarize(ARTICLE, ratio=1))
    expect(page.get_by_role("alert")).to_be_hidden()


def test_the_api_docs_work_offline(page, url):
    page.goto(f"{url}/docs")
    page.get_by_text("/api/summarize").click()
    page.get_by_role("button", name="Execute").click()
    expect(page.locator(".live-responses-table")).to_contain_text("query_matched")
