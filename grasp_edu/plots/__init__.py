"""Pictures of results. A scene shows itself in a notebook, or goes on your own axes with ``.draw(ax)``."""

import importlib
from typing import TYPE_CHECKING, Any

from .hands import hand_scene
from .hulls import hull_scene
from .objects import grasp_scene
from .palette import color
from .picks import picks_scene
from .pinches import pinches_scene
from .pushes import push_scene
from .regions import escape_scene
from .scene import Picture, Scene
from .sliding import limit_surface_scene
from .solids import solid_scene

if TYPE_CHECKING:
    from .still import chart, show

__all__ = [
    "Picture",
    "Scene",
    "chart",
    "color",
    "escape_scene",
    "grasp_scene",
    "hand_scene",
    "hull_scene",
    "limit_surface_scene",
    "picks_scene",
    "pinches_scene",
    "push_scene",
    "show",
    "solid_scene",
]


def __getattr__(name: str) -> Any:
    """Load Matplotlib only when a chart is asked for."""
    if name not in ("chart", "show", "still"):
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    still = importlib.import_module(".still", __name__)
    return still if name == "still" else getattr(still, name)


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})
