"""Each common mistake of the homework is told its own cause, and a judge raises only declared kinds."""

import ast
import dataclasses
import importlib
import inspect
import itertools
import random

import pytest

from grasp_edu.checks import hw1, hw2, hw3, hw4, hw5, hw6
from grasp_edu.checks.answers import READING_KINDS, WRONG
from grasp_edu.checks.question import Question
from grasp_edu.checks.recording import read_recording
from grasp_edu.checks.teacher import answers_in, teacher_module
from grasp_edu.feedback import Mistake, NotYet, close
from tests.cases import sweep
from tests.checks.mutation import ASSIGNMENTS

QUESTIONS = {
    f"{assignment}-{name}": value
    for assignment in ASSIGNMENTS
    for name, value in vars(importlib.import_module(f"grasp_edu.checks.{assignment}")).items()
    if isinstance(value, Question)
}
ANSWERS = {name: answers_in(teacher_module(q.answers)) for name, q in QUESTIONS.items() if q.answers}


@pytest.fixture(autouse=True)
def no_pictures(monkeypatch):
    monkeypatch.setattr("IPython.display.display", lambda _: None)


def told(q, functions):
    """For each function, the common mistake that the visible check names, or WRONG, or None for a pass."""
    q = dataclasses.replace(q, off_limits=(), draw=None)
    kinds = [mistake.kind for mistake in answers_in(teacher_module(q.answers)).mistakes]
    for function in functions:
        try:
            q.check(function)
            yield None
        except NotYet as complaint:
            said = str(complaint).removeprefix("Not yet: ")
            yield next((kind for kind in kinds if said.startswith(f"{kind}.")), WRONG)


@pytest.mark.parametrize(
    "name", sweep([name for name, answers in ANSWERS.items() if answers.mistakes], keep="hw1")
)
def test_each_common_mistake_is_told_its_own_cause(name):
    """The mistakes run on this computer, and are compared with what was recorded on another."""
    mistakes = ANSWERS[name].mistakes
    said = told(QUESTIONS[name], [mistake.answer for mistake in mistakes])
    assert list(said) == [mistake.kind for mistake in mistakes]


@pytest.mark.parametrize(
    "name", sweep([name for name, answers in ANSWERS.items() if answers.together > 1], keep="hw1")
)
def test_two_mistakes_together_are_not_told_a_third(name):
    answers = ANSWERS[name]
    pairs = {parts: answer for parts, answer in answers.wrong_answers() if len(parts) == 2}
    chosen = random.Random(0).sample(list(pairs), 5)
    named = 0
    for parts, said in zip(chosen, told(QUESTIONS[name], map(pairs.get, chosen)), strict=True):
        kinds = [answers.mistakes[part].kind for part in parts]
        assert said in (WRONG, None, *kinds)
        named += said in kinds
    assert named


@pytest.mark.parametrize(
    ("q", "constant"),
    [
        *itertools.product([hw1.q2, hw2.q3, hw6.q1], [True, False]),
        *itertools.product([hw2.q4], itertools.product([True, False], repeat=2)),
        *itertools.product([hw1.q6, hw3.q1, hw3.q3, hw4.q3, hw4.q4, hw5.q6, hw6.q2], [0.0]),
        *itertools.product([hw5.q2], ["held", "located", "neither"]),
    ],
)
def test_a_guess_is_told_no_cause(q, constant):
    assert list(told(q, [lambda *_: constant])) == [WRONG]


@pytest.mark.parametrize("q", [hw5.q4, hw5.q5])
def test_the_recording_of_a_design_question_holds_no_design_that_passes(q):
    recording = read_recording(q.recording_file.read_text())
    for case, (_, *designs) in zip(q.cases, recording.results, strict=True):
        for design in designs:
            with pytest.raises(Mistake):
                q.judge(design.value, *case)
    assert any(0 in results for results in recording.wrong_answers.values())  # some mistakes do pass a case


@pytest.mark.parametrize("name", ANSWERS)
def test_what_was_recorded_is_what_the_right_answer_gives_today(name):
    """`release` notices a changed answer or judge, but not a change in the mechanics that they call."""
    q = QUESTIONS[name]
    recorded = read_recording(q.recording_file.read_text()).expected
    for case, then in zip([*q.cases, *q.confirming_cases], recorded, strict=True):
        now = ANSWERS[name].expected_for(case)
        if isinstance(now, dict):
            now, then = tuple(now.values()), tuple(then.values())
        assert close(now, then), case


@pytest.mark.parametrize("name", ANSWERS)
def test_what_was_recorded_has_the_words_of_today(name):
    recorded = QUESTIONS[name]._recording.mistakes
    assert [(each.kind, each.advice) for each in recorded] == [
        (each.kind, each.advice) for each in ANSWERS[name].mistakes
    ]


@pytest.mark.parametrize("name", [name for name, q in QUESTIONS.items() if q.draw])
def test_every_visible_case_can_be_drawn(name):
    q = QUESTIONS[name]
    for case in q.cases:
        assert q.draw(*case, **q._expected(case, q.draw))


def raised_kinds(module):
    """Every string in the first argument of a call to Mistake."""
    for call in ast.walk(ast.parse(inspect.getsource(module))):
        if isinstance(call, ast.Call) and getattr(call.func, "id", "") == "Mistake":
            for node in ast.walk(call.args[0]):
                if isinstance(node, ast.Name):
                    node = ast.Constant(getattr(module, node.id, None))
                if isinstance(node, ast.Constant) and isinstance(node.value, str):
                    yield node.value


@pytest.mark.parametrize("name", QUESTIONS)
def test_a_judge_raises_only_declared_kinds(name):
    module = inspect.getmodule(QUESTIONS[name].judge)
    neighbours = [q for q in QUESTIONS.values() if inspect.getmodule(q.judge) is module]
    declared = {WRONG, *READING_KINDS, *(kind for q in neighbours for kind in q.kinds)}
    assert set(raised_kinds(module)) <= declared
