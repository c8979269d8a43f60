"""The right answer and the common mistakes of question 1."""

from collections.abc import Callable

import numpy as np

from grasp_edu._validation import Floats
from grasp_edu.checks.cases import cross, unit
from grasp_edu.checks.planar_mistakes import FORMULA, arm_mistakes, moment_mistakes, scale_mistakes, unchanged
from grasp_edu.checks.teacher import mistake_maker
from grasp_edu.feedback import CommonMistake


def answer(
    points: Floats,
    forces: Floats,
    center: Floats,
    *,
    arm: Callable = np.subtract,
    moment: Callable = cross,
    scale: float = 1,
    force: Callable = unchanged,
    add: Callable = lambda wrenches: wrenches.sum(axis=0),
    arrange: Callable = unchanged,
) -> Floats:
    forces = force(forces)
    return arrange(add(np.column_stack([forces, scale * moment(arm(points, center), forces)])))


def _without_brackets(points: Floats, forces: Floats, center: Floats) -> Floats:
    (x, y), (fx, fy) = points.T, forces.T
    return np.array([fx, fy, x - center[0] * fy - y - center[1] * fx]).sum(axis=1)


_ADD_ALL = "Add up the wrenches of all the contacts."

expected = answer
mistake = mistake_maker(answer)

MISTAKES = [
    *moment_mistakes(answer),
    *arm_mistakes(answer),
    *scale_mistakes(answer),
    mistake("the moment's sign is dropped", FORMULA, moment=lambda r, f: np.abs(cross(r, f))),
    mistake(
        "every force is taken as perpendicular to its position vector",
        FORMULA,
        moment=lambda r, f: np.hypot(*r.T) * np.hypot(*f.T),
    ),
    mistake(
        "the position vectors are made unit vectors",
        "A longer lever arm gives a larger moment.",
        arm=lambda p, c: unit(p - c),
    ),
    mistake("the forces are made unit vectors", "Use each force as it is given.", force=unit),
    mistake("only the first contact counts", _ADD_ALL, add=lambda wrenches: wrenches[0]),
    mistake("only the last contact counts", _ADD_ALL, add=lambda wrenches: wrenches[-1]),
    mistake("the wrenches are averaged", _ADD_ALL, add=lambda wrenches: wrenches.mean(axis=0)),
    mistake("the wrenches are not added", _ADD_ALL, add=unchanged),
    mistake("only the last moment counts", _ADD_ALL, add=lambda w: np.append(w[:, :2].sum(axis=0), w[-1, 2])),
    mistake(
        "the moment comes first",
        "This course writes the force first: (fx, fy, tz).",
        arrange=lambda wrench: np.roll(wrench, 1),
    ),
    mistake(
        "the whole wrench is reversed",
        "Return the wrench that the forces apply, not the wrench that would balance them.",
        arrange=np.negative,
    ),
    CommonMistake(
        "the forces are added before their moments are taken",
        "Each force has its own lever arm. Compute each moment first, and then add the moments.",
        lambda p, f, c: answer(p.mean(axis=0, keepdims=True), f.sum(axis=0, keepdims=True), c),
    ),
    CommonMistake(
        "the brackets around point − center are missing",
        "Subtract center from the point before you multiply by the force.",
        _without_brackets,
    ),
    mistake("only the last force counts", _ADD_ALL, add=lambda w: np.append(w[-1, :2], w[:, 2].sum())),
    mistake(
        "the force's components are added together",
        "Sum only over the contacts, with axis=0.",
        arrange=lambda wrench: np.append(wrench[..., :2].sum(), wrench[..., 2]),
    ),
    CommonMistake(
        "only the moment is returned", "A wrench contains the net force too.", lambda *case: answer(*case)[2]
    ),
]
TOGETHER = 2
