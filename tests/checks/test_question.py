import sys

import numpy as np
import pytest

import grasp_edu as ge
from grasp_edu.checks import practice
from grasp_edu.checks.answers import Mistake, read_number
from grasp_edu.checks.lessons import _judges
from grasp_edu.checks.question import NotYet, Question


def judge_double(answer, x):
    if read_number(answer) != 2 * x:
        raise Mistake("not doubled", f"For {x} you return {answer}.")


DOUBLE = Question(judge_double, [(1,), (2,)], "lesson 99")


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
    assert "yet." in said


def test_an_unknown_practice_question_is_an_error():
    with pytest.raises(ge.GraspError, match="question must be"):
        practice("1.1", 3)
