"""The Run live button: what it downloads, where it works, and what it says when it cannot."""

import gzip
import re
import shutil

import pytest
from playwright.sync_api import expect

from tests.browser.publishing.hosting import PHONE, middle_of, swipe

START = "lessons/00_start.html"
NOTE_PROGRESS = """new MutationObserver(() => {
    const status = document.querySelector(".live-status:has(progress)");
    if (status) (window.progressSeen ??= new Set()).add(status.textContent.split(" ")[0]);
}).observe(document, { subtree: true, childList: true, characterData: true })"""


def downloads(web):
    return [path for path in web.requests if "live/" in path]


def assert_moves(demo, action):
    finger = demo.locator(".ge-handle[data-target]").first
    before = finger.get_attribute("transform")
    action(finger)
    expect(finger).not_to_have_attribute("transform", before)


def assert_only_the_still(page, words):
    expect(page.locator(".live-failed")).to_contain_text(words)
    assert not re.search(r"\. ", page.locator(".live-failed").inner_text()), "one sentence"
    expect(page.locator(".live-demo > img")).to_be_visible()
    assert page.locator(".ge-demo, progress").count() == 0


def test_one_download_and_one_worker_serve_every_demo_by_mouse_and_keyboard(visit, web):
    visitor = visit(START, before_scripts=NOTE_PROGRESS)
    page = visitor.page
    assert downloads(web) == [] and page.workers == []

    page.get_by_role("button", name="Run live").press("Enter")
    demo = page.locator(".ge-demo")
    expect(demo).to_be_visible()
    expect(page.locator(".live-demo > img")).to_be_hidden()
    assert {"Downloading", "Starting"} <= set(page.evaluate("[...progressSeen]"))
    assert sum((web.folder / path).stat().st_size for path in downloads(web)) < 15e6
    at_first = demo.locator(".ge-caption").inner_text()
    assert_moves(demo, lambda _: page.keyboard.press("ArrowUp"))
    expect(demo.locator(".ge-caption")).not_to_have_text(at_first)
    page.get_by_role("button", name="Reset").click()
    expect(demo.locator(".ge-caption")).to_have_text(at_first)

    def drag(finger):
        finger.hover()
        x, y = middle_of(finger)
        page.mouse.down()
        page.mouse.move(x, y + 30)
        page.mouse.up()

    assert_moves(demo, drag)

    web.requests.clear()
    visitor.open("lessons/07_epsilon.html")
    for number in (1, 0):
        expect(visitor.run_live(number).locator(".ge-headline")).not_to_be_empty()
    assert downloads(web) == [] and len(page.workers) == 1


def test_a_failed_download_leaves_the_still_and_a_second_try_works_on_a_phone(visit, web, site):
    page = visit(START, PHONE).page
    button = page.get_by_role("button", name="Run live")
    whole = next(site.glob("live/course.zip.*")).read_bytes()
    for fault, words in [
        ((503, b"busy"), "check your connection"),
        ((404, b""), "reload this page"),
        ((200, whole[:-100]), "check your connection"),
        ((200, b"<p>Sign in to the school's network"), "check your connection"),
    ]:
        web.faults = {"live/course.zip": fault}
        button.tap()
        assert_only_the_still(page, words)

    web.faults, web.requests = {}, []
    button.tap()
    demo = page.locator(".ge-demo")
    expect(demo).to_be_visible()
    assert len(downloads(web)) == 1

    def drag(finger):
        finger.evaluate("finger => finger.scrollIntoView({block: 'center', behavior: 'instant'})")
        x, y = middle_of(finger)
        swipe(page, (x, y), (x, y + 30))

    assert_moves(demo, drag)
    assert page.evaluate("document.documentElement.scrollWidth") == PHONE["viewport"]["width"]


@pytest.mark.parametrize(
    "lack",
    [
        pytest.param("delete window.WebAssembly", id="none"),
        pytest.param("WebAssembly.compile = () => Promise.reject()", id="too old"),
    ],
)
def test_a_browser_without_webassembly_is_told_so(visit, lack):
    page = visit(START, before_scripts=lack).page
    page.get_by_role("button", name="Run live").click()
    assert_only_the_still(page, "WebAssembly")


def test_a_page_that_was_opened_as_a_file_says_how_to_serve_it(site, page):
    page.goto((site / START).as_uri())
    page.get_by_role("button", name="Run live").click()
    assert_only_the_still(page, "python -m http.server")


def test_a_demo_that_cannot_run_says_why_and_leads_to_the_install(visit):
    page = visit("lessons/16_squeeze_and_shake.html").page
    box = page.locator(".live-demo")
    expect(box).to_contain_text("MuJoCo")
    assert box.get_by_role("button").count() == 0
    box.get_by_role("link", name="Install the course").click()
    expect(page).to_have_url(re.compile("install.html$"))
    expect(page.locator("article h1")).to_contain_text("Install")


def test_a_site_that_is_published_again_replaces_only_what_changed(visit, web, site, tmp_path):
    visitor = visit(START)
    visitor.run_live()
    web.folder = shutil.copytree(site, tmp_path / "again")
    (old,) = web.folder.glob("live/demo.css.*")
    new = old.with_name("demo.css.changed.bin")
    new.write_bytes(gzip.compress(gzip.decompress(old.read_bytes()) + b".ge-demo { order: 7 }"))
    old.unlink()
    html = (web.folder / START).read_text(encoding="utf-8").replace(old.name, new.name)
    (web.folder / "lessons/again.html").write_text(html, encoding="utf-8")

    web.requests.clear()
    expect(visitor.open("lessons/again.html").run_live()).to_have_css("order", "7")
    assert downloads(web) == [f"live/{new.name}"]
    kept = visitor.page.evaluate("async () => (await (await caches.open('grasp-edu')).keys()).length")
    assert kept == len(list(web.folder.glob("live/*.bin")))


def show_slide_with(page, selector):
    page.evaluate(
        "selector => Reveal.slide(Reveal.getSlides().findIndex((slide) => slide.querySelector(selector)))",
        selector,
    )
    return page.locator("section.present")


@pytest.mark.parametrize("lesson", ["07_epsilon", "11_misconceptions_moving"])
def test_each_demo_of_a_deck_runs_and_fits_its_slide(visit, lesson):
    page = visit(f"slides/{lesson}.html").page
    calls = page.locator("[data-call]").evaluate_all("boxes => boxes.map((box) => box.dataset.call)")
    assert len(set(calls)) > 1
    for call in set(calls):
        slide = show_slide_with(page, f"[data-call='{call}']")
        slide.get_by_role("button", name="Run live").click()
        expect(slide.locator(".ge-demo")).to_be_in_viewport(ratio=1)
    steps = page.locator("section:has(h2:text-is('Try this'))")
    assert steps.count() == steps.filter(has=page.locator(".live-demo")).count() > 0
