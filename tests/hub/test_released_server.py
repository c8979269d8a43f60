"""A class that began on the released version goes on: upgraded in place, or restored from its backup."""

import csv
import shutil
import subprocess

import nbformat
import pytest

from grasp_edu.course.hub.receipts import hand_ins
from tests.hub.kernel import Kernel
from tests.hub.server import CLONED, ROOT, Visitor, class_server

RELEASE = "8e592dd"
ESSAY = "Ada's essay, from before the upgrade."


@pytest.fixture(scope="module")
def old():
    """The released code runs a week: Ada hands in, and gets her feedback. Its hub is left running."""
    released = subprocess.run(
        ["git", "-c", f"safe.directory={ROOT}", "archive", RELEASE], cwd=ROOT, capture_output=True
    )
    if released.returncode:
        pytest.skip(f"This clone's history lacks the released commit {RELEASE}.")
    with class_server() as hub:
        shutil.rmtree(hub.clone)
        hub.clone.mkdir()
        subprocess.run(["tar", "-x", "-C", hub.clone], input=released.stdout, check=True)
        hub.start(hub.roster("ada", "bo"), "--teacher", "tess")
        hub.teach("release", "hw1")
        ada = Visitor(hub, "ada")
        ada.base = f"{hub.url}/user/ada"  # the release had no subdomains
        ada.start().write_answers("hw1", {"hw1-q1-answer": solution(hub), "hw1-q8-answer": ESSAY})
        ada.press("submit", "hw1")
        hub.teach("grade", "hw1")
        hub.teach("return", "hw1")
        hub.before, hub.marks, hub.backup = stored(hub), scores(hub), hub.back_up()

        shutil.rmtree(hub.clone)
        hub.clone.mkdir()
        subprocess.run(["cp", "--recursive", *CLONED, hub.clone], cwd=ROOT, check=True)
        yield hub


def solution(hub):
    cells = nbformat.read(hub.site.course / "solutions/hw1/hw1.ipynb", 4).cells
    return next(cell.source for cell in cells if cell.id == "hw1-q1-answer")


def stored(hub):
    """The files that people made. The students' library and the hub's own state are made anew."""
    site = hub.site
    folders = [hub.course_of("ada"), site.exchange, site.course, site.released / "exercises"]
    paths = [path for folder in folders for path in folder.rglob("*") if path.is_file()]
    return {path: path.read_bytes() for path in paths}


def scores(hub):
    with (hub.site.course / "grades/hw1/grades.csv").open(encoding="utf-8-sig") as file:
        return {row["student"]: (row["score"], row["status"]) for row in csv.DictReader(file)}


def assert_the_class_goes_on(hub):
    now = stored(hub)
    assert [path for path, content in hub.before.items() if now.get(path) != content] == []
    ada = Visitor(hub, "ada").start()
    assert hub.course_of("ada").parent.is_mount()
    assert ESSAY in str(ada.ask("GET", "api/contents/exercises/hw1/hw1.ipynb"))
    with Kernel(ada) as kernel:
        assert kernel.run("from grasp_edu.checks import hw1; print('yes')") == "yes\n"
        assert kernel.run("import grasp_edu.checks.hw2") == "Raised ModuleNotFoundError"
    ada.press("fetch_feedback", "hw1")
    assert list(hub.course_of("ada").glob("exercises/hw1/feedback/**/*.html"))
    bo = Visitor(hub, "bo").start()
    bo.write_answers("hw1", {"hw1-q1-answer": solution(hub), "hw1-q8-answer": "Bo's essay."})
    bo.press("submit", "hw1")
    assert [len(hand_ins(hub.site.mailbox(login), "hw1")) for login in ("ada", "bo")] == [1, 1]
    hub.teach("grade", "hw1")
    assert scores(hub)["ada"] == scores(hub)["bo"] == hub.marks["ada"] == ("12", "graded")


def test_a_running_server_is_upgraded_in_place(old):
    old.start()
    assert not old.processes("ada")
    assert_the_class_goes_on(old)


def test_its_backup_restores_whole(old):
    old.restore(old.backup)
    old.start()
    assert_the_class_goes_on(old)
