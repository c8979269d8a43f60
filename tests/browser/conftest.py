import nbformat
import pytest
from nbformat.v4 import new_markdown_cell
from playwright.sync_api import expect

from tests.browser.lab import Tab, chromium, find_chromium, serve, write_notebook
from tests.cases import ROOT

expect.set_options(timeout=90_000)
# A page in a test is gone before optimised JavaScript pays off, and there is no graphics card to draw with.
LESS_WORK = ["--js-flags=--no-maglev --no-turbofan", "--disable-gpu-compositing"]


@pytest.fixture(scope="session")
def browser():
    if find_chromium() is None:
        pytest.skip("Chromium is not on the PATH, so the browser tests cannot run. Install it to run them.")
    with chromium(*LESS_WORK) as launched:
        yield launched


@pytest.fixture(scope="session")
def course(tmp_path_factory):
    return tmp_path_factory.mktemp("course")


@pytest.fixture(scope="session")
def server(browser, course):
    with serve("lab", course) as running:
        yield running


@pytest.fixture(scope="session")
def spare_tabs(server):
    """Loading JupyterLab takes longer than most tests, so a test that passes leaves its page to the next."""
    tabs = []
    yield tabs
    for tab in tabs:
        tab.close()


@pytest.fixture
def open_tab(request, browser, server, spare_tabs):
    """Opens notebooks, and fails the test on any script error or request to the outside."""
    tabs, failed_before = [], request.session.testsfailed

    def open_notebook(notebook=None):
        if notebook and spare_tabs:
            tabs.append(spare_tabs.pop())
            tabs[-1].switch_to(notebook)
        else:
            tabs.append(Tab(browser, server, notebook))
        return tabs[-1]

    yield open_notebook
    for tab in tabs:
        if spare_tabs or tab.problems or request.session.testsfailed > failed_before:
            tab.close()
        else:
            tab.close_notebooks()
            spare_tabs.append(tab)
        assert tab.problems == []


@pytest.fixture
def playground(open_tab, course):
    """Lesson 00 as far as its playground, open and run. The rest of the lesson would only take time."""
    cells = nbformat.read(ROOT / "lessons/00_start.ipynb", 4).cells
    last = next(index for index, cell in enumerate(cells) if "demos.Playground(" in cell.source)
    write_notebook(
        course / "playground.ipynb", [*cells[: last + 1], new_markdown_cell("More text.\n\n" * 30)]
    )
    tab = open_tab("playground.ipynb")
    tab.run_all()
    return tab
