"""The parts of the class server that need no accounts. tests/hub/ has the rest."""

import os
import secrets
import time

import pytest

from grasp_edu.cli import main
from grasp_edu.course.hub.enrolment import by_login, listed_logins
from grasp_edu.course.hub.site import Settings, Site
from grasp_edu.errors import GraspError
from tests.course.grading.classroom import write_files, zipped

pytest.importorskip("fcntl", reason="The class server needs Linux.")
from grasp_edu.course.hub.hand_ins import receive_all
from grasp_edu.course.hub.receipts import hand_ins
from grasp_edu.course.hub.returning import collect, return_feedback
from grasp_edu.course.hub.setup import Setup

ROSTERS = {
    "list": "\ufeff# Tuesday's group\nAda\n\nbo.b@example.edu\r\nada\n",
    "canvas": 'Student,ID,SIS Login ID,Section\n Points Possible,,,\n"L, Ada",1,ada,A\n"B, Bo",2,bo.b,A\n'
    '"Student, Test",3,0f3a,A\n',
    "moodle": "Vorname;Nachname;E-Mail-Adresse\nAda;L;ada@example.edu\nBo;B;Bo.B@example.edu\n",
}


@pytest.mark.parametrize("kind", ROSTERS)
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_each_kind_of_roster_gives_the_same_logins(tmp_path, kind, encoding):
    text = ROSTERS[kind] if encoding == "utf-8" else ROSTERS[kind].lstrip("\ufeff")
    (tmp_path / "roster").write_bytes(text.encode(encoding))
    assert list(by_login(listed_logins(tmp_path / "roster"))) == ["ada", "bo.b"]


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ("Ada Lovelace", "cannot be a login"),
        ("../root", "cannot be a login"),
        ("-r", "cannot be a login"),
        ("ada@one.edu\nada@two.edu", "would both be ada"),
        ("Student,ID,Section\nAda,1,A", "no column of logins"),
        ("Name,Group,Email\nAda,1,a@b.edu\nBo,1,", "'Bo' has no Email"),
        ("ada, bo", "no column of logins"),
    ],
)
def test_a_doubtful_roster_is_refused(tmp_path, text, complaint):
    (tmp_path / "roster").write_text(text)
    with pytest.raises(GraspError, match=complaint):
        by_login(listed_logins(tmp_path / "roster"))


@pytest.mark.parametrize(
    ("settings", "teachers", "complaint"),
    [
        (Settings(), [], "no teacher"),
        (Settings(address="0.0.0.0"), ["tess"], "without encryption"),
        (Settings(certificate="missing.pem"), ["tess"], "matching pair"),
        (Settings(memory=10), ["tess"], "--memory"),
    ],
)
def test_unsafe_settings_are_refused(tmp_path, settings, teachers, complaint):
    with pytest.raises(GraspError, match=complaint):
        Setup(Site(tmp_path), settings, ["ada"], teachers, [])


def test_the_commands_say_that_they_need_a_server(capsys):
    assert main(["hub", "grade", "hw1"]) == 2
    assert "deploy/install" in capsys.readouterr().err


@pytest.fixture
def site(tmp_path):
    site = Site(tmp_path)
    box = site.mailbox("ada")
    for folder in (site.course, box.inbound, box.outbound / "hw1", box.received):
        folder.mkdir(parents=True)
    return site


def post(site, content, ticket=None):
    path = site.mailbox("ada").inbound / f"hw1+{ticket or secrets.token_hex(16)}.zip"
    path.write_bytes(content if isinstance(content, bytes) else zipped(content))
    return path


def test_the_time_is_not_the_students_to_set(site):
    years = {time.gmtime().tm_year}
    os.utime(post(site, {"hw1.ipynb": "{}", "timestamp.txt": "2001-01-01 00:00:00 UTC"}), (0, 0))
    collect(site, "hw1")
    stamp = (site.course / "submitted/ada/hw1/timestamp.txt").read_text()
    assert int(stamp[:4]) in years | {time.gmtime().tm_year}


@pytest.mark.parametrize(
    "content",
    [
        b"not a zip",
        {"notes.txt": ""},
        {"hw1.ipynb": "", "../../bo/hw1.ipynb": ""},
        {"hw1.ipynb": "", "timestamp.txt/inside": ""},
        {"hw1.ipynb": "", "n" * 300: ""},
        {"hw1.ipynb": ""} | {f"{number}": "" for number in range(1000)},
    ],
    ids=["no zip", "no notebook", "leaves", "clash", "long name", "many"],
)
def test_a_bad_hand_in_is_refused_and_does_not_hold_up_the_next(site, content):
    box = site.mailbox("ada")
    post(site, content, "0" * 32)
    post(site, {"hw1.ipynb": "good"})
    receive_all(site)
    assert [(path / "hw1.ipynb").read_text() for path in hand_ins(box, "hw1")] == ["good"]
    assert (box.refused / f"{'0' * 32}.txt").read_text() and not list(box.inbound.iterdir())


def test_a_link_or_a_pipe_is_not_read(site):
    box, other = site.mailbox("ada"), site.course / "other.zip"
    other.write_bytes(zipped({"hw1.ipynb": "somebody else's"}))
    (box.inbound / f"hw1+{'0' * 32}.zip").symlink_to(other)
    os.mkfifo(box.inbound / f"hw1+{'1' * 32}.zip")
    receive_all(site)
    assert hand_ins(box, "hw1") == []


def test_a_zip_left_by_a_crash_is_not_received_twice(site):
    for _ in range(2):
        post(site, {"hw1.ipynb": "{}"}, "0" * 32)
        receive_all(site)
    assert len(hand_ins(site.mailbox("ada"), "hw1")) == 1


def test_the_latest_counts_until_feedback_is_returned(site):
    collected = site.course / "submitted/ada/hw1/hw1.ipynb"
    for text in ("first", "second"):
        post(site, {"hw1.ipynb": text, "Untitled.ipynb": ""})
        collect(site, "hw1")
        assert collected.read_text() == text
    write_files(site.course, {"grades/hw1/feedback/ada.html": "The answers"})
    assert return_feedback(site, "hw1") == ["Feedback on hw1 is returned to 1 student."]
    assert [page.read_text() for page in site.mailbox("ada").feedback.iterdir()] == ["The answers"]

    post(site, {"hw1.ipynb": "third"})
    assert "--reopen ada" in collect(site, "hw1")[-1] and collected.read_text() == "second"
    collect(site, "hw1", ["ada"])
    assert collected.read_text() == "third" and len(hand_ins(site.mailbox("ada"), "hw1")) == 3


def test_one_student_cannot_fill_the_disk_with_hand_ins_or_refusals(site):
    box = site.mailbox("ada")
    site.save(Settings(disk=1), {})
    for size in (600_000, 600_000, 10):
        post(site, {"hw1.ipynb": "x" * size})
        receive_all(site)
    assert [(path / "hw1.ipynb").stat().st_size for path in hand_ins(box, "hw1")] == [600_000, 10]
    for _ in range(25):
        post(site, {"hw1.ipynb": ""} | {f"{number}": "" for number in range(20)})
    receive_all(site, most_each=1)
    assert len(list(box.inbound.iterdir())) == 24
    receive_all(site)
    refusals = [path.read_text() for path in box.refused.iterdir()]
    assert len(refusals) == 20 and all("would not fit in the 1 MB" in text for text in refusals)
