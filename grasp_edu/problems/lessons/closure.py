"""Problems for lesson 04."""

import math
from functools import partial

from .. import flaws, requirements, sketches
from ..dice import Dice, keep, settled
from ..plane import Pair, combination, cross, dot, metres, plus, scaled, turned
from ..problem import Ask, Flaw, Numbers, Problem
from ..registry import generator
from ..writing import added, cross_text, tex

_ROUND_NORMALS = [(0.6, 0.8), (0.8, 0.6), (0.28, 0.96), (0.96, 0.28)]

_OTHER_EDGE = Flaw(
    "the cone's other edge", "That is the other edge. The tangent is the normal turned by +90°."
)
_UNIT_LENGTH = Flaw(
    "an edge of unit length",
    "In this course, an edge has a normal component of 1. Do not scale it to unit length.",
)


@generator("04", "From cones to primitive wrenches", minutes=6)
def primitive_wrench(dice: Dice) -> Problem:
    x, y = dice.choice(_ROUND_NORMALS)
    n = dice.choice((-1, 1)) * x, dice.choice((-1, 1)) * y
    t = turned(n)
    point = (dice.signed(5, 45), dice.signed(5, 45))
    depth = -dot(point, n)
    keep(depth, 18)
    mu, side, length = dice.number(0.2, 0.9, 0.05), dice.choice((1, -1)), dice.number(40, 70, 5)
    edge = plus(n, t, side * mu)
    r = metres(point)
    sign = "+" if side > 0 else "-"

    def wrench(edge: Pair) -> Numbers:
        return (*edge, cross(point, edge) / length)

    half_width = abs(dot(point, t)) + 15
    return Problem(
        statement=rf"""
            A finger with $\mu = {mu:g}$ touches a tilted block at ${tex(point)}$ mm from its centre, where
            the normal is $\mathbf n = {tex(n)}$. With $L = {length:g}$ mm, find the primitive wrench of the
            cone's edge $\mathbf n {sign} \mu\mathbf t$.""",
        givens={"point": point, "normal": n, "mu": mu, "length": length, "sign": sign},
        picture=lambda: sketches.part(
            sketches.slab(scaled(n, -depth), n, 2 * depth, 2 * half_width),
            "A finger on a tilted block",
            [(point, n)],
            dots=[((0, 0), "centre")],
        ),
        asks=[Ask("ex", "", 0.1, 1.5), Ask("ey", "", 0.1, 1.5), Ask("the moment over L", "", 0.1, 2)],
        answer=wrench(edge),
        solution=rf"""
            **The edge.** The tangent is $\mathbf t = (-n_y,\ n_x) = {tex(t)}$. So
            $\mathbf e = {tex(n)} {sign} {mu:g}\,{tex(t)} = {tex(edge)}$.

            **Its moment,** with $\mathbf r$ in metres, is

            $$\mathbf r \times \mathbf e = {cross_text(r, edge)} = {tex(cross(r, edge))} .$$

            Divide that by $L = {tex(length / 1000)}$ m, and the primitive wrench is
            ${tex(wrench(edge))}$.""",
        slips=[
            _OTHER_EDGE.giving(wrench(plus(n, t, -side * mu))),
            _UNIT_LENGTH.giving(wrench(scaled(edge, 1 / math.hypot(1, mu)))),
            flaws.NOT_SCALED.giving((*edge, cross(r, edge))),
            flaws.MOMENT_REVERSED.giving((*edge, -wrench(edge)[2])),
        ],
    )


@generator("04", "The proof of closure", minutes=9)
def closure_weights(dice: Dice) -> Problem:
    across, up = dice.choice((1, -1)), dice.choice((1, -1))
    # The last wrench is made to cancel the others, whose weights are chosen first.
    k0, k1, k2 = (dice.number(0.1, 2, 0.1) for _ in range(3))
    m0, m1, m2 = (dice.signed(0.1, 0.9, 0.1) for _ in range(3))
    w0, w1, w2 = (across, 0, m0), (-across, 0, m1), (0, up, m2)
    w3 = tuple(settled(-entry) for entry in combination([w0, w1, w2], (k0, k1, k2)))
    wrenches: list[Numbers] = [w0, w1, w2, w3]
    keep(abs(m0 + m1), 0.4)  # full rank, by a clear margin
    for entry in w3:
        keep(abs(entry), 0.3, 1.3)

    return Problem(
        statement=rf"""
            Four of a grasp's primitive wrenches are $\mathbf w_0 = {tex(w0)}$, $\mathbf w_1 = {tex(w1)}$,
            $\mathbf w_2 = {tex(w2)}$ and $\mathbf w_3 = {tex(w3)}$. They have rank 3. Finish the proof that
            the grasp is in force closure. Give a coefficient (a weight) for each wrench, to three significant
            figures. The picture shows only their forces.""",
        givens={"wrenches": wrenches},
        picture=lambda: sketches.bead(
            [(w[0], w[1]) for w in wrenches], "The forces of four wrenches", ["w0", "w1", "w2", "w3"]
        ),
        asks=[Ask(f"k{index}", "", 0.1, 2) for index in range(4)],
        answer=(k0, k1, k2, 1),
        solution=rf"""
            The coefficients must all be above zero, and the wrenches times their coefficients must add up to
            zero. Any multiple of a solution is a solution too, so take $k_3 = 1$. The $x$ forces then need
            $k_0 - k_1 = {tex(k0 - k1)}$, and the $y$ forces need $k_2 = {tex(k2)}$.

            The moments need ${tex(w0[2])} k_0 {added(w1[2])} k_1 {added(w2[2])} k_2 {added(w3[2])} = 0$.
            Substitute $k_2$, and $k_0 = k_1 {added(k0 - k1)}$. That leaves ${tex(w0[2] + w1[2])} k_1 =
            {tex(k1 * (w0[2] + w1[2]))}$, so $k_1 = {tex(k1)}$ and $k_0 = {tex(k0)}$.

            All four are above zero, and the rank is full, so the grasp is in force closure. Any positive
            multiple of these coefficients proves it too.""",
        slips=[requirements.NOT_POSITIVE.giving((-k0, -k1, -k2, 1))],
        find_flaw=partial(requirements.flaw_in_weights, wrenches=wrenches),
    )
