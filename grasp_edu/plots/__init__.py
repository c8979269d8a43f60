"""Pictures of results. A scene shows itself in a notebook, or goes on your own axes with ``.draw(ax)``."""

from typing import TYPE_CHECKING

from .._lazy import lazy_names

if TYPE_CHECKING:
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
    from .still import chart, show
else:
    __getattr__, __dir__ = lazy_names(
        __name__,
        {
            "hand_scene": "hands",
            "hull_scene": "hulls",
            "grasp_scene": "objects",
            "color": "palette",
            "picks_scene": "picks",
            "pinches_scene": "pinches",
            "push_scene": "pushes",
            "escape_scene": "regions",
            "Picture": "scene",
            "Scene": "scene",
            "limit_surface_scene": "sliding",
            "solid_scene": "solids",
            "chart": "still",
            "show": "still",
        },
    )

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
