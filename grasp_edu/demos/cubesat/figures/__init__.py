"""The fixed figures of lessons 12 and 13."""

from .jaws import catch_figure, pairings_figure, poses_figure, styles_figure
from .symbols import corner_symbols_figure, jam_figure, knock_figure, pad_figure, side_symbols_figure

__all__ = [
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
