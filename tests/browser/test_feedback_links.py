"""The feedback pages and the class report, in JupyterLab's viewer and outside it.

These tests also fail if JupyterLab stops loading labextensions/grasp-edu/static/entry.js.
"""

import re

import pytest
from playwright.sync_api import expect

from grasp_edu.course.grading.master import load_master
from grasp_edu.course.grading.pages import Pages
from tests.browser.lab import NO_SPINNERS
from tests.cases import ROOT
from tests.course.grading.classroom import answered, grade, gradebook, new_course, write_files

COMMENT = (
    "Read https://example.org/cones, and [the sizing job](03_internal_forces.ipynb#A-sizing-job). "
    "[Bad](javascript:alert(1)) <script>alert(1)</script> <img src=x onerror=alert(1)>"
)


@pytest.fixture
def context(browser, server):
    address, token = server
    context = browser.new_context(viewport={"width": 1280, "height": 500})
    context.set_default_timeout(90_000)
    context.add_init_script(NO_SPINNERS)
    context.route("https://example.org/**", lambda route: route.fulfill(body="On the web"))
    context.request.get(f"{address}/lab?token={token}")  # signs in
    yield context
    signed = {"Authorization": f"token {token}"}
    for session in context.request.get(f"{address}/api/sessions", headers=signed).json():
        if session["path"].startswith(("lessons/03", "lessons/11")):
            context.request.delete(f"{address}/api/sessions/{session['id']}", headers=signed)
    context.close()


@pytest.fixture(scope="module")
def grades(tmp_path_factory, course, server):
    """A student's name needs quoting, and their second notebook puts them on the report's list."""
    teacher = new_course(tmp_path_factory.mktemp("teacher"))
    wrong = answered(root="def root(x): return 3")
    write_files(
        teacher,
        {"in/zoë #1/sums.ipynb": wrong, "in/zoë #1/other.ipynb": answered(root="def root(x): return 4")},
    )
    options = ["in", "--lessons-url", f"{server[0]}/lab/tree/lessons"]
    grade(teacher, *options, out=course / "grades")
    with gradebook(teacher) as book:
        book.find_comment("why", "sums", "sums", "zoë #1").manual_comment = COMMENT
        book.db.commit()
    grade(teacher, *options, out=course / "grades")
    return course / "grades"


def from_the_report_to_the_feedback(shown):
    shown.locator("#next").get_by_role("link").first.click()
    expect(shown.locator("#question-1")).to_be_in_viewport()
    shown.get_by_text("Show their names").click()
    shown.get_by_role("link", name="zoë #1").click()


def test_links_open_in_the_viewer_and_a_changed_page_is_reloaded(context, server, grades):
    page = context.new_page()
    page.goto(f"{server[0]}/lab/workspaces/links/tree/grades/report.html")
    from_the_report_to_the_feedback(page.frame_locator(".jp-HTMLViewer iframe"))
    shown = page.get_by_role("tabpanel", name="zoë #1.html").frame_locator("iframe")
    expect(shown.locator(".comment")).to_contain_text("[Bad](javascript:alert(1)) <script>alert(1)</script>")
    expect(page.locator(".jp-HTMLViewer iframe").last).to_have_attribute("sandbox", "allow-same-origin")

    feedback = grades / "feedback/zoë #1.html"
    feedback.write_bytes(feedback.read_bytes().replace(b"Your teacher says", b"Your teacher now says"))
    expect(shown.locator(".comment")).to_contain_text("Your teacher now says")
    with context.expect_page() as opened:
        shown.get_by_role("link", name="https://example.org/cones").click()
    expect(opened.value.locator("body")).to_have_text("On the web")
    shown.get_by_role("link", name="the sizing job").click()
    expect(page.get_by_role("heading", name="A sizing job")).to_be_in_viewport()


@pytest.mark.parametrize("place", ["a file", "a tab of its own"])
def test_links_open_outside_the_viewer(context, server, grades, place):
    page = context.new_page()
    address = (
        (grades / "report.html").as_uri() if place == "a file" else f"{server[0]}/files/grades/report.html"
    )
    page.goto(address, referer=f"{server[0]}/lab")
    from_the_report_to_the_feedback(page)
    page.get_by_role("link", name="https://example.org/cones").click()
    expect(page.locator("body")).to_have_text("On the web")


@pytest.mark.sweep
def test_a_reread_link_opens_the_lesson_at_its_heading(context, server, tmp_path):
    pages = Pages(load_master(ROOT, "hw1"), tmp_path, f"{server[0]}/lab/workspaces/reread/tree/lessons")
    # The second opens beside the first, which JupyterLab has restored.
    claim = re.search(r"## (Claim 6: [^\\]+)", next(ROOT.glob("lessons/11_*.ipynb")).read_text("utf-8"))[1]
    for number, heading in [("03", "A sizing job"), ("11", claim)]:
        page = context.new_page()
        page.goto(pages.address(f'lesson {number}, "{heading}"'))
        expect(page.get_by_role("heading", name=heading)).to_be_in_viewport()
        page.close()
