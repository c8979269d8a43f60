"""The lessons' live demos. Each shows its controls and picture as a cell's last line.

A module here defines its demo in plain Python, with no display of its own. This package exports that demo
as an ipywidget, for notebooks, and `page` shows the same demo on the website.
"""

from typing import TYPE_CHECKING, Any

from .._lazy import lazy_names
from ..shapes.gallery import GALLERY
from .demo import Demo

if TYPE_CHECKING:
    from .best_forces import BestForcesDemo
    from .camera import CameraDemo
    from .contact import ContactDemo
    from .epsilon import ChallengeDemo, EpsilonDemo
    from .escape import EscapeDemo
    from .friction.demo import LimitSurfaceDemo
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

#: The module that defines each name.
HOMES = {
    "BestForcesDemo": "best_forces",
    "CameraDemo": "camera",
    "ContactDemo": "contact",
    "ChallengeDemo": "epsilon",
    "EpsilonDemo": "epsilon",
    "EscapeDemo": "escape",
    "LimitSurfaceDemo": "friction.demo",
    "HandDemo": "hand",
    "LiftDemo": "lift",
    "MatrixDemo": "matrix",
    "PickDemo": "picking.demo",
    "PinchMapDemo": "pinch_map",
    "Playground": "playground",
    "PushDemo": "pushes",
    "SPINDLE": "robustness",
    "RobustnessDemo": "robustness",
    "SpaceDemo": "space",
    "SqueezeDemo": "squeeze",
}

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


def for_notebooks(value: Any) -> Any:
    """Turn a demo's class into its widget, and leave any other value as it is."""
    if not (isinstance(value, type) and issubclass(value, Demo)):
        return value
    from .widget import as_widget

    return as_widget(value)  # type: ignore[arg-type]  # mypy doubts that a class is hashable


if not TYPE_CHECKING:
    __getattr__, __dir__ = lazy_names(__name__, HOMES, for_notebooks)
