"""Practice in lesson 10."""

from typing import Any

import numpy as np

from ...analysis.closure import form_closure
from ...feedback import Mistake
from ...holds import arrangement
from ...plots.regions import escape_scene
from ..answers import refuse_corners
from .expect import Judges, expect
from .units import read_contacts


def _fewest_on_a_shaft(answer: Any) -> str:
    mistakes = [
        (2, "Two contacts can locate it, but a twist that opens both gaps remains. Add one more contact."),
        (4, "That is for a free part in the plane, with d = 3. The shaft leaves two degrees of freedom."),
        (7, "That is for a free part in space, with d = 6. The shaft leaves two degrees of freedom."),
    ]
    expect(answer, 2 + 1, mistakes, "Count the degrees of freedom d that the shaft leaves, and use d + 1.")
    return "The argument never used what the degrees of freedom are, only how many there are."


def _tries_for_a_hold(answer: Any) -> str:
    rate = 0.0045
    mistakes = [
        (
            0.5 / rate,
            "The probabilities of the tries do not add. All n tries fail with probability (1 − 0.0045)ⁿ.",
        ),
        (np.log(0.5) / np.log(1 - 0.45), "That takes the rate as 0.45. As a fraction, 0.45% is 0.0045."),
        (
            1 / rate,
            "That is the average number of tries. The question asks when the probability of a success "
            "reaches one half.",
        ),
    ]
    expect(answer, np.log(0.5) / np.log(1 - rate), mistakes, "Solve (1 − 0.0045)ⁿ = 0.5 with logarithms.")
    return "A fixture that holds with seven contacts comes from design, and almost never from chance."


def _better_twin(answer: Any) -> str:
    square = arrangement("twin").shape
    g = read_contacts(answer, square, 0.0, 4)
    refuse_corners(g, square)
    if not (verdict := form_closure(g)):
        advice = (
            "The square can still move, as drawn. Make one pair of opposite contacts turn it "
            "clockwise, and the other pair counter-clockwise."
        )
        raise Mistake("not in form closure", advice, escape_scene(g, square))
    if verdict.margin < 0.35:
        advice = f"It is held, with a margin of {verdict.margin:.3f}. Longer lever arms give larger moments."
        raise Mistake("too small a margin", advice)
    return f"The margin is {verdict.margin:.3f}, with the same count and the same rank as the pinwheel."


JUDGES: Judges = {"10.1": _fewest_on_a_shaft, "10.2": _tries_for_a_hold, "10.3": _better_twin}
