"""Problems for lesson 10."""

import math

from .. import flaws, sketches
from ..dice import Dice
from ..plane import NORMALS, Block, cross, dot
from ..problem import Ask, Flaw, Numbers, Problem
from ..registry import generator
from ..writing import added, table, tex

_CLOSING = Flaw(
    "every sign is reversed", "Those are closing speeds. A gap opens as the part moves along the normal."
)
_NO_TURN = Flaw(
    "the turn is missing",
    "That includes only the translation. For the rotation, add the moment of each contact's normal times ω.",
)
_SIDE_SIGN = Flaw(
    "the side contact's moment is reversed", "Check row 2. A push along x at the height y has the moment −y."
)
_NO_SIDE_MOMENT = Flaw(
    "the side contact's moment is missing",
    "Contact 2 is not level with the centre, so the rotation changes its gap too.",
)


@generator("10", "Reading one row", minutes=9)
def gap_speeds(dice: Dice) -> Problem:
    block = Block.draw(dice)
    faces = ["bottom", "right", "top", "left"]
    points = [block.point_on(face, dice) for face in faces]
    normals = [NORMALS[face] for face in faces]
    slide = (dice.signed(1, 9), dice.signed(1, 9))
    spin = dice.signed(0.1, 0.6, 0.05)
    moments = [cross(point, n) for point, n in zip(points, normals, strict=True)]

    def speeds(spin: float) -> Numbers:
        return tuple(dot(n, slide) + moment * spin for n, moment in zip(normals, moments, strict=True))

    rows = [
        (str(index), n, moment, dot(n, slide), moment * spin, speed)
        for index, (n, moment, speed) in enumerate(zip(normals, moments, speeds(spin), strict=True))
    ]
    blocking = [index for index, speed in enumerate(speeds(spin)) if speed < 0]
    verdict = (
        f"A negative speed would close a gap, so contact {blocking[0]} is enough to block this twist."
        if blocking
        else "No speed is negative, so this twist is an escape, although the part is touched on every side."
    )
    return Problem(
        statement=rf"""
            A block is centred on the origin. Frictionless contacts 0 to 3 touch its bottom, right, top and
            left faces, at ${tex(points[0])}$, ${tex(points[1])}$, ${tex(points[2])}$ and ${tex(points[3])}$
            mm. Suppose that its centre starts to move at ${tex(slide)}$ mm/s, as it turns at $\omega =
            {tex(spin)}$ rad/s. How fast would each gap open? A gap that would close has a negative speed.""",
        givens={"points": points, "slide": slide, "spin": spin},
        picture=lambda: sketches.part(
            block.outline,
            "A block with a contact on each side",
            list(zip(points, normals, strict=True)),
            dots=[((0, 0), "centre")],
        ),
        asks=[Ask(f"gap {index}", "mm/s", 0.5, 50) for index in range(4)],
        answer=speeds(spin),
        solution=rf"""
            A gap opens at $n_x v_x + n_y v_y + (x n_y - y n_x)\,\omega$. The length $L$ cancels, so we need
            not choose one. With the moments in millimetres, the speeds are in mm/s.

            {table(["Contact", "Normal", "Moment", "From the slide", "From the turn", "Gap speed"], rows)}

            {verdict}""",
        slips=[
            flaws.MOMENT_REVERSED.giving(speeds(-spin)),
            _CLOSING.giving(tuple(-speed for speed in speeds(spin))),
            _NO_TURN.giving(speeds(0)),
        ],
    )


@generator("10", "Locating and holding", minutes=9)
def located_not_held(dice: Dice) -> Problem:
    block = Block.draw(dice)
    inside = block.width / 2 - 5
    bottom = -block.height / 2
    x0 = -dice.number(10, inside)
    x1 = dice.number(10, inside)
    side = block.point_on("left", dice)
    speeds = dice.shuffled([0, dice.number(1, 12), dice.number(1, 12)])
    spin = (speeds[1] - speeds[0]) / (x1 - x0)
    vx, vy = speeds[2] + side[1] * spin, speeds[0] - x0 * spin
    return Problem(
        statement=rf"""
            Three frictionless contacts locate a block that is centred on the origin. Contacts 0 and 1 are
            under it, at $x = {tex(x0)}$ and ${tex(x1)}$ mm. Contact 2 is on its left face, at $y =
            {tex(side[1])}$ mm. Show that they do not hold it: find the motion that opens gaps 0, 1 and 2
            at ${tex(speeds)}$ mm/s. Give the velocity of the centre, and the angular velocity $\omega$ in
            degrees per second.""",
        givens={"x0": x0, "x1": x1, "y2": side[1], "speeds": speeds},
        picture=lambda: sketches.part(
            block.outline,
            "A block with two contacts under it and one on its left",
            [((x0, bottom), (0, 1)), ((x1, bottom), (0, 1)), (side, (1, 0))],
            dots=[((0, 0), "centre")],
        ),
        asks=[Ask("vx", "mm/s", 0.5, 25), Ask("vy", "mm/s", 0.5, 25), Ask("ω", "degrees/s", 1, 35)],
        answer=(vx, vy, math.degrees(spin)),
        solution=rf"""
            **The rows.** Each gap opens at $n_x v_x + n_y v_y + (x n_y - y n_x)\,\omega$, with $\omega$ in
            rad/s. So

            $$v_y - {tex(-x0)}\,\omega = {speeds[0]:g}, \qquad v_y + {x1:g}\,\omega = {speeds[1]:g}, \qquad
            v_x {added(-side[1])}\,\omega = {speeds[2]:g} .$$

            **Solve them.** Subtracting the first equation from the second gives $\omega =
            {tex(speeds[1] - speeds[0])} / {x1 - x0:g} = {tex(spin)}$ rad/s, which is
            ${tex(math.degrees(spin))}$°/s. The first then gives $v_y = {tex(vy)}$ mm/s, and the third $v_x =
            {tex(vx)}$ mm/s.

            The matrix is invertible, so the block is located. An invertible matrix also means that we can
            choose any gap speeds, and find a motion that produces them. So there is a motion that opens
            every gap, and the block is not held.""",
        slips=[
            flaws.MOMENT_REVERSED.giving((vx, vy, -math.degrees(spin))),
            _SIDE_SIGN.giving((speeds[2] - side[1] * spin, vy, math.degrees(spin))),
            _NO_SIDE_MOMENT.giving((speeds[2], vy, math.degrees(spin))),
        ],
    )
