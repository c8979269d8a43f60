import re
import shutil

import pytest

from publishing.website import build_site
from tests.browser.publishing.hosting import DESKTOP, Visitor, host


@pytest.fixture(scope="session")
def npm():
    if shutil.which("npm") is None:
        pytest.skip("npm is not on the PATH, so the site cannot be built. Install Node.js to test it.")


@pytest.fixture(scope="session")
def site(npm, tmp_path_factory):
    """The built site, with its slides."""
    folder = tmp_path_factory.mktemp("published")
    assert build_site(folder) == 0
    return folder / "site"


@pytest.fixture
def web(site):
    with host(site) as running:
        yield running


@pytest.fixture
def visit(browser, web):
    """Opens a page of the site as a new visitor. A script error or an outside request fails the test."""
    visitors = []

    def visit(name, device=DESKTOP, before_scripts=""):
        visitors.append(Visitor(browser, web, device, before_scripts))
        return visitors[-1].open(name)

    yield visit
    for visitor in visitors:
        visitor.close()
    assert [problem for visitor in visitors for problem in visitor.problems] == []


@pytest.fixture(scope="module")
def window(browser):
    """Chromium takes longer to open a window than to show most pages, so a file's tests share one."""
    page, problems = browser.new_page(), []
    page.set_default_timeout(90_000)
    page.on("pageerror", lambda error: problems.append(str(error)))
    page.route(re.compile("^http"), lambda route: (problems.append(route.request.url), route.abort()))
    yield page, problems
    page.close()


@pytest.fixture
def page(window):
    """A projector's screen. A script error, or a request to the outside, fails the test."""
    page, problems = window
    problems.clear()
    page.set_viewport_size({"width": 1280, "height": 720})
    yield page
    page.goto("about:blank")
    assert problems == []
