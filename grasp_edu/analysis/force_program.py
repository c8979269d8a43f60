"""The search for the best forces, as a cone program. Lesson 14 derives it."""

from __future__ import annotations

import math

import numpy as np

from .._validation import Floats, Indices, read_only
from ..convex import conic, linear
from ..convex.cones import gap_to_cone
from ..errors import GraspError
from .force_results import ACCURACY, ContactForces, Runaway, own_frame, scaled_load
from .grasp import Grasp
from .limits import ForceLimits
from .matrix import moment, stack_contacts, swing
from .wrenches import cone_edges

MAX_PUSHES = 10_000

# The coefficients of n, μ t₁ and μ t₂ in each edge of a 16-edge pyramid around the cone.
# It contains the cone because 0.98 is less than cos(π / 16).
_ANGLES = np.linspace(0, 2 * np.pi, 16, endpoint=False)
_OUTER_EDGES = np.column_stack([np.full(16, 0.98), np.cos(_ANGLES), np.sin(_ANGLES)])


class ForceProgram:
    """The program for one grasp and one load. Each unknown is the coefficient of one *push*.

    A push is a force at one contact, perhaps with a twisting moment about the normal. A pyramid's pushes are
    its edges. A round cone's are n, μ t₁ and μ t₂, with coefficients a ≥ hypot(b, c). A soft finger has two
    more pushes: n with the largest twisting moment, in each sense.
    """

    def __init__(self, g: Grasp, wrench: Floats, edges: int | str, limits: ForceLimits) -> None:
        self.grasp, self.wrench, self.edges, self.limits = g, wrench, edges, limits
        self.round_cones = len(g.points) if edges == "round" else 0
        self.origin, self.length = own_frame(g)
        self.owners, self.table = _pushes(g, edges, self.origin, self.length)
        self.wrenches = self.table[:, :-2]
        self.normal_parts = self.table[:, -1]
        self.load = scaled_load(wrench, g.center - self.origin, self.length)
        # The solver sees a load of size 1, whatever the units.
        self.size = max(map(abs, self.load.tolist()))

    def solve(self, objective: str, precise: bool = False) -> ContactForces | Runaway | None:
        """Look for the best forces. If there are none, the solver's last step may be a proof of that.

        None means only that neither was found.
        """
        pushes, equalities = self.wrenches.shape
        if self.size == 0:
            return self._gather(np.zeros(pushes))
        if self.round_cones and (proof := self._proof_from_outer_pyramids()):
            return proof
        rows, sides = self.wrenches.T, self.load / -self.size
        if self.limits.any:
            limit_rows, bounds, _ = self._limit_rows()
            rows, sides = np.concatenate([rows, limit_rows]), np.concatenate([sides, bounds])
        if objective == "largest":
            program = self._minimax_program(rows, sides)
            tie_break = np.append(self.normal_parts, 0.0)  # so that no finger pushes harder than it must
        else:
            program = (self.normal_parts, rows, sides)
            tie_break = None
        if self._suits_simplex and not precise:
            found = linear.minimise(*program, equalities, tie_break)
        else:
            found = conic.minimise(*program, equalities, self.round_cones, precise)

        coefficients = found.x[:pushes]
        excess = (rows @ coefficients - sides).tolist()
        # An equality is violated by an excess of either sign, and a limit only by a positive one.
        violations = [*map(abs, excess[:equalities]), *excess[equalities:]]
        if all(violation <= ACCURACY / 10 for violation in violations):
            return self._gather(coefficients * self.size)
        if self.limits.any:
            return None  # only `runaway` finds the fraction of the load that the limits allow
        if self._suits_simplex:
            return None  # these multipliers would be a proof, but the caller finds a simpler motion
        return self._checked_proof(found.multipliers[:equalities])

    def runaway(self) -> Runaway | None:
        """Look for a proof that there are no forces.

        We maximise the fraction of the load that can be balanced, which is one more unknown. This program is
        always feasible, since the fraction may be 0. If the maximum is below 1, the program's Lagrange
        multipliers are the proof: a twist of the object, and a rate for each joint.
        """
        pushes, equalities = self.wrenches.shape
        limit_rows, bounds, row_scales = self._limit_rows()
        rows = np.block(
            [
                [self.wrenches.T, self.load[:, None] / self.size],
                [limit_rows, np.zeros((len(bounds), 1))],
                [np.zeros(pushes), 1.0],  # the fraction is at most 2, which keeps the program bounded
            ]
        )
        sides = np.concatenate([np.zeros(equalities), bounds, [2.0]])
        if self._suits_simplex:
            multipliers = _plainest_multipliers(rows, sides, force=self.load[:2])
        else:
            cost = -rows[-1]  # minus the fraction
            multipliers = conic.minimise(cost, rows, sides, equalities, self.round_cones).multipliers
        if not np.isfinite(multipliers).all():
            return None

        limited = np.isfinite(self.limits.torque_limits)
        prices = multipliers[equalities:-1] * row_scales
        forwards, backwards = prices[: 2 * limited.sum()].reshape(2, -1)
        rates = np.zeros(len(limited))
        rates[limited] = backwards - forwards
        return self._checked_proof(multipliers[:equalities], rates)

    @property
    def _suits_simplex(self) -> bool:
        return self.grasp.dimension == 2 and len(self.owners) <= linear.MOST_UNKNOWNS

    def _minimax_program(self, rows: Floats, sides: Floats) -> tuple[Floats, Floats, Floats]:
        """The cost, rows and sides for minimising one more unknown, which no normal force may exceed."""
        normal_rows = self._normal_rows()
        contacts, pushes = normal_rows.shape
        cost = np.append(np.zeros(pushes), 1.0)
        all_rows = np.block(
            [
                [rows, np.zeros((len(rows), 1))],
                [normal_rows, -np.ones((contacts, 1))],
            ]
        )
        return cost, all_rows, np.append(sides, np.zeros(contacts))

    def _proof_from_outer_pyramids(self) -> Runaway | None:
        """A quick proof for most impossible loads: even pyramids drawn around the cones cannot balance it."""
        cones = self.wrenches[: 3 * self.round_cones].reshape(-1, 3, 6)
        soft_pushes = self.wrenches[3 * self.round_cones :]
        edges = np.concatenate([(_OUTER_EDGES @ cones).reshape(-1, 6), soft_pushes])
        twist = gap_to_cone(edges, self.load / -self.size)
        return None if twist is None else self._checked_proof(twist)

    def _checked_proof(self, twist: Floats, rates: Floats | None = None) -> Runaway | None:
        """Turn a motion into a verified proof, or None. It is in the grasp's frame, if rounding allows that.

        Without joint rates, the proof blames friction alone.
        """
        if not 0 < math.hypot(*twist.tolist()) < math.inf:
            return None
        proof = self._as_proof(self.grasp, twist, rates)
        if proof.verify():
            return proof
        proof = self._as_proof(self.grasp.replace(center=self.origin, length=self.length), twist, rates)
        return proof if proof.verify() else None

    def _as_proof(self, g: Grasp, twist: Floats, rates: Floats | None) -> Runaway:
        """Restate a twist as a unit twist for ``g``: the grasp in its given frame, or in the solver's."""
        d = g.dimension
        angular_velocity = twist[d:] / self.length
        center_velocity = twist[:d] + swing(angular_velocity, g.center - self.origin)
        twist = np.concatenate([center_velocity, angular_velocity * g.length])
        speed = math.hypot(*twist.tolist())
        as_given = np.concatenate([self.wrench[:d], self.wrench[d:] / g.length])
        load = as_given if g is self.grasp else self.load
        limits = self.limits
        if rates is None:
            rates = np.zeros(len(limits.torque_limits))
            limits = limits.for_friction_alone()
        return Runaway(
            g, read_only(load), read_only(twist / speed), read_only(rates / speed), self.edges, limits
        )

    def _normal_rows(self) -> Floats:
        """Row i turns the coefficients into contact i's normal force."""
        contacts = np.arange(len(self.grasp.points))
        is_own_push = self.owners == contacts[:, None]  # (contacts, pushes)
        return is_own_push * self.normal_parts

    def _limit_rows(self) -> tuple[Floats, Floats, Floats]:
        """The limits as ``rows @ coefficients <= bounds``, and the factor that each row was scaled by.

        The rows are for the joint torques τ, then for −τ, and then for the normal forces.
        """
        caps, jacobian, torque_limits = self.limits
        if not self.limits.any:
            return np.zeros((0, len(self.owners))), np.zeros(0), np.zeros(0)
        forces = self.wrenches[:, : self.grasp.dimension]
        twisting_moments = self.table[:, -2:-1] * self.grasp.normals[self.owners]
        at_tips = np.hstack([forces, twisting_moments])[:, : jacobian.shape[1]]
        joint_rows = np.einsum("pdj,pd->jp", jacobian[self.owners], at_tips)
        rows = np.concatenate([joint_rows, -joint_rows, self._normal_rows()])
        bounds = np.concatenate([torque_limits, torque_limits, caps])
        is_limited = np.isfinite(bounds)
        rows, bounds = rows[is_limited], bounds[is_limited] / self.size
        largest = np.maximum(np.abs(rows).max(axis=1), bounds)
        row_scales = 1 / np.where(largest > 0, largest, 1.0)
        return rows * row_scales[:, None], bounds * row_scales, row_scales

    def _gather(self, coefficients: Floats) -> ContactForces:
        """Add up each contact's pushes."""
        sums = np.zeros((len(self.grasp.points), self.table.shape[1]))
        np.add.at(sums, self.owners, coefficients[:, None] * self.table)
        return ContactForces(
            forces=read_only(sums[:, : self.grasp.dimension]),
            torques=read_only(sums[:, -2]),
            normal_forces=read_only(sums[:, -1]),
            grasp=self.grasp,
            wrench=self.wrench,
            edges=self.edges,
            limits=self.limits,
        )


def _plainest_multipliers(rows: Floats, sides: Floats, force: Floats) -> Floats:
    """The multipliers of a planar `ForceProgram.runaway`, whose first three are a twist.

    Many twists may prove the same fraction. We prefer a translation along the load's force, which is easiest
    to picture, and then any other translation.
    """
    cost = -rows[-1]  # minus the fraction
    best = linear.minimise(cost, rows, sides, equalities=3)
    preferred = []  # each entry is a basis of twists, one in each row
    if force.any():
        along_the_force = np.append(force / np.linalg.norm(force), 0)
        preferred.append(along_the_force[None])
    preferred.append(np.eye(2, 3))
    for twists in preferred:
        # To allow only these twists is to ask for balance only along them.
        count = len(twists)
        fewer_rows = np.vstack([twists @ rows[:3], rows[3:]])
        found = linear.minimise(cost, fewer_rows, sides[3 - count :], equalities=count)
        if found.x[-1] <= best.x[-1] + 1e-12:
            return np.append(found.multipliers[:count] @ twists, found.multipliers[count:])
    return best.multipliers


def _pushes(g: Grasp, edges: int | str, origin: Floats, length: float) -> tuple[Indices, Floats]:
    """Each push's contact, and its row: its scaled wrench, its twisting moment and its normal force."""
    arms = (g.points - origin) / length
    table = _round_pushes(g, arms) if edges == "round" else _unit_pushes(arms, cone_edges(g, int(edges)))
    owners = np.arange(len(arms)).repeat(len(table) // len(arms))
    if len(owners) > MAX_PUSHES:
        raise GraspError(
            f"With limits, or the objective 'largest', the pyramids may have {MAX_PUSHES:,} edges in all, "
            f"and these have {len(owners):,}. Use fewer edges, or edges='round'."
        )
    if not g.is_soft:
        return owners, table
    soft = np.flatnonzero(g.torsion)
    pressing = _unit_pushes(arms[soft], g.normals[soft, None])
    twisting = np.zeros_like(pressing)
    twisting[:, 3:6] = g.torsion[soft, None] * g.normals[soft] / length  # the wrench's moment
    twisting[:, 6] = g.torsion[soft]
    return np.concatenate([owners, soft, soft]), np.vstack([table, pressing + twisting, pressing - twisting])


def _unit_pushes(arms: Floats, forces: Floats) -> Floats:
    """The rows for ``(k, j, d)`` forces that each have a normal part of 1, and no twisting moment."""
    wrenches = stack_contacts(np.concatenate([forces, moment(arms[:, None], forces)], axis=-1))
    return np.column_stack([wrenches, np.zeros(len(wrenches)), np.ones(len(wrenches))])


def _round_pushes(g: Grasp, arms: Floats) -> Floats:
    """The rows for n, μ t₁ and μ t₂ at each contact. With so few numbers, a loop is quicker than arrays."""
    rows = []
    for (x, y, z), (nx, ny, nz), mu in zip(arms.tolist(), g.normals.tolist(), g.mu.tolist(), strict=True):
        # A round cone is the same for any pair of tangents.
        tx, ty, tz = (-ny, nx, 0.0) if abs(nz) < 0.9 else (nz, 0.0, -nx)
        scale = mu / math.hypot(tx, ty, tz)
        tx, ty, tz = scale * tx, scale * ty, scale * tz
        sx, sy, sz = ny * tz - nz * ty, nz * tx - nx * tz, nx * ty - ny * tx  # the second tangent, n × t
        for fx, fy, fz, normal_part in ((nx, ny, nz, 1.0), (tx, ty, tz, 0.0), (sx, sy, sz, 0.0)):
            rows.append((fx, fy, fz, y * fz - z * fy, z * fx - x * fz, x * fy - y * fx, 0.0, normal_part))
    return np.array(rows)
