"""A body between two open jaws: where it may be, and for how long."""

from __future__ import annotations

import functools
import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from .._validation import Floats, as_number, as_positive, brief, check_choice, explains_options
from ..analysis.grasp import Grasp
from ..analysis.matrix import rotation
from ..errors import GraspError
from .inputs import broadcast, check_tip
from .pairings import pairing
from .standards import REQUIREMENTS
from .zones import ZONES, Zone, why_not

# A pose counts as on the zone's boundary if it is outside by less than this fraction of the diagonal.
_ROUNDING = 1e-12
# `first_zero` samples the margin at this many times before it refines the first crossing.
_SAMPLES = 2049


class Limits(NamedTuple):
    """The largest error in each coordinate when the other two are 0, in metres and radians."""

    dx: float
    dy: float
    alpha: float


@dataclass(frozen=True, init=False)
class Capture:
    """A rectangular body and a gripper that closes along x. It cannot be changed.

    A pose (x, y, alpha) is the position of the body's centre and its counter-clockwise rotation,
    measured from the pose in which the shut gripper holds it. The lessons write θ for ``alpha``.

    Lesson 12 derives the zone, and lesson 13 the times.

    Parameters
    ----------
    a, b : float
        The body's sides, in metres. In a side grasp, a lies across the jaws.
    tip : float
        A fingertip's length. A corner tip is a V with two legs, each half as long.
    style : "side" or "corner"
        Flat tips on opposite faces, or V tips on opposite corners.
    opening : float
        The distance between the middles of the open tips, which the lessons call D. The default is 1.5·a,
        or 1.5·max(a, b) for corners.

    Examples
    --------
    >>> c = Capture(0.1, 0.1, 0.01, "corner")
    >>> round(c.exit_time(speed=0.01), 4)
    0.3536
    >>> c.verdict(0, 0.003, 0.03)
    'one corner only'
    """

    a: float
    b: float
    tip: float
    style: str
    opening: float

    @explains_options
    def __init__(
        self, a: float, b: float, tip: float, style: str = "side", opening: float | None = None
    ) -> None:
        a, b, tip = as_positive(a, "a"), as_positive(b, "b"), as_positive(tip, "tip")
        check_choice(style, "style", ZONES)
        check_tip(tip, b if style == "side" else min(a, b), style)
        if opening is None:
            opening = REQUIREMENTS.box * (a if style == "side" else max(a, b))
        self.__dict__.update(a=a, b=b, tip=tip, style=style, opening=as_positive(opening, "opening"))
        if self._zone.travel <= 0:
            raise GraspError(
                f"opening is {self.opening:g} m, but the body's {'width' if style == 'side' else 'diagonal'} "
                f"is {self._zone.shut:g} m, so it cannot get between the jaws. Use a larger opening."
            )

    @functools.cached_property
    def _zone(self) -> Zone:
        return ZONES[self.style](self.a, self.b, self.tip, self.opening)

    @property
    def force_limit(self) -> float:
        """The largest force that a fingertip may apply, in newtons, to a panel or to a rib.

        The limit for a rib is an assumption: it is the paper's limit for the whole frame.
        """
        return REQUIREMENTS.panel_force if self.style == "side" else REQUIREMENTS.rib_force

    def limits(self) -> Limits:
        """The largest ``dx``, ``dy`` and ``alpha``, each with the other two at 0, and in either direction."""
        return self._limits

    @functools.cached_property
    def _limits(self) -> Limits:
        clockwise, counter = self._zone.angles()
        _, highest_y = self.portrait(0.0)
        return Limits(dx=self._zone.travel, dy=float(highest_y), alpha=min(-clockwise, counter))

    def contains(self, x: ArrayLike, y: ArrayLike, alpha: ArrayLike) -> Any:
        """Say whether a pose is in the capture zone, which includes its boundary. Arrays broadcast."""
        inside = self._margin(*broadcast(x=x, y=y, alpha=alpha)) >= -_ROUNDING * self._zone.diagonal
        return inside if inside.ndim else bool(inside)

    def verdict(self, x: float, y: float, alpha: float) -> str:
        """Return ``"captured"``, or the reason why one pose is not.

        For either style, the reason may be "a tip inside the body", "outside the zone", or "adjacent faces"
        if the faces in the zone form a wedge. A side grasp adds "a corner in the zone". A corner grasp adds
        "one corner only", "opposite faces" if the zone crosses the body but contains no corner, and
        "the wrong corners" for two neighbouring corners or a rectangle's other diagonal.
        """
        outline = self.outline(x, y, alpha)
        if self.contains(x, y, alpha):
            return "captured"
        return why_not(self.style, outline, self.fingertips(), self.strips())

    @explains_options
    def portrait(self, alpha: ArrayLike, along: str = "y", other: ArrayLike = 0.0) -> tuple[Floats, Floats]:
        """The phase portrait: the least and greatest y (or x) that is captured at each angle.

        ``other`` is the value of the remaining coordinate. Both results are NaN where nothing is captured.
        """
        check_choice(along, "along", ("x", "y"))
        alpha, other = broadcast(alpha=alpha, other=other)
        low, high = np.full(alpha.shape, -np.inf), np.full(alpha.shape, np.inf)
        slack = _ROUNDING * self._zone.diagonal
        for nx, ny, room in self._zone.bands(alpha):
            slope, used = (ny, nx * other) if along == "y" else (nx, ny * other)
            # A band requires |slope × value + used| <= room. If it is parallel to this axis, the slope is 0,
            # so it allows either every value or none.
            parallel = np.abs(slope) < _ROUNDING
            with np.errstate(all="ignore"):
                middle, half = -used / slope, np.maximum(room, 0) / np.abs(slope)
                low = np.where(parallel, low, np.maximum(low, middle - half))
                high = np.where(parallel, high, np.minimum(high, middle + half))
            least_needed = np.where(parallel, np.abs(used), 0)
            low = np.where(least_needed > room + slack, np.inf, low)
        empty = low > high + slack
        # Indexing with () turns an array of no axes into a number, and leaves any other alone.
        return np.where(empty, np.nan, low)[()], np.where(empty, np.nan, high)[()]

    @explains_options
    def exit_time(
        self, speed: float = 0.0, spin: float = 0.0, accel: float = 0.0, spin_accel: float = 0.0
    ) -> float:
        """How long a body that starts at the centre and drifts along y stays in the zone: inf at rest."""
        speed, accel = as_number(speed, "speed"), as_number(accel, "accel")
        spin, spin_accel = as_number(spin, "spin"), as_number(spin_accel, "spin_accel")
        clockwise, counter = self._zone.angles()
        farthest = (self.b if self.style == "side" else self.tip) / 2
        latest = min(
            time_to_reach(farthest, speed, accel),
            time_to_reach(farthest, -speed, -accel),
            time_to_reach(counter, spin, spin_accel),
            time_to_reach(-clockwise, -spin, -spin_accel),
        )

        def margin(t: Floats) -> Floats:
            y, alpha = (speed + accel * t / 2) * t, (spin + spin_accel * t / 2) * t
            return self._margin(np.zeros_like(t), y, alpha)

        return first_zero(margin, latest)

    def closing_speed(self, closing_time: float) -> float:
        """The speed of each finger, if the jaws shut in this time."""
        return self._zone.travel / as_positive(closing_time, "closing_time")

    def fastest_drift(self, closing_time: float) -> float:
        """The greatest speed along y at which a centred body, with no spin, stays in the zone this long."""
        return self.limits().dy / as_positive(closing_time, "closing_time")

    def early_start(self, speed: float, closing_time: float) -> tuple[float, float]:
        """The least and greatest distance at which to start closing on a body that is coming along y.

        The body is then in the zone when the jaws are shut. A negative distance is past the centre. The
        closing jaws may still hit the body as it approaches, and `attempt` tests for that.
        """
        middle = abs(as_number(speed, "speed")) * as_positive(closing_time, "closing_time")
        return middle - self.limits().dy, middle + self.limits().dy

    def grasp(self, mu: ArrayLike = 0.0) -> Grasp:
        """The shut gripper, in its own axes, with a contact at each end of each flat tip or leg."""
        name = "S-S opposite" if self.style == "side" else "C-C opposite"
        g = pairing(name, self.a, self.b, self.tip, mu)
        turn = rotation(self._zone.tilt)
        return g.replace(points=g.points @ turn.T, normals=g.normals @ turn.T)

    def outline(self, x: float = 0.0, y: float = 0.0, alpha: float = 0.0) -> Floats:
        """The body's four corners at one pose, counter-clockwise."""
        corners = np.array([[1, 1], [-1, 1], [-1, -1], [1, -1]]) * [self.a / 2, self.b / 2]
        turn = rotation(as_number(alpha, "alpha") + self._zone.tilt)
        return corners @ turn.T + [as_number(x, "x"), as_number(y, "y")]

    def fingertips(self, opening: float | None = None) -> Floats:
        """The left and right tips, as lines of 2 or 3 points. They are fully open by default."""
        opening = self.opening if opening is None else as_positive(opening, "opening")
        right = self._zone.fingertip() + np.array([opening / 2, 0])
        return np.array([-right, right])

    def strips(self) -> Floats:
        """The zone, as two polygons: what each open tip would sweep on its way to the middle."""
        tip = self.fingertips()[1]
        inner = min(0.0, tip[:, 0].min())
        right = np.array([*tip, [inner, tip[-1, 1]], [inner, tip[0, 1]]])
        return np.array([-right, right])

    def _seat_near(self, pose: Floats) -> Floats:
        """The nearest pose in which the shut jaws fit the body. Flat tips fit it at any y."""
        period = np.pi / 2 if np.isclose(self.a, self.b) else np.pi
        y = pose[1] if self.style == "side" else 0.0
        return np.array([0, y, period * np.round(pose[2] / period)])

    def _error_from_seat(self, pose: Floats) -> tuple[float, float]:
        """The distance and the angle between a pose and the nearest seated pose."""
        x, y, angle = pose - self._seat_near(pose)
        if self.style == "side":
            x += pose[1] * np.tan(angle)  # the tips meet the body on the x axis, not at its centre
        return float(np.hypot(x, y)), float(abs(angle))

    def _margin(self, x: Floats, y: Floats, alpha: Floats) -> Floats:
        """How far each pose is inside its tightest band. It is negative outside the zone."""
        margins = [room - np.abs(nx * x + ny * y) for nx, ny, room in self._zone.bands(alpha)]
        return np.min(margins, axis=0)


def check_capture(c: Any, caller: str) -> None:
    if not isinstance(c, Capture):
        raise GraspError(f"{caller} takes a Capture, not {brief(c)}. Make one: cubesat.Capture(a, b, tip).")


def time_to_reach(distance: float, speed: float, accel: float) -> float:
    """The first time at which speed·t + accel·t²/2 reaches a positive distance, or infinity."""
    # The final speed is √(speed² + 2·accel·distance), written here so that no square can overflow.
    gain = math.sqrt(2 * distance) * math.sqrt(abs(accel))
    if accel >= 0:
        final = math.hypot(speed, gain)
    elif speed >= gain:
        final = math.sqrt(speed - gain) * math.sqrt(speed + gain)
    else:
        return math.inf  # it turns back before it gets there
    # The time is the distance divided by the mean speed.
    return 2 * distance / (speed + final) if speed + final > 0 else math.inf


def first_zero(margin: Callable[[Floats], Floats], latest: float) -> float:
    """The first time at which a margin turns negative, given that it cannot be after ``latest``."""
    import scipy

    if math.isinf(latest):
        return math.inf
    # A body can leave and come back, so a root finder alone might find a later crossing.
    shares = np.linspace(0, 1, _SAMPLES)
    outside = np.flatnonzero(margin(shares * latest) < 0)
    if not len(outside):
        return latest
    if outside[0] == 0:
        return 0.0
    before, after = shares[outside[0] - 1], shares[outside[0]]
    return latest * scipy.optimize.brentq(
        lambda share: margin(np.asarray(share * latest)), before, after, xtol=1e-15
    )
