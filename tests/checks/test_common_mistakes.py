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
from grasp_edu.checks.teacher import answers_in, teacher_module
from grasp_edu.feedback import NotYet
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


@pytest.mark.parametrize("name", [name for name, answers in ANSWERS.items() if answers.mistakes])
def test_each_common_mistake_is_told_its_own_cause(name):
    """The mistakes run on this computer, and are compared with what was recorded on another."""
    mistakes = ANSWERS[name].mistakes
    said = told(QUESTIONS[name], [mistake.answer for mistake in mistakes])
    assert list(said) == [mistake.kind for mistake in mistakes]


@pytest.mark.parametrize("name", [name for name, answers in ANSWERS.items() if answers.together > 1])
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
