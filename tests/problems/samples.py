"""The problems that the tests share, built once."""

import functools

import pytest

from grasp_edu.checks.answers import Mistake
from grasp_edu.problems import generators
from tests.cases import repeats, sweep

SEEDS = repeats(300)
every_generator = pytest.mark.parametrize("name", sweep(generators(), keep=tuple(generators())[::5]))


def problems(name, count=SEEDS):
    return [_problem(name, index) for index in range(count)]


@functools.cache
def _problem(name, index):
    return generators()[name].problem("sheet", f"student{index}")


def kind_of(method, answer):
    """The kind of mistake that a problem's method finds, or None."""
    try:
        method(answer)
    except Mistake as mistake:
        return mistake.kind
    return None
