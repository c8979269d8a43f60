"""Objects that give a contact, with its inward normal, at any point of their outline or surface."""

from typing import TYPE_CHECKING

from .._lazy import lazy_names
from .body import Body
from .ellipse import Circle, Ellipse
from .grasp_search import best_grasp, sample_antipodal
from .polygon import Polygon, rectangle
from .shape import Shape
from .solids import Box, Cylinder, Solid, Sphere

if TYPE_CHECKING:
    from . import parts
    from .cloud import Cloud
    from .loading import load
    from .mesh import Mesh
else:
    __getattr__, __dir__ = lazy_names(__name__, {"Cloud": "cloud", "Mesh": "mesh", "load": "loading"})

__all__ = [
    "Body",
    "Box",
    "Circle",
    "Cloud",
    "Cylinder",
    "Ellipse",
    "Mesh",
    "Polygon",
    "Shape",
    "Solid",
    "Sphere",
    "best_grasp",
    "load",
    "parts",
    "rectangle",
    "sample_antipodal",
]
