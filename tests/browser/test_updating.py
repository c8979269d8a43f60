"""A fix that comes while the notebook is open in JupyterLab."""

import nbformat

from grasp_edu.course.workspace import copy_course
from tests.browser.lab import Tab, serve
from tests.course.grading.classroom import tiny
from tests.course.test_updates import NAME, save

CURRENT = "jupyterapp.shell.currentWidget"


def test_an_update_waits_for_an_open_notebook_and_outlives_an_overwrite(browser, tmp_path):
    source, target, fixed = tmp_path / "posted", tmp_path / "mine", tiny()
    save(tiny(), source)
    with serve("lab", target, "--from", source) as server:
        tab = Tab(browser, server, NAME)
        tab.page.evaluate(f"{CURRENT}.model.cells.get(3).sharedModel.setSource('unsaved = 1')")
        fixed.cells[0].source = "# Fixed"
        save(fixed, source)
        assert copy_course(target).waiting == [NAME]

        tab.page.evaluate(f"{CURRENT}.sessionContext.shutdown()")
        assert copy_course(target).refreshed == [NAME]
        tab.page.evaluate(f"void {CURRENT}.context.save().then(() => (window.saved = true))")
        tab.page.get_by_role("button", name="Overwrite").click()
        tab.page.wait_for_function("window.saved")
        tab.close()
    assert list(copy_course(target).merged) == [NAME]
    cells = nbformat.read(target / NAME, 4).cells
    assert (cells[0].source, cells[3].source) == ("# Fixed", "unsaved = 1")
