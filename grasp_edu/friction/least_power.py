"""The solver behind a patch's twists: which motion loses the least power to friction?

The power is the sum over the supports of share × speed. It is convex, but it has a sharp corner wherever a
support is at rest, and the answer is often at such a corner. So we smooth the corners, and apply
Newton's method to the twist and to the supports' forces together, while the smoothing shrinks. This is the
primal-dual method of Chan, Golub and Mulet (SIAM Journal on Scientific Computing, 1999).
"""

import numpy as np

from .._validation import Floats
from ..errors import SolverError

_MOST_STEPS = 200
_LEAST_SMOOTHING = 1e-10
_TOLERANCE = 1e-14
#: Where several twists are equally good, this much damping keeps Newton's equations solvable.
_DAMPING = 1e-9


def least_power(points: Floats, shares: Floats, rows: Floats, values: Floats) -> tuple[Floats, Floats]:
    """Solve the problems of `LimitSurface._least_power`, for supports about 1 from their centre of friction.

    ``shares`` are the supports' shares of the friction, and add up to 1.
    """
    count, constraints = values.shape
    # With orthonormal rows and unit values the twist is near 1 in size, so the tolerances need no units.
    basis, triangle = np.linalg.qr(rows.mT)
    coordinates = np.linalg.solve(triangle.mT, values[..., None])
    sizes = np.linalg.norm(coordinates, axis=1)
    twists = (basis @ coordinates)[..., 0] / sizes
    # A twist gives the supports the velocities (twist @ along_x, twist @ along_y).
    ones, zeros = np.ones(len(points)), np.zeros(len(points))
    along_x = np.array([ones, zeros, -points[:, 1]])
    along_y = np.array([zeros, ones, points[:, 0]])

    system = np.zeros((count, 3 + constraints, 3 + constraints))
    system[:, :3, 3:] = -basis
    system[:, 3:, :3] = basis.mT
    # Each support's force on the table, as a fraction of its limit.
    fx, fy = np.zeros((2, count, len(points)))
    smoothing = np.full((count, 1), 0.1)
    for _ in range(_MOST_STEPS):
        ux, uy = twists @ along_x, twists @ along_y
        speeds = np.sqrt(ux * ux + uy * uy + smoothing**2)
        ex, ey = ux / speeds, uy / speeds  # the direction in which each support slips
        weights = shares / speeds

        # Newton's step for the twist.
        slip_wrenches = ex[:, None] * along_x + ey[:, None] * along_y
        force_wrenches = fx[:, None] * along_x + fy[:, None] * along_y
        weighted = weights[:, None]
        system[:, :3, :3] = (
            (weighted * along_x) @ along_x.T
            + (weighted * along_y) @ along_y.T
            - (weighted * force_wrenches) @ slip_wrenches.mT
            + _DAMPING * np.eye(3)
        )
        gradient = slip_wrenches @ shares
        right_side = np.hstack([-gradient, np.zeros_like(values)])
        solution = np.linalg.solve(system, right_side[..., None])[..., 0]
        step, multipliers = solution[:, :3], solution[:, 3:]

        # The matching step for the forces, which are then scaled back to within their limits.
        dx, dy = step @ along_x, step @ along_y
        speeding_up = ex * dx + ey * dy
        fx = ex + (dx - fx * speeding_up) / speeds
        fy = ey + (dy - fy * speeding_up) / speeds
        excess = np.maximum(1, np.sqrt(fx * fx + fy * fy))
        fx, fy = fx / excess, fy / excess
        twists = twists + step

        saving = np.abs((gradient * step).sum(axis=1, keepdims=True))
        if (saving < _TOLERANCE).all() and (smoothing == _LEAST_SMOOTHING).all():
            return twists * sizes, np.linalg.solve(triangle, multipliers[..., None])[..., 0]
        # The smoothing follows the saving down, but by no more than a factor of 100 in one step.
        smoothing = np.clip(saving, np.maximum(smoothing / 100, _LEAST_SMOOTHING), smoothing)
    raise SolverError("The search for the slider's twist did not converge. Try the patch's ellipsoid.")
