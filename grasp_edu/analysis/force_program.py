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

# The amounts of n, μ t₁ and μ t₂ in each edge of a 16-edge pyramid that is a little wider than the cone.
_ANGLES = np.linspace(0, 2 * np.pi, 16, endpoint=False)
_OUTER_EDGES = np.column_stack([np.full(16, 0.98), np.cos(_ANGLES), np.sin(_ANGLES)])


class ForceProgram:
    """Each unknown is the amount of one push: a force at one contact, with perhaps a twist about its normal.

    A pyramid's pushes are its edges. A round cone's are n, μ t₁ and μ t₂, with amounts a ≥ hypot(b, c).
    A soft finger has two more: n with its greatest twist, one way and the other.
    """

    def __init__(self, g: Grasp, wrench: Floats, edges: int | str, limits: ForceLimits) -> None:
        self.grasp, self.wrench, self.edges, self.limits = g, wrench, edges, limits
        self.round_cones = len(g.points) if edges == "round" else 0
        self.origin, self.length = own_frame(g)
        self.owners, self.table = _pushes(g, edges, self.origin, self.length)
        self.wrenches, self.normal_parts = self.table[:, :-2], self.table[:, -1]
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
        if self.round_cones and (proof := self._past_outer_pyramids()):
            return proof
        rows, sides = self.wrenches.T, self.load / -self.size
        if self.limits.any:
            limit_rows, bounds, _ = self._limit_rows()
            rows, sides = np.concatenate([rows, limit_rows]), np.concatenate([sides, bounds])
        program, tie_break = (self.normal_parts, rows, sides), None
        if objective == "largest":
            # One more unknown, which no normal force may exceed, is the whole cost.
            each = self._normal_rows()
            ceiling = np.block([[rows, np.zeros((len(rows), 1))], [each, -np.ones((len(each), 1))]])
            program = np.append(np.zeros(pushes), 1.0), ceiling, np.append(sides, np.zeros(len(each)))
            tie_break = np.append(self.normal_parts, 0.0)  # so that no finger pushes for nothing
        if self._suits_simplex and not precise:
            found = linear.minimise(*program, equalities, tie_break)
        else:
            found = conic.minimise(*program, equalities, self.round_cones, precise)

        amounts = found.x[:pushes]
        excess = (rows @ amounts - sides).tolist()
        if all(miss <= ACCURACY / 10 for miss in [*map(abs, excess[:equalities]), *excess[equalities:]]):
            return self._gather(amounts * self.size)
        if self.limits.any:
            return None  # a proof that blames a limit must also find the share of the load that it allows
        if self._suits_simplex:
            return None  # these multipliers are an extreme motion, where the steepest one is easier to follow
        return self._checked_proof(found.multipliers[:equalities])

    def runaway(self) -> Runaway | None:
        """Look for a proof that there are no forces.

        Some share of the load can always be carried, if only 0. The multipliers that hold the greatest
        share down are a twist and joint rates.
        """
        pushes, equalities = self.wrenches.shape
        limit_rows, bounds, shrinking = self._limit_rows()
        rows = np.block(
            [
                [self.wrenches.T, self.load[:, None] / self.size],
                [limit_rows, np.zeros((len(bounds), 1))],
                [np.zeros(pushes), 1.0],  # a share of 2 is proof enough that there is no proof
            ]
        )
        sides = np.concatenate([np.zeros(equalities), bounds, [2.0]])
        if self._suits_simplex:
            multipliers = _plainest_multipliers(rows, sides, self.load[:2])
        else:
            multipliers = conic.minimise(-rows[-1], rows, sides, equalities, self.round_cones).multipliers
        if not np.isfinite(multipliers).all():
            return None

        limited = np.isfinite(self.limits.torque_limits)
        prices = multipliers[equalities:-1] * shrinking
        forwards, backwards = prices[: 2 * limited.sum()].reshape(2, -1)
        rates = np.zeros(len(limited))
        rates[limited] = backwards - forwards
        return self._checked_proof(multipliers[:equalities], rates)

    @property
    def _suits_simplex(self) -> bool:
        return self.grasp.dimension == 2 and len(self.owners) <= linear.MOST_UNKNOWNS

    def _past_outer_pyramids(self) -> Runaway | None:
        """A quick proof for most impossible loads: even pyramids drawn around the cones cannot balance it."""
        cones = self.wrenches[: 3 * self.round_cones].reshape(-1, 3, 6)
        twists = self.wrenches[3 * self.round_cones :]
        edges = np.concatenate([(_OUTER_EDGES @ cones).reshape(-1, 6), twists])
        twist = gap_to_cone(edges, self.load / -self.size)
        return None if twist is None else self._checked_proof(twist)

    def _checked_proof(self, twist: Floats, rates: Floats | None = None) -> Runaway | None:
        """A motion as a proof, in the grasp's frame unless rounding spoils it there.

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
        d, arm = g.dimension, g.center - self.origin
        turning = twist[d:] / self.length
        twist = np.concatenate([twist[:d] + swing(turning, arm), turning * g.length])
        speed = math.hypot(*twist.tolist())
        as_given = np.concatenate([self.wrench[:d], self.wrench[d:] / g.length])
        load = as_given if g is self.grasp else self.load
        limits = self.limits
        if rates is None:
            rates, limits = np.zeros(len(limits.torque_limits)), limits.for_friction_alone()
        return Runaway(
            g, read_only(load), read_only(twist / speed), read_only(rates / speed), self.edges, limits
        )

    def _normal_rows(self) -> Floats:
        """Row i turns the amounts into contact i's normal force."""
        return (self.owners == np.arange(len(self.grasp.points))[:, None]) * self.normal_parts

    def _limit_rows(self) -> tuple[Floats, Floats, Floats]:
        """``rows @ amounts <= bounds`` for τ, −τ and the caps, and the factor that each row was scaled by."""
        caps, jacobian, torque_limits = self.limits
        if not self.limits.any:
            return np.zeros((0, len(self.owners))), np.zeros(0), np.zeros(0)
        forces = self.wrenches[:, : self.grasp.dimension]
        twists = self.table[:, -2:-1] * self.grasp.normals[self.owners]
        at_tips = np.hstack([forces, twists])[:, : jacobian.shape[1]]
        joint_rows = np.einsum("pdj,pd->jp", jacobian[self.owners], at_tips)
        rows = np.concatenate([joint_rows, -joint_rows, self._normal_rows()])
        bounds = np.concatenate([torque_limits, torque_limits, caps])
        rows, bounds = rows[np.isfinite(bounds)], bounds[np.isfinite(bounds)] / self.size
        largest = np.maximum(np.abs(rows).max(axis=1), bounds)
        shrinking = 1 / np.where(largest > 0, largest, 1.0)
        return rows * shrinking[:, None], bounds * shrinking, shrinking

    def _gather(self, amounts: Floats) -> ContactForces:
        """Add up each contact's pushes."""
        sums = np.zeros((len(self.grasp.points), self.table.shape[1]))
        np.add.at(sums, self.owners, amounts[:, None] * self.table)
        forces = sums[:, : self.grasp.dimension]
        forces, torques, normal_forces = map(read_only, (forces, sums[:, -2], sums[:, -1]))
        return ContactForces(
            forces,
            torques,
            normal_forces,
            grasp=self.grasp,
            wrench=self.wrench,
            edges=self.edges,
            limits=self.limits,
        )


def _plainest_multipliers(rows: Floats, sides: Floats, force: Floats) -> Floats:
    """The multipliers of a planar `ForceProgram.runaway`, whose first three are a twist.

    Many twists may prove the same share. A slide along the load's force is easiest to picture, and then
    any other slide.
    """
    best = linear.minimise(-rows[-1], rows, sides, equalities=3)
    along_the_force = [np.append(force / np.linalg.norm(force), 0)[None]] if force.any() else []
    for twists in (*along_the_force, np.eye(2, 3)):
        # To allow only these twists is to ask for balance only along them.
        count = len(twists)
        fewer_rows = np.vstack([twists @ rows[:3], rows[3:]])
        found = linear.minimise(-rows[-1], fewer_rows, sides[3 - count :], equalities=count)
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
    twisting[:, 3:6], twisting[:, 6] = g.torsion[soft, None] * g.normals[soft] / length, g.torsion[soft]
    return np.concatenate([owners, soft, soft]), np.vstack([table, pressing + twisting, pressing - twisting])


def _unit_pushes(arms: Floats, forces: Floats) -> Floats:
    """The rows for ``(k, j, d)`` forces that each have a normal part of 1, and no twist."""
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
        sx, sy, sz = ny * tz - nz * ty, nz * tx - nx * tz, nx * ty - ny * tx
        for fx, fy, fz, normal_part in ((nx, ny, nz, 1.0), (tx, ty, tz, 0.0), (sx, sy, sz, 0.0)):
            rows.append((fx, fy, fz, y * fz - z * fy, z * fx - x * fz, x * fy - y * fx, 0.0, normal_part))
    return np.array(rows)
