import re
from urllib.parse import quote, unquote

import nbformat
import pytest
from playwright.sync_api import expect

from publishing.live.markup import DEMO_LABEL
from publishing.website import glossary_lessons
from tests.cases import ROOT

LESSONS = sorted(ROOT.glob("lessons/*.ipynb"))

# Whatever is wider than the phone, or than its own box, where the reader would have to scroll to its end.
PAST_THE_EDGE = """() => {
    const edge = document.documentElement.clientWidth;
    const all = (selector) => [...document.querySelectorAll(`.bd-article :is(${selector})`)];
    const boxes = all("mjx-container > svg, table, pre, code, img, .sig");
    const tooWide = (box) => box.getBoundingClientRect().right > edge;
    const scrolling = all("div, pre, mjx-container")
        .filter((box) => getComputedStyle(box).overflowX === "auto" && box.scrollWidth > box.clientWidth + 2);
    const page = document.documentElement.scrollWidth > edge ? ["the whole page"] : [];
    const named = (box) => `${box.tagName}: ${box.parentElement.textContent.slice(0, 60)}`;
    return [...page, ...[...boxes.filter(tooWide), ...scrolling].map(named)];
}"""
RANKED_PAGES = """(query) => {
    history.replaceState(null, "", "?q=" + encodeURIComponent(query));
    return Search._performSearch(...Search._parseQuery(query)).reverse().map((result) => result[0]);
}"""


def pages_of(site):
    return sorted(path for path in site.rglob("*.html") if not {"_static", "slides"} & set(path.parts))


def test_no_link_on_the_site_is_broken(site):
    assert len(pages_of(site)) > len(LESSONS) + 15
    for path in pages_of(site):
        for link in set(
            re.findall(r'(?:href|src)="(?!https?:|data:)([^"#?]+)', path.read_text(encoding="utf-8"))
        ):
            assert (path.parent / unquote(link)).exists(), f"{path.name}: {link}"


def test_the_site_shows_maths_and_stills_offline(site, page):
    page.goto((site / "lessons/07_epsilon.html").as_uri())
    expect(page.locator(".formulas mjx-container svg").first).to_be_visible()
    expect(page.locator("img[alt*='hardest load']").first).to_be_visible()
    expect(page.get_by_text(DEMO_LABEL).first).to_be_visible()


@pytest.mark.parametrize("path", LESSONS, ids=lambda path: path.stem)
def test_each_demo_and_no_other_figure_is_marked_as_a_picture(site, path):
    outputs = [output for cell in nbformat.read(path, 4).cells for output in cell.get("outputs", [])]
    demos = sum(any("widget" in kind for kind in output.get("data", {})) for output in outputs)
    assert (site / f"lessons/{path.stem}.html").read_text(encoding="utf-8").count(DEMO_LABEL) == demos > 0


def test_nothing_runs_past_the_edge_of_a_phone(site, page):
    found = {}
    for path in pages_of(site):
        page.set_viewport_size({"width": 390, "height": 800})
        page.goto(path.as_uri())
        page.wait_for_selector("body.fitted")
        for width in (390, 360):
            page.set_viewport_size({"width": width, "height": 800})
            page.evaluate("new Promise(requestAnimationFrame)")
            if too_wide := page.evaluate(PAST_THE_EDGE):
                found[path.name, width] = too_wide
        assert page.locator("[data-mjx-error]").count() == 0, path.name
    assert found == {}


@pytest.mark.parametrize(
    ("query", "first"),
    [
        ("grasp matrix", "lessons/02_grasp_matrix"),
        ("Epsilon", "lessons/07_epsilon"),
        ("friction cones", "lessons/01_contacts"),
        ("pinwheel", "lessons/10_misconceptions_counting"),
        ("contact_forces", "api/grasp_edu"),
    ],
)
def test_a_search_puts_the_likeliest_page_first(site, page, query, first):
    page.goto((site / "search.html").as_uri() + "?q=" + quote(query))
    link = page.locator("#search-results li a").first
    expect(link).to_have_attribute("href", re.compile(rf"{first}\.html"))


def test_each_term_of_the_glossary_finds_a_lesson_before_the_api(site, page):
    page.goto((site / "search.html").as_uri())
    page.wait_for_function("Search.hasIndex()")
    assert len(glossary_lessons()) > 50
    for term, lesson in glossary_lessons().items():
        ranked = page.evaluate(RANKED_PAGES, term)
        assert ranked[0].startswith("lessons/"), term
        assert lesson not in ranked or ranked[0] == lesson, term
        is_api = [name.startswith("api/") for name in ranked]
        assert is_api == sorted(is_api), term
