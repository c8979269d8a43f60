import sys

import numpy as np
import pytest
from scipy.spatial import ConvexHull

import grasp_edu as ge
from grasp_edu.checks import practice
from grasp_edu.checks.answers import Mistake, read_fingers, read_number
from grasp_edu.checks.cases import BLOCK
from grasp_edu.checks.lessons import _judges
from grasp_edu.checks.question import Question
from grasp_edu.feedback import NotYet


def judge_double(answer, x):
    if read_number(answer) != 2 * x:
        raise Mistake("not doubled", f"For {x} you return {answer}.")


DOUBLE = Question(judge=judge_double, cases=[(1,), (2,)], lesson="lesson 99")


def test_a_right_answer_that_warns_writes_nothing_to_stderr(capsys, recwarn):
    def noisy(x):
        print("debugging", file=sys.stderr)
        return 2 * x + 1 / (np.float64(1) / 0)

    assert DOUBLE.check(noisy) is None
    assert DOUBLE.score(noisy, 5, {"all": [(3,)]}) == 5
    assert capsys.readouterr().err == ""
    assert not recwarn


def test_memorising_the_visible_cases_earns_nothing():
    memorised = {1: 2, 2: 4}.get
    DOUBLE.check(memorised)
    with pytest.raises(NotYet, match="hidden case"):
        DOUBLE.require(memorised, [(3,)])


def test_hidden_inputs_stay_hidden(capsys):
    def leaky(x):
        print(x)
        raise ValueError(x)

    assert DOUBLE.score(leaky, 5, {"large": [(987654,)]}) == 0
    assert capsys.readouterr().out == "large: the code raised an error\n"


def test_an_error_points_at_the_students_line():
    def faulty(x):
        return [][x]

    with pytest.raises(NotYet, match=r"at the line `return \[\]\[x\]`:\nIndexError"):
        DOUBLE.check(faulty)


@pytest.mark.parametrize("points", [np.eye(3)[:2], [(0, 0, 0), (1, 0, 0), (0, 1, 0), (1, 1, 0)]])
def test_a_long_error_is_cut_to_its_first_paragraph(points):
    with pytest.raises(NotYet, match=r"QhullError: QH\d+ [^|]+\)\.\nSee "):
        DOUBLE.check(lambda x: ConvexHull(points))


@pytest.mark.parametrize("answer", [False, "2", None, [2, 2], np.nan, {}, object()])
def test_odd_answers_fail_with_words(answer):
    with pytest.raises(NotYet, match="Not yet"):
        DOUBLE.check(lambda x: answer)


@pytest.mark.parametrize("number", _judges())
@pytest.mark.parametrize(
    "answer", [..., None, (..., 1), [(..., 1)], "five", np.nan, 1e6, [], [-1e6] * 3, [[1, 2], [3]]]
)
def test_practice_never_raises_and_never_praises_nonsense(number, answer, capsys):
    practice(number, answer)
    assert "Correct" not in (said := capsys.readouterr().out)
    assert said.startswith(("Not yet", "Not answered yet"))


def test_an_unknown_practice_question_is_an_error():
    with pytest.raises(ge.GraspError, match="question must be"):
        practice("1.1", 3)


def test_points_measured_from_a_corner_are_noticed():
    with pytest.raises(Mistake) as caught:
        read_fingers([(0, 0.04), (0.06, 0.06)], BLOCK, 0.3, range(2, 3))
    assert "lower left corner" in caught.value.advice


@pytest.mark.parametrize(
    ("factor", "words"),
    [(1000, "not millimetres"), (100, "not centimetres"), (0.001, "Multiplied"), (2, "Halved"), (700, "")],
)
def test_a_change_of_units_is_named_only_if_it_puts_the_fingers_on_the_outline(factor, words):
    with pytest.raises(Mistake) as caught:
        read_fingers(factor * np.array([(-0.04, 0.01), (0.02, 0.03)]), BLOCK, 0.3, range(2, 3))
    assert words in caught.value.advice
    assert (caught.value.kind == "a finger off the outline") == (factor in (2, 700))
