"""An answer in a wrong unit is stopped by the visible check, and named when it is marked."""

import numpy as np
import pytest

from grasp_edu.feedback import Mistake
from grasp_edu.feedback.units import WRONG_UNIT
from grasp_edu.problems import flaws, generators
from grasp_edu.problems.asks import IMPLAUSIBLE, MISTAKEN_UNITS
from tests.problems.samples import every_generator, kind_of, problems


def scaled(problem, factor, which):
    """The right answer with some numbers multiplied, and all rounded to four figures."""
    numbers = [value * factor if index in which else value for index, value in enumerate(problem.answer)]
    return [float(f"{number:.4g}") for number in numbers]


def in_wrong_units(problem):
    """Each unit mistake, made in all the numbers that have that unit, and then in each number alone."""
    for index, ask in enumerate(problem.asks):
        together = [other for other, each in enumerate(problem.asks) if each.unit == ask.unit]
        for unit in ask.mistaken_units:
            yield unit, scaled(problem, unit.factor, together)
            if not problem.is_design:
                yield unit, scaled(problem, unit.factor, [index])


def mistake_in(method, answer):
    with pytest.raises(Mistake) as caught:
        method(answer)
    return caught.value


@every_generator
def test_every_unit_that_is_asked_for_is_listed(name):
    assert {ask.unit for ask in problems(name)[0].asks} <= set(MISTAKEN_UNITS)


@every_generator
def test_a_wrong_unit_is_named_by_the_visible_check_and_by_the_marking(name):
    for problem in problems(name)[:60]:
        for unit, answer in in_wrong_units(problem):
            visible, marked = mistake_in(problem.check_form, answer), mistake_in(problem.judge, answer)
            assert (visible.kind, marked.kind) == (WRONG_UNIT, WRONG_UNIT)
            assert f"{unit.mistaken}, but the question asks for {unit.name}" in visible.advice
            assert f"{unit.mistaken}, but the question asks for {unit.name}" in marked.advice


@every_generator
def test_a_factor_of_1000_from_the_working_is_noticed_in_any_number(name):
    for problem in problems(name)[:30]:
        for index, ask in enumerate(() if problem.is_design else problem.asks):
            for factor in (1000, 1 / 1000):
                answer = scaled(problem, factor, [index])
                assert kind_of(problem.judge, answer) in (WRONG_UNIT, *(each.kind for each in problem.slips))
                if ask.most / ask.least < 190:
                    assert kind_of(problem.check_form, answer) in (WRONG_UNIT, IMPLAUSIBLE)


@every_generator
def test_a_mass_left_in_grams_does_not_pass_the_visible_check(name):
    for problem in problems(name)[:60]:
        for mistake in problem.slips:
            # In one generator it gives a negative number of a usual size, which only the marking names.
            if mistake.kind == flaws.GRAMS.kind and name != "hardest_shake":
                assert kind_of(problem.check_form, mistake.answer) in (WRONG_UNIT, IMPLAUSIBLE)


@every_generator
def test_the_visible_check_says_the_same_whatever_the_right_answer_is(name):
    first, *others = problems(name)[:4]
    random = np.random.default_rng(0)

    def said(problem, answer):
        return kind_of(problem.check_form, answer) and mistake_in(problem.check_form, answer).advice

    for factor in (1, 1000, 1 / 1000, 180 / np.pi, np.pi / 180, *10 ** random.uniform(-5, 5, 10)):
        answer = factor * np.array(first.answer)
        assert {said(other, answer) for other in others} == {said(first, answer)}


@every_generator
def test_units_are_not_blamed_for_a_plausible_wrong_answer(name):
    for problem, other in zip(problems(name)[:60], reversed(problems(name)), strict=False):
        assert kind_of(problem.judge, other.answer) not in (WRONG_UNIT, IMPLAUSIBLE)


def test_watts_for_milliwatts():
    problem = generators()["power_budget"].problem("sheet", "ab123")
    watts = scaled(problem, 1 / 1000, [0, 1])
    assert "P0 looks like watts" in mistake_in(problem.check_form, watts).advice
    assert "P1 would be right in watts" in mistake_in(problem.judge, watts).advice
    assert problem.share_right(watts) == 0
    assert problem.share_right(scaled(problem, 1 / 1000, [0])) == 0.5
    assert "does not make it right" in mistake_in(problem.judge, 1.1 * np.array(watts)).advice


def test_a_design_that_is_1000_times_too_small_is_told_so():
    problem = generators()["set_the_dials"].problem("sheet", "ab123")
    assert "1,000 times too small" in mistake_in(problem.judge, np.array(problem.answer) / 1000).advice
