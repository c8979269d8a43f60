"""The two answers to a load: forces that balance it, or a proof that none do. Both check themselves."""

from __future__ import annotations

import math
from dataclasses import KW_ONLY, dataclass, field

import numpy as np

from .._validation import Floats
from ..convex import TOLERANCE
from ..errors import GraspError
from .grasp import Grasp
from .limits import ForceLimits, as_limits
from .matrix import moment, swing, tangents
from .wrenches import cone_edges, primitive_wrenches

#: Forces may miss a condition by this share of the load.
ACCURACY = 1e-6


@dataclass(frozen=True, eq=False)
class ContactForces:
    """What each contact applies to the object.

    Attributes
    ----------
    forces : (k, 2) or (k, 3) array
        In the object's axes.
    torques : (k,) array
        The twisting moment about each normal. It is 0 but for soft fingers.
    normal_forces : (k,) array
        The part of each force that lies along its normal.
    joint_torques : (joints,) array
        What each joint must supply. It is empty if no Jacobian was given.
    grasp : Grasp
        With ``wrench``, ``edges`` and ``limits``, the question that these forces answer, for `verify`.
    """

    forces: Floats
    torques: Floats
    normal_forces: Floats
    _: KW_ONLY
    grasp: Grasp | None = field(default=None, repr=False)
    wrench: Floats | None = field(default=None, repr=False)
    edges: int | str = field(default="round", repr=False)
    limits: ForceLimits | None = field(default=None, repr=False)

    @property
    def joint_torques(self) -> Floats:
        g, _, limits = self._problem()
        return limits.joint_torques(g, self.forces, self.torques)

    def verify(self) -> bool:
        """Check that the forces balance the load, within their cones and limits. They need not be minimal."""
        g, wrench, limits = self._problem()
        origin, length = own_frame(g)
        load = scaled_load(wrench, g.center - origin, length)
        moments = moment(g.points - origin, self.forces)
        if g.dimension == 3:
            moments += self.torques[:, None] * g.normals
        net = np.concatenate([self.forces.sum(axis=0), moments.sum(axis=0) / length]) + load
        normal = (self.forces * g.normals).sum(axis=1)
        slack = ACCURACY * np.abs(load).max()
        torque_slack = slack * _torque_per_newton(g, limits)
        return bool(
            (np.abs(net) <= slack).all()
            and (np.abs(normal - self.normal_forces) <= slack).all()
            and self._in_cones(g, normal, slack)
            and (normal <= limits.max_normal + slack).all()
            and (np.abs(self.joint_torques) <= limits.torque_limits + torque_slack).all()
        )

    def _in_cones(self, g: Grasp, normal: Floats, slack: float) -> bool:
        # A soft finger's twisting moment uses up some of its normal force. The rest limits its friction.
        twisting = np.divide(np.abs(self.torques), g.torsion, out=np.zeros(len(normal)), where=g.torsion > 0)
        left = normal - twisting
        sideways = np.einsum("ktd,kd->kt", tangents(g), self.forces)
        if self.edges == "round" or g.dimension == 2:
            friction = np.linalg.norm(sideways, axis=1)
        else:
            # The radius of the smallest pyramid that contains the force. Its faces lie between its edges.
            half_step = np.pi / int(self.edges)
            faces = half_step * (2 * np.arange(int(self.edges)) + 1)
            friction = (sideways @ [np.cos(faces), np.sin(faces)]).max(axis=1) / np.cos(half_step)
        inside = (left >= -slack) & (friction <= g.mu * left + slack)
        return bool(inside.all() and not self.torques[g.torsion == 0].any())

    def _problem(self) -> tuple[Grasp, Floats, ForceLimits]:
        if self.grasp is None or self.wrench is None:
            raise GraspError(
                "These forces do not record which grasp and load they belong to. Give grasp= and wrench=, "
                "or use contact_forces."
            )
        limits = ForceLimits(*self.limits) if self.limits else as_limits(self.grasp)
        return self.grasp, self.wrench, limits


@dataclass(frozen=True, eq=False)
class Runaway:
    """The proof that a load cannot be balanced: a motion in which the hand cannot absorb the load's power.

    Lesson 14: forces in balance do no net work in any motion. A finger whose normal force has no limit must
    absorb no power in this motion, because otherwise it could absorb all of it by pushing harder. A finger
    with a limit (a "cap"), or a joint with a torque limit, absorbs as much as that limit allows.

    Attributes
    ----------
    grasp : Grasp
        The other attributes refer to its ``center`` and ``length``. These two are the ones that you gave,
        unless rounding errors would spoil the proof in that frame.
    load : (3,) or (6,) array
        The load, with its moment divided by ``length``.
    twist : (3,) or (6,) array
        The object's motion: a unit twist, like `Verdict.escape`.
    joint_rates : (joints,) array
        How fast each joint moves during that motion.
    edges, limits
        The cones, and those limits that the proof needs.
    """

    grasp: Grasp
    load: Floats
    twist: Floats
    joint_rates: Floats
    edges: int | str
    limits: ForceLimits

    @property
    def blame(self) -> str:
        """``"friction"``, ``"cap"``, ``"joint"``, or ``"cap and joint"`` if neither alone is to blame."""
        if self.limits.has_caps:
            return "cap and joint" if self.limits.has_torque_limits else "cap"
        return "joint" if self.limits.has_torque_limits else "friction"

    @property
    def power(self) -> float:
        """The power that the load supplies in this motion."""
        return float(self.load @ self.twist)

    def braking(self) -> Floats:
        """The most power that each contact can absorb, for each newton of its normal force."""
        g, d = self.grasp, self.grasp.dimension
        arms = g.points - g.center
        turning = self.twist[d:] / g.length
        fingers = self.limits.jacobian @ self.joint_rates
        # The object's velocity at each contact, relative to the finger.
        slip = self.twist[:d] + swing(turning, arms) - fingers[:, :d]
        normal_speed = (slip * g.normals).sum(axis=1)
        if self.edges == "round":
            sliding = slip - normal_speed[:, None] * g.normals
            most = g.mu * np.sqrt((sliding * sliding).sum(axis=1)) - normal_speed
        else:
            most = -np.einsum("ked,kd->ke", cone_edges(g, int(self.edges)), slip).min(axis=1)
        if g.is_soft:
            spin = turning - fingers[:, 3:] if fingers.shape[1] == 6 else turning
            most = np.maximum(most, g.torsion * np.abs((spin * g.normals).sum(axis=1)) - normal_speed)
        return most

    def absorbed(self) -> tuple[Floats, Floats]:
        """The most power that each finger, and each joint, can absorb. It is 0 for one with no limit."""
        bounds = self.limits.max_normal, self.limits.torque_limits
        caps, torque_limits = (np.where(np.isfinite(bound), bound, 0) for bound in bounds)
        return caps * self.braking().clip(min=0), torque_limits * np.abs(self.joint_rates)

    def verify(self) -> bool:
        """Check that the load supplies more power than the fingers and joints can absorb."""
        surplus = self.power
        if surplus <= 0 or any(self.joint_rates[self.limits.torque_limits == np.inf]):
            return False
        if self.limits.any:
            surplus -= (1 + TOLERANCE) * sum(power.sum() for power in self.absorbed())
        violation = self.braking()[np.isinf(self.limits.max_normal)].max(initial=0.0)
        if violation == 0:
            return bool(surplus > 0)
        # Rounding may let a finger with no limit absorb a little power, but the surplus must be far greater.
        violation /= np.linalg.norm(primitive_wrenches(self.grasp), axis=1).max()
        speed = np.linalg.norm(self.twist)
        return bool(
            violation <= 2 * TOLERANCE * speed and surplus > 100 * violation * np.abs(self.load).max()
        )


def own_frame(g: Grasp) -> tuple[Floats, float]:
    """A centre among the contacts, and a length. With these, units and a distant centre cost no accuracy."""
    points = g.points.tolist()  # for a few contacts, plain numbers are quicker than arrays
    spread = max(math.dist(point, points[0]) for point in points)
    # Contacts that only rounding error separates must still count as one.
    rounding = 1e-6 * max(map(abs, points[0]))
    return g.points[0], max(spread, *g.torsion.tolist(), rounding) or g.length


def scaled_load(load: Floats, arm: Floats, length: float) -> Floats:
    """Restate a load's moment about a new centre, and divide it by ``length``.

    ``arm`` is the vector from the new centre to the old one.
    """
    force, torque = load[: len(arm)], load[len(arm) :]
    return np.concatenate([force, (torque + moment(arm, force)) / length])


def _torque_per_newton(g: Grasp, limits: ForceLimits) -> Floats:
    """Roughly the largest torque at each joint that one newton at one contact can cause."""
    pushing, twisting = np.abs(limits.jacobian[:, :3]), np.abs(limits.jacobian[:, 3:])
    return pushing.max(axis=(0, 1)) + g.torsion.max() * twisting.max(axis=(0, 1), initial=0.0)
