"""The fixed figures of lessons 10 and 11."""

from .arrangements import clamp_figure, gallery_figure
from .assemblies import dovetail_figure, linkage_figure
from .derivations import conditions_figure, curvature_figure, ring_figure, springs_figure

__all__ = [
    "clamp_figure",
    "conditions_figure",
    "curvature_figure",
    "dovetail_figure",
    "gallery_figure",
    "linkage_figure",
    "ring_figure",
    "springs_figure",
]
