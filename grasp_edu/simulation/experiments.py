"""Three things to do to a grasp: squeeze it, lift and shake it, and load it until it slips."""

from __future__ import annotations

import math

import numpy as np
from numpy.typing import ArrayLike

from .._constants import GRAVITY
from .._mujoco import engine
from .._validation import Floats, explains_options
from ..analysis.grasp import Grasp, as_wrench, wrench_size
from ..errors import GraspError
from ..shapes import Body
from .rig import Rig
from .run import PATIENCE, Run
from .stepping import FRAME, in_range
from .trial import Trial

#: The hand shakes this many times a second.
SHAKES = 5
# `slip_load` tries loads of up to this many times the total squeeze.
_MOST_LOAD = 16
# Its bisection stops at this relative error.
_PRECISION = 0.005


@explains_options
def squeeze(
    g: Grasp,
    shape: Body,
    force: ArrayLike,
    *,
    mass: float = 0.1,
    load: ArrayLike | None = None,
    seconds: float = 1.0,
    backstop: bool = False,
    tuned: bool = True,
) -> Trial:
    """Push each finger along a rail in the direction of its normal, and record what the object does.

    The squeeze settles, and then the load comes on. There is no gravity but the load. Lesson 16.

    Parameters
    ----------
    g : Grasp
        One grasp, with its contacts on the object.
    shape : Shape or Solid
        The object.
    force : float or (k,) array
        Each finger's push along its rail, in newtons.
    mass : float
        The object's, in kilograms.
    load : (3,) or (6,) array
        A wrench on the object about ``g.center``, in fixed axes.
    seconds : float
        How long the load acts. An object that has moved then gets up to 10 s more, to come to rest.
    backstop : bool
        Whether a stop keeps each finger from being pushed back past its start.
    tuned : bool
        False gives MuJoCo's default settings, to show how they mislead.

    Returns
    -------
    Trial
        Its ``outcome`` is "holds", "reseats" or "escapes".

    Raises
    ------
    SolverError
        If the simulation becomes unstable.

    Examples
    --------
    >>> from grasp_edu import shapes
    >>> block = shapes.rectangle(0.08, 0.06)
    >>> squeeze(block.grasp_near([(-0.04, -0.02), (0.04, 0.02)], mu=0.3), block, 10).outcome
    'reseats'
    """
    rig = Rig.checked("squeeze", g, shape, force, mass, backstop, tuned)
    wrench = np.zeros(wrench_size(g)) if load is None else as_wrench(load, "load", g)
    loads = np.tile(wrench, (_frames(seconds), 1))
    return run_trial(rig, loads)


@explains_options
def lift(
    g: Grasp, shape: Body, force: ArrayLike, *, mass: float = 0.1, shake: float = 0.0, seconds: float = 1.0
) -> Trial:
    """Squeeze, take the object's weight, and then shake the hand along each axis in turn.

    The weight acts at ``g.center``, along −y in the plane and −z in space. The fingers have backstops.
    The record is in the hand's frame, where an acceleration a is one more load, −ma. Lesson 16.

    Parameters
    ----------
    g : Grasp
    shape : Shape or Solid
    force : float or (k,) array
    mass : float
        These are as for `squeeze`.
    shake : float
        The hand's peak acceleration, in m/s². It swings five times a second.
    seconds : float
        How long it shakes along each axis, to the nearest whole swing.

    Returns
    -------
    Trial

    Examples
    --------
    >>> from grasp_edu import shapes
    >>> block = shapes.rectangle(0.08, 0.06)
    >>> pinch = block.grasp_near([(-0.04, 0), (0.04, 0)], mu=0.5)
    >>> [lift(pinch, block, 1.5, shake=shake).outcome for shake in (4, 20)]
    ['holds', 'escapes']
    """
    rig = Rig.checked("lift", g, shape, force, mass, backstop=True)
    return run_trial(rig, weight_and_shake(rig, shake, seconds))


@explains_options
def slip_load(
    g: Grasp,
    shape: Body,
    force: ArrayLike,
    direction: ArrayLike,
    *,
    mass: float = 0.1,
    backstop: bool = False,
    tuned: bool = True,
) -> float:
    """Find the least multiple of a wrench that moves the settled object by 1 mm or 1° within a second.

    Lesson 16: for a level pinch that is pulled down, it is 2μS. Where a finger must give way,
    its damper adds to the answer: docs/explanation/measurements.md says how much.

    Parameters
    ----------
    g : Grasp
    shape : Shape or Solid
    force : float or (k,) array
    mass : float
    backstop, tuned : bool
        These are as for `squeeze`.
    direction : (3,) or (6,) array
        The wrench. Give one of size 1, for an answer in N or N·m.

    Returns
    -------
    float
        To 0.5%. It is inf if the object stays put under 16 times the fingers' total force.

    Raises
    ------
    GraspError
        If the object escapes with no load at all.

    Examples
    --------
    >>> from grasp_edu import shapes
    >>> block = shapes.rectangle(0.08, 0.06)
    >>> round(slip_load(block.grasp_near([(-0.04, 0), (0.04, 0)], mu=0.5), block, 10, (0, -1, 0)))
    10
    """
    rig = Rig.checked("slip_load", g, shape, force, mass, backstop, tuned)
    wrench = as_wrench(direction, "direction", g)
    if not rig.size_of(wrench):
        raise GraspError("direction is zero. Give the wrench to scale up, such as a pull of 1 N.")
    total = float(rig.forces.sum())
    as_large_as_the_squeeze = total / rig.size_of(wrench)
    with engine() as mujoco:
        run = Run(mujoco, rig, rig.step(total, 2 * PATIENCE))
        run.settle()
        if not run.is_held():
            raise GraspError(
                "The object escapes with no load, so there is no load at which it starts to slip. Use "
                "squeeze to see how it moves."
            )

        def slips(multiple: float) -> bool:
            run.rewind()
            for _ in range(10):  # look every tenth of a second, so as to stop early
                run.apply([multiple * as_large_as_the_squeeze * wrench] * _frames(0.1))
                if run.has_moved(since_settling=True):
                    return True
            return False

        # Double the load until the object slips, and then bisect.
        held, slipped = 0.0, 1.0
        while not slips(slipped):
            if slipped >= _MOST_LOAD:
                return math.inf
            held, slipped = slipped, 2 * slipped
        while slipped - held > _PRECISION * slipped and slipped > 1e-6:
            middle = (held + slipped) / 2
            if slips(middle):
                slipped = middle
            else:
                held = middle
    return (held + slipped) / 2 * as_large_as_the_squeeze if held else 0.0


def run_trial(rig: Rig, loads: Floats, kind: type[Run] = Run) -> Trial:
    """Squeeze, and then apply each row of ``loads`` for one frame."""
    largest = max(loads, key=rig.size_of)
    step = rig.step(rig.size_of(largest), FRAME * len(loads) + 2 * PATIENCE)
    with engine() as mujoco:
        run = kind(mujoco, rig, step)
        run.settle()
        run.apply(loads)
        return run.finish(largest)


def weight_and_shake(rig: Rig, shake: float, seconds: float) -> Floats:
    """The load at each frame of a lift."""
    shake = in_range(shake, "shake", 0, 1000, "m/s²")
    d = rig.g.dimension
    one_swing = np.sin(2 * np.pi * SHAKES * np.arange(0, 1 / SHAKES, FRAME))
    swing_count = max(1, round(_frames(seconds) / len(one_swing)))
    swings = np.tile(one_swing, swing_count)
    along_each_axis = [shake * np.outer(swings, axis) for axis in np.eye(d)]
    pause = np.zeros((len(one_swing), d))
    accelerations = np.vstack([pause, *along_each_axis, pause])
    up = np.eye(d)[-1]
    loads = np.zeros((len(accelerations), wrench_size(rig.g)))
    loads[:, :d] = -rig.mass * (GRAVITY * up + accelerations)
    return loads


def _frames(seconds: float) -> int:
    return round(in_range(seconds, "seconds", FRAME, 60, "s") / FRAME)
