"""The fixed figures of lessons 00 to 09, and 14 to 18."""

from .cameras import hidden_space, pinhole, plane_fit, twins
from .columns import contact_frames, lever_arm
from .contacts import contact_types, friction_cone, pyramids
from .forces import power_at_a_contact, raised_finger
from .free_bodies import pouring, shaken_pinch, stopped_pinch
from .jaws import (
    error_envelope,
    face_symbols,
    gripper_symbols,
    lift_arms,
    prying_forces,
    reach_cases,
    swing,
    taper_forces,
)
from .linkages import crank_symbols, finger_symbols
from .motions import contact_modes, endings
from .pinches import (
    failing_and_holding_hull,
    failing_and_holding_pinch,
    pinch_angles,
    pinch_free_body,
    turned_pinch,
)
from .workholding import fixtures, grippers

__all__ = [
    "contact_frames",
    "contact_modes",
    "contact_types",
    "crank_symbols",
    "endings",
    "error_envelope",
    "face_symbols",
    "failing_and_holding_hull",
    "failing_and_holding_pinch",
    "finger_symbols",
    "fixtures",
    "friction_cone",
    "gripper_symbols",
    "grippers",
    "hidden_space",
    "lever_arm",
    "lift_arms",
    "pinch_angles",
    "pinch_free_body",
    "pinhole",
    "plane_fit",
    "pouring",
    "power_at_a_contact",
    "prying_forces",
    "pyramids",
    "raised_finger",
    "reach_cases",
    "shaken_pinch",
    "stopped_pinch",
    "swing",
    "taper_forces",
    "turned_pinch",
    "twins",
]
