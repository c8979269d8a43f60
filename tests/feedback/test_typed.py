import contextlib
import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from grasp_edu.feedback import UNANSWERED, Mistake
from grasp_edu.feedback.typed import LONGEST_ANSWER, UNREADABLE, readings

MATRIX = ((1.5, -2), (3, 4))


@pytest.mark.parametrize(
    ("text", "meant"),
    [
        ("3.4 / 6.2", 3.4 / 6.2),
        (" −5\N{NO-BREAK SPACE}", -5),
        ("2^3 + 2**3 + 2³", 24),
        ("2√2 × π", 2 * math.sqrt(2) * math.pi),
        ("answer = np.degrees(np.arctan(1))", 45),
        ("1.5E-3", 0.0015),
        ("0,548", 0.548),
        ("0,05", 0.05),
        ("3,4 / 6,8", 0.5),
        ("hypot(3,4)", 5),
        ("2, -6, 0.06", (2, -6, 0.06)),
        ("2,-6,1", (2, -6, 1)),
        ("2 -6 0.06", (2, -6, 0.06)),
        ("2 -6", (2, -6)),
        ("(2; -6; 0,06)", (2, -6, 0.06)),
        ("1,5, 2,5", (1.5, 2.5)),
        ("1,5 2,5", (1.5, 2.5)),
        ("(1 + 1) / 2; 3 * (1 + 1)", (1, 6)),
        ("np.array([1, 2])", (1, 2)),
        ("[(1.5, -2), (3, 4)]", MATRIX),
        ("(1,5; -2); (3; 4)", MATRIX),
        ("[1.5 -2; 3 4]", MATRIX),
        ("1.5, -2; 3, 4", MATRIX),
        ("True", True),
        ("no", False),
        ("Marginal", "marginal"),
    ],
)
def test_the_first_reading_of_the_right_shape_is_what_was_meant(text, meant):
    shape = np.array(meant, dtype=object).shape
    read = next(each for each in readings(text) if np.array(each, dtype=object).shape == shape)
    assert np.ravel(read).tolist() == pytest.approx(np.ravel(meant).tolist())


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("9**9**9", "larger than"),
        ("1e999 - 1e999", "larger than"),
        ("9" * 200, "larger than"),
        ("1" * (LONGEST_ANSWER + 1), "longer than"),
        ("1 / 0", "divides by zero"),
        ("sqrt(-1)", "no real value"),
        ("(-8)**0.5", "no real value"),
        ("sqrt()", "too few"),
        ("5.75 N", "Leave out the units"),
        ("3in", "Leave out the units"),
        ("2 * mu", "`mu` is not a number"),
        ("print(1)", "`print` is not a number"),
        ("(1).real", "Type numbers"),
        ("[0] * 10**9", "Type numbers"),
        ("1 << 10**9", "Type numbers"),
        ("2j", "Type numbers"),
        ("<b>1</b>", "Type numbers"),
        ("(" * LONGEST_ANSWER, "Type numbers"),
    ],
)
def test_anything_else_is_refused_with_a_reason(text, words):
    with pytest.raises(Mistake) as refused:
        readings(text)
    assert refused.value.kind == UNREADABLE
    assert words in refused.value.advice


def test_an_empty_box_is_not_a_wrong_answer():
    with pytest.raises(Mistake, match=UNANSWERED):
        readings("  ")


@given(
    st.lists(st.floats(-1e9, 1e9), min_size=2, max_size=6), st.sampled_from([", ", "; ", " "]), st.booleans()
)
def test_numbers_are_read_back_in_either_notation(numbers, separator, decimal_commas):
    text = separator.join(f"{number:.3f}" for number in numbers)
    read = readings(text.replace(".", ",") if decimal_commas else text)
    meant = tuple(float(f"{number:.3f}") for number in numbers)
    assert next(each for each in read if np.shape(each) == (len(numbers),)) == meant


@given(st.text() | st.text("0123456789.,;+-*/^()[] ej√π'\\"))
def test_any_text_is_read_or_refused(text):
    with contextlib.suppress(Mistake):
        assert readings(text)
