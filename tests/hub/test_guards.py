"""What a student cannot do, tried from their own kernel and from their own hand-in."""

import csv
import json
import subprocess
from datetime import UTC, datetime

import psutil
import pytest

from grasp_edu.course.hub.receipts import hand_ins
from tests.hub.kernel import Kernel
from tests.hub.server import Visitor, wait_until

READABLE = """
import os
def readable(path):
    try:
        os.listdir(path) if os.path.isdir(path) else open(path, "rb").close()
    except OSError:
        return False
    return True
"""


@pytest.fixture(scope="module")
def cy(hub):
    """Di has handed in, and has her feedback. Cy is signed in."""
    hub.teach("release", "hw1")
    Visitor(hub, "di").start().press("submit", "own1")
    hub.teach("grade", "own1")
    hub.teach("return", "own1")
    return Visitor(hub, "cy").start()


@pytest.fixture(scope="module")
def secrets(hub, cy):
    site, box = hub.site, hub.site.mailbox("di")
    paths = [site.course / name for name in ("solutions/hw1/hw1.ipynb", "exercises/hw2/hw2.ipynb")]
    paths += [site.course / name for name in ("gradebook.db", "submitted/di/own1/own1.ipynb", "grades")]
    paths += [hub.clone / "solutions/hw1/hw1.ipynb", hub.course_of("di") / "exercises/own1/own1.ipynb"]
    paths += [hand_ins(box, "own1")[0] / "own1.ipynb", next(box.feedback.iterdir()), site.runtime("di")]
    paths += [site.course / "sheet-secret/secret.json"]
    paths += [site.private / name for name in ("people.json", "passwords-1.csv", "jupyterhub_cookie_secret")]
    assert all(path.exists() for path in paths)
    return [str(path) for path in paths]


def test_each_password_opens_one_account(hub):
    assert Visitor(hub, "cy").sign_in()
    for login, password in [("cy", hub.password("di")), ("cy", ""), ("root", hub.password("cy"))]:
        assert not Visitor(hub, login).sign_in(password)


def test_a_notebook_reads_nothing_that_is_not_the_students(hub, cy, secrets):
    own = str(hub.course_of("cy") / "lessons/00_start.ipynb")
    with Kernel(cy) as kernel:
        assert kernel.run(f"{READABLE}\nprint(*filter(readable, {[own, *secrets]}))") == f"{own}\n"
        assert (
            kernel.run("from ipykernel import get_connection_info as c; print(c(unpack=True)['transport'])")
            == "ipc\n"
        )
    search = hub.as_account(f"{hub.name}-cy", "find", hub.folder, "-readable", "-name", "*.ipynb")
    names = {
        line.split("/")[-1] for line in subprocess.run(search, capture_output=True, text=True).stdout.split()
    }
    assert "hw1.ipynb" in names and not names & {"hw2.ipynb", "04_force_closure.ipynb"}


def test_a_student_has_only_the_library_that_is_released(hub, cy):
    search = hub.as_account(f"{hub.name}-cy", "find", hub.folder, "-readable", "-path", "*/grasp_edu/*")
    found = subprocess.run(search, capture_output=True, text=True).stdout
    assert "checks/hw1/" in found and "cli/__pycache__/studying" in found
    for private in ("checks/hw2", "course/grading", "course/exam", "hub/setup", "problems/lessons/squeeze"):
        assert private not in found
    with Kernel(cy) as kernel:
        assert kernel.run("from grasp_edu.problems import drill; print(drill('03'))").startswith("<Problem 1")


def test_a_fix_withdraws_nothing(hub, cy):
    hub.teach("release", "01")
    assert (hub.site.released / "exercises/hw1/hw1.ipynb").is_file()


def test_a_submission_reads_nothing_while_it_is_graded(hub, cy, secrets):
    code = f"{READABLE}\nraise ValueError('I see ' + str([*filter(readable, {['/usr/bin', *secrets]})]))"
    cy.write_answers("hw1", {"hw1-q1-answer": code})
    cy.press("submit", "hw1")
    hub.teach("grade", "hw1")
    assert "I see ['/usr/bin']" in (hub.site.course / "autograded/cy/hw1/hw1.ipynb").read_text()


def test_formgrader_and_the_teachers_commands_are_closed(hub, cy):
    tess = Visitor(hub, "tess").start()
    assert tess.session.get(f"{tess.base}/formgrader/gradebook").status_code == 200
    assert cy.session.get(f"{tess.base}/formgrader/gradebook").status_code == 403
    assert cy.session.get(f"{cy.base}/formgrader/gradebook").status_code == 404
    command = hub.as_account(f"{hub.name}-cy", "grasp-edu", "hub", "release", "hw2")
    assert "is a teacher's command" in subprocess.run(command, capture_output=True, text=True).stderr


def test_a_hand_in_takes_its_name_and_time_from_the_server(hub, cy):
    own, other = hub.site.mailbox("cy"), hub.site.mailbox("di")
    code = f"""
import os, shutil, zipfile
with zipfile.ZipFile("early.zip", "w") as archive:
    archive.write("exercises/own1/own1.ipynb", "own1.ipynb")
    archive.writestr("timestamp.txt", "2019-01-01 00:00:00.000000 UTC")
os.chmod("early.zip", 0o644)
os.utime("early.zip", (1546300800, 1546300800))
for folder in {[str(other.inbound), str(own.received), str(own.inbound)]}:
    try:
        shutil.copy2("early.zip", folder + "/early")
        os.rename(folder + "/early", folder + "/own1+{"0" * 32}.zip")
        print("posted")
    except OSError:
        print("refused")
"""
    with Kernel(cy) as kernel:
        assert kernel.run(code).split() == ["refused", "refused", "posted"]
    wait_until(lambda: hand_ins(own, "own1"), "the receipt")
    hub.teach("grade", "own1")
    subprocess.run(
        hub.as_account(f"{hub.name}_staff", "grasp-edu", "totals"), cwd=hub.site.course, check=True
    )
    sheet = next(hub.site.course.rglob("totals.csv")).read_text(encoding="utf-8-sig")
    late = {row["student"]: row["own1 days late"] for row in csv.DictReader(sheet.splitlines())}
    assert float(late["cy"]) >= (datetime.now(UTC) - datetime(2020, 1, 2, tzinfo=UTC)).days


def test_a_refused_hand_in_says_so(hub, cy):
    with Kernel(cy) as kernel:
        kernel.run("import os; os.mkdir('exercises/hw2'); open('exercises/hw2/hw2.ipynb', 'w').close()")
    assert "hw2 was NOT handed in: your teacher has not released it" in json.dumps(cy.press("submit", "hw2"))


def test_memory_is_limited_for_one_kernel_and_for_all_together(hub, cy):
    hold = [str(hub.site.programs / "python"), "-c", "import time; x = b'x' * 1_100_000_000; time.sleep(60)"]
    with Kernel(cy) as kernel:
        assert "MemoryError" in kernel.run("bytearray(2_100_000_000)")
        kernel.run(f"import subprocess; two = [subprocess.Popen({hold}) for _ in 'ab']")
        wait_until(lambda: "-9" in kernel.run("print([one.poll() for one in two])"), "one to be ended", 50)
        kernel.run("[one.kill() for one in two]")
    assert "cy holds" in hub.log.read_text()


def test_everything_listens_on_the_loopback_address(hub, cy):
    sockets = [one for process in hub.processes() for one in process.net_connections()]
    assert {one.laddr.ip for one in sockets if one.status == psutil.CONN_LISTEN} == {"127.0.0.1"}
    assert "without encryption" in hub.install("--address", "0.0.0.0", typed="n\n").stderr
