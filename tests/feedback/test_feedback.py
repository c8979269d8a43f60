import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from grasp_edu.feedback import (
    UNANSWERED,
    WRONG,
    CommonMistake,
    Mistake,
    NotYet,
    close,
    diagnose,
    report,
)

SEEN = Mistake(WRONG, "You give 4.", picture="the case")
SIGN, HALF, GRAMS, SWAP = (
    CommonMistake(name, f"Look at the {name}.", 4) for name in ["sign", "half", "grams", "swap"]
)
RESULTS = st.recursive(
    st.none() | st.booleans() | st.floats(width=32) | st.integers(-9, 9) | st.text("ab1", max_size=2),
    lambda parts: st.lists(parts, max_size=3) | st.tuples(parts, parts),
    max_leaves=6,
)


@given(RESULTS, RESULTS, st.booleans())
def test_any_two_results_can_be_compared_and_each_agrees_with_itself(one, other, each):
    assert close(one, one, each=each) is True
    assert close(one, other, each=each) in (True, False)


@pytest.mark.parametrize(
    ("yours", "expected", "options", "agrees"),
    [
        ([100, 1.9], [100, 1], {"share": 0.01}, True),
        ([100, 2.1], [100, 1], {"share": 0.01}, False),
        ([100.9, 1.009], [100, 1], {"share": 0.01, "each": True}, True),
        ([100, 1.02], [100, 1], {"share": 0.01, "each": True}, False),
        (0.5, 0, {"share": 0.01, "scale": 100}, True),
        (1e-3, 0, {}, False),
        ([[1], [2]], [1, 2], {}, True),
        ([1, 1], 1, {}, False),
        ([np.inf, 2], [np.inf, 1], {}, False),
        ("1", 1, {}, False),
        (1 + 1j, 1, {}, False),
        (10**400, 1, {}, False),
        (None, np.nan, {}, False),
        ((True, [1, 2]), (True, np.array([1, 2 + 1e-9])), {}, True),
        ((False, [1, 2]), (True, [1, 2]), {}, False),
    ],
)
def test_close(yours, expected, options, agrees):
    assert close(yours, expected, **options) is agrees


def test_the_only_mistake_that_fits_is_named():
    found = diagnose(SEEN, [SIGN, SIGN], "No idea.")
    assert (found.kind, found.advice, found.picture) == ("sign", "You give 4. Look at the sign.", "the case")


def test_two_mistakes_that_fit_are_listed_and_neither_is_counted():
    found = diagnose(SEEN, [SIGN, HALF], "No idea.")
    assert found.kind == WRONG
    assert found.advice.endswith("(1) Sign. Look at the sign. (2) Half. Look at the half.")


def test_two_kinds_that_share_their_advice_are_still_two():
    assert diagnose(SEEN, [SIGN, CommonMistake("order", SIGN.advice, 4)]).kind == WRONG


@pytest.mark.parametrize("fitting", [[], [SIGN, HALF, GRAMS, SWAP]])
def test_no_cause_is_offered_if_none_or_many_fit(fitting):
    found = diagnose(SEEN, fitting, "No idea.")
    assert (found.kind, found.advice) == (WRONG, "You give 4. No idea.")


def test_a_mistake_that_is_part_of_every_explanation_is_named():
    found = diagnose(SEEN, [(HALF, SIGN), (SIGN, GRAMS)])
    assert found.kind == "sign"
    assert "another mistake too" in found.advice


@pytest.mark.parametrize(
    ("mistake", "words"),
    [
        (Mistake("the sign", "You give -4."), "Not yet: the sign. You give −4. See lesson 01."),
        (Mistake(UNANSWERED, "Give a number."), "Not answered yet. Give a number."),
    ],
)
def test_practice_prints_the_words_that_a_graded_check_raises(mistake, words, capsys):
    report(mistake, "lesson 01")
    assert capsys.readouterr().out == f"{words}\n"
    with pytest.raises(NotYet) as caught:
        report(mistake, "lesson 01", graded=True)
    assert str(caught.value) == words
