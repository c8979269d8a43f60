"""A teacher's own question: what is recorded of its answers, what a student is told, and what they earn."""

import re
import runpy
import shutil

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.extra.numpy import array_shapes, arrays

from grasp_edu.checks.recording import read_recording, record
from grasp_edu.checks.releasing import new_recordings
from grasp_edu.checks.teacher import TeacherAnswers
from grasp_edu.errors import GraspError
from grasp_edu.feedback import CommonMistake, NotYet, close
from tests.cases import ROOT, repeats

JUDGES = """
from grasp_edu.checks.question import Question
from grasp_edu.feedback import WRONG, Mistake, close, read_numbers

def judge(answer, x, *, expected):
    if not close(read_numbers(answer, (2,), "two numbers"), expected):
        raise Mistake(WRONG, f"For {x} you return {answer}.")

q1 = Question(judge=judge, cases=[(2,), (3,), (-4,)], lesson="lesson 99", answers="quiz/line")
"""
ANSWERS = """
from grasp_edu.checks.teacher import mistake_maker

def expected(x, *, slope=2, shift=0, fold=lambda x: x):
    return slope * fold(x) + shift, x**2

mistake = mistake_maker(expected)
MISTAKES = [
    mistake("folded", "Keep the sign.", fold=abs),
    mistake("too steep", "Double it.", slope=3),
    mistake("shifted", "Add nothing.", shift=1),
    mistake("flat", "Use the slope.", slope=0),
    mistake("divided by zero", "Do not divide.", fold=lambda x: x / (x - 3)),
]
TOGETHER = 2
NO_CREDIT = ["flat"]
"""
GROUPS = {"small": [(1,), (5,)], "large": [(50,)], "odd": [(7,)], "negative": [(-6,)]}


@pytest.fixture
def quiz(tmp_path, monkeypatch):
    folder = tmp_path / "course/solutions/quiz"
    (folder / "feedback").mkdir(parents=True)
    (folder / "judges.py").write_text(JUDGES)
    (folder / "feedback/line.py").write_text(ANSWERS)
    monkeypatch.chdir(folder)
    return folder


def question_in(folder):
    return runpy.run_path(str(folder / "judges.py"))["q1"]


def write_recordings(quiz):
    recordings = new_recordings(quiz.parents[1], "quiz")
    for path, text in recordings.items():
        path.parent.mkdir(exist_ok=True)
        path.write_text(text)
    return recordings


@pytest.fixture
def students(quiz, tmp_path, monkeypatch):
    """The question on a computer that has the recording and no answers."""
    write_recordings(quiz)
    folder = shutil.copytree(quiz, tmp_path / "student", ignore=shutil.ignore_patterns("feedback"))
    monkeypatch.chdir(folder)
    return question_in(folder)


def complaint(q, function):
    with pytest.raises(NotYet) as caught:
        q.check(function)
    return str(caught.value)


def test_a_mistake_is_named_if_it_gives_every_result(students):
    said = complaint(students, lambda x: (3 * x, x**2))
    assert said == "Not yet: too steep. For 2 you return (6, 4). Double it. See lesson 99."


def test_a_mistake_that_gives_only_the_failing_result_is_not_named(students):
    assert "cannot tell why" in complaint(students, lambda x: (x + 4, x**2))


def test_a_mistake_that_raises_an_error_is_named(students):
    assert "divided by zero" in complaint(students, lambda x: (2 * x / (x - 3), x**2))


def test_of_two_mistakes_made_together_the_one_that_spoils_the_case_shown_is_named(students):
    said = complaint(students, lambda x: (3 * abs(x), x**2))
    assert said.startswith("Not yet: too steep. For 2 you return")
    assert "another mistake too" in said


def test_another_computers_rounding_changes_nothing(students, capsys):
    students.check(lambda x: (2 * x * (1 + 1e-9), x**2))
    assert "Correct" in capsys.readouterr().out
    assert "too steep" in complaint(students, lambda x: (3 * x * (1 - 1e-9), x**2))


@pytest.mark.parametrize(
    ("function", "words"),
    [
        (lambda x: (-2 * x, -(x**2)), "opposite sign"),
        (lambda x: (x, x**2 / 2), "Doubled"),
        (lambda x: (x**2, 2 * x), "opposite order"),
        (lambda x: (0.5 / x, x**-2), "Inverted"),
        (lambda x: (2 * x**2, x**3), "cannot tell why"),  # halving fixes only the first case
        (lambda x: (1j - 2 * x, 1j - x**2), "not finite numbers"),
    ],
)
def test_a_repair_is_named_only_if_it_fixes_every_case(students, function, words):
    said = complaint(students, function)
    assert words in said
    assert ("would be right" in said) == (words not in ("cannot tell why", "not finite numbers"))


def test_a_student_cannot_run_a_hidden_case(students):
    with pytest.raises(GraspError, match=r"solutions/quiz/feedback/line\.py"):
        students.require(lambda x: (2 * x, x**2), [(9,)])


def test_a_lost_recording_is_a_clear_error(students):
    students.recording_file.unlink()
    with pytest.raises(GraspError, match=r"line\.json, which is missing"):
        students.check(lambda x: (2 * x, x**2))


def test_a_recording_is_made_again_only_when_its_sources_change(quiz):
    first = write_recordings(quiz)
    answers = quiz / "feedback/line.py"
    answers.write_bytes(ANSWERS.replace("\n", "\r\n").encode())
    assert first and not write_recordings(quiz)
    answers.write_text(ANSWERS.replace("Double it.", "The slope is 2."))
    assert "The slope is 2." in complaint(question_in(quiz), lambda x: (3 * x, x**2))  # before any release
    assert write_recordings(quiz).keys() == first.keys()
    answers.write_text(ANSWERS)
    assert write_recordings(quiz) == first


def test_a_recording_follows_a_corrected_data_file(quiz):
    reading = ANSWERS.replace("slope=2,", "slope=float(np.loadtxt('slope.csv')),")
    (quiz / "feedback/line.py").write_text(f"import numpy as np\n{reading}")
    for slope in (2, 5):
        (quiz / "slope.csv").write_text(f"{slope}\n")
        [text] = write_recordings(quiz).values()
        assert read_recording(text).expected[0][0] == 2 * slope
        assert not write_recordings(quiz)


def test_a_teachers_notes_on_a_homework_do_not_outdate_the_librarys_recordings(tmp_path):
    folder = shutil.copytree(ROOT / "solutions/hw1", tmp_path / "solutions/hw1")
    (folder / "rubric.md").write_text("Be generous.")
    assert new_recordings(tmp_path, "hw1") == {}


def test_a_recording_is_made_again_when_a_mistake_that_questions_share_changes(quiz, tmp_path, monkeypatch):
    monkeypatch.setattr("grasp_edu.checks.question.__file__", str(tmp_path / "question.py"))
    assert write_recordings(quiz) and not write_recordings(quiz)
    (tmp_path / "planar_mistakes.py").write_text("ADVICE = 'Other words.'")
    assert write_recordings(quiz)


@pytest.mark.parametrize(
    ("function", "points"),
    [
        (lambda x: (2 * x, x**2), 8),
        (lambda x: (2 * abs(x), x**2), 6),  # spoils one group
        (lambda x: (3 * x, x**2), 6),  # spoils every group
        (lambda x: (-2 * x, -(x**2)), 6),  # not listed, but one repair fixes it
        (lambda x: (3 * x + 1, x**2), 4),
        (lambda x: (0, x**2), 0),  # listed in NO_CREDIT
        (lambda x: (7 * x, x**2), 0),
        ({2: (6, 4), 3: (9, 9), -4: (-12, 16)}.get, 0),  # a mistake's recorded results
        ({2: (-4, -4), 3: (-6, -9), -4: (8, -16)}.get, 0),
    ],
)
def test_each_common_mistake_costs_one_group(quiz, function, points):
    assert question_in(quiz).score(function, 8, GROUPS) == points


def test_the_question_in_the_instructors_guide_works_as_printed(quiz):
    guide = (ROOT / "docs/how-to/add-an-assignment.md").read_text(encoding="utf-8")
    for name, code in re.findall(r"(?s)```python\n# (\S+)\n(.*?)```", guide):
        (quiz / name).write_text(code)
    q1 = question_in(quiz)
    assert "the angle is in degrees" in complaint(q1, lambda mu: np.degrees(np.arctan(mu)))
    assert q1.score(lambda mu: np.arctan2(mu, 1), 8, {"rough": [(1.5,)]}) == 8


VALUES = st.recursive(
    st.none()
    | st.booleans()
    | st.text(max_size=5)
    | st.floats()
    | arrays(
        float, array_shapes(min_dims=1, max_dims=3, min_side=0, max_side=3), elements=st.floats(-1e9, 1e9)
    ),
    lambda parts: st.tuples(st.text(max_size=2), parts) | st.tuples(st.none(), parts).map(list),
    max_leaves=3,
)


@settings(max_examples=repeats(60), deadline=None, derandomize=True)
@given(VALUES)
def test_any_plain_result_survives_recording(value):
    answers = TeacherAnswers(lambda: value, [CommonMistake("kind", "advice", lambda: value)], 1, ())
    recording = read_recording(record(answers, [()], lambda *_: False, "digest"))
    np.testing.assert_equal(recording.expected[0], value)
    assert close(value, recording.results[0][1].value)
