"""Practice in lesson 17."""

from typing import Any

import numpy as np

from ...feedback.units import KILOGRAMS, MILLIMETRES
from .expect import Judges, expect
from .units import work_out


def _mass(answer: Any) -> str:
    def mass(metres_a_unit: float = 0.0254, power: int = 3, share: float = 1 / 6) -> float:
        return 2700 * share * 48 * metres_a_unit**power

    mistakes = [
        (mass(share=1), "That treats each a · N as a volume. The volume of a tetrahedron is a sixth of it."),
        (
            mass(share=1 / 3),
            "N is twice the face's area, so a tetrahedron has a sixth of a · N, not a third.",
        ),
        (mass(share=1 / 2), "Half of a · N is a prism's volume. A tetrahedron has a sixth."),
        (mass(power=1), "That converts the volume as if it were a length. Cube the 0.0254."),
        (mass(power=2), "That converts the volume as if it were an area. Cube the 0.0254."),
        (mass(0.001), "That reads the file in millimetres. Its numbers are inches."),
        (mass(0.01), "That reads the file in centimetres. Its numbers are inches."),
        (mass() / 2700, "That is the volume, in cubic metres. Multiply it by the density."),
        (1000 * mass(), "That would be right in grams, but the question asks for kilograms."),
    ]
    expect(answer, mass(), mistakes, "Find the volume in cubic inches, and then in cubic metres.")
    return (
        f"Read in millimetres, the same file would weigh {1e6 * mass(0.001):.0f} mg. Always check the size."
    )


def _least_height(answer: Any) -> str:
    def height(side: float = 25, tip: float = 10, tilt: float = np.radians(30)) -> float:
        return side * np.sin(tilt) + tip * np.cos(tilt)

    mistakes = [
        (
            height(side=15),
            "That is the finger's inner corner. The outer one is 10 mm farther out, and lower.",
        ),
        (height(side=40), "That takes the whole opening. Each finger starts w/2 from the origin."),
        (height(tip=0), "That is where the finger passes the contacts. Its tip goes 10 mm beyond them."),
        (height(side=0), "That is the middle of the fingertips. The tilt puts one finger lower than that."),
        (height(tilt=np.radians(60)), "That swaps sine and cosine. With no tilt, the answer must be 10 mm."),
        (abs(height(tilt=30)), "That comes from giving np.sin an angle in degrees. It takes radians."),
        (height() / 1000, "That would be right in metres, but the question asks for millimetres."),
    ]
    expect(
        answer,
        height(),
        mistakes,
        "The lowest corner has x = 25 and z = 10 mm. How far down does each of these coordinates put that "
        "corner, after the tilt?",
    )
    return "Upright, it needed only 10 mm. That is why flat parts are picked from straight above."


def _farthest(answer: Any) -> str:
    def offset(mass: float = 0.2, pad: float = 5, fingers: int = 2, gravity: float = 9.81) -> float:
        return pad * np.sqrt(max((fingers * 0.6 * 8 / (mass * gravity)) ** 2 - 1, 0))

    right, unit_mistakes = work_out(offset, ("the mass", 0.2, KILOGRAMS), unit=MILLIMETRES)
    ratio = 2 * 0.6 * 8 / (0.2 * 9.81)
    mistakes = [
        (offset(fingers=1), "That is for one finger. Both have friction, so W/S starts from 2μ."),
        (offset(gravity=1), "That uses the mass in place of the weight. The weight is mg."),
        (
            5 * ratio,
            "That uses all of the friction to resist the moment. Some friction must carry the weight, so "
            "keep the 1 under the square root.",
        ),
        (
            5 * (ratio - 1),
            "That adds the force's and the moment's fractions of their limits. Our formula adds their "
            "squares.",
        ),
        (right / 5, "That is e₁/r. Multiply it by r."),
        *unit_mistakes,
    ]
    expect(answer, right, mistakes, "Set the load at first slip, W/S, to mg/S, and solve for e₁.")
    return (
        "If the gripper's position may be wrong by 2 mm, aim a little closer to the centre of mass than that."
    )


JUDGES: Judges = {"17.1": _mass, "17.2": _least_height, "17.3": _farthest}
