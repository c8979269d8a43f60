"""Where a parallel-jaw gripper should go. See docs/how-to/plan-a-grasp.md."""

from .camera import Camera
from .gripper import Gripper
from .jaw import is_clear, lift_scores, parallel_jaw
from .learning import labelled_view, pose_features
from .picks import Picks, TooFewPoses

__all__ = [
    "Camera",
    "Gripper",
    "Picks",
    "TooFewPoses",
    "is_clear",
    "labelled_view",
    "lift_scores",
    "parallel_jaw",
    "pose_features",
]
