"""Late joiners, fixes, crashes, a restore, HTTPS, and idle servers."""

import csv
import subprocess
import threading

import nbformat
import pytest
import requests

from grasp_edu.course.hub.receipts import hand_ins
from tests.course.certificates import make_certificate
from tests.hub.server import Visitor, wait_until

CANVAS = """Student,ID,SIS Login ID,Section
    Points Possible,,,
"Doe, Eve",7,eve@example.edu,A
"Roe, Ada",8,ada,A
"""


def essay_in(path):
    return next(cell.source for cell in nbformat.read(path, 4).cells if cell.id == "hw1-q8-answer")


@pytest.fixture(scope="module")
def eve(hub):
    """She joins late, from another roster, while the hub runs."""
    before, roster = hub.site.people(), hub.roster(CANVAS)
    refused = hub.install(roster, typed="n\n")
    assert "Add 1 Unix accounts" in refused.stdout and hub.site.people() == before
    assert "The hub is running" in hub.install(roster, typed="y\n").stdout
    assert hub.site.people() == before | {"eve": hub.site.people()["eve"]}
    hub.teach("release", "hw1")
    visitor = Visitor(hub, "eve").start()
    visitor.write_answers("hw1", {"hw1-q8-answer": "Eve's essay."})
    return visitor


def test_nothing_is_lost_when_all_is_killed_during_a_hand_in_and_then_during_grading(hub, eve):
    box = hub.site.mailbox("eve")
    next(one for one in hub.processes() if "grasp_edu.course.hub.hand_ins" in one.cmdline()).suspend()

    def submit():
        with pytest.raises(requests.RequestException):
            eve.press("submit", "hw1")

    (pressing := threading.Thread(target=submit)).start()
    wait_until(lambda: list(box.inbound.glob("*.zip")), "the hand-in")
    hub.kill()
    pressing.join()
    assert not hand_ins(box, "hw1")

    command = hub.as_account(f"{hub.name}_staff", "grasp-edu", "hub", "grade", "hw1")
    grading = subprocess.Popen(command, cwd="/", stdout=subprocess.DEVNULL)
    wait_until(lambda: any(one.name() == "bwrap" for one in hub.processes()), "the grading")
    hub.kill()
    assert grading.wait() != 0

    hub.teach("grade", "hw1")
    rows = csv.DictReader((hub.site.course / "grades/hw1/grades.csv").read_text().splitlines())
    assert {row["student"]: row["status"] for row in rows}["eve"] == "graded"
    assert [essay_in(path / "hw1.ipynb") for path in hand_ins(box, "hw1")] == ["Eve's essay."]


def test_a_backup_restores_the_class_and_a_fix_reaches_started_work(hub, eve):
    master = hub.site.course / "solutions/hw1/hw1.ipynb"
    master.write_text(master.read_text().replace("## Hand in", "## Hand in, as corrected"))
    hub.teach("release", "hw1")
    eve_before = hand_ins(hub.site.mailbox("eve"), "hw1")
    hub.teach("return", "hw1")
    marks = (hub.site.course / "grades/hw1/grades.csv").read_bytes()
    secret = (hub.site.course / "sheet-secret/secret.json").read_bytes()

    hub.kill()
    hub.restore(hub.back_up())
    hub.start()
    assert (hub.site.course / "sheet-secret/secret.json").read_bytes() == secret

    eve = Visitor(hub, "eve").start()
    own = hub.course_of("eve") / "exercises/hw1/hw1.ipynb"
    assert essay_in(own) == "Eve's essay." and "as corrected" in own.read_text()
    eve.press("fetch_feedback", "hw1")
    assert len(list(own.parent.glob("feedback/hw1-feedback.html"))) == 1
    assert hand_ins(hub.site.mailbox("eve"), "hw1") == eve_before
    assert "(0 run now" in hub.teach("grade", "hw1")
    assert (hub.site.course / "grades/hw1/grades.csv").read_bytes() == marks


def test_a_backup_is_whole_after_a_reboot_when_no_disk_is_mounted(hub, eve):
    hub.kill()
    hub.release()
    assert not hub.course_of("eve").exists()
    hub.restore(hub.back_up())
    hub.start()
    eve = Visitor(hub, "eve").start()
    assert "Eve's essay." in str(eve.ask("GET", "api/contents/exercises/hw1/hw1.ipynb"))


def test_a_hub_that_was_killed_takes_over_the_running_servers(hub, eve):
    eve = Visitor(hub, "eve").start()
    before = hub.processes("eve")
    hub.process.kill()  # the hub alone, which leaves its proxy and the students' servers behind
    hub.process.wait()
    hub.start()
    assert eve.ask("GET", "api/status") and hub.processes("eve") == before
    assert sum("grasp_edu.course.hub.hand_ins" in one.cmdline() for one in hub.processes()) == 1


def test_a_domain_is_served_with_https_and_an_idle_server_stops(hub, eve):
    domain = "class.localhost"
    certificate, key = make_certificate(hub.clone, domain, f"*.{domain}")
    hub.start(
        *("--domain", domain, "--certificate", certificate, "--key", key),
        *("--address", "127.0.0.1", "--idle", "0.5"),
    )
    hub.url = f"https://{domain}:{hub.port}"
    assert f"DNS must lead both {domain} and *.{domain}" in hub.log.read_text()
    eve = Visitor(hub, "eve")
    eve.session.verify = str(certificate)
    assert eve.start().ask("GET", "api/status")
    wait_until(lambda: not hub.processes("eve"), "the idle server to stop")
