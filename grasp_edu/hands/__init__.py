"""What lies behind the contacts: links, joints and motors.

A hand gives `contact_forces` its ``jacobian`` and ``torque_limits``. A fingertip is a point. Links have no
weight or thickness, and nothing checks them for collisions. docs/reference/hands.md says how files are read.

``THREE_FINGERS`` is the path of the course's own design, which has never been built. Its three fingers
stand 50 mm from the palm's centre, and have links of 60 and 40 mm. Each finger has a sideways joint,
a knuckle and a middle joint, whose limits are 0.4, 0.6 and 0.3 N·m.
"""

from .crank import SliderCrank
from .loading import THREE_FINGERS, load
from .planar import Finger, PlanarHand

__all__ = ["THREE_FINGERS", "Finger", "PlanarHand", "SliderCrank", "load"]
