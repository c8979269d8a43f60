"""The jaws close on a drifting satellite, and the engine follows it through the bounces."""

from __future__ import annotations

from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from .._files import write_new
from .._mujoco import engine
from .._validation import Floats, as_number, as_vector, explains_options, read_only
from ..cubesat.capture import Capture, check_capture
from ..errors import GraspError
from .jaws import JAW_JOINTS, TIP_BODIES, TIP_MASS, Pad, model_parts
from .mjcf import LONGEST_STEP, tag
from .stepping import FRAME, MOST_STEPS, World, in_range, whole_step

#: The jaws close until the pads would press on a seated body with this many newtons.
GRIP = 5.0
# The body then has at least this many seconds to come to rest, and more while it still rocks.
_LEAST_WAIT, _MOST_WAIT = 1.0, 8.0
# The forces are read this often, so that no short impact is missed.
_TICK = 0.001
_TICKS_PER_FRAME = round(FRAME / _TICK)
# The body has stopped rocking if it has turned by less than this angle over this many frames.
_REST_ANGLE, _REST_FRAMES = np.radians(0.2), 30


@dataclass(frozen=True, eq=False, repr=False)
class Catch:
    """How one simulated catch went, at n times.

    Attributes
    ----------
    outcome : str
        ``"seated"``: both tips press on the body, and it is within 1 mm and 1° of the pose that fits the
        shut jaws. Flat tips fit it at any y. ``"jammed"``: both tips grip it, but in another pose, such
        as a tilt that friction maintains. ``"lost"``: the tips do not grip it.
    times : (n,) array
        In seconds. The body has the given pose at time 0.
    poses : (n, 3) array
        Its (x, y, alpha), as in `cubesat.Capture`.
    openings : (n,) array
        The distance between the tips' middles.
    forces : (n, 2) array
        The largest force at each tip since the previous time, in newtons.
    mjcf : str
        The model, in MuJoCo's XML.
    """

    outcome: str
    times: Floats
    poses: Floats
    openings: Floats
    forces: Floats
    mjcf: str

    def at(self, time: float) -> tuple[Floats, float]:
        """The body's pose and the jaws' opening at any time, for drawing."""
        time = as_number(time, "time")
        pose = np.array([np.interp(time, self.times, values) for values in self.poses.T])
        return pose, float(np.interp(time, self.times, self.openings))

    def write_mjcf(self, path: str | Path) -> Path:
        """Write the model for MuJoCo's viewer. Its keyframe is the moment when the jaws start to move."""
        return write_new(path, self.mjcf)

    def __repr__(self) -> str:
        return f"<Catch: {self.outcome}>"


@explains_options
def catch(
    c: Capture,
    closing_time: float,
    velocity: ArrayLike = (0, 0, 0),
    pose: ArrayLike = (0, 0, 0),
    start: float = 0.0,
    *,
    mass: float = 2.0,
    mu: float = 0.3,
    stiffness: float = 10_000.0,
    damping: float = 0.3,
) -> Catch:
    """Close the jaws on a moving body, and follow it until it is seated, jammed or lost.

    Lesson 13 judges a catch at its first touch, with `cubesat.attempt`. This function also simulates
    what happens after that touch. The body must not overlap a fingertip at the start.

    Parameters
    ----------
    c : Capture
    closing_time : float
    velocity, pose : (3,) array
    start : float
        These are as for `cubesat.attempt`.
    mass : float
        The body's mass in kilograms, which is spread uniformly.
    mu : float
        The tips' friction coefficient.
    stiffness, damping : float
        Those of each tip's pad, which is compressed along x, as in `cubesat.impact`.

    Returns
    -------
    Catch

    Examples
    --------
    >>> c = Capture(0.1, 0.1, 0.01, "corner")
    >>> [catch(c, 1.0, velocity=(0, drift, 0)).outcome for drift in (0.015, 0.08)]
    ['seated', 'lost']
    """
    check_capture(c, "catch")
    in_range(c.tip, "The tip's length", 0.001, 10, "m")
    speed = c.closing_speed(in_range(closing_time, "closing_time", 0.01, 60, "s"))
    start = in_range(start, "start", -60, 60, "s")
    mass = in_range(mass, "mass", 0.01, 1000, "kg")
    pad = Pad(
        stiffness=in_range(stiffness, "stiffness", 100, 1e6, "N/m"),
        damping=in_range(damping, "damping", 0, 10, "times critical"),
        mu=in_range(mu, "mu", 0, 10, "N per N"),
    )
    velocity = as_vector(velocity, "velocity", 3, "(vx, vy, spin)")
    begin = min(start, 0.0)
    first_pose = as_vector(pose, "pose", 3, "(x, y, alpha)") + begin * velocity
    in_range(np.abs(first_pose[:2]).max(), "The body's distance", 0, 1000, "m")
    if c.verdict(*first_pose) == "a tip inside the body":
        raise GraspError(
            f"At the first instant, t = {begin:g} s, the body overlaps an open fingertip, so there is no "
            "motion to simulate. Start it nearer to the centre, or use a wider opening."
        )

    travel = c._zone.travel + GRIP / pad.stiffness
    closing = start - begin + travel / speed  # the seconds from the first instant until the jaws stop
    fastest = speed + np.hypot(*velocity[:2]) + abs(velocity[2]) * c._zone.diagonal / 2
    # In one step, no corner may jump through a tip, and no pad may overshoot.
    pad_time = np.sqrt(mass / pad.stiffness) * TIP_MASS / max(2 * pad.damping, 0.4)
    longest = min(LONGEST_STEP, 0.02 * c.tip / fastest, pad_time)
    remedy = "Use lower speeds, a softer pad or shorter times."
    step = whole_step(longest, closing + _LEAST_WAIT, remedy, period=_TICK)
    parts = model_parts(c, mass, pad, speed, travel, step)

    with engine() as mujoco:
        world = World(mujoco, tag("mujoco", *parts))
        data = world.data
        data.qpos[:3] = first_pose
        data.qvel[:3] = velocity
        positions = [data.qpos.copy()]
        pushes = [np.zeros((2, 3))]
        starting_tick = round((start - begin) / _TICK)
        fewest_ticks = _TICKS_PER_FRAME * round((closing + _LEAST_WAIT) / FRAME)
        most_ticks = _TICKS_PER_FRAME * round((closing + _MOST_WAIT) / FRAME)
        for tick in range(most_ticks):
            may_stop = tick >= fewest_ticks and tick % _TICKS_PER_FRAME == 0
            if may_stop and (_is_over(positions, pushes) or data.time > MOST_STEPS * step):
                break
            if tick == starting_tick:
                data.ctrl[:] = 1
                data.qvel[JAW_JOINTS] = speed
                key = _keyframe(data)
            world.advance(_TICK)
            positions.append(data.qpos.copy())
            pushes.append(world.pushes(TIP_BODIES))

    states = np.array(positions[::_TICKS_PER_FRAME])
    sizes = np.linalg.norm(pushes, axis=2)  # (ticks, tips)
    peaks = sizes[1:].reshape(-1, _TICKS_PER_FRAME, 2).max(axis=1)  # (frames, tips)
    forces = np.vstack([sizes[0], peaks])
    return Catch(
        _outcome(c, states[-1, :3], forces[-1]),
        times=read_only(begin + FRAME * np.arange(len(states))),
        poses=read_only(states[:, :3]),
        openings=read_only(c.opening - states[:, 3:].sum(axis=1)),
        forces=read_only(forces),
        mjcf=tag("mujoco", *parts, tag("keyframe", key), model="catch"),
    )


def _is_over(positions: list[Floats], pushes: list[Floats]) -> bool:
    """Whether no tip touches the body, or the body has stopped rocking. Each list has one entry a tick."""
    if not pushes[-1].any():
        return True
    recent = np.array(positions[-_REST_FRAMES * _TICKS_PER_FRAME :: _TICKS_PER_FRAME])
    return bool(np.ptp(recent[:, 2]) < _REST_ANGLE)


def _keyframe(data: Any) -> str:
    """The engine's present state. Bounces magnify any rounding error, so every digit is kept."""
    qpos = " ".join(map(repr, data.qpos.tolist()))
    qvel = " ".join(map(repr, data.qvel.tolist()))
    return tag("key", name="closing", qpos=qpos, qvel=qvel, ctrl=data.ctrl)


def _outcome(c: Capture, pose: Floats, forces: Floats) -> str:
    if forces.min() < GRIP / 10:
        return "lost"
    distance, angle = c._error_from_seat(pose)
    return "seated" if distance < 0.001 and angle < np.radians(1) else "jammed"
