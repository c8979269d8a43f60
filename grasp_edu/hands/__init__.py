"""What lies behind the contacts: links, joints and motors. docs/reference/hands.md gives the models."""

from .crank import SliderCrank
from .loading import THREE_FINGERS, load
from .planar import Finger, PlanarHand

__all__ = ["THREE_FINGERS", "Finger", "PlanarHand", "SliderCrank", "load"]
