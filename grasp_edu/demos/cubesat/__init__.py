"""The demos and figures of lessons 12 and 13."""

from .catch import CatchDemo
from .figures import (
    catch_figure,
    corner_symbols_figure,
    jam_figure,
    knock_figure,
    pad_figure,
    pairings_figure,
    poses_figure,
    side_symbols_figure,
    styles_figure,
)
from .zone import ZoneDemo

__all__ = [
    "CatchDemo",
    "ZoneDemo",
    "catch_figure",
    "corner_symbols_figure",
    "jam_figure",
    "knock_figure",
    "pad_figure",
    "pairings_figure",
    "poses_figure",
    "side_symbols_figure",
    "styles_figure",
]
