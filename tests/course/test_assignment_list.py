"""What Assignment List tells a student. tests/hub/ presses its buttons in a browser."""

import errno
import random
from datetime import UTC, datetime, timedelta

import nbformat
import pytest
from nbgrader.utils import notebook_hash

from grasp_edu.course.handing_out.folder import update_folder
from grasp_edu.course.hub.site import Site
from grasp_edu.errors import GraspError
from tests.course.grading.classroom import tiny, write_files
from tests.course.marks.conftest import no_running  # noqa: F401
from tests.course.marks.quizzes import Course, work

pytest.importorskip("fcntl", reason="The class server needs Linux.")
from grasp_edu.course.hub import submitting
from grasp_edu.course.hub.assignment_list import AssignmentList
from grasp_edu.course.hub.briefing import brief_students
from grasp_edu.course.hub.hand_ins import receive_all
from grasp_edu.course.hub.receipts import TICKET, TIME_FORMAT, TIMESTAMP, hand_ins
from grasp_edu.course.hub.returning import collect, return_feedback
from grasp_edu.course.hub.standing import HandInStanding

NOTEBOOK, LESSON = "exercises/quiz/quiz.ipynb", "lessons/01_first.ipynb"
DUE = datetime(2020, 2, 5, 17, tzinfo=UTC)


class Ada:
    """A student on a class server that has no accounts and no hub."""

    def __init__(self, root):
        self.site, self.folder = Site(root), root / "home"
        self.box, self.released = self.site.mailbox("ada"), {"course.toml": b""}
        for folder in (self.site.course / "exercises/quiz", self.box.inbound, self.box.received):
            folder.mkdir(parents=True)
        self.box.outbound.symlink_to(self.site.released / "exercises")
        self.list = AssignmentList(self.site, "ada", self.folder)
        self.release({NOTEBOOK: notebook("The mass is 2 kg."), "library/grasp_edu/check.py": b"1"})
        self.list.fetch()

    def release(self, files):
        self.released = {
            name: content for name, content in (self.released | files).items() if content is not None
        }
        update_folder(self.site.released, self.released, write=True)

    def hand_in(self, content, when=None):
        (self.folder / NOTEBOOK).write_bytes(content)
        answer = self.list.submit("quiz")
        if when:
            (hand_ins(self.box, "quiz")[-1] / TIMESTAMP).write_text(when.strftime(TIME_FORMAT))
        return answer

    def row(self):
        return self.list.overview()["assignments"][0]


def notebook(title, answer=None):
    content = tiny()
    content.cells[0].source = title
    content.cells[3].source = answer or content.cells[3].source
    return nbformat.writes(content).encode()


@pytest.fixture
def ada(tmp_path, monkeypatch):
    student = Ada(tmp_path)
    real = submitting.find_hand_in
    monkeypatch.setattr(submitting, "find_hand_in", lambda *key: receive_all(student.site) or real(*key))
    return student


@pytest.mark.parametrize("seed", range(6))
def test_the_copy_that_is_said_to_count_is_the_one_that_is_graded(ada, seed):
    choices, graded = random.Random(seed), ada.site.course / "submitted/ada/quiz/quiz.ipynb"
    page = ada.site.course / "grades/quiz/feedback/ada.html"
    ada.hand_in(b"0")
    for step in range(25):
        action = choices.choice(["hand in", "hand in", "grade", "return", "reopen"])
        said = HandInStanding(ada.box, "quiz")
        (counting,) = [(one / "quiz.ipynb").read_bytes() for one in said.hand_ins if said.counts(one)]
        if action == "hand in":
            answer = ada.hand_in(b"%d" % (step + 1))
            assert ("ask your teacher to reopen quiz" in answer["receipt"]) != answer["counts"]
        elif action == "return":
            return_feedback(ada.site, "quiz")
            after = HandInStanding(ada.box, "quiz")
            assert list(map(after.counts, after.hand_ins)) == list(map(said.counts, said.hand_ins))
        else:
            collect(ada.site, "quiz", ["ada"] if action == "reopen" else [])
            latest = (said.hand_ins[-1] / "quiz.ipynb").read_bytes()
            assert graded.read_bytes() == (latest if action == "reopen" else counting)
            write_files(page.parent, {page.name: graded.read_text()})


def test_a_hand_in_between_grading_and_feedback_still_counts(ada):
    ada.hand_in(b"first")
    collect(ada.site, "quiz")
    write_files(ada.site.course, {"grades/quiz/feedback/ada.html": "The answers"})
    assert ada.hand_in(b"second")["counts"]
    assert "no feedback yet: ada" in return_feedback(ada.site, "quiz")[-1] and not ada.row()["feedback"]
    collect(ada.site, "quiz")
    assert "returned to 1 student." in return_feedback(ada.site, "quiz")[0]
    assert not ada.hand_in(b"third")["counts"]


def test_feedback_that_nbgraders_exchange_named_is_found_and_replaced(ada):
    write_files(ada.folder, {"exercises/quiz/Untitled.ipynb": "{}"})
    ada.hand_in(b"first")
    collect(ada.site, "quiz")
    ticket = (hand_ins(ada.box, "quiz")[0] / TICKET).read_text()
    names = [notebook_hash(secret=ticket, notebook_id=stem) for stem in ("quiz", "Untitled")]
    write_files(ada.box.feedback, {f"{name}.html": "7 points" for name in names})
    for score in ("7 points", "9 points"):
        assert ada.row()["feedback"]["is_new"]
        ada.list.fetch_feedback("quiz")
        assert (ada.folder / ada.row()["feedback"]["path"]).read_text() == score
        assert not ada.row()["feedback"]["is_new"]
        write_files(ada.site.course, {"grades/quiz/feedback/ada.html": "9 points"})
        return_feedback(ada.site, "quiz")


@pytest.mark.parametrize(
    ("extension", "hours", "verdict", "score"),
    [
        ("", 0.2, "counts.", "100"),
        ("", 30, "2 days late, which costs 20% of its score.", "80"),
        ("", 100, "5 days late, which costs 100% of its score.", "0"),
        ("ADA@example.edu", 30, "counts.", "100"),
        ("Ada Lovelace", 50, "1 day late, which costs 10% of its score.", "90"),
        ("bo", 30, "2 days late, which costs 20% of its score.", "80"),
    ],
)
@pytest.mark.usefixtures("no_running")
def test_the_lateness_on_a_receipt_is_the_graders(ada, extension, hours, verdict, score):
    course = Course(ada.site.course)
    outline = "[late]\npercent_a_day = 10\ngrace_minutes = 15\nmost_days = 3\n"
    outline += f"[assignment.quiz]\ndue = {DUE.isoformat()}\n"
    outline += f'extensions."{extension}" = {(DUE + timedelta(days=2)).isoformat()}' if extension else ""
    course.put("course.toml", outline)
    ada.hand_in(nbformat.writes(work(100)).encode(), DUE + timedelta(hours=hours))
    collect(ada.site, "quiz")
    export = course.put("class.csv", 'Student,ID,SIS Login ID,Section,quiz (1)\n"Lovelace, Ada",1,ada,A,\n')
    course.run("grade", "quiz", "submitted", "--canvas", export)
    brief_students(ada.site)
    assert ada.row()["receipts"][0]["text"].endswith(verdict)
    assert f"ada,quiz,{score},100" in (ada.site.course / "grades/quiz/grades.csv").read_text()
    assert bool(ada.row()["warning"]) == (score != "0")
    assert ("extension" in ada.row()["terms"]) == (extension not in ("", "bo"))


def test_a_withdrawn_assignment_is_refused_and_stays_in_the_list(ada):
    ada.hand_in(b"first")
    ada.release({NOTEBOOK: None, LESSON: notebook("One")})
    with pytest.raises(GraspError, match="quiz was NOT handed in: your teacher has withdrawn it"):
        ada.hand_in(b"second")
    row = ada.row()
    assert not row["can_submit"] and [receipt["counts"] for receipt in row["receipts"]] == [True]


def test_a_full_disk_is_explained(ada, monkeypatch):
    def fill(*_):
        raise OSError(errno.EDQUOT, "Disk quota exceeded")

    ada.release({LESSON: notebook("One")})
    monkeypatch.setattr("os.fsync", fill)
    for press in (lambda: ada.list.submit("quiz"), ada.list.fetch):
        with pytest.raises(GraspError, match=r"^[^.]*no disk space left for you, so delete[^.]*\.$"):
            press()
    assert not list(ada.box.inbound.iterdir())


def test_each_kind_of_release_is_announced_until_it_is_fetched(ada):
    assert ada.list.overview()["update"] == "" and ada.list.overview()["is_news_read"]
    (ada.folder / NOTEBOOK).write_bytes(notebook("The mass is 2 kg.", "mine = 1"))
    for files, sentence in [
        ({LESSON: notebook("One"), "exercises/hw2/data.csv": b"1"}, "released lesson 01 and hw2"),
        ({NOTEBOOK: notebook("The mass is 3 kg.")}, "updated quiz"),
        ({"exercises/hw2/more.csv": b"1"}, "updated hw2"),
        ({"library/grasp_edu/check.py": b"2"}, "updated the course's library"),
    ]:
        ada.release(files)
        assert ada.list.overview()["update"] == f"Your teacher has {sentence}."
        assert ada.list.fetch()["has_news"] and ada.list.overview()["update"] == ""
    (fix,) = [item for item in ada.list.overview()["news"] if item["title"] == f"Updated: {NOTEBOOK}"]
    assert fix["passages"] == [
        [["same", "The mass is"], ["removed", " 2"], ["added", " 3"], ["same", " kg."]]
    ]
    assert "mine = 1" in (ada.folder / NOTEBOOK).read_text()
    ada.list.read_news()
    assert not ada.list.fetch()["has_news"]


def test_a_fix_that_an_old_tab_has_overwritten_is_offered_again(ada):
    ada.release({NOTEBOOK: notebook("The mass is 3 kg.")})
    ada.list.fetch()
    (ada.folder / NOTEBOOK).write_bytes(notebook("The mass is 3 kg.", "mine = 1"))
    assert ada.list.overview()["update"] == ""
    (ada.folder / NOTEBOOK).write_bytes(notebook("The mass is 2 kg.", "mine = 2"))
    assert ada.list.overview()["update"] == "Your teacher has updated quiz."
    ada.list.fetch()
    assert ["added", " 3"] in ada.list.overview()["news"][0]["passages"][0]


def test_a_data_file_that_the_student_changed_is_kept_and_reported(ada):
    name = "exercises/quiz/data.csv"
    ada.release({name: b"1"})
    ada.list.fetch()
    (ada.folder / name).write_bytes(b"mine")
    ada.release({name: b"2"})
    assert ada.list.overview()["update"]
    ada.list.fetch()
    assert ada.list.overview()["news"][0]["title"] == f"Not updated: {name}"
    (ada.folder / name).rename(ada.folder / "mine.csv")
    assert ada.row()["lacks_files"] and not ada.list.overview()["update"]
    ada.list.fetch()
    assert (ada.folder / name).read_bytes() == b"2"
