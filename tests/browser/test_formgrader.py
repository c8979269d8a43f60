import re

import pytest
from nbgrader.server_extensions.formgrader import apihandlers
from playwright.sync_api import expect

from tests.browser.lab import Tab, serve
from tests.course.grading.classroom import answered, grade, gradebook, new_course, write_files

STUDENT = "Núñez, José_12"
ESSAY = r"""Both add x to itself, so $2x = x + x$. <img src=x onerror='window.hijacked = true'>

$$\frac{x + x}{2} < 2x$$

$\href{javascript:void(0)}{x}$"""


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    course = new_course(tmp_path_factory.mktemp("course"))
    write_files(course, {f"in/{STUDENT}_34_sums.ipynb": answered(why=ESSAY), "solutions/later/notes.txt": ""})
    assert grade(course, "in").scores == {STUDENT: "8"}
    return course


@pytest.fixture(scope="module")
def server(course):
    with serve("teach", cwd=course) as server:
        yield server


@pytest.fixture
def page(browser, server):
    """Formgrader's first page. The test fails if it asks for anything from another address."""
    address, token = server
    page, outside = browser.new_page(), []
    page.set_default_timeout(90_000)
    page.route(
        re.compile(f"^(?!{re.escape(address)})"),
        lambda route: (outside.append(route.request.url), route.abort()),
    )
    page.goto(f"{address}/formgrader?token={token}")
    yield page
    page.close()
    assert outside == []


def open_submission(page):
    page.get_by_role("link", name="sums").click()
    page.get_by_role("link", name="Submission #1").click()
    page.wait_for_function("window.formgrader?.grades?.loaded && formgrader.comments?.loaded")


def test_a_teacher_opens_a_master_and_then_formgrader_from_its_menu(browser, server):
    tab = Tab(browser, server, "solutions/sums/sums.ipynb")
    tab.page.locator(".lm-MenuBar-item", has_text="Nbgrader").click()
    tab.page.locator('.lm-Menu-item[data-command="nbgrader:open-formgrader"]').click()
    expect(tab.page.frame_locator("iframe").locator("#main-table")).to_contain_text("sums")
    tab.close()


def test_the_first_page_counts_the_submissions_and_offers_only_marking(page):
    rows = page.locator("#main-table tr")
    expect(rows).to_have_text(
        [re.compile(r"later\s*Nothing has been graded"), re.compile(r"sums\s+1\s+[01]")]
    )
    assert page.get_by_role("link").all_inner_texts() == ["Manual Grading", "sums"]
    assert not re.search("draft|exchange", page.content())
    page.get_by_role("link", name="sums").click()
    expect(page.get_by_role("link", name="Submission #1")).to_be_visible()
    assert "manage_" not in page.content()


def test_no_address_of_nbgraders_generates_releases_or_autogrades(page, server, course):
    address, token = server

    def files():
        return {path: path.read_bytes() for path in course.rglob("*") if path.is_file()}

    before, statuses = files(), {}
    for pattern, handler in apihandlers.default_handlers:
        path = pattern.replace("([^/]+)", "sums", 1).replace("([^/]+)", STUDENT)
        for method in {"post", "put"} & vars(handler).keys():
            if not re.search("/(grade|comment|submitted_notebook)/", path):
                statuses[path] = page.request.fetch(f"{address}{path}?token={token}", method=method).status
    assert f"/formgrader/api/submission/sums/{STUDENT}/autograde" in statuses
    assert set(statuses.values()) == {404}
    assert files() == before
    for path in ("manage_assignments", "manage_submissions/sums", "manage_students"):
        assert page.request.get(f"{address}/formgrader/{path}").status == 404


def test_a_submission_shows_its_maths_offline_and_nothing_in_it_is_live(page, course):
    with gradebook(course) as book:
        name = "<img src=x onerror='window.hijacked = true'>"
        book.update_or_create_student(STUDENT, first_name=name, last_name="Núñez")
    open_submission(page)
    expect(page.locator("math")).to_have_count(2)
    numerator, denominator = (part.bounding_box() for part in page.locator("mfrac > *").all())
    assert numerator["y"] + numerator["height"] <= denominator["y"]
    expect(page.locator("#notebook [href], .live-notebook a, img")).to_have_count(0)
    assert page.evaluate("window.hijacked") is None


def test_a_mark_given_in_formgrader_reaches_the_export(page, course):
    open_submission(page)
    complaints = []
    page.on("dialog", lambda dialog: (complaints.append(dialog.message), dialog.accept()))
    page.locator("#why").press_sequentially("1;5")
    page.locator("#why").blur()
    expect(page.locator("#why")).to_have_css("outline-style", "solid")
    assert "was not saved" in complaints[0]
    for box, text in [("#why", "1,5"), ("#why-comment", "Say why that is so.")]:
        with page.expect_response(lambda response: response.request.method == "PUT"):
            page.locator(box).select_text()
            page.locator(box).press_sequentially(text)
            page.locator(box).blur()
    page.get_by_role("link", name="Manual Grading").click()
    expect(page.locator("#main-table tr").last).to_have_text(re.compile(r"sums\s+1\s+0"))
    run = grade(course, "in")  # with Formgrader still running, as a teacher would

    assert (run.scores, run.rows[STUDENT]["note"]) == ({STUDENT: "9.5"}, "")
    assert '"Núñez, José",12,,9.5' in (run.out / "canvas.csv").read_text(encoding="utf-8")
    assert "Say why that is so." in run.page(STUDENT)
