"""Fingers in the plane: where the tip is, how it moves, and which angles put it at a point."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike

from .._validation import (
    Floats,
    as_floats,
    as_number,
    as_vector,
    brief,
    explains_options,
    read_only,
    tuple_text,
)
from ..analysis.limits import MAX_JOINTS, as_bounds
from ..errors import GraspError


class Finger:
    """A chain of straight links in the plane, with a turning joint at the start of each.

    Lesson 15. Joint j has the angle ``q[j]``: how far its link is turned counter-clockwise from the one
    before. Link 0 is turned from the x axis.

    Parameters
    ----------
    lengths : (n,) array
        The links, from the base to the tip, in metres.
    base : (2,) array
        Where joint 0 is.
    torque_limits : float or (n,) array
        The most that each joint can supply, in N·m. The default is no limit.
    bend : 1 or -1
        The sign that `reach` gives to ``q[1]``: two links can reach a point with either.

    Examples
    --------
    >>> finger = Finger([0.05, 0.03])
    >>> q = finger.reach((0.05, 0.03))
    >>> (np.degrees(q).round(6) + 0).tolist()
    [0.0, 90.0]
    >>> (finger.jacobian(q).round(6) + 0).tolist()
    [[-0.03, -0.03], [0.05, 0.0]]
    """

    @explains_options
    def __init__(
        self,
        lengths: ArrayLike,
        base: ArrayLike = (0, 0),
        *,
        torque_limits: ArrayLike | None = None,
        bend: int = 1,
    ) -> None:
        self.lengths = read_only(as_floats(lengths, "lengths"))
        if self.lengths.ndim != 1 or not 1 <= len(self.lengths) <= MAX_JOINTS or (self.lengths <= 0).any():
            raise GraspError(
                f"lengths must list 1 to {MAX_JOINTS} links, each longer than 0, as in [0.05, 0.03]. "
                f"It is {brief(lengths)}."
            )
        if as_number(bend, "bend") not in (1, -1):
            raise GraspError(f"bend must be 1 (counter-clockwise) or -1 (clockwise), but it is {bend}.")
        self.base = read_only(as_vector(base, "base", 2, "(x, y)"))
        self.torque_limits = as_bounds(torque_limits, "torque_limits", len(self.lengths), "joints")
        self.bend = int(bend)

    def points(self, q: ArrayLike) -> Floats:
        """Each joint's place, and then the tip's: (n + 1, 2)."""
        headings = np.cumsum(as_vector(q, "q", len(self.lengths), "an angle in radians for each joint"))
        links = self.lengths[:, None] * np.column_stack([np.cos(headings), np.sin(headings)])
        return np.cumsum([self.base, *links], axis=0)

    def tip(self, q: ArrayLike) -> Floats:
        """Forward kinematics: where the tip is."""
        return self.points(q)[-1]

    def jacobian(self, q: ArrayLike) -> Floats:
        """(2, n). Column j is the tip's velocity when joint j alone turns at 1 rad/s."""
        *joints, tip = self.points(q)
        arms = tip - np.array(joints)
        return np.array([-arms[:, 1], arms[:, 0]])  # each arm, turned by +90°

    def reach(self, point: ArrayLike, heading: float | None = None) -> Floats:
        """Inverse kinematics: the angles that put the tip at a point, for up to three links.

        Three links can do so in many ways, so they also need the last link's ``heading`` from the x axis.
        """
        target = as_vector(point, "point", 2, "(x, y)") - self.base
        count = len(self.lengths)
        if count > 3:
            raise GraspError(f"reach solves for up to three links, and this finger has {count}.")
        if (count == 3) != (heading is not None):
            raise GraspError(
                "A finger of three links needs the last link's heading, and a finger with fewer links "
                "cannot take one."
            )
        if heading is None:
            return self._reach_with(self.lengths, target, "tip")
        heading = as_number(heading, "heading")
        last_link = self.lengths[2] * np.array([np.cos(heading), np.sin(heading)])
        first_two = self._reach_with(self.lengths[:2], target - last_link, "last joint")
        return np.append(first_two, _wrapped(heading - first_two.sum()))

    def _reach_with(self, lengths: Floats, target: Floats, end: str) -> Floats:
        """The angles at which one or two links end at ``target``, which is measured from the base."""
        distance, bearing = np.hypot(*target), np.arctan2(target[1], target[0])
        nearest, farthest = abs(lengths[0] - lengths[1:].sum()), lengths.sum()
        if not nearest - 1e-9 * farthest <= distance <= farthest + 1e-9 * farthest:
            raise GraspError(
                f"The finger cannot put its {end} at {tuple_text(self.base + target)}. That is "
                f"{distance:.4g} from its base, and it reaches from {nearest:.4g} to {farthest:.4g}."
            )
        if len(lengths) == 1:
            return np.array([bearing])
        a, b = lengths
        cosine = (distance**2 - a**2 - b**2) / (2 * a * b)  # the law of cosines
        second = self.bend * np.arccos(np.clip(cosine, -1, 1))
        first = bearing - np.arctan2(b * np.sin(second), a + b * np.cos(second))
        return np.array([_wrapped(first), second])

    def __repr__(self) -> str:
        return f"<Finger: links {tuple_text(self.lengths)} from {tuple_text(self.base)}>"


class PlanarHand:
    """Fingers on one fixed palm. Its ``q`` lists finger 0's angles, then finger 1's, and so on.

    Lesson 15. It offers what a hand from `load` does.

    Parameters
    ----------
    fingers : list of Finger

    Attributes
    ----------
    joints : tuple of str
        The names, in the order of ``q``.
    torque_limits : (joints,) array

    Examples
    --------
    >>> hand = PlanarHand([Finger([0.05, 0.03], (-0.07, 0), bend=-1), Finger([0.05, 0.03], (0.07, 0))])
    >>> q = hand.reach([(-0.04, 0.05), (0.04, 0.05)])
    >>> np.degrees(q).round(6).tolist(), hand.jacobian(q).shape
    ([90.0, -90.0, 90.0, 90.0], (2, 2, 4))
    """

    @explains_options
    def __init__(self, fingers: Sequence[Finger]) -> None:
        if not (isinstance(fingers, Sequence) and fingers and all(isinstance(f, Finger) for f in fingers)):
            raise GraspError(f"fingers must be a list of one Finger or more, but it is {brief(fingers)}.")
        self.fingers = tuple(fingers)
        self.joints = tuple(
            f"finger {i}, joint {j}" for i, finger in enumerate(fingers) for j in range(len(finger.lengths))
        )
        if len(self.joints) > MAX_JOINTS:
            raise GraspError(f"A hand may have {MAX_JOINTS} joints, and this has {len(self.joints):,}.")
        self.torque_limits = read_only(np.concatenate([finger.torque_limits for finger in fingers]))

    def skeleton(self, q: ArrayLike) -> list[Floats]:
        """For each finger, its joints' places and then its tip's."""
        return [finger.points(angles) for finger, angles in self._split_by_finger(q)]

    def tips(self, q: ArrayLike) -> Floats:
        """Where the fingertips are: (k, 2)."""
        return np.array([finger.tip(angles) for finger, angles in self._split_by_finger(q)])

    def jacobian(self, q: ArrayLike) -> Floats:
        """Each tip's velocity for a unit rate of each joint: (k, 2, joints). Other fingers' joints give 0."""
        blocks = [finger.jacobian(angles) for finger, angles in self._split_by_finger(q)]
        jacobian = np.zeros((len(blocks), 2, len(self.joints)))
        first_joint = 0
        for index, block in enumerate(blocks):
            joint_count = block.shape[1]
            jacobian[index, :, first_joint : first_joint + joint_count] = block
            first_joint += joint_count
        return jacobian

    def reach(self, points: ArrayLike, headings: Sequence[float | None] | None = None) -> Floats:
        """The ``q`` that puts the tips at (k, 2) points. A finger of three links needs its heading too."""
        count = len(self.fingers)
        targets = as_floats(points, "points")
        if targets.shape != (count, 2):
            raise GraspError(f"points must have shape ({count}, 2), one row a finger, not {targets.shape}.")
        headings = [None] * count if headings is None else headings
        if np.asarray(headings, dtype=object).shape != (count,):
            raise GraspError(f"headings must list an angle, or None, for each of the {count} fingers.")
        q: list[float] = []
        for index, finger in enumerate(self.fingers):
            try:
                q.extend(finger.reach(targets[index], headings[index]))
            except GraspError as error:
                raise GraspError(f"Finger {index}: {error}") from None
        return np.array(q)

    def _split_by_finger(self, q: ArrayLike) -> list[tuple[Finger, Floats]]:
        angles = as_vector(q, "q", len(self.joints), "an angle in radians for each joint")
        ends = np.cumsum([len(finger.lengths) for finger in self.fingers])
        return list(zip(self.fingers, np.split(angles, ends[:-1]), strict=True))

    def __repr__(self) -> str:
        return f"<PlanarHand: {len(self.fingers)} fingers, {len(self.joints)} joints>"


def _wrapped(angle: float) -> float:
    """The same direction, between -π and π."""
    return np.arctan2(np.sin(angle), np.cos(angle))
