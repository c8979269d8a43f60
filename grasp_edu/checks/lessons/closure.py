"""Practice in lessons 04 to 06."""

from typing import Any

import numpy as np

from ..._validation import tuple_text
from ...analysis.antipodal import least_friction
from ...analysis.closure import force_closure, form_closure
from ...analysis.escape import escape_region
from ...analysis.grasp import Grasp
from ...analysis.wrenches import primitive_wrenches
from ...feedback import Mistake, read_numbers
from ...feedback.units import DEGREES, METRES, check_size
from ...plots.objects import grasp_scene
from ...plots.regions import escape_scene
from ...shapes.gallery import GALLERY
from ..answers import refuse_corners
from ..cases import BLOCK
from .expect import Judges, expect
from .units import TANGENT_OF_DEGREES, in_wrong_units, read_contacts, read_height


def _primitive(answer: Any) -> str:
    right, other = primitive_wrenches(BLOCK.grasp_near([(0.01, 0.03)], 0.4))
    givens = ("the point", (0.01, 0.03), METRES), ("L", 0.05, METRES)
    mistakes = [
        (other, "That is the other edge, n − mu·t. The tangent is the normal turned by +90°: (1, 0)."),
        (right * [1, 1, 0.05], "Now divide the moment by L."),
        (right * [1, 1, -1], "The moment's sign is reversed. It is rx·ey − ry·ex."),
        (right / np.hypot(1, 0.4), "Leave the edge as n + mu·t. It has unit normal force, not unit length."),
        *in_wrong_units(lambda r, length: (0.4, -1, (r[0] * -1 - r[1] * 0.4) / length), *givens),
    ]
    expect(answer, right, mistakes, "Find the edge e = n + mu·t first, then (ex, ey, (r × e) / L).")
    return "Both components of this edge turn the block clockwise."


def _weights(answer: Any) -> str:
    weights = read_numbers(answer, (4,), "four weights")
    if weights.min() <= 0:
        raise Mistake(
            "a weight that is not positive",
            "Every coefficient (weight) must be above zero. A finger cannot pull, and the proof must "
            "use every wrench.",
        )
    total = weights @ [(1, 0, 1), (-1, 0, 2), (0, 1, -1), (0, -1, -1)]
    if np.abs(total).max() > 0.01 * weights.max():
        raise Mistake(
            "the wrenches do not cancel",
            f"With those coefficients, the wrenches add up to {tuple_text(total)}, not zero.",
        )
    return "Any positive multiple of (2, 2, 3, 3) is a proof."


def _escape(answer: Any) -> str:
    twist = read_numbers(answer, (3,), "three numbers")
    powers = np.array([(1, 0, 1), (-1, 0, 2), (0, 1, -1), (0, -1, 3)]) @ twist
    if not twist.any():
        raise Mistake("no motion", "That twist is no motion at all. An escape must move.")
    if powers.min() < -1e-9 * np.abs(twist).max():
        advice = f"The dot products are {tuple_text(powers)}, so finger {powers.argmin()} blocks that motion."
        raise Mistake("a blocked motion", advice)
    return f"The dot products are {tuple_text(powers)}, and none is negative."


def _least(answer: Any) -> str:
    least = least_friction(Grasp([(0, 0), (0.05, 0)], [(1, 0), (-0.8, 0.6)]))
    mistakes = [
        (0, "That is enough for finger 0. The line must be inside finger 1's cone too."),
        (
            np.degrees(np.arctan(least)),
            "That is the angle, in degrees. The friction coefficient must exceed the tangent of the angle.",
        ),
        (
            np.arctan(least),
            "That is the angle, in radians. The friction coefficient must exceed the tangent of the angle.",
        ),
        (np.tan(np.degrees(np.arctan(least))), TANGENT_OF_DEGREES),
        (
            0.6,
            "That is the sine of the angle. The friction coefficient must exceed the tangent of the angle.",
        ),
        (
            1 / least,
            "That ratio is upside down. Divide the normal's component across the line by its component "
            "along the line.",
        ),
        (
            least / 2,
            "The fingers cannot share the tilt. The line must be inside each cone, so the larger angle "
            "decides.",
        ),
    ]
    expect(
        answer,
        least,
        mistakes,
        "Find the angle between finger 1's normal and the line, and take its tangent.",
    )
    return "The face with the larger tilt determines the friction coefficient that the whole pinch needs."


def _round_the_disc(answer: Any) -> str:
    cone = np.degrees(np.arctan(0.5))
    mistakes = [
        (cone, "That is the cone's half-angle. The line tilts only half as fast as the finger goes round."),
        (180 - 2 * cone, "That is the angle between the fingers. The question asks how far one has moved."),
        *in_wrong_units(lambda: 2 * cone, unit=DEGREES),
    ]
    expect(
        answer, 2 * cone, mistakes, "After a slide of φ, the line makes an angle of φ / 2 with each normal."
    )
    return (
        "The finger can move that far in either direction, which is why the stripes on the disc's map are "
        "so wide."
    )


def _wedge_pinch(answer: Any) -> str:
    wedge = GALLERY["wedge"]
    g = read_contacts(answer, wedge, 0.62, 2)
    refuse_corners(g, wedge)
    if not force_closure(g):
        scene = grasp_scene(g, wedge, cones=1.0)
        scene.line(g.points, dashed=True)
        raise Mistake(
            "not in force closure",
            "The line between your fingers is outside a cone. Choose a line that makes the same angle with "
            "both normals.",
            scene,
        )
    return f"Your pinch needs a friction coefficient above {least_friction(g):.3f}."


def _clockwise_center(answer: Any) -> str:
    center = read_numbers(answer, (2,), "a point (x, y)")
    check_size(center, METRES, 0, 2)
    nest = BLOCK.grasp_near([(-0.025, -0.03), (0.025, -0.03), (-0.04, 0.01)])
    region = escape_region(nest)
    if not region.allows(center, -1):
        scene = escape_scene(nest, BLOCK)
        scene.dot(center, radius=6)
        fault = "allows only a counter-clockwise turn" if region.allows(center, 1) else "is blocked by a pin"
        raise Mistake("a blocked turn", f"That centre {fault}. Look for the clockwise arrow.", scene)
    return "As the block starts to turn about that point, it moves into none of the pins."


def _fourth_pin(answer: Any) -> str:
    g = BLOCK.grasp_near([(-0.02, -0.03), (0.02, 0.03), (-0.04, -0.01), (0.04, read_height(answer))])
    if not form_closure(g):
        advice = "The block can still turn about the marked points. Move the pin until they vanish."
        raise Mistake("no form closure", advice, escape_scene(g, BLOCK))
    return "One pair of pins turns the block each way, so the pairs can press against each other."


def _stops(answer: Any) -> str:
    mistakes = [
        (
            4,
            "That many stops could locate the body, but they cannot pull. One more stop must press it "
            "against the others.",
        ),
        (
            8,
            "Two stops for each degree of freedom are enough, but fewer also work, because one stop can "
            "block several motions.",
        ),
        (7, "Seven is for a free body with six degrees of freedom. This one has fewer."),
    ]
    expect(
        answer,
        4 + 1,
        mistakes,
        "To first order, d degrees of freedom take at least d + 1 frictionless contacts.",
    )
    return "It takes five points to surround the origin in four dimensions."


JUDGES: Judges = {
    "04.1": _primitive,
    "04.2": _weights,
    "04.3": _escape,
    "05.1": _least,
    "05.2": _round_the_disc,
    "05.3": _wedge_pinch,
    "06.1": _clockwise_center,
    "06.2": _fourth_pin,
    "06.3": _stops,
}
