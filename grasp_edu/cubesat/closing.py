"""The jaws closing on a moving body. The body moves freely until a fingertip first touches it.

The catch succeeds if the body is in the capture zone at that moment.
"""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from .._validation import Floats, as_number, as_positive, as_vector, explains_options, read_only
from .capture import Capture, check_capture

# No step is shorter than this fraction of the period. A body that skims a tip would otherwise need too many.
_SHORTEST_STEP = 1e-3
_HALVINGS = 32
# Gaps below this share of the diagonal are a touch.
_TOUCHING = 1e-7


@dataclass(frozen=True)
class Jaws:
    """Jaws that start to close at the time ``start``, at a steady speed."""

    capture: Capture
    closing_time: float
    start: float

    @classmethod
    def checked(cls, caller: str, c: Capture, closing_time: float, start: float) -> Jaws:
        check_capture(c, caller)
        return cls(c, as_positive(closing_time, "closing_time"), as_number(start, "start"))

    @property
    def period(self) -> tuple[float, float]:
        """The times to follow: from 0, or from ``start`` if that is earlier, until the jaws are shut."""
        return min(self.start, 0.0), self.start + self.closing_time

    def opening(self, time: Any) -> Any:
        done = np.clip((time - self.start) / self.closing_time, 0, 1)
        return self.capture.opening - 2 * self.capture._zone.travel * done

    def gaps(self, poses: Floats, times: Floats) -> Floats:
        """For (n, 3) poses, a (2, n) lower bound on each finger's distance. It is negative on overlap."""
        c = self.capture
        # A point is the complex number x + iy, so that one product turns it into the body's axes.
        tip = c._zone.fingertip() @ [1, 1j]
        unturn = np.exp(-1j * (poses[:, 2] + c._zone.tilt))
        centers = poses[:, 0] + 1j * poses[:, 1]
        # Each straight piece of a tip is its middle, and the vector from there to one end: (pieces, 1).
        starts, ends = tip[:-1, None], tip[1:, None]
        middles, halves = (ends + starts) / 2, (ends - starts) / 2
        right = middles + self.opening(times) / 2
        middle = (np.stack([-right, right]) - centers) * unturn  # (fingers, pieces, n)
        half = halves * unturn
        along = half / np.abs(halves)
        # A segment misses a rectangle if they are apart along either side, or across the segment.
        apart = [
            np.abs(middle.real) - np.abs(half.real) - c.a / 2,
            np.abs(middle.imag) - np.abs(half.imag) - c.b / 2,
            np.abs((middle * along.conj()).imag) - (c.a * np.abs(along.imag) + c.b * np.abs(along.real)) / 2,
        ]
        return np.max(apart, axis=0).min(axis=1)

    def first_touch(self, poses: Floats, velocities: Floats) -> Floats:
        """For (n, 3) poses at time 0, the last moment before each touch, or when the jaws are shut."""

        def gap(which: Any, times: Floats) -> Floats:
            return self.gaps(poses[which] + velocities[which] * times[:, None], times).min(axis=0)

        begin, end = self.period
        fastest = self.capture.closing_speed(self.closing_time) + np.hypot(*velocities[:, :2].T)
        fastest += np.abs(velocities[:, 2]) * self.capture._zone.diagonal / 2
        clear = np.full(len(poses), begin)  # the latest time at which each body is known not to touch
        ahead = np.full(len(poses), begin)  # the next time to test
        flying = np.arange(len(poses))  # the bodies that have not touched yet
        # No touch can come sooner than the gap divided by the fastest approach, so we can skip that long.
        for _ in range(round(1 / _SHORTEST_STEP) + 2):
            gaps = gap(flying, ahead[flying])
            flying, gaps = flying[gaps > 0], gaps[gaps > 0]
            clear[flying] = ahead[flying]
            step = np.maximum(gaps / fastest[flying], _SHORTEST_STEP * (end - begin))
            ahead[flying] = np.minimum(clear[flying] + step, end)
            flying = flying[clear[flying] < end]
            if not len(flying):
                break
        # Each touch is now between the times `clear` and `ahead`. Find it by bisection.
        for _ in range(_HALVINGS):
            middle = (clear + ahead) / 2
            apart = gap(slice(None), middle) > 0
            clear, ahead = np.where(apart, middle, clear), np.where(apart, ahead, middle)
        return clear


@dataclass(frozen=True, eq=False, repr=False)
class Attempt:
    """The result of the first-touch test for one catch.

    Attributes
    ----------
    verdict : str
        `Capture.verdict` of the pose at ``time``.
    time : float
        When a fingertip first touches the body or, if none does, when the jaws are shut.
    pose : (3,) array
        The body's pose then.
    fingers : tuple
        The fingers that touch the body then: 0 is the left one, and 1 the right.
    """

    verdict: str
    time: float
    pose: Floats
    fingers: tuple[int, ...]
    _velocity: Floats
    _jaws: Jaws

    @property
    def captured(self) -> bool:
        return self.verdict == "captured"

    def __bool__(self) -> bool:
        return self.captured

    def at(self, time: float) -> tuple[Floats, float]:
        """The body's pose and the jaws' opening at any time, for drawing.

        If the body is not captured, it stops at the first touch. A captured body moves steadily to its
        seated pose as the jaws close. That motion is only a sketch: `simulation.catch` simulates it.
        """
        time, jaws = as_number(time, "time"), self._jaws
        if time <= self.time or not self.captured:
            time = min(time, self.time)
            return self.pose + self._velocity * (time - self.time), float(jaws.opening(time))
        seat = jaws.capture._seat_near(self.pose)
        shut = jaws.capture._zone.shut
        to_go = jaws.opening(self.time) - shut
        fraction_left = (jaws.opening(time) - shut) / to_go if to_go > _TOUCHING * shut else 1.0
        return seat + fraction_left * (self.pose - seat), float(jaws.opening(time))

    def __repr__(self) -> str:
        if not self.fingers:
            touch = "no finger touches by"
        elif len(self.fingers) == 1:
            touch = f"finger {self.fingers[0]} touches at"
        else:
            touch = "both fingers touch at"
        outcome = "captured" if self.captured else f"missed ({self.verdict})"
        return f"<Attempt: {outcome}; {touch} {self.time:z.3f} s>"


@explains_options
def attempt(
    c: Capture,
    closing_time: float,
    velocity: ArrayLike = (0, 0, 0),
    pose: ArrayLike = (0, 0, 0),
    start: float = 0.0,
) -> Attempt:
    """Close the jaws on a moving body, and say whether it is in the zone when a fingertip first touches it.

    Lesson 13 compares this rule with `Capture.exit_time`.

    Parameters
    ----------
    c : Capture
        The body and the gripper.
    closing_time : float
        How long the jaws take to shut, in seconds.
    velocity : (3,) array
        The body's steady (vx, vy, spin), in m/s and rad/s.
    pose : (3,) array
        Its (x, y, alpha) at time 0, in metres and radians.
    start : float
        When the jaws start to move, in seconds. It is negative for an early start.

    Returns
    -------
    Attempt
        True if captured. It has the ``verdict``, ``time``, ``pose`` and ``fingers`` of the first touch.

    Examples
    --------
    >>> attempt(Capture(0.1, 0.1, 0.01), 1.0, pose=(0.01, 0, 0))
    <Attempt: captured; finger 1 touches at 0.600 s>
    """
    jaws = Jaws.checked("attempt", c, closing_time, start)
    pose = as_vector(pose, "pose", 3, "(x, y, alpha)")
    velocity = as_vector(velocity, "velocity", 3, "(vx, vy, spin)")
    times = jaws.first_touch(pose[None], velocity[None])
    last = pose + velocity * times[0]
    touching = jaws.gaps(last[None], times)[:, 0] < _TOUCHING * c._zone.diagonal
    fingers = tuple(np.flatnonzero(touching).tolist())
    return Attempt(c.verdict(*last), float(times[0]), read_only(last), fingers, velocity, jaws)
