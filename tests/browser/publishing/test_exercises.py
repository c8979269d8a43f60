"""Practice and drills on the site say what the notebook says."""

import itertools
import re
from collections import Counter

import nbformat
import numpy as np
import pytest
from playwright.sync_api import expect

from grasp_edu.checks import practice
from grasp_edu.problems import drill, generators
from publishing.decks import listed_lessons
from tests.browser.publishing.hosting import PHONE
from tests.browser.publishing.test_site import PAST_THE_EDGE
from tests.checks.test_practice import UNIT_SLIPS


@pytest.fixture
def in_notebook(capsys, monkeypatch):
    """What a check prints in a notebook."""
    monkeypatch.setattr("IPython.display.display", lambda *_, **__: None)

    def printed(check, *arguments):
        check(*arguments)
        return " ".join(capsys.readouterr().out.split())

    return printed


def submit(form, text):
    form.locator(".live-reply").evaluate("reply => reply.replaceChildren()")
    form.locator("input").fill(text)
    form.page.keyboard.press("Enter")
    return form.locator(".live-words, .live-failed").inner_text()


def solutions_in(lesson):
    """Each practice question's number, with the value of its folded solution."""
    cells = nbformat.read(lesson, 4).cells
    code = "\n".join(cell.source for cell in cells if cell.cell_type == "code")
    imports = re.findall(r"^(?:import|from) [^(\n]+$", code, re.MULTILINE)
    for check, help_cell in itertools.pairwise(cells):
        if "practice" in check.metadata.get("tags", []):
            names = {}
            exec("\n".join([*imports, re.search(r"(?s)```python\n(.*?)```", help_cell.source)[1]]), names)
            yield re.search(r"\d\d\.\d+", check.source)[0], names["answer"]


def draw_another(page, number):
    page.locator("button", has_text="Another like this").click()
    expect(page.locator(".live-statement")).to_be_focused()
    expect(page.locator(".live-statement")).to_contain_text(f"Problem {number}.")


def test_practice_is_judged_as_in_the_notebook_and_remembered(visit, in_notebook):
    visitor = visit("lessons/02_grasp_matrix.html")
    page = visitor.page
    form, other = (page.locator(f"[data-question='{question}']") for question in ("02.4", "02.3"))
    assert submit(form, "4; 3,5; 4; 7/2") == in_notebook(practice, "02.4", (4, 3.5, 4, 3.5))
    expect(form.locator(".live-read")).to_contain_text("(4, 3.5, 4, 3.5)")
    expect(form.locator(".live-reply svg")).to_be_visible()
    assert submit(other, "−0,07") == in_notebook(practice, "02.3", -0.07)
    assert submit(other, "0.1 + 0.17") == in_notebook(practice, "02.3", 0.27)

    for text in [
        "9**9**9",
        "<img src=x onerror=alert(1)>",
        "-" * 299 + "x",
        "(" * 150 + ")" * 149,
        "1" * 9999,
    ]:
        assert submit(form, text).startswith("Not yet: the answer cannot be read.")
    assert form.locator(".live-reply img").count() == 0

    visitor.open("lessons/02_grasp_matrix.html")
    expect(other.locator(".live-solved")).to_have_text("✓ Solved.")
    expect(other.get_by_role("textbox")).to_have_value("0.1 + 0.17")
    expect(form.locator(".live-solved")).to_be_empty()


def test_another_drill_has_its_own_picture_solution_and_judge_on_a_phone(visit, in_notebook):
    visitor = visit("lessons/05_antipodal_test.html", PHONE)
    page, design = visitor.page, drill("05", 2)
    box = page.locator(".live-drill")
    form, (example,) = box.locator("form"), design.problem.answer
    draw_another(page, 2)
    expect(box.locator(".live-picture svg")).to_have_attribute("aria-label", design.problem.picture().alt)
    assert submit(form, f"{example + 20}") == in_notebook(design.check, example + 20)
    assert submit(form, f"{example + 0.3}") == "Correct."
    box.get_by_text("Worked solution of problem 2").tap()
    expect(box.locator(".live-solution")).to_contain_text(design.problem.answer_text)
    expect(box.locator(".live-solution mjx-container").first).to_be_visible()
    assert page.evaluate(PAST_THE_EDGE) == []

    visitor.open("lessons/05_antipodal_test.html")
    expect(form.locator(".live-solved")).to_have_text("You have solved 1 of this lesson’s 60 problems.")
    page.evaluate("localStorage.setItem('grasp-edu seen 05', 60)")
    draw_another(page, 3)  # problem 1 is on show, and problem 2 is solved
    expect(form.get_by_role("textbox")).to_be_empty()


def test_a_browser_that_stores_nothing_can_still_check_an_answer(visit):
    refuse = "{ get() { throw new Error('Storage is off.'); } }"
    script = f"Object.defineProperty(window, 'caches', {refuse});"
    script += "Storage.prototype.setItem = (key) => { if (key.startsWith('grasp-edu')) throw new Error(); };"
    page = visit("lessons/01_contacts.html", before_scripts=script).page
    assert submit(page.locator("[data-question='01.1']"), "3.4 / 6.2").startswith("Correct.")


@pytest.mark.parametrize("path", listed_lessons(), ids=lambda path: path.stem)
def test_a_lessons_page_has_a_form_for_each_question_and_for_its_drill(site, path):
    lesson = path.read_text(encoding="utf-8")
    page = (site / f"lessons/{path.stem}.html").read_text(encoding="utf-8")
    assert re.findall(r'data-question="(.*?)"', page) == re.findall(r'practice\(\\"([\d.]+)', lesson) != []
    assert re.findall(r'data-lesson="(.*?)"', page) == re.findall(r'drill\(\\"(\d+)', lesson)


# Python takes seconds to start, so these two tests point one page's forms at every lesson in turn.
def test_every_practice_question_is_judged_as_in_the_notebook(visit, in_notebook):
    form = visit("lessons/00_start.html").page.locator(".live-check").first
    for question, solution in itertools.chain(*map(solutions_in, listed_lessons())):
        form.evaluate("(form, question) => (form.dataset.question = question)", question)
        wrong = [0.7 * np.array(solution), *(answer for answer, _ in UNIT_SLIPS[question][:1])]
        for answer in (np.array(each, dtype=float).tolist() for each in [solution, *wrong]):
            assert submit(form, str(answer)) == in_notebook(practice, question, answer), question


def test_every_kind_of_drill_is_judged_as_in_the_notebook_and_fits_a_phone(visit, in_notebook):
    page, too_wide = visit("lessons/01_contacts.html", PHONE).page, {}
    box, form = page.locator(".live-drill"), page.locator(".live-drill form")
    for lesson, kinds in Counter(each.lesson for each in generators().values()).items():
        form.evaluate("(form, lesson) => Object.assign(form.dataset, {lesson, number: 10})", lesson)
        for number in range(11, 11 + kinds):
            draw_another(page, number)
            chosen = drill(lesson, number)
            right = chosen.problem.answer
            for answer in [right, np.multiply(right, 1.2), chosen.problem.slips[0].answer]:
                said = submit(form, ", ".join(map(str, map(float, answer))))
                assert said == re.sub(" For another problem.*", "", in_notebook(chosen.check, answer))
            box.locator("details").evaluate("solution => (solution.open = true)")
            assert box.locator("[data-mjx-error]").count() == 0
            assert not re.search(r"\$|\\[(\[]", box.inner_text())
            if parts := page.evaluate(PAST_THE_EDGE):
                too_wide[lesson, number] = parts
    assert too_wide == {}
