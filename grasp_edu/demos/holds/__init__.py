"""The demos and fixed figures of lessons 10 and 11."""

from .cage import CageDemo, one_pin_figure
from .coupling import CouplingDemo, coupling_figure
from .figures import (
    clamp_figure,
    conditions_figure,
    curvature_figure,
    dovetail_figure,
    gallery_figure,
    linkage_figure,
    ring_figure,
    springs_figure,
)
from .pinwheel import PinwheelDemo
from .pocket import PocketDemo, pocket_figure
from .scatter import ScatterDemo
from .tolerance import ToleranceDemo

__all__ = [
    "CageDemo",
    "CouplingDemo",
    "PinwheelDemo",
    "PocketDemo",
    "ScatterDemo",
    "ToleranceDemo",
    "clamp_figure",
    "conditions_figure",
    "coupling_figure",
    "curvature_figure",
    "dovetail_figure",
    "gallery_figure",
    "linkage_figure",
    "one_pin_figure",
    "pocket_figure",
    "ring_figure",
    "springs_figure",
]
