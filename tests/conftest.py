import locale
import os
from pathlib import Path

import matplotlib
import pytest
from hypothesis import settings

from grasp_edu.problems.secret import Secret
from tests.cases import repeats

matplotlib.use("Agg")

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=repeats(150), database=None)
settings.load_profile("seeded")

# The workers take whole files, in this order. The short files come last, so that all end together.
FIRST = (
    *("tests/browser/", "lessons/", "tests/notebooks/", "tests/test_", "tests/term_project/"),
    *("tests/course/", "tests/checks/", "tests/planning/", "tests/demos/"),
)
# The other browser tests share a built site or a JupyterLab, so each of their two folders goes to one worker.
HAVE_THEIR_OWN_SERVER = ("test_formgrader.py", "test_updating.py")


@pytest.fixture(scope="session", autouse=True)
def seeded_sheets():
    """A real secret is random, and draws so many problems that each sheet takes seconds to hand out."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Secret, "new", lambda: Secret("5e" * 32, 40, {}))
        yield


@pytest.fixture(autouse=True)
def unchanged_locale():
    """lib3mf, the tests' reference reader, sets the C locale. Later tests would then read files as ASCII."""
    before = locale.setlocale(locale.LC_ALL)
    yield
    locale.setlocale(locale.LC_ALL, before)


def pytest_configure(config):
    config.addinivalue_line("markers", "sweep: a repeat of another test, left to `make test-all`")
    config.option.loadscopereorder = False  # xdist would leave a file of one long test until last


@pytest.hookimpl(tryfirst=True)  # before -m selects by the markers
def pytest_collection_modifyitems(items):
    for item in items:
        if _is_a_repeat(item):
            item.add_marker(pytest.mark.sweep)
        item.add_marker(pytest.mark.xdist_group(_group_of(item)))
    items.sort(key=lambda item: [not item.nodeid.startswith(start) for start in FIRST])


def _is_a_repeat(item):
    # The whole site shows every lesson again. The tests that build a single deck stay in `make test`.
    if "site" in getattr(item, "fixturenames", ()) and item.nodeid.startswith("tests/browser/"):
        return True
    # Another test runs every personal sheet's master, without starting a kernel for each.
    if item.nodeid.startswith("solutions/own"):
        return item.path.stem != "own1"
    seed = item.callspec.params.get("seed") if hasattr(item, "callspec") else None
    return isinstance(seed, int) and seed >= 1


def _group_of(item):
    name = item.nodeid.partition("::")[0]
    if name.startswith("tests/browser/") and not name.endswith(HAVE_THEIR_OWN_SERVER):
        return item.path.parent.name
    return name


@pytest.hookimpl(wrapper=True)
def pytest_runtest_protocol(item):
    """On a slow machine, a notebook's kernel would show progress bars, which its stored outputs lack."""
    with pytest.MonkeyPatch.context() as patch:
        if item.path.suffix == ".ipynb":
            patch.setenv("TQDM_DISABLE", "1")
        return (yield)


@pytest.hookimpl(wrapper=True, tryfirst=True)
def pytest_runtest_makereport(item):
    """In CI a skip is a failure, except for lack of the sample files, which are not part of the project."""
    report = yield
    samples = getattr(getattr(item, "module", None), "SAMPLES", None)
    lacks_samples = isinstance(samples, Path) and not samples.is_dir()
    if report.skipped and os.environ.get("GRASP_EDU_NO_SKIPS") and not lacks_samples:
        report.outcome, report.longrepr = "failed", f"No test may skip in CI. {report.longrepr}"
    return report
