"""The demos and figures of lessons 12 and 13."""

from typing import TYPE_CHECKING

from ..._lazy import lazy_names
from .. import for_notebooks

if TYPE_CHECKING:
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

#: The module that defines each name.
HOMES = {
    "CatchDemo": "catch",
    "catch_figure": "figures",
    "corner_symbols_figure": "figures",
    "jam_figure": "figures",
    "knock_figure": "figures",
    "pad_figure": "figures",
    "pairings_figure": "figures",
    "poses_figure": "figures",
    "side_symbols_figure": "figures",
    "styles_figure": "figures",
    "ZoneDemo": "zone",
}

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

if not TYPE_CHECKING:
    __getattr__, __dir__ = lazy_names(__name__, HOMES, for_notebooks)
