"""What any question says about an answer's form: its shape and its units."""

import numpy as np
import pytest

from grasp_edu import shapes
from grasp_edu.checks import hw2
from grasp_edu.checks.answers import OFF_OUTLINE, WRONG, Mistake, read_fingers, read_numbers
from grasp_edu.feedback import NotYet

WEDGE = shapes.Polygon([(0, 0), (0.08, 0), (0, 0.06)])
ON_WEDGE = np.array([(0.02, 0), (0, 0.02), (0.04, 0.03)])


def reading(points):
    with pytest.raises(Mistake) as caught:
        read_fingers(points, WEDGE, 0, range(1, 4))
    return caught.value


def complaint(q, function):
    with pytest.raises(NotYet) as caught:
        q.check(function)
    return str(caught.value)


@pytest.mark.parametrize("points", [ON_WEDGE + 0.005, 20 * ON_WEDGE, [(0.12, 0)]])
def test_points_off_an_outline_through_the_origin_are_given_no_false_cause(points):
    mistake = reading(points)
    assert mistake.kind == OFF_OUTLINE
    assert "Halved" not in mistake.advice


@pytest.mark.parametrize(("factor", "unit"), [(1000, "millimetres"), (100, "centimetres")])
def test_wrong_units_are_named_on_an_outline_through_the_origin(factor, unit):
    assert unit in reading(factor * ON_WEDGE).advice


@pytest.mark.parametrize(
    ("answer", "words"), [(ON_WEDGE.T, "transpose"), (WEDGE.project(ON_WEDGE), "a pair")]
)
def test_a_shape_that_is_nearly_right_is_explained(answer, words):
    with pytest.raises(Mistake) as caught:
        read_numbers(answer, (None, 2), "points")
    assert words in caught.value.advice


def test_quoted_code_keeps_its_hyphens():
    assert Mistake(WRONG, "You return -1 at `x[-1]`.").advice == "You return −1 at `x[-1]`."


def test_points_for_one_size_of_block_are_told_so():
    tripod = np.array([(-0.03, -0.03), (0.03, -0.03), (0, 0.03)])
    assert "same points" in complaint(hw2.q5, lambda *_: tripod)
    assert "same points" not in complaint(hw2.q5, lambda width, _: tripod * width / 0.08)
