"""A demo whose kernel has gone, and a lesson that is opened again, show the still."""

import shutil

import nbformat
import pytest
from playwright.sync_api import expect

from tests.browser.lab import KERNEL_READY, Tab, serve
from tests.cases import ROOT, sweep

LESSON = "playground.ipynb"
SESSION = "jupyterapp.shell.currentWidget.sessionContext"
TRUSTED = """[...jupyterapp.shell.currentWidget.model.cells]
    .every((cell) => cell.type !== "code" || cell.trusted)"""


def demo_outputs(path):
    outputs = [output for cell in nbformat.read(path, 4).cells for output in cell.get("outputs", [])]
    return [
        output for output in outputs if "application/vnd.jupyter.widget-view+json" in output.get("data", {})
    ]


def assert_shows_the_still(tab):
    expect(tab.demo().locator("img")).to_be_visible()
    expect(tab.page.get_by_text("Error displaying widget")).to_have_count(0)


def reopen(tab):
    """Close the notebook and open it again, leaving its kernel running."""
    tab.page.evaluate("jupyterapp.shell.currentWidget.dispose()")
    tab.command("docmanager:open", {"path": LESSON})
    tab.wait_for(KERNEL_READY)


def test_a_saved_lesson_shows_its_still_in_the_same_kernel_and_in_a_new_one(playground, course):
    tab = playground
    tab.command("docmanager:save")
    saved = demo_outputs(course / LESSON)
    assert saved

    tab.switch_to(LESSON)
    assert tab.page.evaluate(TRUSTED)
    assert_shows_the_still(tab)
    tab.command("docmanager:save")
    assert demo_outputs(course / LESSON) == saved

    tab.run_all()
    expect(tab.demo().locator(".ge-handle").first).to_be_visible()
    tab.command("docmanager:save")
    reopen(tab)
    assert_shows_the_still(tab)


@pytest.mark.parametrize("ending", sweep(["restart", "crash", "shutdown"], keep="restart"))
def test_a_demo_becomes_a_still_when_its_kernel_goes(playground, ending):
    tab = playground
    demo = tab.demo()
    notice, slider = demo.get_by_text("run its cell"), demo.locator(".noUi-handle").first
    expect(slider).to_be_visible()
    expect(notice).to_have_count(0)

    if ending == "restart":
        tab.page.evaluate(f"{SESSION}.restartKernel()")
    elif ending == "crash":
        tab.page.evaluate(f"void {SESSION}.session.kernel.requestExecute({{code: 'import os; os._exit(1)'}})")
        tab.page.locator(".jp-Dialog .jp-mod-accept").click()
    else:
        tab.page.evaluate(f"{SESSION}.shutdown()")
    if ending != "shutdown":
        tab.wait_for(KERNEL_READY)
    expect(notice).to_be_visible()
    expect(slider).to_be_hidden()
    expect(demo.locator(".ge-panel svg").first).to_be_visible()
    expect(demo.locator(".ge-panels")).to_have_js_property("inert", True)


@pytest.mark.sweep
def test_a_lesson_shows_the_still_before_and_after_it_is_trusted(browser, tmp_path):
    with serve("lab", tmp_path) as server:
        shutil.copy(ROOT / "lessons/00_start.ipynb", tmp_path / LESSON)
        tab = Tab(browser, server, LESSON)
        assert_shows_the_still(tab)
        address, token = server
        assert tab.page.request.post(f"{address}/api/contents/{LESSON}/trust?token={token}").ok
        reopen(tab)
        assert tab.page.evaluate(TRUSTED)
        assert_shows_the_still(tab)
        tab.close()
