"""What homework 6's questions share."""

from typing import Any

from ...cubesat import Capture, capture, zones
from ...feedback import close
from ...plots.berthing import close_up, jaws_scene
from ...plots.scene import PANEL, Picture
from ..cases import FAILING

#: The modules that know a capture zone.
GEOMETRY = [capture, zones]


def draw_pose(c: Capture, pose: Any, title: str = FAILING) -> Picture:
    whole = jaws_scene(c, pose, None, title, PANEL)
    left, right = (close_up(c, pose, None, finger, (180, PANEL[1])) for finger in (0, 1))
    return Picture([left, whole, right])


def same_to_a_percent(yours: Any, wrong: Any) -> bool:
    return close(yours, wrong, 0.01, each=True)
