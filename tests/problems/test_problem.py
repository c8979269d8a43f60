import dataclasses
import subprocess
import sys

import numpy as np
import pytest

from grasp_edu import GraspError
from grasp_edu.checks.answers import Mistake
from grasp_edu.problems import Ask, Problem, drill, generators
from grasp_edu.problems.asks import IMPLAUSIBLE
from grasp_edu.problems.dice import Dice, keep
from grasp_edu.problems.registry import generator
from tests.problems.samples import kind_of

PROBLEM = Problem(
    statement="",
    givens={},
    picture=None,
    asks=[Ask("gap", "mm", 1, 100), Ask("turn", "degrees", 5, 80)],
    answer=(20, 30),
    solution="",
    slips=[],
)


@pytest.mark.parametrize(
    ("answer", "form", "full"),
    [
        ((20.19, 29.71), None, None),
        (np.array([[20], [30]]), None, None),
        ((20.3, 30), None, "close, but not close enough"),
        ((50, 30), None, "a wrong value"),
        ((150, 30), None, "a wrong value"),
        ((5000, 30), IMPLAUSIBLE, IMPLAUSIBLE),
        ((20000, 30), IMPLAUSIBLE, "the wrong unit"),
        ((0.02, 30), "the wrong unit", "the wrong unit"),
        ((0.07, 30), "the wrong unit", "the wrong unit"),
        ((20, np.pi / 6), "the wrong unit", "the wrong unit"),
        (20, "wrong shape", "wrong shape"),
        ((20, np.nan), "not finite numbers", "not finite numbers"),
        ("20, 30", "not finite numbers", "not finite numbers"),
        ((20, ...), "not answered", "not answered"),
        (None, "not answered", "not answered"),
    ],
)
def test_the_form_check_sees_only_form(answer, form, full):
    assert kind_of(PROBLEM.check_form, answer) == form
    assert kind_of(dataclasses.replace(PROBLEM, answer=(70, 10)).check_form, answer) == form
    assert kind_of(PROBLEM.judge, answer) == full


def test_the_judge_says_which_number_is_wrong():
    with pytest.raises(Mistake) as caught:
        PROBLEM.judge((20, 50))
    assert caught.value.advice.startswith("Look again at: turn. The rest is right.")


@pytest.mark.parametrize(("answer", "told"), [((20, -30), True), ((-20, -30), True), ((25, -30), False)])
def test_the_judge_says_when_only_signs_are_wrong(answer, told):
    with pytest.raises(Mistake) as caught:
        PROBLEM.judge(answer)
    assert ("check the signs" in caught.value.advice) == told


@pytest.mark.parametrize(
    ("written", "read"),
    [
        (
            "Lift a 8 N book, a 890 g jar and a 11.5 g pen.",
            "Lift an 8 N book, an 890 g jar and an 11.5 g pen.",
        ),
        ("A 80 mm block. A 18 mm pin.", "An 80 mm block. An 18 mm pin."),
        ("A 110 mm block has a 180 g lid, with point A 80 mm up.",) * 2,
    ],
)
def test_an_article_suits_the_number_that_was_drawn(written, read):
    assert dataclasses.replace(PROBLEM, statement=written).statement == read


def test_dice_reach_both_ends_and_keep_words_apart():
    dice = Dice("seed")
    assert {dice.number(0.1, 0.3, 0.1) for _ in range(50)} == {0.1, 0.2, 0.3}
    assert sorted(dice.shuffled(range(9))) == list(range(9))
    assert Dice("ab", "c").number(0, 10**6) != Dice("a", "bc").number(0, 10**6)


@pytest.mark.parametrize("seed", ["1", "", "Zoë 李", "\ud800", '", "sheet', "x" * 10_000], ids=range(6))
def test_any_text_is_a_seed_and_each_purpose_has_its_own_problem(seed):
    kind = generators()["net_wrench"]
    statements = [kind.problem(purpose, seed).statement for purpose in ("drill", "sheet", "exam", "drill")]
    assert len(set(statements)) == 3


def test_bad_input_is_explained():
    with pytest.raises(GraspError, match="Did you mean 'sheet'"):
        generators()["net_wrench"].problem("sheets", "1")
    with pytest.raises(GraspError, match="seed must be text"):
        generators()["net_wrench"].problem("sheet", 1)
    with pytest.raises(GraspError, match="lesson must be '01' or"):
        drill(1)
    with pytest.raises(GraspError, match="number must be a whole number"):
        drill("01", "ab123")
    with pytest.raises(GraspError, match="Widen the ranges"):
        generator("01", "Twists", minutes=1)(lambda dice: keep(0, 1)).problem("drill", "1")


def test_building_problems_loads_no_plotting_or_jupyter():
    code = (
        "import sys; from grasp_edu.problems import generators;"
        "[each.problem('sheet', '1') for each in generators().values()]; print(*sys.modules)"
    )
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not {"matplotlib", "IPython"} & set(loaded)
