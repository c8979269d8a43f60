"""The demos and fixed figures of lessons 10 and 11."""

from typing import TYPE_CHECKING

from ..._lazy import lazy_names
from .. import for_notebooks

if TYPE_CHECKING:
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

#: The module that defines each name.
HOMES = {
    "CageDemo": "cage",
    "one_pin_figure": "cage",
    "CouplingDemo": "coupling",
    "coupling_figure": "coupling",
    "clamp_figure": "figures",
    "conditions_figure": "figures",
    "curvature_figure": "figures",
    "dovetail_figure": "figures",
    "gallery_figure": "figures",
    "linkage_figure": "figures",
    "ring_figure": "figures",
    "springs_figure": "figures",
    "PinwheelDemo": "pinwheel",
    "PocketDemo": "pocket",
    "pocket_figure": "pocket",
    "ScatterDemo": "scatter",
    "ToleranceDemo": "tolerance",
}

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

if not TYPE_CHECKING:
    __getattr__, __dir__ = lazy_names(__name__, HOMES, for_notebooks)
