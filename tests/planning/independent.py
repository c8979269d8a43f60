"""A check of poses that shares no code with the planner: FCL, on boxes built from the documented frame."""

import fcl
import numpy as np
from scipy.spatial.transform import Rotation


def collides(mesh, gripper, poses, openings, back=0.0):
    """For each pose, whether a finger or the palm touches the mesh, once drawn ``back`` along its way in."""
    model = fcl.BVHModel()
    model.beginModel(len(mesh.vertices), len(mesh.faces))
    model.addSubModel(np.array(mesh.vertices), np.array(mesh.faces))
    model.endModel()
    part = fcl.CollisionObject(model, fcl.Transform())

    def touches(pose, size, middle):
        place = fcl.Transform(pose[:3, :3], pose[:3, :3] @ (np.array(middle) - [0, 0, back]) + pose[:3, 3])
        return fcl.collide(part, fcl.CollisionObject(fcl.Box(*size), place), fcl.CollisionRequest()) > 0

    return np.array(
        [
            any(touches(pose, *box) for box in sizes_and_middles(gripper, opening))
            for pose, opening in zip(poses, openings, strict=True)
        ]
    )


def sizes_and_middles(gripper, w):
    depth, width, thickness = gripper.depth, gripper.width, gripper.thickness
    finger = (thickness, width, depth + width / 2)
    fingers = [(finger, (side * (w + thickness) / 2, 0, (width / 2 - depth) / 2)) for side in (-1, 1)]
    return [*fingers, ((w + 2 * thickness, width, thickness), (0, 0, -depth - thickness / 2))]


def corners(gripper, opening, travel):
    """Those of the three boxes, each stretched back along its approach: ``(24, 3)``."""
    signs = np.array(list(np.ndindex(2, 2, 2))) - 0.5
    stretch = np.outer(signs[:, 2] < 0, [0, 0, -travel])
    return np.vstack(
        [signs * size + middle + stretch for size, middle in sizes_and_middles(gripper, opening)]
    )


def worst_errors(position=0.002, angle=0.05):
    """The 64 motions in which each of the six errors is as large as it may be."""
    signs, motions = 2 * np.array(list(np.ndindex((2,) * 6))) - 1, np.tile(np.eye(4), (64, 1, 1))
    motions[:, :3, :3] = Rotation.from_rotvec(angle * signs[:, 3:]).as_matrix()
    motions[:, :3, 3] = position * signs[:, :3]
    return motions


def collides_on_the_way(mesh, gripper, poses, openings):
    """The steps are no longer than the palm is thick, so the boxes cover all that the gripper sweeps."""
    travel = 2 * mesh.radius
    steps = np.linspace(0, travel, 2 + int(travel / gripper.thickness))
    return np.any([collides(mesh, gripper, poses, openings, back) for back in steps], axis=0)
