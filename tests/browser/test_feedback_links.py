from playwright.sync_api import expect

from grasp_edu.course.grading.master import load_master
from grasp_edu.course.grading.pages import Pages
from tests.browser.lab import serve
from tests.cases import ROOT


def test_a_reread_link_opens_the_lesson_at_its_heading(browser, tmp_path):
    with serve("lab", tmp_path / "mine") as (address, token):
        pages = Pages(load_master(ROOT, "hw1"), tmp_path, f"{address}/lab/tree/lessons")
        context = browser.new_context()
        context.request.get(f"{address}/lab?token={token}")  # signs in
        # The second opens beside the first, which JupyterLab has restored.
        for number, heading in [
            ("03", "A sizing job"),
            ("11", "Claim 6: tighter tolerances will remove the play"),
        ]:
            page = context.new_page()
            page.goto(pages.address(f'lesson {number}, "{heading}"'))
            expect(page.get_by_role("heading", name=heading)).to_be_in_viewport()
            page.close()
        context.close()
