"""Problems for lesson 08."""

import math

from .. import flaws, sketches
from ..dice import Dice, keep, rounded_up
from ..plane import Block, polar, turned
from ..problem import Ask, Flaw, Numbers, Problem
from ..registry import generator
from ..writing import cross_text, tex

_FACES = {"−x": (1, 0), "+x": (-1, 0), "−y": (0, 1), "+y": (0, -1)}

_REVERSED = Flaw("the cross product is reversed", "That is e × r. A moment is r × e.")
_FROM_ONE = Flaw(
    "the edges were counted from one",
    "That is the previous edge, because the edges are numbered from 0. Edge 0 is the one that leans along t.",
)
_MIDDLE_SIGN = Flaw(
    "the middle term's sign", "The y component of r × e is rz·ex − rx·ez. Yours has the opposite sign."
)
_SEPARATE_LIMITS = Flaw(
    "sliding and twisting were treated separately",
    "That lets sliding and twisting each use the whole normal force. They share it, so add the normal "
    "forces that they need.",
)
_EVERY_EDGE = Flaw(
    "the pyramid's best direction",
    "That is for the round cone. In its worst direction, the pyramid has an effective friction "
    "coefficient of only μ cos(π/m).",
)
_OUTER = Flaw(
    "inside and around are swapped",
    "The pyramid inside the cone has less friction, and the one around it more.",
)


@generator("08", "Wrenches with six numbers", minutes=11)
def pyramid_edge(dice: Dice) -> Problem:
    sides = dice.number(60, 120, 10), dice.number(60, 120, 10), dice.number(50, 90, 10)
    face = dice.choice(list(_FACES))
    n, t = (*_FACES[face], 0), (*turned(_FACES[face]), 0)
    # The coordinate along the normal puts the point on the face, and the other two are drawn.
    point = [
        -part * side / 2 if part else dice.signed(5, side / 2 - 8)
        for part, side in zip(n, sides, strict=True)
    ]
    mu, length, edges = dice.number(0.3, 0.9, 0.05), dice.number(40, 80, 5), dice.choice((6, 8, 10, 12))
    j = dice.number(1, edges - 1)
    keep(360 * j / edges % 90, 1)  # the edge must not lean exactly along t or s

    def edge(j: float) -> Numbers:
        along_t, along_s = polar(mu, 360 * j / edges)
        return n[0] + along_t * t[0], n[1] + along_t * t[1], along_s

    def moments(e: Numbers) -> Numbers:
        return tuple((point[a] * e[b] - point[b] * e[a]) / length for a, b in [(1, 2), (2, 0), (0, 1)])

    e = edge(j)
    angle = 360 * j / edges
    x, y, z = moments(e)
    rx, ry, rz = point
    return Problem(
        statement=rf"""
            A hard finger with $\mu = {mu:g}$ touches a box at ${tex(point)}$ mm from its centre. There,
            $\mathbf n = {tex(n)}$, $\mathbf t = {tex(t)}$ and $\mathbf s = {tex((0, 0, 1))}$. Its pyramid has
            {edges} edges. With $L = {length:g}$ mm, find the last three entries of the primitive wrench of
            edge $j = {j:g}$.""",
        givens={"point": point, "normal": n, "mu": mu, "length": length, "edges": edges, "j": j},
        picture=lambda: sketches.box(sides, f"A finger on the {face} face of a box", [(point, n)]),
        asks=[Ask(f"τ{axis} / L", "", 0.08, 2.5) for axis in "xyz"],
        answer=(x, y, z),
        solution=rf"""
            **The edge** is at $\phi = 360° \times {j:g} / {edges} = {angle:g}°$ round the normal. So

            $$\mathbf e = \mathbf n + {mu:g}\,(\mathbf t \cos {angle:g}° + \mathbf s \sin {angle:g}°) =
            {tex(e)} .$$

            **Its moment** is $\mathbf r \times \mathbf e$. We can work in millimetres, since $L$ is in
            millimetres too.

            $$\tau_x = r_y e_z - r_z e_y = {cross_text((ry, rz), (e[1], e[2]))} = {tex(x * length)}$$

            $$\tau_y = r_z e_x - r_x e_z = {cross_text((rz, rx), (e[2], e[0]))} = {tex(y * length)}$$

            $$\tau_z = r_x e_y - r_y e_x = {cross_text((rx, ry), (e[0], e[1]))} = {tex(z * length)}$$

            Divide each by {length:g}, to get ${tex((x, y, z))}$.""",
        slips=[
            _REVERSED.giving((-x, -y, -z)),
            _MIDDLE_SIGN.giving((x, -y, z)),
            _FROM_ONE.giving(moments(edge(j - 1))),
            flaws.NOT_SCALED.giving(tuple(part * length / 1000 for part in (x, y, z))),
        ],
    )


@generator("08", "Soft fingers, and three fingers", minutes=9)
def soft_pinch(dice: Dice) -> Problem:
    weight, offset = dice.number(1.5, 12, 0.5), dice.number(6, 45)
    mu, gamma = dice.number(0.3, 0.9, 0.05), dice.number(2, 8, 0.5)
    sliding, twisting = weight / 2 / mu, weight * offset / 2 / gamma
    most = rounded_up((sliding + twisting) * dice.number(1.2, 2.2, 0.1))
    farthest = (most - sliding) * 2 * gamma / weight
    return Problem(
        statement=rf"""
            Two soft fingers, with $\mu = {mu:g}$ and $\gamma = {gamma:g}$ mm, pinch a {weight:g} N book by
            its covers. It hangs between them, with its centre of mass {offset:g} mm to one side of the pinch.
            What is the least squeeze, at each finger, that stops it from sliding or swinging? With a squeeze
            of {most:g} N, how far to the side could the centre of mass be?""",
        givens={"weight": weight, "offset": offset, "mu": mu, "gamma": gamma, "most": most},
        picture=lambda: sketches.part(
            Block(130, 90).outline,
            "A book seen from its cover, pinched to one side of its centre of mass",
            arrows=[((0, 0), (0, -1), "weight")],
            dots=[((0, 0), ""), ((-offset, 0), "pinch")],
        ),
        asks=[Ask("squeeze", "N", 3, 100), Ask("distance", "mm", 5, 120)],
        answer=(sliding + twisting, farthest),
        solution=rf"""
            **Each finger's share** is half of the weight and half of its moment: $f_t = {tex(weight / 2)}$ N,
            and $\tau_n = {tex(weight / 2)} \times {offset:g} = {tex(weight * offset / 2)}$ N·mm. In the
            linear approximation of the limit surface, the normal forces that these need add up:

            $$f_n \ge \frac{{{tex(weight / 2)}}}{{{mu:g}}} +
            \frac{{{tex(weight * offset / 2)}}}{{{gamma:g}}} = {tex(sliding)} + {tex(twisting)} =
            {tex(sliding + twisting)} \text{{ N}}.$$

            **With {most:g} N,** preventing sliding still needs ${tex(sliding)}$ N, which leaves
            ${tex(most - sliding)}$ N. That resists ${gamma:g} \times {tex(most - sliding)} =
            {tex(gamma * (most - sliding))}$ N·mm at each finger. Divide by its ${tex(weight / 2)}$ N of
            weight, and the lever arm may be ${tex(farthest)}$ mm.""",
        slips=[
            _SEPARATE_LIMITS.giving((max(sliding, twisting), most * 2 * gamma / weight)),
            flaws.ONE_FINGER.giving((2 * (sliding + twisting), (most - 2 * sliding) * gamma / weight)),
        ],
    )


@generator("08", "How many edges?", minutes=6)
def pyramid_bounds(dice: Dice) -> Problem:
    weight, mu, edges = dice.number(2, 40, 0.5), dice.number(0.2, 0.9, 0.01), dice.choice((4, 5, 6, 7, 8))
    kept = math.cos(math.pi / edges)
    true = weight / (2 * mu)

    def picture() -> "sketches.Scene":
        scene = sketches.blank((0, 0), 1.25, "A cone seen along its normal, with a pyramid inside it")
        scene.patch(sketches.oval(1, 1), None, stroke="ink")
        scene.patch([polar(1, 360 * j / edges) for j in range(edges)], "contact0", 0.25, "contact0")
        scene.label((0, 0), "pyramid")
        scene.label(polar(1, 135), "cone", shift=(-24, 12))
        return scene

    return Problem(
        statement=rf"""
            Two opposite hard fingers, with $\mu = {mu:g}$, carry a weight of {weight:g} N by friction, half
            each. A program uses pyramids with {edges} edges, inside the cones. What squeeze does the program
            find, if the friction happens to be needed in the pyramids' worst direction? And what friction
            coefficient must it be given instead, to draw its pyramids just around the true cones?""",
        givens={"weight": weight, "mu": mu, "edges": edges},
        picture=picture,
        asks=[Ask("squeeze", "N", 1, 150), Ask("friction coefficient", "", 0.2, 1.3)],
        answer=(true / kept, mu / kept),
        solution=rf"""
            **Inside the cone.** Halfway between two edges, the pyramid keeps $\cos(180° / {edges}) =
            {tex(kept)}$ of the friction, which is ${tex(mu * kept)}$. Each finger carries ${tex(weight / 2)}$
            N, so the program finds a squeeze of ${tex(weight / 2)} / {tex(mu * kept)} = {tex(true / kept)}$
            N. The round cone needs only ${tex(true)}$ N.

            **Around the cone.** The pyramid must now reach the cone even in its worst direction, so its edges
            need the coefficient ${mu:g} / {tex(kept)} = {tex(mu / kept)}$.""",
        slips=[
            _EVERY_EDGE.giving((true, mu / kept)),
            _OUTER.giving((true * kept, mu * kept)),
            flaws.ONE_FINGER.giving((2 * true / kept, mu / kept)),
        ],
    )
