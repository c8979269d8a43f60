"""Problems for lesson 02."""

from collections.abc import Sequence
from functools import partial

from .. import flaws, requirements, sketches
from ..dice import Dice, keep, rounded
from ..plane import NORMALS, Block, Pair, combination, cross, metres, minus, scaled, turned
from ..problem import Ask, Flaw, Numbers, Problem
from ..registry import generator
from ..writing import added, cross_text, table, term, tex

_OUTWARD = Flaw("the normals point outward", "Every sign is reversed. A normal points into the object.")
_NO_TANGENTIAL_MOMENT = Flaw(
    "the tangential forces' moments are missing",
    "A tangential force has a lever arm too, just as a normal force has.",
)
_ADDED = Flaw("the shift was added", "The new moment is τ − c × F. You have added c × F.")
_FROM_ORIGIN = Flaw("the shift starts at the origin", "The reference point moves from A, so c is B − A.")
_WRONG_SIDE = Flaw(
    "the line is on the wrong side", "Your moment is right. Check the sign of x in τ − c × F = 0."
)


def _columns(points: Sequence[Pair], normals: Sequence[Pair]) -> list[Numbers]:
    """The columns of G: for each contact, the wrench of its unit normal and then of its unit tangent."""
    columns: list[Numbers] = []
    for point, normal in zip(points, normals, strict=True):
        for direction in (normal, turned(normal)):
            columns.append((*direction, cross(metres(point), direction)))
    return columns


@generator("02", "Building G", minutes=8)
def net_wrench(dice: Dice) -> Problem:
    block = Block.draw(dice)
    faces = dice.shuffled(list(NORMALS))[:2]
    points = [block.point_on(face, dice) for face in faces]
    normals = [NORMALS[face] for face in faces]
    fn0, fn1 = dice.number(8, 20), dice.number(8, 20)
    ft0, ft1 = dice.signed(1, 4, 0.5), dice.signed(1, 4, 0.5)
    forces = (fn0, ft0, fn1, ft1)
    columns = _columns(points, normals)
    fx, fy, moment = combination(columns, forces)
    arrows = [rf"$\mathbf {name}$" for name in ("n_0", "t_0", "n_1", "t_1")]
    rows = [
        (arrow, column, force, [force * entry for entry in column])
        for arrow, column, force in zip(arrows, columns, forces, strict=True)
    ]
    return Problem(
        statement=rf"""
            Finger 0 touches a block's {faces[0]} face at ${tex(points[0])}$ mm, and finger 1 touches its
            {faces[1]} face at ${tex(points[1])}$ mm. Their normal and tangential forces are
            ${{(f_{{n0}}, f_{{t0}}, f_{{n1}}, f_{{t1}})}} = {tex(forces)}$ N. Build $G$, and find the wrench
            on the block about the origin.""",
        givens={"points": points, "faces": faces, "dials": forces},
        picture=lambda: sketches.part(
            block.outline,
            f"Fingers on the {faces[0]} and {faces[1]} faces of a block",
            list(zip(points, normals, strict=True)),
            dots=[((0, 0), "origin")],
        ),
        asks=[Ask("fx", "N", 1, 25), Ask("fy", "N", 1, 25), Ask("τ", "N·m", 0.05, 3)],
        answer=(fx, fy, moment),
        solution=rf"""
            Each normal points into the block, and each tangent is its normal turned by +90°. A unit force
            along $\mathbf d$ at the point $\mathbf r$, in metres, gives $G$ the column ${{(d_x,\ d_y,\ r_x
            d_y - r_y d_x)}}$.

            {table(["Direction", "Column of $G$", "Force", "Column × force"], rows)}

            The wrench $G\mathbf f$ is the sum of those four products, ${tex((fx, fy, moment))}$.""",
        slips=[
            flaws.TANGENT_REVERSED.giving(combination(columns, (fn0, -ft0, fn1, -ft1))),
            flaws.MOMENT_REVERSED.giving((fx, fy, -moment)),
            _OUTWARD.giving((-fx, -fy, -moment)),
            _NO_TANGENTIAL_MOMENT.giving((fx, fy, combination(columns, (fn0, 0, fn1, 0))[2])),
        ],
    )


@generator("02", "The reference point", minutes=6)
def moved_reference(dice: Dice) -> Problem:
    block = Block.draw(dice)
    a = (dice.signed(5, 25, 5), dice.signed(5, 15, 5))
    b = dice.choice(block.outline)
    force = (dice.signed(2, 12), dice.signed(3, 12))
    moment = dice.signed(0.05, 0.5, 0.01)
    shift = metres(minus(b, a))
    about_b = moment - cross(shift, force)
    about_origin = moment + cross(metres(a), force)
    x = 1000 * about_origin / force[1]
    return Problem(
        statement=rf"""
            A hand's wrench on a block is ${tex((*force, moment))}$, in N and N·m, about the point A at
            ${tex(a)}$ mm. Find its moment $\tau_B$ about the corner B at ${tex(b)}$ mm. Then find the point
            ${{(x, 0)}}$ of the x axis about which it has no moment at all.""",
        givens={"a": a, "b": b, "force": force, "moment": moment},
        picture=lambda: sketches.part(
            block.outline, "A block, with a point A inside it and a corner B", dots=[(a, "A"), (b, "B")]
        ),
        asks=[Ask("τB", "N·m", 0.05, 3), Ask("x", "mm", 5, 100)],
        answer=(about_b, x),
        solution=rf"""
            **From A to B,** the reference point moves by $\mathbf c = {tex(shift)}$ m. So

            $$\tau_B = \tau - \mathbf c \times \mathbf F = {tex(moment)} - [{cross_text(shift, force)}] =
            {tex(about_b)} \text{{ N·m}}.$$

            **From A to the origin,** $\mathbf c = {tex(scaled(metres(a), -1))}$ m, and the same rule gives
            ${tex(about_origin)}$ N·m. Moving on to ${{(x, 0)}}$ subtracts $x F_y$ from that moment, so the
            moment is zero when $x = {tex(about_origin)} / {term(force[1])} = {tex(x / 1000)}$ m, or
            ${tex(x)}$ mm.""",
        slips=[
            _ADDED.giving(
                (moment + cross(shift, force), 1000 * (cross(metres(a), force) - moment) / force[1])
            ),
            _FROM_ORIGIN.giving((moment - cross(metres(b), force), 1000 * moment / force[1])),
            _WRONG_SIDE.giving((about_b, -x)),
        ],
    )


@generator("02", "Building G", minutes=12)
def set_the_dials(dice: Dice) -> Problem:
    block, mu = Block.draw(dice), dice.number(0.4, 0.7, 0.05)
    points = [block.point_on("left", dice), block.point_on("right", dice)]
    wrench = dice.signed(1, 6), dice.signed(1, 6), dice.signed(0.05, 0.4, 0.01)
    normals = [NORMALS["left"], NORMALS["right"]]
    columns = _columns(points, normals)
    arms = [column[2] for column in columns]
    # With fn0 = S, the three rows of G leave ft0 = start + slope S.
    slope = -(arms[0] + arms[2]) / (arms[1] + arms[3])
    start = (wrench[2] + arms[2] * wrench[0] + arms[3] * wrench[1]) / (arms[1] + arms[3])
    keep(abs(slope), 0.03, mu - 0.15)

    def forces_at(squeeze: float) -> Numbers:
        ft0 = rounded(start + slope * squeeze, 2)
        return squeeze, ft0, squeeze - wrench[0], ft0 - wrench[1]

    def has_spare_friction(squeeze: float) -> bool:
        return min(requirements.spare_friction(mu, *forces_at(squeeze))) >= 0.2

    squeeze = next(filter(has_spare_friction, range(1, 500)))
    keep(squeeze, 6, 30)
    example = forces_at(squeeze)
    keep(max(abs(example[1]), abs(example[3])), most=9.9)  # so that three figures are enough
    most = max(example[0], example[2]) + 2

    return Problem(
        statement=rf"""
            Finger 0 touches a block's left face at ${tex(points[0])}$ mm, and finger 1 its right face at
            ${tex(points[1])}$ mm, with $\mu = {mu:g}$. Choose the fingers' normal and tangential forces, so
            that they give the block the wrench ${tex(wrench)}$ about the origin, to within 0.05 N and 0.005
            N·m. Both forces must be inside their friction cones, and neither normal force may be more than
            {most:g} N.""",
        givens={"points": points, "mu": mu, "wrench": wrench, "most": most},
        picture=lambda: sketches.part(
            block.outline,
            "Fingers on the left and right faces of a block",
            list(zip(points, normals, strict=True)),
            dots=[((0, 0), "origin")],
        ),
        asks=[Ask(name, "N", 0.1, 40) for name in ("fn0", "ft0", "fn1", "ft1")],
        answer=example,
        solution=rf"""
            **The rows of $G$.** Finger 0's tangent points up, and finger 1's points down. So

            $$f_{{n0}} - f_{{n1}} = {tex(wrench[0])}, \qquad f_{{t0}} - f_{{t1}} = {tex(wrench[1])},$$

            $${tex(arms[0])} f_{{n0}} {added(arms[1])} f_{{t0}} {added(arms[2])} f_{{n1}} {added(arms[3])}
            f_{{t1}} = {tex(wrench[2])}.$$

            **One force is free to choose.** Use the first two rows to eliminate finger 1's forces from the
            third. That leaves $f_{{t0}} = {tex(start)} {added(slope)} f_{{n0}}$.

            **Choose it.** A larger normal force raises the limits on friction faster than it raises the
            tangential forces. So increase $f_{{n0}}$ until both forces are inside their cones. With $f_{{n0}}
            = {squeeze}$ N, the four forces are ${tex(example)}$. The cones allow tangential forces of
            ${tex(mu * example[0])}$ N and ${tex(mu * example[2])}$ N, so both fingers stick.""",
        slips=[flaws.TANGENT_REVERSED.giving((example[0], -example[1], example[2], -example[3]))],
        find_flaw=partial(requirements.flaw_in_forces, columns=columns, wrench=wrench, mu=mu, most=most),
    )
