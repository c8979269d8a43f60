"""Whether a gripper touches a mesh or the table: the plain, exact tests."""

import numpy as np

from .._validation import Bools, Floats
from ..shapes import Mesh
from .clearance import Envelope
from .gripper import Gripper


def hits_mesh(mesh: Mesh, pose: Floats, boxes: Floats) -> bool:
    """Put the mesh in the gripper's frame, where the ``(b, 2, 3)`` boxes are upright."""
    triangles = ((mesh.vertices - pose[:3, 3]) @ pose[:3, :3])[mesh.faces]
    return any(touches(triangles, box).any() for box in boxes)


def touches(triangles: Floats, boxes: Floats) -> Bools:
    """Say whether each of ``(m, 3, 3)`` triangles meets a box: one ``(2, 3)`` for all, or one for each.

    They are apart exactly if their projections on one of 13 axes are apart (Akenine-Möller, 2001).
    """
    boxes = np.broadcast_to(boxes, (len(triangles), 2, 3))
    low, high = boxes[:, 0], boxes[:, 1]
    # The box's own three axes separate it from nearly every triangle, so they go first.
    a, b, c = triangles.swapaxes(0, 1)
    near = ~(((a < low) & (b < low) & (c < low)) | ((a > high) & (b > high) & (c > high))).any(axis=1)
    corners = triangles[near] - (low + high)[near, None] / 2
    half = (high - low)[near] / 2

    # The others are the triangle's normal, and each of its sides crossed with each axis of the box.
    sides = np.roll(corners, -1, axis=1) - corners
    crossed = np.cross(sides[:, :, None], np.eye(3)).reshape(-1, 9, 3)
    axes = np.concatenate([np.cross(sides[:, :1], sides[:, 1:2]), crossed], axis=1)
    projections = axes @ corners.mT
    reach = (np.abs(axes) * half[:, None]).sum(axis=2)
    apart = ((projections.min(axis=2) > reach) | (projections.max(axis=2) < -reach)).any(axis=1)
    meets = np.zeros(len(triangles), dtype=bool)
    meets[near] = ~apart
    return meets


def lowest_points(gripper: Gripper, poses: Floats, openings: Floats, travel: float) -> Floats:
    """The least height of a gripper that is aimed exactly, at ``(..., 4, 4)`` poses or on its way there."""
    return Envelope(gripper, travel).lowest_points(poses, openings)
