import re

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_output
from playwright.sync_api import expect

from grasp_edu.course.outline import read_outline
from publishing.decks import build_decks, listed_lessons
from publishing.live.markup import DEMO_LABEL
from tests.browser.publishing.hosting import DESKTOP, host, middle_of, swipe
from tests.browser.publishing.test_running_live import assert_moves, downloads, show_slide_with
from tests.cases import ROOT

LESSONS = sorted(ROOT.glob("lessons/*.ipynb"))

# What the room sees on arriving at each slide, measured on the screen.
SLIDES = """() => Reveal.getSlides().map((slide, index) => {
    Reveal.slide(index, 0, -1);
    const all = (selector) =>
        [...slide.querySelectorAll(selector)].filter((part) => part.getClientRects().length);
    const boxes = all("h2, .lesson-block, pre, table, img, mjx-container > svg")
        .map((part) => part.getBoundingClientRect());
    const drawnWidth = (image) =>
        Math.min(image.clientWidth, image.clientHeight * image.naturalWidth / image.naturalHeight);
    const smallest = (selector) =>
        Math.min(...all(selector).map((part) => parseFloat(getComputedStyle(part).fontSize)));
    return {
        kind: slide.classList[0],
        title: slide.querySelector("h2").textContent,
        cutOff: boxes.some((box) => box.left < 0 || box.right > 1280 || box.bottom > 700)
            || all("pre, .flow").some((part) => part.scrollWidth > part.clientWidth),
        wordSize: smallest(".words, td"),
        codeSize: smallest("pre"),
        squeezed: all(".squeezed").length,
        pictureScale: Math.min(
            ...all("img[width]").map((image) => drawnWidth(image) / image.getAttribute("width"))),
        pictures: all("img").map((image) => image.alt),
        shown: all(".lesson-block:not(.fragment)").map((block) => block.innerText).join(" "),
        blocks: all(".lesson-block:not(.reminder)").map((block) =>
            ({kind: block.classList[1], text: block.textContent.trim()})),
    };
})"""


@pytest.fixture(scope="module")
def decks(site):
    return {deck.stem: deck for deck in sorted(site.glob("slides/*.html"))}


def project(page, deck):
    page.goto(deck.as_uri())
    page.wait_for_function("Reveal.isReady()", polling=100)
    return page.evaluate(SLIDES)


def assert_fit_to_project(slides):
    for number, slide in enumerate(slides, 1):
        where = f"slide {number}, {slide['title']}"
        assert not slide["cutOff"], where
        assert slide["wordSize"] >= 22 and slide["codeSize"] >= 18, where
        assert slide["pictureScale"] >= 0.85 and not slide["squeezed"], where
        if slide["kind"] != "title":
            first, last = slide["blocks"][0], slide["blocks"][-1]
            assert not (last["kind"] == "words" and last["text"].endswith(":")), where
            assert not (last["kind"] == "words" and re.match("Here (is|are|it is)", last["text"])), where
            assert all(block["text"] for block in slide["blocks"] if block["kind"] != "picture"), where
            continues = slides[number - 2]["title"] == slide["title"]
            assert not (continues and first["kind"] in ("formula", "hint")), where
            assert slide["kind"] == "answer" or {block["kind"] for block in slide["blocks"]} != {"listing"}, (
                where
            )


@pytest.mark.parametrize("path", LESSONS, ids=lambda path: path.stem)
def test_a_lessons_deck_is_fit_to_project(decks, page, path):
    slides = project(page, decks[path.stem])
    assert_fit_to_project(slides)
    assert page.locator(".formula:not(:has(svg))").count() == 0
    assert page.locator("[data-mjx-error]").count() == 0
    assert not re.search(r"\$|\\\(|\*\*\w", " ".join(page.locator(".words").all_text_contents()))

    cells = nbformat.read(path, 4).cells
    stills = [out for cell in cells for out in cell.get("outputs", []) if "image/png" in out.get("data", {})]
    for still in stills:
        showing = [slide for slide in slides if still.metadata["image/png"]["alt"] in slide["pictures"]]
        assert showing
        if any("widget" in kind for kind in still.data):
            assert any(DEMO_LABEL in slide["shown"] for slide in showing)

    tags = [tag for cell in cells for tag in cell.metadata.get("tags", [])]
    questions = [index for index, slide in enumerate(slides) if slide["kind"] == "question"]
    answered = [index for index in questions if slides[index + 1]["kind"] == "answer"]
    assert len(answered) == sum(tags.count(tag) for tag in ("prediction", "practice", "drill-check"))
    for index in questions:
        assert not re.search(r"Hint\.|answer = ", slides[index]["shown"])
        if slides[index]["title"] == "Predict" and index in answered:
            assert re.search(r"A\..*B\..*C\.", slides[index]["shown"], re.DOTALL)
            assert "Yes." in slides[index + 1]["shown"]


def test_every_lesson_has_a_deck(decks):
    assert list(decks) == read_outline(ROOT).lessons


def printing(code, text):
    return new_code_cell(code, outputs=[new_output("stream", text=text)])


@pytest.fixture
def project_cells(npm, page, tmp_path):
    def project_cells(*cells):
        nbformat.write(new_notebook(cells=[new_markdown_cell("# Mine"), *cells]), tmp_path / "mine.ipynb")
        return project(page, *build_decks(tmp_path, [tmp_path / "mine.ipynb"]))

    return project_cells


def test_a_teachers_long_text_is_continued_and_nothing_is_lost(project_cells):
    sentences = [f"Sentence {n} says that $x_{{{n}}}$ is as long as it has to be." for n in range(40)]
    rows = [f"| row {n}; | {'wide ' * 8} |" for n in range(25)]
    slides = project_cells(
        new_markdown_cell("## A heading that goes on " + "and on " * 12 + "\n\n" + " ".join(sentences)),
        new_markdown_cell("The steps:\n\n" + "\n".join(f"1. Step {n}; {'word ' * 20}" for n in range(12))),
        new_markdown_cell("The rows:\n\n| a | b |\n|---|---|\n" + "\n".join(rows)),
        new_markdown_cell("So\n\n$$" + r" \qquad ".join(["a + b + c + d = e"] * 8) + "$$"),
        printing("\n".join(["x = 1"] * 60), "a long cell's result"),
        printing(f"print('{'long ' * 60}')", "long " * 60),
    )
    assert_fit_to_project(slides)
    shown = " ".join(slide["shown"] for slide in slides)
    for word, count in [("Sentence", 40), ("Step", 12), ("row", 25)]:
        assert re.findall(rf"{word} (\d+)", shown) == [str(n) for n in range(count)]
    assert "a long cell's result" in shown


def test_a_hint_and_a_result_that_was_asked_for_wait_for_a_key(project_cells, page):
    slides = project_cells(
        new_markdown_cell("Before you run the next cell, add 2 and 2."),
        printing("print(2 + 2)", "four"),
        new_markdown_cell("So it is even.\n\n<details><summary>Hint</summary>Count.</details>"),
    )
    assert [slide["shown"].strip() for slide in slides] == ["", "Before you run the next cell, add 2 and 2."]
    page.keyboard.press("ArrowRight")
    assert page.locator(".slides").get_by_text("four").is_visible()
    assert not page.locator(".slides").get_by_text("Count.").is_visible()


@pytest.fixture
def web(npm, tmp_path):
    """The slides of the first lesson, hosted with no site around them."""
    build_decks(tmp_path, listed_lessons()[:1])
    with host(tmp_path / "slides") as running:
        yield running


def test_keys_and_swipes_in_a_demo_do_not_turn_the_slide(visit, web):
    page = visit("00_start.html", DESKTOP | {"has_touch": True}).page
    slide, place = show_slide_with(page, ".live-run"), page.evaluate("Reveal.getIndices().h")
    assert downloads(web) == []

    slide.get_by_role("button", name="Run live").press("Space")
    demo = slide.locator(".ge-demo")
    expect(demo).to_be_in_viewport(ratio=1)
    assert_moves(demo, lambda _: page.keyboard.press("ArrowUp"))
    page.keyboard.press("ArrowRight")
    demo.get_by_role("slider").first.press("ArrowRight")
    for part in (demo.locator(".ge-handle[data-target]").last, demo.locator(".ge-caption")):
        x, y = middle_of(part)
        swipe(page, (x, y), (x - 300, y))
    assert page.evaluate("Reveal.getIndices().h") == place

    demo.get_by_role("slider").first.press("Escape")
    expect(slide.locator(".live-demo > img")).to_be_visible()
    assert not page.evaluate("Reveal.isOverview()")
    slide.get_by_role("button", name="Run live").tap()
    expect(demo).to_be_visible()
    slide.get_by_role("button", name="Back to the slide").tap()
    swipe(page, (900, 700), (400, 700))
    page.wait_for_function("place => Reveal.getIndices().h !== place", arg=place)
    assert "Install" in (web.folder / "assets/install.html").read_text(encoding="utf-8")
