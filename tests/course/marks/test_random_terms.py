"""Seeded random terms. After every step, each output agrees with the others and with the model below."""

import random
import re
import zipfile
from dataclasses import dataclass, field
from datetime import datetime, timedelta

import pytest

from tests.course.marks.quizzes import LATE_RULE, Course, canvas_export, csv_text, work, worksheet

pytestmark = pytest.mark.usefixtures("no_running")
OUTLINE = LATE_RULE.replace(
    "[late]", "weight = 1\n[assignment.test]\ndue = 2026-06-05 17:00:00\nweight = 3\n[late]"
)
WEIGHTS = {"quiz": 1, "test": 3}
LOGINS = ["al1", "bb2", "cd3", "de4", "ef5"]
TEAM = ["de4", "ef5"]  # they do the test together, and the quiz apart
DUE = datetime(2026, 6, 5, 17)


@dataclass
class Handed:
    score: int | None  # None for a PDF
    days_late: int
    is_doubtful: bool
    serial: int


@dataclass
class Model:
    copies: dict = field(default_factory=dict)
    #: A score, "excused" or "accepted", with the copy that counted at the time.
    decisions: dict = field(default_factory=dict)
    by_hand: dict = field(default_factory=dict)
    graded: set = field(default_factory=set)

    def mark(self, name, login):
        """The score that counts, and the status."""
        copy, (decided, about) = (
            self.copies.get((name, login)),
            self.decisions.get((name, login), (None, None)),
        )
        if decided == "excused":
            return None, "excused"
        if isinstance(decided, int):
            return decided, "graded" if about is copy else "review"
        if copy is None:
            return (0, "missing") if name in self.graded else (None, "to come")
        if copy.score is None:
            return None, "not graded"
        score, marked = self.by_hand.get((name, login), (copy.score, copy))
        is_doubtful = (copy.is_doubtful or marked is not copy) and not (decided and about is copy)
        return score * (1 - copy.days_late / 10), "review" if is_doubtful else "graded"

    def total(self, login):
        marks = {name: self.mark(name, login) for name in WEIGHTS}
        counted = {
            name: score or 0
            for name, (score, status) in marks.items()
            if status not in ("excused", "to come")
        }
        weight = sum(WEIGHTS[name] for name in counted)
        total = sum(WEIGHTS[name] * score for name, score in counted.items()) / weight if weight else None
        statuses = {status for _, status in marks.values()}
        return total, "review" if statuses & {
            "review",
            "not graded",
        } else "so far" if "to come" in statuses else "complete"


class Teacher:
    """The quiz is on Moodle, whose worksheet has times. The test is on Canvas, and has a group."""

    def __init__(self, folder, seed):
        self.course, self.model, self.dice = Course(folder, OUTLINE), Model(), random.Random(seed)
        self.names = {login: f"{login[:2]}{login[0]} First{login[1]}" for login in LOGINS}
        self.downloads, self.serial = {"quiz": [], "test": []}, 100
        self.course.run(
            "enrol", self.course.put("roster.txt", "\n".join(f"{one}@example.edu" for one in LOGINS))
        )

    def step(self):
        name = self.dice.choice(list(WEIGHTS))
        actions = [self.hand_in] * 4 + [
            self.regrade,
            self.decide,
            self.decide,
            self.undo,
            self.use_formgrader,
        ]
        if self.dice.random() < 0.2:
            self.names[self.dice.choice(LOGINS)] += "x"
        return self.dice.choice(actions)(name)

    def hand_in(self, name):
        files = {}
        for login in self.dice.sample(LOGINS[:4] if name == "test" else LOGINS, self.dice.randint(1, 3)):
            self.serial += 1
            before = self.model.copies.get((name, login))
            days = min((before.days_late if before else 0) + self.dice.choice([0, 0, 1, 2]), 9) * (
                name == "quiz"
            )
            score = None if self.dice.random() < 0.15 else self.dice.randint(0, 100)
            copy = Handed(score, days, self.dice.random() < 0.25, self.serial)
            owners = self.team_of(name, login)
            self.model.copies |= {(name, owner): copy for owner in owners}
            sender = self.dice.choice(owners)
            number, written = LOGINS.index(sender) + 1, self.names[sender]
            if name == "quiz":
                path = f"{written}_{number + 50}_assignsubmission_file/a"
            else:
                prefix = "team" if len(owners) > 1 else written.replace(" ", "").lower()
                path = f"{prefix}_{number}_{self.serial}_a"
            # The serial number makes each copy's answer differ, even if its score does not.
            answer = work(f"{score}.{'0' * (self.serial - 100)}", "Odd." * copy.is_doubtful)
            files[path + (".pdf" if score is None else ".ipynb")] = (
                f"%PDF {self.serial}" if score is None else answer
            )
        self.downloads[name].append(self.course.put(f"{self.serial}.zip", files))
        self.model.graded.add(name)
        paths = self.downloads[name][self.dice.choice([0, -1]) :]
        return self.course.run("grade", name, *paths, *self.export(name))

    def regrade(self, name):
        if self.downloads[name]:
            return self.course.run("grade", name, self.dice.choice(self.downloads[name]), "--regrade")

    def decide(self, name):
        login = self.dice.choice(LOGINS)
        copy, (earlier, _) = (
            self.model.copies.get((name, login)),
            self.model.decisions.get((name, login), (None, 0)),
        )
        decided, words = self.dice.choice(
            [("excused", "--excused"), (score := self.dice.randint(0, 100), score)]
        )
        if self.model.mark(name, login)[1] == "review":
            decided, words = earlier if isinstance(earlier, int) else "accepted", "--accept"
        self.model.decisions[name, login] = (decided, copy)
        return self.course.run("mark", name, self.dice.choice([login.upper(), f"{login}@example.edu"]), words)

    def undo(self, _):
        if self.model.decisions:
            name, login = key = self.dice.choice(sorted(self.model.decisions))
            del self.model.decisions[key]
            return self.course.run("mark", name, login, "--undo")

    def use_formgrader(self, name):
        login = self.dice.choice(LOGINS[:3])
        if (copy := self.model.copies.get((name, login))) and copy.score is not None:
            self.model.by_hand[name, login] = (score := self.dice.randint(0, 100), copy)
            self.course.mark_by_hand(name, self.rows(name)[login]["student"], score)

    def team_of(self, name, login):
        return TEAM if name == "test" and login in TEAM else [login]

    def export(self, name):
        people = [(number, self.names[login], login) for number, login in enumerate(LOGINS, 1)]
        if name == "test":
            groups = [["login_id", "group_name"], *([login, "Team"] for login in TEAM)]
            export = canvas_export(
                *((written, number, login) for number, written, login in people), points=50
            )
            export = export.replace("quiz (71)", "other (70)")
            return (
                "--canvas",
                self.course.put("a.csv", export),
                "--groups",
                self.course.put("b.csv", csv_text(groups)),
            )
        rows = []
        for number, written, login in people:
            copy = self.model.copies.get((name, login))
            when = copy and DUE + timedelta(days=copy.days_late, minutes=copy.serial - 600)
            status = (
                f"Submitted - {copy.days_late - 1} days 16 hours late"
                if copy and copy.days_late
                else "Submitted"
            )
            rows.append(
                (
                    number + 50,
                    written,
                    f"{login}@example.edu",
                    status,
                    f"{when:%d %B %Y, %H:%M}" if when else "-",
                )
            )
        return "--moodle", self.course.put("c.csv", worksheet(*rows))

    def rows(self, name):
        return {row["login"].partition("@")[0]: row for row in self.course.rows(name).values()}


def number(cell):
    return pytest.approx(float(cell), abs=0.006) if cell else None


def check_assignment(teacher, name):
    course, rows = teacher.course, teacher.rows(name)
    expected = {login: teacher.model.mark(name, login) for login in LOGINS}
    assert {login: (number(row["score"]), row["status"]) for login, row in rows.items()} == expected

    for login, (score, status) in expected.items():
        shown = re.search(r"([\d.]+) out of 100", course.page(rows[login]["student"], name))
        assert number(shown and shown[1]) == score
        assert ("You are excused" in course.page(rows[login]["student"], name)) == (status == "excused")
    scores = [score for score, status in expected.values() if status in ("graded", "review")]
    assert f"{len(scores)} of 5 students have a score" in course.html(f"{name}/report.html").text
    if name not in teacher.model.graded:
        return

    if name == "quiz":
        cells = {row["Email address"][:3]: row["Grade"] for row in course.table("quiz/moodle.csv")}
    else:
        cells = {row["SIS Login ID"]: row["test (72)"] for row in course.table("test/canvas.csv")}
    for login, (score, status) in expected.items():
        cell = cells.get(login, "")
        if status == "excused":
            assert cell == ("EX" if name == "test" else "")
        elif cell or status != "missing":
            assert number(cell) == (score and score * (0.5 if name == "test" else 1))
    if name == "quiz":
        with zipfile.ZipFile(course.folder / "grades/quiz/moodle-feedback.zip") as archive:
            sent = {LOGINS[int(file.split("_")[1]) - 51]: archive.read(file) for file in archive.namelist()}
        pages = course.folder / "grades/quiz/feedback"
        handed_in = [login for assignment, login in teacher.model.copies if assignment == name]
        assert sent == {login: (pages / f"{rows[login]['student']}.html").read_bytes() for login in handed_in}


@pytest.mark.parametrize("seed", [0, *(pytest.param(seed, marks=pytest.mark.sweep) for seed in range(1, 10))])
def test_every_output_agrees_with_the_model_after_every_step(tmp_path, seed):
    teacher = Teacher(tmp_path, seed)
    model, course = teacher.model, teacher.course
    course.run("totals")
    for _ in range(20):
        before = {(name, login): model.mark(name, login) for name in WEIGHTS for login in LOGINS}
        # Formgrader writes no files, so the next command does.
        said = teacher.step() or course.run("totals")

        for name in WEIGHTS:
            if name in model.graded or any(key[0] == name for key in model.decisions):
                check_assignment(teacher, name)
        totals = {
            row["email"][:3]: (number(row["total %"]), row["status"]) for row in course.table("totals.csv")
        }
        assert totals == {login: model.total(login) for login in LOGINS}
        for (name, login), (old, status) in before.items():
            new, now = model.mark(name, login)
            if {status, now} <= {"graded", "review"} and abs(new - old) > 0.01:
                assert (
                    f"{teacher.rows(name)[login]['student']}: from {round(old, 2):g} to {round(new, 2):g}"
                    in said
                )
