"""From a logged push to a twist and a wrench, and from those to each model's error."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from ..._validation import Floats
from ...errors import GraspError
from ..patch import Patch
from .logs import LoggedPush, rotated
from .sources import CENTER_OF_MASS

#: Moments are divided by this length, in metres, before two wrenches are compared.
LENGTH = 0.05


def measure(pushes: Sequence[LoggedPush], part: tuple[float, float] = (0, 1)) -> tuple[Floats, Floats]:
    """Return the ``(n, 3)`` twists and applied wrenches, at the centre of mass and in the slider's axes.

    A twist is the slider's whole displacement in the push, since only its direction matters. A wrench is a
    mean over the time in contact, or over a ``part`` of it, such as ``(0.5, 1)`` for the second half.
    """
    if not 0 <= part[0] < part[1] <= 1:
        raise GraspError(
            f"part must be two fractions from 0 to 1, the smaller first, such as (0.2, 0.8), not {part}."
        )
    return np.array([_twist(push) for push in pushes]), np.array([_wrench(push, part) for push in pushes])


def prediction_errors(patch: Patch, twists: Floats, wrenches: Floats) -> dict[str, Floats]:
    """For each model, return the angles in degrees between the measured wrenches and the predicted ones."""
    force_only, moment_only = twists * [1, 1, 0], twists * [0, 0, 1]
    # The linear limit surface is two cones, base to base. A twist does the most work on the rim or on a tip.
    rim_power = patch.max_force * np.linalg.norm(force_only, axis=1, keepdims=True)
    tip_power = patch.max_moment * np.abs(twists[:, 2:])
    predictions = {
        "sum over the supports": -patch.wrench(twists),
        "ellipsoid": -patch.ellipsoid().wrench(twists),
        "linear": np.where(rim_power >= tip_power, force_only, moment_only),
        "point contact": force_only,
    }
    return {name: angles_between(predicted, wrenches) for name, predicted in predictions.items()}


def angles_between(first: Floats, second: Floats) -> Floats:
    """Return the angles in degrees between rows of wrenches, after dividing their moments by `LENGTH`."""
    first, second = first / [1, 1, LENGTH], second / [1, 1, LENGTH]
    sines = np.linalg.norm(np.cross(first, second), axis=-1)
    return np.degrees(np.arctan2(sines, (first * second).sum(axis=-1)))


def _center(poses: Floats) -> Floats:
    return poses[..., :2] + rotated(CENTER_OF_MASS, poses[..., 2])


def _twist(push: LoggedPush) -> Floats:
    halfway = (push.before[2] + push.after[2]) / 2
    shift = rotated(_center(push.after) - _center(push.before), -halfway)
    return np.append(shift, push.after[2] - push.before[2])


def _wrench(push: LoggedPush, part: tuple[float, float]) -> Floats:
    sizes = np.linalg.norm(push.forces, axis=1)
    # We take the contact to begin when the force first reaches half of its peak.
    first_touch = np.argmax(sizes >= sizes.max() / 2)
    forces, fingers = push.forces[first_touch:], push.fingers[first_touch:]
    # The slider's pose was logged only at the ends of the push, so we take it to move steadily between them.
    progress = np.linspace(0, 1, len(forces))
    angles = push.before[2] + progress * (push.after[2] - push.before[2])
    arms = fingers - np.linspace(_center(push.before), _center(push.after), len(forces))
    moments = arms[:, 0] * forces[:, 1] - arms[:, 1] * forces[:, 0]
    wrenches = np.column_stack([rotated(forces, -angles), moments])
    first, last = np.searchsorted(progress, part)
    return wrenches[first : last + 1].mean(axis=0)
