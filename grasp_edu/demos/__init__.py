"""The lessons' live demos. Each shows its controls and picture as a cell's last line."""

from ..shapes.gallery import GALLERY
from .best_forces import BestForcesDemo
from .camera import CameraDemo
from .contact import ContactDemo
from .epsilon import ChallengeDemo, EpsilonDemo
from .escape import EscapeDemo
from .friction import LimitSurfaceDemo
from .hand import HandDemo
from .lift import LiftDemo
from .matrix import MatrixDemo
from .picking import PickDemo
from .pinch_map import PinchMapDemo
from .playground import Playground
from .pushes import PushDemo
from .robustness import SPINDLE, RobustnessDemo
from .space import SpaceDemo
from .squeeze import SqueezeDemo

__all__ = [
    "GALLERY",
    "SPINDLE",
    "BestForcesDemo",
    "CameraDemo",
    "ChallengeDemo",
    "ContactDemo",
    "EpsilonDemo",
    "EscapeDemo",
    "HandDemo",
    "LiftDemo",
    "LimitSurfaceDemo",
    "MatrixDemo",
    "PickDemo",
    "PinchMapDemo",
    "Playground",
    "PushDemo",
    "RobustnessDemo",
    "SpaceDemo",
    "SqueezeDemo",
]
