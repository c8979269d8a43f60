"""The site, its slides and the Python that it serves hold no answer to a graded question."""

import gzip
import html
import io
import re
import zipfile

import pytest

from grasp_edu.problems import generators
from tests.cases import ROOT
from tests.withheld import withheld_in

# All else under checks/ and problems/ belongs to the homework, the personal sheets or the exams.
FOR_PRACTICE = re.compile(
    r"grasp_edu/checks/(__init__|answers|cases|lessons/\w+)\.pyc"
    r"|grasp_edu/problems/(__init__|asks|dice|drills|flaws|judging|plane|problem|recording|registry"
    r"|requirements|writing)\.pyc"
    r"|grasp_edu/problems/recorded/\d\d\.dat"
)


@pytest.fixture(scope="module")
def bundle(site, tmp_path_factory):
    """The course's files that go to the browser, with every archive unpacked."""
    folder = tmp_path_factory.mktemp("bundle")
    (packed,) = site.glob("live/course.zip.*")
    with zipfile.ZipFile(io.BytesIO(gzip.decompress(packed.read_bytes()))) as archive:
        archive.extractall(folder / "files")
    for recording in (folder / "files").rglob("*.dat"):
        with zipfile.ZipFile(recording) as archive:
            archive.extractall(folder / "recordings")
    return folder


def test_no_solution_is_on_a_page_or_a_slide(site):
    pages = [path.read_text(encoding="utf-8") for path in (site / "exercises").rglob("*.html")]
    text = html.unescape(re.sub(r"<[^>]+>", "", "".join(pages)))
    assert text.count("raise NotImplementedError()") > 30
    for secret in ("SOLUTION", "HIDDEN TESTS", "Rubric", ".score("):
        assert secret not in text
    assert [path for path in site.rglob("*") if path.suffix in (".ipynb", ".py", ".dat")] == []
    assert [path for path in site.rglob("*.json") if "_static" not in path.parts] == []
    assert withheld_in(site) == []


def test_the_browser_gets_no_homework_check_and_none_of_the_teachers_code(bundle):
    names = [path.relative_to(bundle / "files").as_posix() for path in bundle.glob("files/**/*.*")]
    assert "grasp_edu/checks/lessons/start.pyc" in names
    for name in names:
        assert name.startswith(("grasp_edu/", "publishing/")), name
        assert not name.startswith(("grasp_edu/course/", "grasp_edu/cli/")), name
        if name.startswith(("grasp_edu/checks/", "grasp_edu/problems/")):
            assert FOR_PRACTICE.fullmatch(name), name
    assert withheld_in(bundle) == []


def test_the_browser_gets_nothing_that_draws_a_personal_sheet(bundle):
    code = b"".join(path.read_bytes() for path in bundle.rglob("*.pyc"))
    assert b"flaw_in_wedge_pinch" in code  # so a name can be found in bytecode
    for name in [
        b"SheetKey",
        b"sheet-secret",
        *(each.build.__module__.encode() for each in generators().values()),
    ]:
        assert name not in code
    assert not (bundle / "files/grasp_edu/problems/lessons").exists()


def test_no_file_of_recorded_results_is_anywhere(site, bundle):
    samples = [path.read_bytes()[:200] for path in ROOT.glob("grasp_edu/checks/*/recorded/*.json")]
    assert len(samples) > 30
    for path in filter(lambda path: path.is_file(), [*site.rglob("*"), *bundle.rglob("*")]):
        content = path.read_bytes()
        assert not any(sample in content for sample in samples), path
