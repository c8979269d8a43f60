"""What homework 6's questions share."""

from functools import partial
from typing import Any

from ...cubesat import Capture, capture, zones
from ...feedback import close
from ...plots.berthing import close_up, jaws_scene
from ...plots.scene import PANEL, Picture
from ..cases import FAILING

#: The modules that know a capture zone.
GEOMETRY = [capture, zones]

same_to_a_percent = partial(close, share=0.01, each=True)


def draw_pose(c: Capture, pose: Any, title: str = FAILING) -> Picture:
    whole = jaws_scene(c, pose, None, title, PANEL)
    left, right = (close_up(c, pose, None, finger, (180, PANEL[1])) for finger in (0, 1))
    return Picture([left, whole, right])
