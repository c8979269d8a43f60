"""Practice in lesson 02."""

from typing import Any

import numpy as np

from ..._validation import Floats, tuple_text
from ...analysis.matrix import grasp_matrix
from ...feedback import Mistake, diagnose, read_numbers
from ...feedback.units import METRES
from ...plots.objects import grasp_scene
from ...plots.scene import Scene
from ..cases import BLOCK
from .expect import Judges, expect, leading_to
from .units import in_wrong_units, work_out


def _tangent_column(answer: Any) -> str:
    normal, tangent = grasp_matrix(BLOCK.grasp_near([(0.02, 0.03)])).T
    mistakes = [
        (normal, "That is the normal's column. Turn the normal by +90° to get the tangent."),
        (-tangent, "That tangent is turned by -90°. With +90°, (nx, ny) becomes (−ny, nx)."),
        (
            tangent * [1, 1, -1],
            "A push to the right, above the centre, turns the block clockwise, so its moment is negative.",
        ),
        *in_wrong_units(lambda arm: (1, 0, -arm), ("the lever arm", 0.03, METRES)),
    ]
    expect(answer, tangent, mistakes, "The normal points into the block, so it is (0, -1). Turn it by +90°.")
    return "The tangent runs along the top face, so its lever arm is the block's half-height."


_PINCH = BLOCK.grasp_near([(-0.04, -0.01), (0.04, 0.01)], mu=0.5)


def _read_forces(answer: Any, moment: float) -> Floats:
    """The answer, if it gives this moment and no force."""
    f = read_numbers(answer, (4,), "four numbers, (fn0, ft0, fn1, ft1)")
    wrench = grasp_matrix(_PINCH) @ f
    if not np.allclose(wrench, [0, 0, moment], rtol=0.01, atol=1e-3):
        # With the lever arms in millimetres, a student finds forces that are 1,000 times too small.
        mistakes = in_wrong_units(lambda arm: (0, 0, moment * 0.04 / arm), ("each lever arm", 0.04, METRES))
        seen = Mistake(
            "a wrong net wrench",
            f"G @ f is {tuple_text(wrench)}, not (0, 0, {moment}).",
            _forces_scene(f, cones=0),
        )
        raise diagnose(seen, leading_to(wrench, mistakes), "Cancel the forces first, and then scale them.")
    return f


def _forces_scene(f: Floats, cones: float) -> Scene:
    components = (grasp_matrix(_PINCH)[:2] * f).T  # one row (x, y) for each of fn0, ft0, fn1 and ft1
    forces = components.reshape(2, 2, 2).sum(axis=1)  # add each finger's two rows
    return grasp_scene(_PINCH, BLOCK, forces=forces, cones=cones)


def _moment_within_cones(answer: Any) -> str:
    f = _read_forces(answer, -0.2)
    push, ft = f[:2]
    if push < 0:
        raise Mistake(
            "a finger pulls", "The wrench is right, but a negative fn is a pull. Turn the block by friction."
        )
    if abs(ft) > 0.5 * push + 1e-9:
        advice = (
            f"The wrench is right, but a normal force of {push:g} N allows only {push / 2:g} N of friction, "
            f"and you ask for {abs(ft):g} N. Increase the normal forces, and adjust the tangential forces "
            "to keep the same moment."
        )
        raise Mistake("a force is outside its friction cone", advice, _forces_scene(f, cones=0.6))
    return "No normal force below 10 N can do it. Lesson 03 asks how to find that least squeeze."


def _pure_moment(answer: Any) -> str:
    f = _read_forces(answer, 0.2)
    if f[0] <= 1e-9:
        return (
            "But G does not check that fingers can supply f: yours needs a pull, or friction with no "
            "normal force."
        )
    return "Many other answers work too. The differences between them are the subject of the next lesson."


def _shifted_moment(answer: Any) -> str:
    moment, unit_mistakes = work_out(
        lambda c: 0.1 - (c[0] * -2 - c[1] * 3), ("the corner", (0.04, 0.03), METRES)
    )
    shift = 0.1 - moment
    mistakes = [
        (0.1, "Only a pure moment is the same about every point. This wrench has a force too."),
        (
            0.1 + shift,
            "You added c × F. Moving the reference point to c subtracts c from every contact's position, "
            "so subtract c × F.",
        ),
        *unit_mistakes,
    ]
    expect(answer, moment, mistakes, "Use τ − (cx·fy − cy·fx), with c = (0.04, 0.03).")
    return "The physical push is the same. Only its description changed."


JUDGES: Judges = {
    "02.1": _tangent_column,
    "02.2": _pure_moment,
    "02.3": _shifted_moment,
    "02.4": _moment_within_cones,
}
