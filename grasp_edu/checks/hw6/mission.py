"""Homework 6's design project: the mission, and the simulation of a design against it."""

from dataclasses import dataclass

import numpy as np

from ..._validation import as_number, as_positive, check_choice, explains_options
from ...analysis.quality import epsilon
from ...cubesat import REQUIREMENTS, SIZES, Capture, capture_probability, impact
from ...errors import GraspError

_SATELLITE = SIZES["12U"]
_MASS = 24.0
_STIFFNESS = 1000.0
_MU = 0.3
_POSE_ERROR = (0.001, 0.001, np.radians(0.3))
_RATE_ERROR = (0.002, 0.002, np.radians(1))
_LONGEST_TIP_MM = {"side": 60.0, "corner": 17.0}


@dataclass(frozen=True)
class Requirement:
    name: str
    value: float
    limit: float
    unit: str
    advice: str
    at_least: bool = False

    @property
    def margin(self) -> float:
        """How far the value is inside its limit, in the requirement's unit. It is negative on a failure."""
        return round(self.value - self.limit if self.at_least else self.limit - self.value, 9)

    def __str__(self) -> str:
        limit = f"{'≥' if self.at_least else '≤'} {self.limit:g} {self.unit}"
        verdict = "met" if self.margin >= 0 else "NOT MET"
        return f"{self.name:14}{self.value:9.3f}  {limit:12}{self.margin:+z10.3f}  {verdict}"


@dataclass(frozen=True, repr=False)
class Review:
    requirements: tuple[Requirement, ...]

    @property
    def failed(self) -> list[Requirement]:
        return [requirement for requirement in self.requirements if requirement.margin < 0]

    def __repr__(self) -> str:
        heading = f"{'requirement':14}{'yours':>9}  {'limit':12}{'margin':>10}"
        return "\n".join([heading, *map(str, self.requirements)])


@explains_options
def review(style: str, tip: float, closing_time: float, damping: float) -> Review:
    """Simulate one design, and report every requirement with its margin. ``tip`` is in metres."""
    check_choice(style, "style", _LONGEST_TIP_MM)
    c = Capture(_SATELLITE.a, _SATELLITE.b, tip, style)
    time = as_positive(closing_time, "closing_time")
    damping = as_number(damping, "damping")
    if damping > 2:
        raise GraspError(f"damping is {damping:g}, but the available pads have damping ratios from 0 to 2.")
    speed = c.closing_speed(time)
    hit = impact(_MASS, REQUIREMENTS.speed + speed, _STIFFNESS, damping)
    velocity = (0, REQUIREMENTS.speed, REQUIREMENTS.spin)
    chance = capture_probability(c, time, velocity, pose_error=_POSE_ERROR, rate_error=_RATE_ERROR)
    requirements = (
        Requirement(
            "fingertip",
            value=1000 * c.tip,
            limit=_LONGEST_TIP_MM[style],
            unit="mm",
            advice="The tip must fit on the panel or the rib.",
        ),
        Requirement(
            "closing time",
            value=time,
            limit=REQUIREMENTS.closing_time,
            unit="s",
            advice="The arm cannot stay in position for longer.",
        ),
        Requirement(
            "finger speed",
            value=1000 * speed,
            limit=70,
            unit="mm/s",
            advice="The motor is too slow for this. Use a longer closing time.",
        ),
        Requirement(
            "capture",
            value=100 * chance.interval[0],
            limit=97,
            unit="%",
            advice="Widen the capture zone, or close the jaws before the body leaves it.",
            at_least=True,
        ),
        Requirement(
            "peak force",
            value=hit.force,
            limit=c.force_limit,
            unit="N",
            advice="Above a damping ratio of about 0.27, more damping raises the peak force. "
            "Slower fingers lower it.",
        ),
        Requirement(
            "stroke",
            value=1000 * hit.stroke,
            limit=6.5,
            unit="mm",
            advice="The pad is compressed too far. Use more damping, or close the jaws more slowly.",
        ),
        Requirement(
            "hold",
            value=float(epsilon(c.grasp(_MU))),
            limit=0.25,
            unit="",
            advice="What gives a flat tip a longer lever arm to resist a moment?",
            at_least=True,
        ),
    )
    return Review(requirements)
