"""Problems for lesson 17."""

import math

import numpy as np

from .. import scan_sketches, sketches
from ..dice import Dice, keep
from ..plane import Pair, arctan, dot, minus, polar, scaled, tan, turned
from ..problem import Ask, Flaw, Numbers, Problem
from ..registry import generator
from ..writing import dot_text, tex

_PARALLELOGRAM = Flaw(
    "the area is doubled",
    "The length of a cross product is the area of a parallelogram. The triangle has half of that area.",
)
_OUTWARD = Flaw(
    "the normal points outward", "That is along N, which points outward. A finger pushes the other way."
)
_PRISM = Flaw("the volume is too large", "The volume of a tetrahedron is a sixth of a · N, and not a half.")
_UNSIGNED = Flaw(
    "the volume's sign is wrong",
    "A face whose outward normal points toward the origin adds a negative volume. The other faces add a "
    "positive volume.",
)
_NOT_SHIFTED = Flaw("the origin is not subtracted", "Measure from the gripper's origin before you project.")
_FROM_A_FINGER = Flaw("the origin is at a contact", "The gripper's origin is midway between the contacts.")
_LEFT_HANDED = Flaw("the frame is left-handed", "Your y axis is x × z. A right-handed frame has y = z × x.")
_SUBTRACTED = Flaw(
    "slopes were subtracted", "That subtracts tan θ from μ. Subtract the angles, and then take the tangent."
)
_NO_SLANT = Flaw(
    "the slant is left out",
    "On a slanted face, some of the friction is needed just to keep the part between the fingers.",
)
_ARMS_SWAPPED = Flaw(
    "twisting and tipping are swapped",
    "An offset across the pinch's line twists the part about it. An offset along the line tips the part.",
)
_ONE_PAD = Flaw(
    "one finger lifts it all", "There are two fingers, and each can use that much friction to lift the part."
)


@generator("17", "A mesh", minutes=9)
def mesh_face(dice: Dice) -> Problem:
    def corner() -> Numbers:
        return dice.number(-2, 6), dice.number(-2, 6), dice.number(-2, 6)

    a, b, c = corner(), corner(), corner()
    first, second = np.subtract(b, a).tolist(), np.subtract(c, a).tolist()
    outward = np.cross(first, second).tolist()
    size = math.hypot(*outward)
    triple = dot(a, outward)
    keep(size, 12)
    area = size / 2
    rise = -outward[2] / size
    volume = triple / 6
    return Problem(
        statement=rf"""
            One face of a mesh has the corners $\mathbf a = {tex(a)}$, $\mathbf b = {tex(b)}$ and $\mathbf
            c = {tex(c)}$, in centimetres. They run counter-clockwise, as seen from outside. Find its area,
            and the $z$ component of the unit normal along which a finger would push on it. The mesh's
            volume is a sum of signed tetrahedra, with their apex at the origin. What does this face add to
            that sum?""",
        givens={"a": a, "b": b, "c": c},
        picture=lambda: scan_sketches.tetrahedron(a, b, c),
        asks=[Ask("area", "cm²", 6, 60), Ask("nz", "", 0.1, 0.99), Ask("volume", "cm³", 2, 80)],
        answer=(area, rise, volume),
        solution=rf"""
            **Two sides** are $\mathbf b - \mathbf a = {tex(first)}$ and $\mathbf c - \mathbf a =
            {tex(second)}$. Their cross product, ${tex(outward)}$, points outward. Its length is {tex(size)},
            and the area is half of that: {tex(area)} cm².

            **A finger pushes inward,** so divide by the length and reverse the sign: $n_z = {tex(rise)}$.

            **The tetrahedron's volume** is a sixth of the dot product of $\mathbf a$ with that cross
            product. The dot product is ${dot_text(a, outward)} = {tex(triple)}$, which gives
            ${tex(volume)}$ cm³. It is {"positive" if volume > 0 else "negative"}, since the face's outward
            normal points {"away from" if volume > 0 else "toward"} the origin.""",
        slips=[
            _PARALLELOGRAM.giving((size, rise, volume)),
            _OUTWARD.giving((area, -rise, volume)),
            _PRISM.giving((area, rise, triple / 2)),
            _UNSIGNED.giving((area, rise, -volume)),
        ],
    )


@generator("17", "The gripper", minutes=8)
def gripper_frame(dice: Dice) -> Problem:
    p0, p1, point = ((dice.number(-40, 60, 2), dice.number(-30, 50, 2)) for _ in range(3))
    height, top = dice.number(20, 60), dice.number(10, 110)
    chord = minus(p1, p0)
    middle = ((p0[0] + p1[0]) / 2, (p0[1] + p1[1]) / 2)
    distance = math.hypot(*chord)
    keep(distance, 30, 75)
    keep(min(map(abs, chord)), 8)
    keep(min(math.dist(point, p0), math.dist(point, p1)), 20)
    x_axis = scaled(chord, 1 / distance)
    y_axis = scaled(turned(x_axis), -1)

    def seen_from(origin: Pair) -> Numbers:
        return dot(minus(point, origin), x_axis), dot(minus(point, origin), y_axis), height - top

    x, y, z = seen_from(middle)
    offset = (*minus(point, middle), top - height)
    return Problem(
        statement=rf"""
            A gripper comes straight down, with its finger 0 at ${tex((*p0, height))}$ mm and its finger 1 at
            ${tex((*p1, height))}$ mm. Its origin is midway between them. Its $x$ axis points toward finger 1,
            its $z$ axis is ${tex((0, 0, -1))}$, and its frame is right-handed. A corner of the part is at
            ${tex((*point, top))}$ mm. To test that corner against the gripper's boxes, find it in the
            gripper's frame.""",
        givens={"p0": p0, "p1": p1, "height": height, "point": point, "top": top},
        picture=lambda: scan_sketches.from_above(p0, p1, point),
        asks=[Ask(axis, "mm", 3, 60) for axis in "xyz"],
        answer=(x, y, z),
        solution=rf"""
            **The axes.** The contacts are {tex(distance)} mm apart, so $\mathbf x = {tex((*x_axis, 0))}$.
            Then $\mathbf y = \mathbf z \times \mathbf x = {tex((*y_axis, 0))}$.

            **The origin** is ${tex((*middle, height))}$, and from there the corner is at ${tex(offset)}$.

            **Project** that on each axis: $x = {dot_text(offset[:2], x_axis)} = {tex(x)}$, and $y =
            {dot_text(offset[:2], y_axis)} = {tex(y)}$. The gripper's $z$ axis points down, so $z = {tex(z)}$.
            The corner is {"beyond the contacts" if z > 0 else "on the palm's side of the contacts"}.""",
        slips=[
            _LEFT_HANDED.giving((x, -y, z)),
            _FROM_A_FINGER.giving(seen_from(p0)),
            _NOT_SHIFTED.giving((*seen_from((0, 0))[:2], -top)),
        ],
    )


@generator("17", "The score", minutes=8)
def lift_score(dice: Dice) -> Problem:
    mu, slant, distance = dice.number(0.4, 0.9, 0.05), dice.number(5, 22), dice.number(30, 70, 2)
    along, across, pad = dice.number(4, distance / 2 - 4), dice.number(3, 20), dice.number(4, 8)
    keep(arctan(mu) - slant, 6)
    spare = tan(arctan(mu) - slant)
    lever = distance / 2 + pad

    def scores(spare: float = spare, twist: float = across, tip: float = along) -> Numbers:
        return 2 * spare, 2 * spare / math.hypot(1, twist / pad, tip / lever)

    best, score = scores()
    return Problem(
        statement=rf"""
            A level pinch has its contacts $d = {distance:g}$ mm apart, with $\mu = {mu:g}$. Each normal is
            {slant:g}° from the line between them, and the pads resist twisting with the lever arm $r =
            {pad:g}$ mm. A conservative estimate of the weight at which the part first slips, for each newton
            of squeeze, is

            $$\frac{{2\mu'}}{{\sqrt{{1 + (e_1 / r)^2 + (e_2 / (d/2 + r))^2}}}} .$$

            Here $\mu'$ is the tangent of the angle that is left between that line and the edge of the
            friction cone. Seen from above, the centre of mass is $e_1$ across the line and $e_2$ along it,
            from the point midway between the contacts. Find the estimate for a centre of mass at that point.
            Then find it for one that is {along:g} mm along the line and {across:g} mm across it.""",
        givens={"mu": mu, "slant": slant, "distance": distance, "along": along, "across": across, "pad": pad},
        picture=lambda: sketches.part(
            [(x * (distance / 2 + y * tan(slant)), y) for x, y in [(-1, -26), (1, -26), (1, 30), (-1, 30)]],
            "A pinch seen from above, with the centre of mass to one side",
            [((-distance / 2, 0), polar(1, slant)), ((distance / 2, 0), polar(1, 180 - slant))],
            dots=[((along, across), "centre")],
        ),
        asks=[Ask("centred", "", 0.15, 1.6), Ask("off centre", "", 0.03, 1.5)],
        answer=(best, score),
        solution=rf"""
            **The friction that is left for lifting.** The cones' half-angle is $\arctan {mu:g} =
            {tex(arctan(mu))}$°, and the slant uses {slant:g}° of it. That leaves $\mu' = \tan
            {tex(arctan(mu) - slant)}° = {tex(spare)}$ at each finger, so the estimate for the centred pinch
            is {tex(best)}.

            **Off centre,** the weight twists the part about the line, with the lever arm $e_1 = {across:g}$
            mm. The pads resist that with their lever arm of {pad:g} mm. The weight also tips the part, with
            the lever arm $e_2 = {along:g}$ mm. The fingers resist that with a lever arm of ${distance:g} / 2
            + {pad:g} = {tex(lever)}$ mm. So the estimate is

            $$\frac{{{tex(best)}}}{{\sqrt{{1 + ({across:g} / {pad:g})^2 + ({along:g} / {tex(lever)})^2}}}} =
            {tex(score)} .$$""",
        slips=[
            _SUBTRACTED.giving(scores(spare=mu - tan(slant))),
            _NO_SLANT.giving(scores(spare=mu)),
            _ARMS_SWAPPED.giving(scores(twist=along, tip=across)),
            _ONE_PAD.giving(scores(spare=spare / 2)),
        ],
    )
