"""The checks for homework 4: grasps in space, other metrics and robustness."""

from typing import Any

import numpy as np

from .._validation import Floats, tuple_text
from ..analysis import matrix as matrix_module
from ..analysis import wrenches as wrenches_module
from ..analysis.closure import force_closure
from ..analysis.grasp import Grasp
from ..analysis.quality import epsilon, hull_volume, task_quality
from ..plots.objects import grasp_scene
from ..plots.scene import Picture, Scene
from ..plots.solids import solid_scene
from ..shapes import Cylinder, Shape, Sphere, robustness
from ..shapes.robustness import closure_probability
from .answers import Mistake, close, read_fingers, read_number, read_numbers, refuse_corners
from .cases import BLOCK, FAILING, JUDGING_MODULES, arrays, describe, on_block
from .question import Question

__all__ = ["CAN", "q1", "q2", "q3", "q4", "q5", "q6"]

_BALL = Sphere(0.05)


def _judge_pyramid(answer: Any, point: Floats, normal: Floats, mu: float, edges: int) -> None:
    seen = f"For the normal {tuple_text(normal)}, mu {mu:g} and {edges} edges,"
    try:
        rows = read_numbers(answer, (edges, 6), f"shape ({edges}, 6): one wrench for each edge")
    except Mistake as mistake:
        if mistake.kind == "not finite numbers":
            advice = f"{seen} you return NaN. A cross product with a parallel vector is zero: pick another."
            raise Mistake("a tangent vanishes", advice) from None
        raise
    forces, n = rows[:, :3], normal / np.linalg.norm(normal)
    pushes = forces @ n
    sideways = forces - np.outer(pushes, n)
    if not close(pushes, np.ones(edges)):
        advice = "Use a unit normal, keep the tangents square to it, and do not shorten the edges."
        raise Mistake(
            "the normal force is not 1", f"{seen} your edges push with {tuple_text(pushes)}. {advice}"
        )
    leans = np.linalg.norm(sideways, axis=1)
    if not close(leans, np.full(edges, mu)):
        advice = "Each should be mu. Are both tangents unit vectors, and square to each other?"
        raise Mistake(
            "the edges are off the cone", f"{seen} your edges lean by {tuple_text(leans)}. {advice}"
        )
    angles = np.sort(np.arctan2(np.cross(sideways[0], sideways) @ n, sideways @ sideways[0]))
    gaps = np.diff(angles, append=angles[0] + 2 * np.pi)
    if not close(gaps, np.full(edges, 2 * np.pi / edges), 1e-5):
        advice = f"your edges are {tuple_text(np.degrees(gaps))} degrees apart. Do 0 and 2π both appear?"
        raise Mistake("the edges are unevenly spaced", f"{seen} {advice}")
    if close(rows[:, 3:], np.cross(forces, point)):
        raise Mistake("the moments have the opposite sign", "You take f × r. The moment is r × f.")
    if not close(rows[:, 3:], np.cross(point, forces)):
        raise Mistake("wrong moments", "Each edge has its own moment, r × e. Do not scale it.")


q1 = Question(
    _judge_pyramid,
    [
        (*arrays([-0.05, 0, 0], [1, 0, 0]), 0.5, 4),
        (*arrays([0, -0.03, -0.04], [0, 0.6, 0.8]), 0.5, 6),
        (*arrays([0, -0.03, -0.04], [0, 3, 4]), 0.5, 6),
        (*arrays(np.array([-1, -2, -2]) / 60, [1, 2, 2]), 0.5, 5),
        (*arrays([0, 0, 0.05], [0, 0, -1]), 0.5, 4),
        (*arrays([0, 0.05, 0], [0, -1, 0]), 0.5, 4),
    ],
    'lesson 08, "Wrenches with six numbers"',
    lambda point, _normal, mu, edges: solid_scene(
        _BALL.grasp_near([point], mu), _BALL, edges=edges, title=FAILING
    ),
    [wrenches_module, matrix_module],
)


def _judge_spin(answer: Any, p0: Floats, p1: Floats) -> None:
    wanted = "six numbers: a velocity, then a rate of turn"
    if isinstance(answer, tuple | list) and len(answer) == 2:
        answer = read_numbers(answer, (2, 3), wanted).ravel()  # the pair (v, ω), as the question writes it
    twist = read_numbers(answer, (6,), wanted)
    if not twist.any():
        raise Mistake("no motion", "Your twist is zero. It must turn the object.")
    scale = float(np.linalg.norm(twist[3:]) * np.linalg.norm([p0, p1]) + np.linalg.norm(twist[:3]))

    def stays_still(velocity: Floats, spin: Floats) -> bool:
        return close(velocity + np.cross(spin, [p0, p1]), np.zeros((2, 3)), scale=scale)

    velocity, spin = twist[:3], twist[3:]
    if stays_still(velocity, spin):
        return
    seen = f"For fingers at {tuple_text(p0)} and {tuple_text(p1)}, you return {tuple_text(twist)}."
    if stays_still(spin, velocity):
        raise Mistake("the rate of turn comes first", f"{seen} This course puts the velocity first.")
    if not spin.any() or not close(np.cross(spin, p1 - p0), np.zeros(3), scale=scale):
        raise Mistake("the axis is wrong", f"{seen} The rate of turn must point along the line between them.")
    if stays_still(-velocity, spin):
        raise Mistake("the velocity has the opposite sign", f"{seen} Solve v + ω × p = 0 for v.")
    moving = tuple_text(velocity + np.cross(spin, p0))
    raise Mistake("the axis misses the fingers", f"{seen} The object then moves at {moving} under finger 0.")


def _draw_spin(p0: Floats, p1: Floats) -> Scene:
    g = _BALL.grasp_near([p0, p1], 0.5)
    return solid_scene(g, _BALL, title=FAILING)


q2 = Question(
    _judge_spin,
    [
        arrays([-0.05, 0, 0], [0.05, 0, 0]),
        arrays([-0.04, 0, 0.03], [0.04, 0, 0.03]),
        arrays([0, -0.03, 0.04], [0.05, 0, 0]),
    ],
    'lesson 08, "Two hard fingers never close"',
    _draw_spin,
    JUDGING_MODULES,
)


def _judge_force(answer: Any, g: Grasp, loads: Floats) -> None:
    def needs(loads: Floats, g: Grasp = g) -> Floats:
        return np.array([1 / score if (score := task_quality(g, load)) else np.inf for load in loads])

    yours = (
        np.inf
        if isinstance(answer, float) and answer == np.inf
        else read_number(answer, "a force, or np.inf")
    )
    each = needs(loads)
    if np.isclose(yours, each.max(), rtol=1e-5):
        return
    seen = f"For {describe(g)} and the loads {', '.join(map(tuple_text, loads))}, you return {yours:.4g}."
    if np.isinf(each.max()):
        raise Mistake(
            "an impossible load is missed", f"{seen} No forces can balance one of them: return np.inf."
        )
    for value, kind, advice in [
        (needs(-loads).max(), "the load's sign is reversed", "The fingers must supply minus the load."),
        (
            needs(loads * [1, 1, g.length]).max(),
            "the load's moment is not scaled",
            "The rows hold τ / length.",
        ),
        (each.sum(), "the loads are added up", "They come one at a time, so the hardest decides."),
        (each.min(), "the easiest load decides", "The hardest one does."),
    ]:
        if np.isclose(yours, value, rtol=1e-5):
            raise Mistake(kind, f"{seen} {advice}")
    raise Mistake("wrong force", f"{seen} Minimise the sum of the rows' amounts, with none negative.")


_CRADLE = on_block([(-40, 0), (40, 0), (0, -30)], 0.5)
q3 = Question(
    _judge_force,
    [
        (_CRADLE, *arrays([[0, -2, 0]])),
        (_CRADLE, *arrays([[0, -2, 0], [0, 3, 0]])),
        (_CRADLE, *arrays([[0, 0, 0.1]])),
        (on_block([(-25, -30), (25, -30)], 0.5), *arrays([[0, -2, 0], [0, 1, 0]])),
    ],
    'lesson 09, "Four scores"',
    lambda g, loads: grasp_scene(g, BLOCK, load=loads[-1], title=FAILING),
    JUDGING_MODULES,
)


def _judge_survival(answer: Any, shape: Shape, aims: Floats, mu: float, misses: Floats) -> None:
    yours, landed = read_number(answer, "a share, from 0 to 1"), shape.grasp_near(aims + misses, mu)
    verdict = force_closure(landed)
    if close(yours, verdict.closed.mean(), scale=1):
        return
    seen = f"In these {len(misses)} trials {verdict.closed.sum()} are closed, and you return {yours:.4g}."
    stale = force_closure(landed.replace(normals=shape.grasp_near(aims).normals))
    together = force_closure(shape.grasp_near(aims + misses[:, :1], mu))
    for other, kind, advice in [
        (verdict.margin >= 0, "marginal counts as closed", "A marginal grasp does not hold."),
        (stale.closed, "the planned normals are kept", "A finger takes the normal where it lands."),
        (together.closed, "the fingers all miss alike", "Each finger has its own row of misses."),
    ]:
        if close(yours, other.mean(), scale=1):
            trial = int(np.argmax(other != verdict.closed))
            scene = grasp_scene(landed[trial], shape, title=f"Trial {trial} is {verdict.status[trial]}")
            raise Mistake(kind, f"{seen} {advice}", scene)
    raise Mistake("wrong share", f"{seen} Print each trial's contacts, normals and verdict.")


_AIMS = np.array([(-0.04, 0.02), (0.04, 0.02)])
q4 = Question(
    _judge_survival,
    [
        (BLOCK, _AIMS, 0.25, *arrays([[(0, 0), (0, 0)], [(0, 0), (0, -0.035)]])),
        (BLOCK, _AIMS, 0.25, *arrays([[(0, 0), (0, 0)], [(0.006, 0.012), (-0.006, 0.012)]])),
        (BLOCK, _AIMS, 0.25, *arrays([[(0, 0), (0, 0)], [(0, 0), (0, -0.02)]])),
    ],
    'lesson 09, "The fingers will miss"',
    lambda shape, aims, mu, misses: grasp_scene(
        shape.grasp_near(aims + misses[-1], mu), shape, title=FAILING
    ),
    [robustness],
)


def _judge_volumes(answer: Any, mu: float) -> None:
    pair = read_numbers(answer, (2, 3, 2), "two grasps, each three points (x, y)")
    big, small = (read_fingers(points, BLOCK, mu, range(3, 4)) for points in pair)
    refuse_corners(big, BLOCK)
    refuse_corners(small, BLOCK)
    named = {"A": big, "B": small}
    picture = Picture(
        [grasp_scene(g, BLOCK, verdict=force_closure(g), title=name) for name, g in named.items()]
    )
    if force_closure(big):
        raise Mistake("A is closed", f"With mu {mu:g}, grasp A holds. It must not.", picture)
    if not force_closure(small):
        raise Mistake("B is not closed", f"With mu {mu:g}, grasp B does not hold. It must.", picture)
    if hull_volume(big) < 2 * hull_volume(small):
        advice = (
            f"With mu {mu:g}, A's volume is {hull_volume(big):.3f} and B's is {hull_volume(small):.3f}. "
            "Fingers that are close together add little volume, and very different ones add much."
        )
        raise Mistake("A's hull is not twice as large", advice, picture)


q5 = Question(_judge_volumes, [(0.4,), (0.35,), (0.45,)], 'lesson 09, "Four scores"')

CAN = Cylinder(0.06, 0.12)


def _judge_can(answer: Any, least_epsilon: float, least_chance: float) -> None:
    points = read_numbers(answer, (3, 3), "three points (x, y, z), in metres")
    g = CAN.grasp_near(points, 0.4)
    if (gaps := np.linalg.norm(points - g.points, axis=1)).max() > 0.01 * CAN.radius:
        finger = gaps.argmax()
        advice = f"Finger {finger} is not on the can. Its nearest point is {tuple_text(g.points[finger])}."
        raise Mistake("a finger off the surface", advice)
    verdict = force_closure(g)
    picture = solid_scene(g, CAN, verdict=verdict)
    if (barred := (np.abs(g.normals[:, 2]) > 0.5) | (np.abs(g.points[:, 2]) < 0.02 - 1e-6)).any():
        advice = (
            f"Finger {barred.argmax()} is on the label or an end. Use the side, at least 20 mm from z = 0."
        )
        raise Mistake("a finger is out of bounds", advice, picture)
    if not verdict:
        raise Mistake(
            "no force closure", f"Your grasp is {verdict.status}. The dashed motion escapes.", picture
        )
    if epsilon(g) < least_epsilon:
        advice = f"ε is {epsilon(g):.3f}, short of {least_epsilon:g}. Balance the fingers about the centre."
        raise Mistake("ε is too small", advice, picture)
    chance = closure_probability(g, CAN, placement=0.003, friction=0.05)
    if chance.interval[0] < least_chance:
        advice = f"It stays closed in {chance}. Avoid the rims, and keep the squeeze deep in the cones."
        raise Mistake("the grasp is not robust", advice, picture)


q6 = Question(_judge_can, [(0.08, 0.98)], 'lesson 09, "Where the best grasp loses"')
