"""Contact forces: those that balance a load, and those that only squeeze."""

from __future__ import annotations

import numpy as np
from numpy.typing import ArrayLike

from .._validation import Floats, check_choice, explains_options, read_only
from ..convex import TOLERANCE
from ..convex.cones import least_amounts, null_space, parting_direction
from ..errors import Infeasible, SolverError
from . import refusals
from .force_program import ForceProgram
from .force_results import ContactForces, Runaway, own_frame, scaled_load
from .grasp import Grasp, as_wrench, check_grasp
from .limits import ForceLimits, as_limits
from .matrix import grasp_matrix, scale_moments
from .wrenches import as_edges, primitive_wrenches


@explains_options
def internal_forces(g: Grasp) -> Floats:
    """Return an orthonormal basis of the null space of G: contact forces that cancel on the object.

    Lesson 03: these are the solutions of G f = 0.

    Parameters
    ----------
    g : Grasp
        One grasp.

    Returns
    -------
    (n, n - rank) array
        One basis vector a column, in the order of G's columns. Friction plays no part, so
        a basis vector may pull, or leave its cone. Each has its first non-zero entry positive.

    Examples
    --------
    >>> internal_forces(Grasp([[-1, 0], [1, 0]], [[1, 0], [-1, 0]])).T.round(3).tolist()
    [[0.707, 0.0, 0.707, 0.0]]
    """
    check_grasp(g, "internal_forces", single=True)
    local = _well_scaled(g)
    scaled_matrix = scale_moments(grasp_matrix(local).T, local).T
    basis = null_space(scaled_matrix, TOLERANCE)
    basis[np.abs(basis) < 1e-15] = 0.0
    first_entries = [vector[np.abs(vector) > 1e-9][0] for vector in basis.T]
    return basis * np.sign(first_entries) + 0.0


@explains_options
def contact_forces(
    g: Grasp,
    wrench: ArrayLike,
    edges: int | str = "round",
    *,
    objective: str = "total",
    max_normal: ArrayLike | None = None,
    jacobian: ArrayLike | None = None,
    torque_limits: ArrayLike | None = None,
) -> ContactForces:
    """Return the least forces that balance a load from inside the friction cones, and within any limits.

    Lesson 03: in the plane, each force is a non-negative combination of its cone's edges, so G f + load = 0
    is a linear program. Lesson 14 adds round cones, the objective and force limits, and lesson 15 the joints.

    Parameters
    ----------
    g : Grasp
        One grasp.
    wrench : (3,) or (6,) array
        The load **on** the object: its force in N, then its moment about ``g.center`` in N·m.
        The contacts supply its negative.
    edges : "round" or int
        In space, Coulomb's round cones, ``|f_t| / mu + |twisting moment| / torsion <= f_n``, or pyramids
        inside them with this many edges. Pyramids never need less force, and may refuse a load.
    objective : "total" or "largest"
        Minimise the sum of the normal forces, or the largest of them. Several sets of forces may tie.
    max_normal : float or (k,) array
        A limit on each normal force (a "cap"), in N. ``np.inf`` is no limit.
    jacobian : (k, d, joints) or (k, 6, joints) array
        Each contact point's velocity, in the object's axes, for a unit rate of each joint. The second form
        adds the fingertip's rate of turning, without which a soft finger's twist loads no joint.
    torque_limits : float or (joints,) array
        The greatest size of each joint's torque Σ Jᵢᵀ fᵢ, in N·m. ``np.inf`` is no limit.

    Returns
    -------
    ContactForces
        With ``forces``, ``torques``, ``normal_forces``, ``joint_torques`` and ``verify()``.

    Raises
    ------
    Infeasible
        If no such forces exist. Its ``proof`` is a `Runaway`, whose ``blame`` is friction, a cap or a joint.
    SolverError
        If the solver finds neither the forces nor a proof that there are none.

    Examples
    --------
    >>> pinch = Grasp([[-1, 0], [1, 0]], [[1, 0], [-1, 0]], mu=0.5)
    >>> contact_forces(pinch, [0, -10, 0]).forces.round(6).tolist()
    [[10.0, 5.0], [-10.0, 5.0]]
    >>> finger = Grasp([[0, 0, 0]], [[0, 0, 1]], mu=0.5)
    >>> contact_forces(finger, [-0.44, -0.19, -1, 0, 0, 0]).forces.round(6).tolist()
    [[0.44, 0.19, 1.0]]
    """
    check_grasp(g, "contact_forces", single=True)
    load = read_only(as_wrench(wrench, "wrench", g))
    edges = as_edges(edges, g)
    check_choice(objective, "objective", ("total", "largest"))
    limits = as_limits(g, max_normal, jacobian, torque_limits)

    if edges != "round" and objective == "total" and not limits.any:
        found: ContactForces | Runaway | None = _least_total(g, load, int(edges), limits)
    else:
        found = ForceProgram(g, load, edges, limits).solve(objective)
    if found is None:
        # Forces may exist although the solver found none. Only a motion that no forces can stop rules it out.
        found = _simplest_proof(g, load, edges, limits)
    if found is None and (edges == "round" or g.dimension == 2):  # very large forces need every digit
        found = ForceProgram(g, load, edges, limits).solve(objective, precise=True)
    if found is None:
        raise SolverError(refusals.gave_up(g, load))
    if isinstance(found, ContactForces):
        return found

    # If round cones could balance the load, the message should blame the pyramids.
    only_pyramids = False
    if g.dimension == 3 and edges != "round":
        with_round_cones = ForceProgram(g, load, "round", limits).solve("total")
        only_pyramids = isinstance(with_round_cones, ContactForces)
    raise Infeasible(refusals.explain(load, found, only_pyramids), proof=found)


def _least_total(g: Grasp, load: Floats, edges: int, limits: ForceLimits) -> ContactForces | None:
    """Lesson 03's linear program."""
    local = _well_scaled(g)
    edge_wrenches = primitive_wrenches(local, edges)
    needed = -scaled_load(load, g.center - local.center, local.length)
    coefficients = least_amounts(edge_wrenches, needed)
    if coefficients is None:
        return None
    contacts, d = g.points.shape
    coefficients = coefficients.reshape(contacts, -1)  # (k, edges)
    edge_forces = edge_wrenches[:, :d].reshape(contacts, -1, d)  # (k, edges, d)
    forces = read_only((coefficients[:, :, None] * edge_forces).sum(axis=1) + 0.0)
    # A soft finger's last two rows twist one way and the other. Any other finger's torsion is 0.
    torques = read_only(g.torsion * (coefficients[:, -2] - coefficients[:, -1]) + 0.0)
    normal_forces = read_only(coefficients.sum(axis=1))
    return ContactForces(forces, torques, normal_forces, grasp=g, wrench=load, edges=edges, limits=limits)


def _simplest_proof(g: Grasp, load: Floats, edges: int | str, limits: ForceLimits) -> Runaway | None:
    """Try friction alone, then each kind of limit, then both, so that a proof blames no more than it must."""
    unlimited = limits.for_friction_alone()
    if edges == "round":
        proof = ForceProgram(g, load, edges, unlimited).runaway()
    else:
        proof = _proof_from_edges(g, load, int(edges), unlimited)
    if not proof and limits.has_caps:
        proof = ForceProgram(g, load, edges, limits.without_torque_limits()).runaway()
    if not proof and limits.has_torque_limits:
        proof = ForceProgram(g, load, edges, limits.without_caps()).runaway()
    if not proof and limits.has_caps and limits.has_torque_limits:
        proof = ForceProgram(g, load, edges, limits).runaway()
    return proof


def _proof_from_edges(g: Grasp, load: Floats, edges: int, unlimited: ForceLimits) -> Runaway | None:
    """Look for a twist in which the load does positive work, and no edge of a pyramid does negative work."""
    still = np.zeros_like(unlimited.torque_limits)
    for frame in (g, _well_scaled(g)):
        scaled = read_only(scaled_load(load, g.center - frame.center, frame.length))
        twist = parting_direction(primitive_wrenches(frame, edges), -scaled)
        if twist is not None:
            proof = Runaway(frame, scaled, read_only(twist + 0.0), still, edges, unlimited)
            if proof.verify():
                return proof
    return None


def _well_scaled(g: Grasp) -> Grasp:
    center, length = own_frame(g)
    return g.replace(center=center, length=length)
