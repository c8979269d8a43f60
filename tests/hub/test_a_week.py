"""Two students, a teacher and an assistant, in Chromium, from signing in to reading the feedback."""

import csv
import re

import nbformat
from playwright.sync_api import expect

from tests.hub.jupyterlab import (
    choose,
    in_terminal,
    notice,
    open_file,
    open_jupyterlab,
    open_terminal,
    shown_page,
    submit,
    tab,
    type_answer,
)
from tests.hub.server import ROOT, Visitor

SOLUTIONS = {cell.id: cell.source for cell in nbformat.read(ROOT / "solutions/hw1/hw1.ipynb", 4).cells}


def test_from_signing_in_to_returned_feedback(hub, browser):
    ada, bo = (
        open_jupyterlab(browser, hub, "ada"),
        open_jupyterlab(browser, hub, "bo", typed="Bo@example.edu"),
    )
    tess = open_jupyterlab(browser, hub, "tess")
    for page in (ada, bo):
        expect(page.locator(".lm-TabBar-tab.jp-mod-current")).to_contain_text("00_start.ipynb")
    assert [path.name for path in hub.course_of("ada").glob("*/*.ipynb")] == ["00_start.ipynb"]

    expect(ada.locator(".jp-StatusBar-Widget, #jp-main-statusbar").first).to_contain_text("Idle")
    ada.locator(".jp-CodeCell .jp-InputPrompt").first.click()
    cells = nbformat.read(ROOT / "lessons/00_start.ipynb", 4).cells
    code = [number for number, cell in enumerate(cells) if cell.cell_type == "code"]
    for _ in range(code[0], code[1] + 1):  # the imports, and on to the first demo
        ada.keyboard.press("Shift+Enter")
    demo = ada.locator(f'.jp-Cell[data-windowed-list-index="{code[1]}"]')
    demo.get_by_role("button", name="Add finger").click()
    expect(demo.locator(".ge-handle")).to_have_count(3)

    said = hub.site.course / "said.txt"
    open_terminal(tess)
    assert "hw1, own1" in in_terminal(tess, "grasp-edu hub release hw1", said)

    right = SOLUTIONS["hw1-q1-answer"]
    for page, login, code in [(ada, "ada", right), (bo, "bo", right.replace("points - center", "points"))]:
        notice(page, "Your teacher has released").get_by_role("button", name="Fetch").click()
        expect(page.get_by_text("New: lesson 01")).to_be_visible()
        assert f'student = \\"{login}\\"' in (hub.course_of(login) / "exercises/own1/own1.ipynb").read_text()
        Visitor(hub, login).start().write_answers("hw1", {"hw1-q8-answer": f"An essay by {login}."})
        type_answer(page, "hw1", code)
        expect(submit(page, "hw1")).to_contain_text(re.compile(r"\d\d:\d\d:\d\d UTC. This copy counts."))

    graded = in_terminal(tess, "grasp-edu hub grade hw1", said)
    assert "2 graded" in graded and "Nothing from: cy, di" in graded

    choose(tess, "Nbgrader", "Formgrader")
    expect(tess.frame_locator("iframe").get_by_role("link", name="Manual Grading")).to_be_visible()
    tom = open_jupyterlab(browser, hub, "tom")
    expect(tom.locator(".jp-Launcher")).to_be_visible()
    for page, login, number in [(tess, "tess", 1), (tom, "tom", 2)]:
        mark_essay(page, hub.url_of(login), number, {"ada": "7,5", "bo": "4"})

    assert "returned to 2 students" in in_terminal(tess, "grasp-edu hub return hw1", said)
    marks = csv.DictReader((hub.site.course / "grades/hw1/grades.csv").read_text().splitlines())
    scores = {one["student"]: float(one["score"]) for one in marks}
    assert scores["ada"] == 12 + 7.5 and 4 <= scores["bo"] < 12

    for page, login in [(ada, "ada"), (bo, "bo")]:
        notice(page, "new feedback on hw1").get_by_role("button", name="Open feedback").click()
        expect(shown_page(page).locator("main")).to_contain_text(f"Well put, {login}.")
        expect(shown_page(page).locator("main")).not_to_contain_text("_hidden_cases")
    follow_the_links_in_feedback(bo, hub.url_of("bo"))

    # Bo hands in again, and the teacher reopens it. Ada's essay is marked again while her feedback is open.
    type_answer(bo, "hw1", right)
    expect(submit(bo, "hw1")).to_contain_text(re.compile("does NOT count.* ask your teacher to reopen hw1"))
    assert "add --reopen bo" in in_terminal(tess, "grasp-edu hub grade hw1", said)
    in_terminal(tess, "grasp-edu hub grade hw1 --reopen bo", said)
    still_open = bo.get_by_role("region", name="hw1")
    expect(still_open.get_by_role("listitem").first).to_contain_text("This copy counts.")
    expect(still_open).not_to_contain_text("does NOT count")
    tab(bo, "hw1-feedback.html").click()
    open_file(tess, "grades/hw1/report.html")
    expect(shown_page(tess).locator("main")).to_contain_text("run from 16 to 19.5")
    for number in (1, 2):
        mark_essay(tom, hub.url_of("tom"), number, {"ada": "9", "bo": "5"})
    in_terminal(tess, "grasp-edu hub return hw1", said)
    expect(shown_page(ada).locator(".total")).to_contain_text("21 out of")
    expect(shown_page(bo).locator(".total")).to_contain_text("17 out of")
    tab(tess, "report.html").click()
    expect(shown_page(tess).locator("main")).to_contain_text("run from 17 to 21")
    for page in (ada, bo, tess, tom):
        page.context.close()


def mark_essay(teacher, server, number, marks):
    page = teacher.context.new_page()
    page.goto(f"{server}/formgrader/gradebook/hw1/hw1")
    page.get_by_role("link", name=f"Submission #{number}").click()
    page.wait_for_function("window.formgrader?.grades?.loaded && formgrader.comments?.loaded")
    author = re.search(r"An essay by (\w+)", page.locator("body").inner_text())[1]
    comment = (
        f"Well put, {author}. That earns {marks[author]}. See https://example.org/friction, and "
        f"[the sizing job]({server}/lab/tree/lessons/03_internal_forces.ipynb#A-sizing-job)."
    )
    for box, text in [("#hw1-q8-answer", marks[author]), ("#hw1-q8-answer-comment", comment)]:
        with page.expect_response(lambda response: response.request.method == "PUT" and response.ok):
            page.locator(box).fill(text)
            page.locator(box).blur()
    page.close()


def follow_the_links_in_feedback(student, server):
    with student.context.expect_page() as opened:
        shown_page(student).get_by_role("link", name="https://example.org/friction").click()
    expect(opened.value.locator("body")).to_have_text("A page on the web")
    opened.value.close()

    reread = shown_page(student).get_by_role("link", name=re.compile('lesson 01, "')).first.inner_text()
    for link, heading in [(reread, reread.split('"')[1]), ("the sizing job", "A sizing job")]:
        shown_page(student).get_by_role("link", name=link).first.click()
        expect(student.get_by_role("heading", name=heading)).to_be_in_viewport()
        tab(student, "hw1-feedback.html").click()

    outside = student.context.new_page()
    outside.goto(f"{server}/files/exercises/hw1/feedback/hw1-feedback.html", referer=student.url)
    outside.get_by_role("link", name="the sizing job").click()
    expect(outside.get_by_role("heading", name="A sizing job")).to_be_in_viewport()
    outside.close()
