"""Question 3: a load for which the pyramids ask at least twice the true force."""

from typing import Any

import numpy as np

from ..._validation import Floats, brief, tuple_text
from ...analysis.forces import contact_forces
from ...analysis.grasp import Grasp
from ...errors import Infeasible, SolverError
from ...plots.solids import solid_scene
from ...shapes import Sphere
from ..answers import Mistake, read_numbers
from ..question import Question

BALL = Sphere(0.04)

_OFF = "a finger is off the surface"
_NO_LOAD = "there is no load"
_TOO_HARD = "even round cones cannot balance the load"
_REFUSED = "the pyramids cannot balance the load"
_DOUBTFUL = "the load is exactly at the limit of friction"
_CHEAP = "the pyramids need less than twice the force"


def _read(answer: Any, mu: float) -> tuple[Grasp, Floats]:
    if not isinstance(answer, tuple | list) or len(answer) != 2:
        raise Mistake("wrong shape", f"Return two things, the points and the force, not {brief(answer)}.")
    points = read_numbers(answer[0], (None, 3), "the points first, with one row (x, y, z) for each finger")
    force = read_numbers(answer[1], (3,), "the force second, as three numbers")
    if not 2 <= len(points) <= 4:
        raise Mistake("wrong number of fingers", f"You give {len(points)}. Use 2 to 4 fingers.")
    distances = np.linalg.norm(points, axis=1)
    finger = np.abs(distances - BALL.radius).argmax()
    if abs(distances[finger] - BALL.radius) > 0.01 * BALL.radius:
        advice = f"Finger {finger} is {distances[finger]:.4g} m from the centre. The ball's radius is 0.04 m."
        raise Mistake(_OFF, advice)
    if not force.any():
        raise Mistake(_NO_LOAD, "A force of 0 needs no fingers at all. Give a force that is not zero.")
    return BALL.grasp_near(points, mu), force


def _total(g: Grasp, force: Floats, edges: int | str) -> float:
    try:
        return contact_forces(g, [*force, 0, 0, 0], edges).normal_forces.sum()
    except Infeasible:
        return np.inf
    except SolverError:
        raise Mistake(
            _DOUBTFUL,
            "The solver cannot tell whether the fingers can balance this load. "
            "Move slightly away from the limit of friction.",
        ) from None


def _judge(answer: Any, mu: float, edges: int) -> None:
    g, force = _read(answer, mu)
    exact, pyramids = _total(g, force, "round"), _total(g, force, edges)
    seen = f"With mu {mu:g}, {edges} edges and your force {tuple_text(force)},"
    picture = solid_scene(g, BALL, edges=edges)
    if exact == np.inf:
        advice = (
            f"{seen} no contact forces balance the load. Choose a load that friction can hold, but only just."
        )
        raise Mistake(_TOO_HARD, advice, picture)
    if pyramids == np.inf:
        advice = (
            f"{seen} round cones need {exact:.4g} N, but no forces inside the pyramids balance the load. "
            "Change your answer so that it needs slightly less friction."
        )
        raise Mistake(_REFUSED, advice, picture)
    if pyramids < 2 * exact * (1 - 1e-6):
        advice = (
            f"{seen} the pyramids need {pyramids:.4g} N, which is {pyramids / exact:.3f} times the true "
            f"{exact:.4g} N. A pyramid loses the most friction in a direction midway between two edges. That "
            "loss matters most when the fingers are close to slipping."
        )
        raise Mistake(_CHEAP, advice, picture)


q3 = Question(
    judge=_judge,
    cases=[(0.5, 4), (0.5, 8), (0.7, 12)],
    lesson='lesson 14, "What the pyramid costs"',
    kinds=[_OFF, _NO_LOAD, _TOO_HARD, _REFUSED, _DOUBTFUL, _CHEAP],
)
