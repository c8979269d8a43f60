"""What can be wrong with an answer, and the mistakes that turn up in more than one lesson."""

from typing import NamedTuple

from ..feedback import CommonMistake
from .asks import Numbers


class Flaw(NamedTuple):
    """The words for something that is wrong with an answer. The kind holds no numbers, and the advice may."""

    kind: str
    advice: str

    def giving(self, answer: Numbers) -> CommonMistake:
        """Return the common mistake that has this flaw and leads to these numbers."""
        return CommonMistake(self.kind, self.advice, answer)


MOMENT_REVERSED = Flaw(
    "the moment's sign is reversed",
    "Your moments have the opposite sign. A moment is rx·fy − ry·fx, and counter-clockwise is positive.",
)
TANGENT_REVERSED = Flaw(
    "the tangent points the other way",
    "That comes from turning the normal clockwise. The tangent is (−ny, nx): the normal turned by +90°.",
)
TURN_REVERSED = Flaw(
    "the turn is reversed", "The velocity at (x, y) is (vx − ωy, vy + ωx), with counter-clockwise positive."
)
DEGREES_AS_RADIANS = Flaw(
    "degrees were taken for radians",
    "That comes from giving degrees to a sine or cosine that takes radians. Use np.radians, "
    "or set your calculator to degrees.",
)
SPIN_IN_DEGREES = Flaw(
    "the spin was left in degrees",
    "That comes from a spin in degrees per second. The speed rω needs ω in radians per second.",
)
GRAMS = Flaw(
    "the mass was left in grams",
    "That comes from taking the mass in grams. To get a force in newtons, use the mass in kilograms.",
)
ONE_FINGER = Flaw(
    "one finger carries it all", "That gives the whole load to one finger. There are two, and they share it."
)
NOT_SCALED = Flaw(
    "the moment was not divided by L",
    "That leaves the moment in newton-metres. Divide it by L, in metres, to match the forces.",
)
