import html
import os
import re
import shutil
from urllib.parse import unquote

import nbformat
import pytest
from playwright.sync_api import expect

from publishing.decks import build_decks
from publishing.slides import cut_into_slides
from publishing.website import build_site
from tests.cases import ROOT

LESSONS = sorted(ROOT.glob("lessons/*.ipynb"))

WORST_OVERFLOW = """() => Math.max(...Reveal.getSlides().map((slide, index) => {
    Reveal.slide(index);
    const body = slide.querySelector(".body");
    return Math.max(body.offsetHeight - 590, slide.scrollWidth - slide.clientWidth);
}))"""


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    if shutil.which("npm") is None:
        stop = pytest.fail if os.environ.get("GRASP_EDU_REQUIRE_BROWSER") else pytest.skip
        stop("npm is not on the PATH, so the site and slides cannot be built. Install Node.js to test them.")
    folder = tmp_path_factory.mktemp("published")
    assert build_site(folder) == 0
    build_decks(folder)
    return folder


@pytest.fixture
def page(browser):
    page, problems = browser.new_page(viewport={"width": 1280, "height": 720}), []
    page.on("pageerror", lambda error: problems.append(str(error)))
    page.route(re.compile("^http"), lambda route: (problems.append(route.request.url), route.abort()))
    yield page
    page.close()
    assert problems == []


def test_no_link_on_the_site_is_broken(built):
    pages = [path for path in (built / "site").rglob("*.html") if "_static" not in path.parts]
    assert len(pages) > len(LESSONS) + 15
    for path in pages:
        for link in set(
            re.findall(r'(?:href|src)="(?!https?:|data:)([^"#?]+)', path.read_text(encoding="utf-8"))
        ):
            assert (path.parent / unquote(link)).exists(), f"{path.name}: {link}"


def test_no_solution_is_on_the_site(built):
    pages = [path.read_text(encoding="utf-8") for path in (built / "site/exercises").rglob("*.html")]
    text = html.unescape(re.sub(r"<[^>]+>", "", "".join(pages)))
    assert text.count("raise NotImplementedError()") > 30
    for secret in ("SOLUTION", "HIDDEN TESTS", "Rubric", ".score("):
        assert secret not in text
    assert not list((built / "site").rglob("*.ipynb"))


def test_the_site_shows_maths_and_stills_and_searches_offline(built, page):
    page.goto((built / "site/lessons/07_epsilon.html").as_uri())
    expect(page.locator("mjx-container svg").first).to_be_visible(timeout=30_000)
    expect(page.locator("img[alt*='hardest load']").first).to_be_visible()
    page.goto((built / "site/search.html").as_uri() + "?q=pinwheel")
    expect(page.locator("#search-results")).to_contain_text("counting", timeout=30_000)


@pytest.mark.parametrize("lesson", LESSONS, ids=lambda path: path.stem)
def test_every_slide_fits_and_its_maths_is_typeset(built, page, lesson):
    page.goto((built / "slides" / f"{lesson.stem}.html").as_uri())
    page.wait_for_function("Reveal.isReady()")
    assert page.evaluate(WORST_OVERFLOW) <= 0
    assert page.locator("[data-mjx-error]").count() == 0
    assert not re.search(r"\$|\\\(", page.locator(".slides").text_content())


@pytest.mark.parametrize("lesson", LESSONS, ids=lambda path: path.stem)
def test_an_answer_comes_on_the_slide_after_its_prediction(lesson):
    slides = cut_into_slides(nbformat.read(lesson, 4))
    questions = [index for index, slide in enumerate(slides) if slide.kind == "question"]
    assert questions
    for index in questions:
        assert "Yes.</strong>" not in slides[index].body
        assert "Yes.</strong>" in slides[index + 1].body


def test_a_prediction_keeps_the_picture_that_it_asks_about():
    lesson = nbformat.read(LESSONS[2], 4)
    (question,) = (slide for slide in cut_into_slides(lesson) if slide.kind == "question")
    assert "In the picture" in question.body
    assert "an arrow n into the object" in question.figure


@pytest.mark.parametrize("path", LESSONS, ids=lambda path: path.stem)
def test_a_deck_loses_no_picture(path):
    lesson = nbformat.read(path, 4)
    figures = "".join(slide.figure for slide in cut_into_slides(lesson))
    outputs = [output.get("data", {}) for cell in lesson.cells for output in cell.get("outputs", [])]
    assert all(data["image/png"] in figures for data in outputs if "image/png" in data)
