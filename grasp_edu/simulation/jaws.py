"""The model of a satellite between two jaws, each with a springy pad."""

import itertools
from typing import NamedTuple

import numpy as np

from .._validation import Floats
from ..cubesat.capture import Capture
from .mjcf import contact_dimension, in_space, settings, tag

#: A tip's mass, as a share of the body's.
TIP_MASS = 0.04
#: The joints are the body's three, and then each jaw's and its pad's.
JAW_JOINTS = slice(3, None, 2)
#: The bodies are the world, the satellite, and then each jaw and its tip.
TIP_BODIES = slice(3, None, 2)
# The ball at each corner, as a share of a tip's length.
_CORNER = 0.001


class Pad(NamedTuple):
    stiffness: float
    damping: float
    mu: float


def model_parts(c: Capture, mass: float, pad: Pad, speed: float, travel: float, step: float) -> list[str]:
    """In the plane a corner always meets a side, so each corner is a small ball and each side a box."""
    ball = _CORNER * c.tip
    half = np.array([c.a, c.b]) / 2
    corners = in_space((half - ball) * [[1, 1], [-1, 1], [-1, -1], [1, -1]])
    body = tag(
        "body",
        tag("joint", type="slide", axis=(np.cos(c._zone.tilt), -np.sin(c._zone.tilt), 0)),
        tag("joint", type="slide", axis=(np.sin(c._zone.tilt), np.cos(c._zone.tilt), 0)),
        tag("joint", type="hinge"),
        tag("geom", type="box", size=(*half, half.min()), mass=mass, contype=0, conaffinity=1),
        *(tag("geom", size=ball, pos=at, mass=0, contype=0, conaffinity=2) for at in corners),
        name="satellite",
        euler=(0, 0, np.degrees(c._zone.tilt)),
    )
    # A strong motor against a strong damper keeps a jaw's speed steady, whatever it meets.
    drag = 1000 * pad.stiffness
    jaws, motors = [], []
    for finger, points in enumerate(c.fingertips()):
        name = f"jaw {finger}"
        inward = (1, 0, 0) if finger == 0 else (-1, 0, 0)
        damper = 2 * pad.damping * np.sqrt(pad.stiffness * mass)
        tip = tag(
            "body",
            tag("inertial", pos=(0, 0, 0), mass=TIP_MASS * mass, diaginertia=[mass * c.tip**2] * 3),
            tag("joint", type="slide", axis=inward, stiffness=pad.stiffness, damping=damper),
            *_tip_geoms(points, ball, thickness=c.tip / 10, mu=pad.mu),
        )
        jaws.append(
            tag(
                "body",
                tag("inertial", pos=(0, 0, 0), mass=5 * step * drag, diaginertia=(1, 1, 1)),
                tag("joint", name=name, type="slide", axis=inward, range=(-travel, travel), damping=drag),
                tip,
            )
        )
        motors.append(tag("motor", joint=name, gear=drag * speed))
    return [*settings(step), tag("worldbody", body, *jaws), tag("actuator", *motors)]


def _tip_geoms(points: Floats, ball: float, thickness: float, mu: float) -> list[str]:
    """A tip's boxes (contype 2) meet only the body's balls, and its balls (contype 1) only the body's box."""
    surface = {"condim": contact_dimension(mu), "friction": mu, "priority": 1, "conaffinity": 0}
    geoms = []
    for first, last in itertools.pairwise(points):
        length = np.linalg.norm(last - first)
        along = (last - first) / length
        behind = np.array([along[1], -along[0]])
        box = {
            "size": (thickness / 2, length / 2, thickness),
            "pos": in_space((first + last + thickness * behind) / 2),
            "xyaxes": in_space([behind, along]),
        }
        geoms.append(tag("geom", type="box", **box, contype=2, **surface))
        for end in (first + ball * along, last - ball * along):
            geoms.append(tag("geom", size=ball, pos=in_space(end + ball * behind), contype=1, **surface))
    return geoms
