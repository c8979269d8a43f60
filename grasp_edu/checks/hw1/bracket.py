"""Question 7: fingers that hold a bracket against three loads, within a budget of force."""

from typing import Any

import numpy as np

from ..._validation import tuple_text
from ...plots.objects import grasp_scene
from ...shapes import Polygon
from ..answers import Mistake, read_fingers, refuse_corners
from ..cases import balance
from ..question import Question

BRACKET = Polygon(np.array([[-40, -30], [40, -30], [40, 0], [-10, 0], [-10, 40], [-40, 40]]) / 1000)
BRACKET_LOADS = {"weight": (0.0, -3.0, 0.0), "cable": (-2.0, 2.0, 0.0), "screwdriver": (0.0, -3.0, -0.12)}
_BRACKET_MU = 0.3
_FORCE_BUDGET = 7.0


def _judge(answer: Any, loads: dict[str, Any]) -> None:
    g = read_fingers(answer, BRACKET, _BRACKET_MU, range(2, 4))
    refuse_corners(g, BRACKET)
    for name, load in loads.items():
        held = balance(g, load)
        if held is None:
            raise Mistake(
                "a load cannot be balanced",
                f"No forces in your cones balance the {name} load {tuple_text(load)}. "
                "Which finger could oppose this load?",
                grasp_scene(g, BRACKET, load=load, title=f"The {name} load"),
            )
        if (total := held.normal_forces.sum()) > _FORCE_BUDGET + 1e-9:
            raise Mistake(
                "a load takes too much force",
                f"The {name} load takes {total:.2f} N of normal force in total, and the limit is "
                f"{_FORCE_BUDGET:g} N. A finger needs less force to carry a load along its normal "
                "than to carry it by friction.",
                grasp_scene(g, BRACKET, forces=held.forces, load=load, title=f"The {name} load"),
            )


q7 = Question(
    judge=_judge,
    cases=[(BRACKET_LOADS,)],
    lesson='lesson 03, "Balancing a load"',
    kinds=["a load cannot be balanced", "a load takes too much force"],
)
