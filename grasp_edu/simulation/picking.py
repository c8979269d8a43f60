"""Trying one of the planner's poses: the gripper advances, closes and lifts."""

from __future__ import annotations

from typing import Any

import numpy as np
from numpy.typing import ArrayLike
from scipy.spatial.transform import Rotation

from .._validation import Floats, as_vector, brief, explains_options
from ..analysis.grasp import Grasp
from ..errors import GraspError
from ..planning import Gripper, Picks
from ..planning.collision import touches
from ..shapes import Mesh, Solid
from ..shapes.modelling import as_mesh
from .experiments import run_trial, weight_and_shake
from .pads import PadRig, PadRun
from .rig import check_ranges
from .stepping import in_range
from .trial import Trial


@explains_options
def pick_up(
    part: Solid,
    pick: Picks,
    force: float,
    *,
    mass: float = 0.1,
    center: ArrayLike | None = None,
    error: ArrayLike = (0, 0, 0, 0, 0, 0),
    shake: float = 0.0,
    seconds: float = 0.2,
) -> Trial:
    """Close a parallel-jaw gripper on a part, take its weight along −z, and record what the part does.

    The gripper advances to its pose, or until it touches the part. Its two flat pads then close together on
    the floating part, and once all is still, the weight comes on. Lesson 17 tests the ranking with it.

    Parameters
    ----------
    part : Mesh, Box, Cylinder or Sphere
    pick : Picks
        One pose, such as ``picks[0]``. It carries the gripper, its opening and the friction.
    force : float
        Each pad's push, in newtons.
    mass : float
        The part's, in kilograms.
    center : (3,) array
        Where the weight acts. The default is the centre that the pick was planned for.
    error : (6,) array
        How far off the gripper is: metres along its own x, y and z, and then a rotation vector about them.
    shake, seconds : float
        As for `lift`.

    Returns
    -------
    Trial
        It "holds" if the part moves by under 1 mm and 1° once the pads have closed. It "reseats" if the part
        slips or swings, but stays in the gripper. It "escapes" if the part is dropped or missed.

    Examples
    --------
    >>> from grasp_edu import planning, shapes
    >>> box = shapes.Box(0.04, 0.1, 0.1)
    >>> best = planning.parallel_jaw(box, planning.Gripper(depth=0.08), mu=0.5, count=20)[0]
    >>> [pick_up(box, best, force).outcome for force in (5, 0.5)]
    ['holds', 'escapes']
    """
    mesh = as_mesh(part, "pick_up")
    _check_pick(pick)
    planned = pick.grasp[0]
    opening = float(pick.openings[0])
    check_ranges("pick_up", planned, part)
    forces = np.full(2, in_range(force, "force", 0.001, 10_000, "N"))
    mass = in_range(mass, "mass", 0.0001, 1000, "kg")
    center = planned.center if center is None else as_vector(center, "center", 3, "x, y and z")

    pose = pick.poses[0] @ _as_motion(error)
    # The gripper advances along its own z axis, and its pads close along its x axis.
    pose[:3, 3] -= _shortfall(mesh, pick.gripper, pose, opening) * pose[:3, 2]
    closing = np.outer([1, -1], pose[:3, 0])
    pads = pose[:3, 3] - opening / 2 * closing
    g = Grasp(pads, closing, planned.mu, torsion=planned.torsion, center=center, length=part.radius)
    rig = PadRig(
        g, part, forces, mass, backstop=False, tuned=True, gripper=pick.gripper, pose=pose, opening=opening
    )
    return run_trial(rig, weight_and_shake(rig, shake, seconds), PadRun)


def _check_pick(pick: Any) -> None:
    if not isinstance(pick, Picks):
        raise GraspError(
            f"pick_up takes a pose from planning.parallel_jaw, such as picks[0], not {brief(pick)}. "
            "For a Grasp, use simulation.lift."
        )
    if len(pick) != 1:
        raise GraspError(
            f"pick_up takes one pose, and these are {len(pick):,}. Choose one, such as picks[0]."
        )


def _as_motion(error: ArrayLike) -> Floats:
    error = as_vector(error, "error", 6, "a shift in metres and then a rotation vector in radians")
    in_range(np.abs(error[:3]).max(), "The error's shift", 0, 1, "m")
    motion = np.eye(4)
    motion[:3, :3] = Rotation.from_rotvec(np.array(error[3:])).as_matrix()
    motion[:3, 3] = error[:3]
    return motion


def _shortfall(mesh: Mesh, gripper: Gripper, pose: Floats, opening: float) -> float:
    """How far short of its pose the open gripper stops, because the part is in its way."""
    corners = (mesh.vertices - pose[:3, 3]) @ pose[:3, :3]  # in the gripper's axes
    triangles = corners[mesh.faces]
    # Bisect between a shortfall that is collision-free and one that is not.
    clear = max(gripper.width / 2 - corners[:, 2].min(), 0)
    blocked = 0.0
    boxes = gripper.boxes(opening, travel=clear)
    in_the_way = [triangles[touches(triangles, box)] for box in boxes]
    if not any(map(len, in_the_way)):
        return 0.0
    while clear - blocked > 1e-4 * mesh.radius:
        middle = (clear + blocked) / 2
        hit = any(
            touches(some, box - (0, 0, middle)).any() for some, box in zip(in_the_way, boxes, strict=True)
        )
        if hit:
            blocked = middle
        else:
            clear = middle
    return float(clear)
