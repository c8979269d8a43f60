"""Problems for lesson 18."""

import math

from .. import scan_sketches
from ..dice import Dice, keep
from ..plane import Pair, arctan, dot, minus, tan
from ..problem import Ask, Flaw, Numbers, Problem
from ..registry import generator
from ..writing import term, tex

_CENTRE = (320, 240)

_FROM_THE_CORNER = Flaw(
    "the image's centre is not subtracted", "The optical axis goes through (cx, cy). Count pixels from there."
)
_Y_UP = Flaw("y points up", "Rows are counted downward, and the camera's y axis points down too.")
_RANGE = Flaw(
    "the depth is taken along the ray", "A depth is measured along the optical axis, so it is z itself."
)
_FLAT = Flaw("the depths' difference is left out", "Your point is right. But the two points differ in z too.")
_GREATEST_VARIANCE = Flaw(
    "the direction of greatest variance is given",
    "That direction lies along the surface. The normal of the fitted plane is the direction in which "
    "the points vary least.",
)
_TOWARD = Flaw(
    "the normal faces the camera", "A finger pushes into the object, which is away from the camera."
)
_MIRRORED = Flaw(
    "the normal leans the wrong way", "The normal must be at right angles to the points' line. Sketch both."
)
_ONE_ERROR = Flaw(
    "only one depth is wrong", "At worst, one depth is too large and the other too small, so the errors add."
)
_HELPFUL = Flaw(
    "the error is taken to help",
    "Your tilt is right. In the worst case, the tilt adds to the angle between the line and the normal.",
)
_SLOPES_ADDED = Flaw("slopes were added", "Your tilt is right. Add the angles, and then take the tangent.")


@generator("18", "From pixels to points", minutes=7)
def two_pixels(dice: Dice) -> Problem:
    focal, near = dice.number(400, 700, 10), dice.number(300, 600, 5)
    first = dice.number(40, 600, 5), dice.number(40, 440, 5)
    second = first[0] + dice.signed(30, 90, 5), first[1] + dice.signed(20, 60, 5)
    far = near + dice.number(15, 50, 5)
    keep(second[0], 30, 610)
    keep(second[1], 30, 450)

    def point(pixel: Pair, depth: float, centre: Pair = _CENTRE, is_range: bool = False) -> Numbers:
        u, v = minus(pixel, centre)
        scale = depth / (math.hypot(u, v, focal) if is_range else focal)
        return u * scale, v * scale, focal * scale

    def measured(centre: Pair = _CENTRE, is_range: bool = False) -> Numbers:
        a, b = point(first, near, centre, is_range), point(second, far, centre, is_range)
        return a[0], a[1], math.dist(a, b)

    a, b = point(first, near), point(second, far)
    x, y, distance = measured()
    return Problem(
        statement=rf"""
            A depth camera has $f = {focal:g}$ pixels, and its optical axis goes through $(c_x, c_y) =
            {tex(_CENTRE)}$. Pixel A, at $(u, v) = {tex(first)}$, has the depth {near:g} mm. Pixel B, at
            ${tex(second)}$, has {far:g} mm. Find the $x$ and $y$ of A's point, in the camera's axes. How far
            must a gripper open to span both points?""",
        givens={"focal": focal, "first": first, "near": near, "second": second, "far": far},
        picture=lambda: scan_sketches.image(_CENTRE, {"A": first, "B": second}),
        asks=[Ask("x", "mm", 10, 450), Ask("y", "mm", 10, 330), Ask("distance", "mm", 25, 120)],
        answer=(x, y, distance),
        solution=rf"""
            **Point A** has $x = (u - c_x)\,z / f = {tex(first[0] - _CENTRE[0])} \times {near:g} / {focal:g} =
            {tex(x)}$ mm. Likewise, $y = {tex(first[1] - _CENTRE[1])} \times {near:g} / {focal:g} = {tex(y)}$
            mm. Its $z$ is the depth.

            **Point B** is at ${tex(b)}$ mm, in the same way.

            **From A to B** is ${tex([to - start for start, to in zip(a, b, strict=True)])}$, whose length is
            {tex(distance)} mm.""",
        slips=[
            _FROM_THE_CORNER.giving(measured(centre=(0, 0))),
            _Y_UP.giving((x, -y, distance)),
            _RANGE.giving(measured(is_range=True)),
            _FLAT.giving((x, y, math.dist(a[:2], b[:2]))),
        ],
    )


@generator("18", "From points to normals", minutes=10)
def fitted_normal(dice: Dice) -> Problem:
    middle = (dice.number(-30, 30), dice.number(300, 500, 10))
    slope = dice.signed(0.2, 1.2, 0.1)
    across = [dice.number(-9, -6), dice.number(-4, -1), dice.number(1, 4)]
    deep = [math.floor(slope * x + 0.55) + dice.number(-2, 2) for x in across]
    # The fourth point makes the offsets add up to zero, so that the points' mean is a round number.
    across, deep = [*across, -sum(across)], [*deep, -sum(deep)]
    keep(across[3], across[2] + 2)
    points = [(middle[0] + x, middle[1] + z) for x, z in zip(across, deep, strict=True)]
    xx, xz, zz = dot(across, across), dot(across, deep), dot(deep, deep)
    least = (xx + zz) / 2 - math.hypot((xx - zz) / 2, xz)  # the smaller eigenvalue
    keep(abs(xz), 10)
    keep(least, 0.5, 0.08 * (xx + zz))
    size = math.hypot(xz, xx - least)
    scatter = math.sqrt(least / 4)
    nx, nz = -xz / size, (xx - least) / size
    offsets = ", ".join(f"${tex(pair)}$" for pair in zip(across, deep, strict=True))
    return Problem(
        statement=rf"""
            A camera at the origin looks along $z$ at a wall, which does not slope in $y$. One row of its
            image gives four neighbours, with $(x, z)$ at
            {", ".join(f"${tex(point)}$" for point in points)} mm. Fit a plane to these points by principal
            component analysis, and find its unit normal, pointing into the wall. Find also the root mean
            square of the points' distances from the fitted plane.""",
        givens={"points": points},
        picture=lambda: scan_sketches.neighbours(points),
        asks=[Ask("nx", "", 0.15, 0.85), Ask("nz", "", 0.5, 1), Ask("distance", "mm", 0.3, 3)],
        answer=(nx, nz, scatter),
        solution=rf"""
            **From their mean,** ${tex(middle)}$, the points are at {offsets}. The sums of products are
            $S_{{xx}} = {tex(xx)}$, $S_{{xz}} = {tex(xz)}$ and $S_{{zz}} = {tex(zz)}$.

            **The smaller eigenvalue** of that 2 × 2 matrix measures how much the points vary along the
            normal:

            $$\lambda = \frac{{{tex(xx)} + {tex(zz)}}}{{2}} - \sqrt{{{term((xx - zz) / 2)}^2 + {term(xz)}^2}}
            = {tex(least)} .$$

            It is the sum of four squared distances, so their root mean square is $\sqrt{{\lambda / 4}} =
            {tex(scatter)}$ mm.

            **The normal** is the eigenvector for that eigenvalue. It is $(-S_{{xz}},\ S_{{xx}} - \lambda)
            = {tex((-xz, xx - least))}$, or ${tex((nx, nz))}$ at unit length. That points away from the
            camera, as it should.""",
        slips=[
            _TOWARD.giving((-nx, -nz, scatter)),
            _MIRRORED.giving((-nx, nz, scatter)),
            _GREATEST_VARIANCE.giving((nz, -nx, scatter)),
            _GREATEST_VARIANCE.giving((-nz, nx, scatter)),
        ],
    )


@generator("18", "Noise in the normals", minutes=6)
def noisy_normal(dice: Dice) -> Problem:
    focal, depth, pixels = dice.number(400, 700, 10), dice.number(300, 800, 10), dice.number(6, 20)
    error, angle = dice.number(0.4, 2.5, 0.1), dice.number(4, 22)
    apart = pixels * depth / focal
    tilt, half = arctan(2 * error / apart), arctan(error / apart)
    keep(tilt + angle, most=45)
    return Problem(
        statement=rf"""
            A camera with $f = {focal:g}$ pixels looks straight at a face, {depth:g} mm away. The face's
            slope is estimated from two pixels that are {pixels:g} apart. Each depth may be too large or
            too small by {error:g} mm. Take the points' sideways distance as exact. By how much can the
            estimated normal be tilted? A pinch's line is {angle:g}° from the estimated normal. What is the
            least $\mu$ that is sure to keep that line inside the true friction cone?""",
        givens={"focal": focal, "depth": depth, "pixels": pixels, "error": error, "angle": angle},
        picture=lambda: scan_sketches.error_bars(apart, error),
        asks=[Ask("tilt", "degrees", 3, 35), Ask("friction coefficient", "", 0.1, 1.01)],
        answer=(tilt, tan(angle + tilt)),
        solution=rf"""
            **The two points** are ${pixels:g} \times {depth:g} / {focal:g} = {tex(apart)}$ mm apart. At
            worst, one is too near and the other too far, so their depths differ by {tex(2 * error)} mm. The
            tilt is then $\arctan({tex(2 * error)} / {tex(apart)}) = {tex(tilt)}$°.

            **The true normal** may be tilted away from the pinch's line, which is then ${angle:g}° +
            {tex(tilt)}° = {tex(angle + tilt)}°$ from it. The cone must be that wide, so $\mu = \tan
            {tex(angle + tilt)}° = {tex(tan(angle + tilt))}$.""",
        slips=[
            _ONE_ERROR.giving((half, tan(angle + half))),
            _HELPFUL.giving((tilt, tan(abs(angle - tilt)))),
            _SLOPES_ADDED.giving((tilt, tan(angle) + tan(tilt))),
        ],
    )
